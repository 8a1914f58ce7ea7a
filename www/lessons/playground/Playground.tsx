// Two graphs to draw, with every number following each edit.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Task } from "../../engine";
import { figure } from "../../format";
import { go, href, param } from "../../state/route";
import { setSetting, setting } from "../../state/workspace";
import { Term } from "../../ui/controls";
import { type Drawing, readDrawing } from "../drawing/drawing";
import { type Editor, useEditorOf } from "../drawing/editor";
import { DistanceFormula } from "../figures/distance";
import { FeatureTable, SignatureTable, TermTable } from "../figures/tables";
import { leaveSlides, useSlideKeys } from "../LessonPage";
import { comparison, explain, features, keyOf, signatureOf, useAnswer } from "../numbers";
import { Easel } from "./Easel";
import { STARTS } from "./starts";

const [FIRST, SECOND] = ["Graph 1", "Graph 2"];
/** So that what comes back from the settings is the very drawing that the editor made. */
const madeHere = new WeakSet<object>();

function useStoredEditor(side: keyof typeof STARTS): Editor {
  const stored = setting(`drawing.${side}`);
  const drawing = useMemo(
    () => (madeHere.has(stored as object) ? (stored as Drawing) : (readDrawing(stored) ?? STARTS[side])),
    [stored, side],
  );
  return useEditorOf(drawing, (edited) => {
    madeHere.add(edited);
    setSetting(`drawing.${side}`, edited);
  });
}

type Measured = { names: string[]; rows: number[][]; signature: number[] };
const known = new WeakMap<Drawing, Measured>();

async function measure(drawing: Drawing, task: Task): Promise<Measured> {
  const [rows, signature] = await Promise.all([features(drawing, task), signatureOf(drawing, task)]);
  const measured = { names: drawing.names, rows, signature };
  known.set(drawing, measured);
  return measured;
}

/** One job, so that the page never mixes the numbers of two edits. */
function useNumbers(drawings: Drawing[]) {
  const keys = keyOf(...drawings);
  const numbers = useAnswer(["playground", keys], async (task) => {
    const sides = await Promise.all(drawings.map((drawing) => known.get(drawing) ?? measure(drawing, task)));
    const graphs = comparison(
      sides.map((side) => side.signature),
      [FIRST, SECOND],
    );
    return { keys, sides, explanation: await explain(graphs, task) };
  });
  return { ...numbers, stale: keys.some((key, side) => key !== numbers?.keys[side]) };
}

/** It is not drawn again for the other side's edits, nor when the numbers arrive. */
function Side({ title, editor }: { title: string; editor: Editor }): JSX.Element {
  return useMemo(() => <Easel {...{ title, editor }} />, [editor.drawing, editor.chosen.join()]);
}

function StopPresenting(): JSX.Element {
  useSlideKeys();
  return (
    <button type="button" onClick={leaveSlides}>
      Stop presenting
    </button>
  );
}

export function Playground(): JSX.Element {
  const editors = [useStoredEditor("first"), useStoredEditor("second")];
  const { sides, explanation, stale } = useNumbers(editors.map((editor) => editor.drawing));
  const titles = [FIRST, SECOND];
  const presenting = !!param("present");
  return (
    <div class={presenting ? "learn playground presenting" : "learn playground"} data-working={stale || undefined}>
      <header class="trail">
        <h1>Playground</h1>
        {!presenting && <a href={href("learn")}>All lessons</a>}
        {presenting ? (
          <StopPresenting />
        ) : (
          <button type="button" onClick={() => go(undefined, { present: "1" })}>
            Present
          </button>
        )}
      </header>
      <p class="score" aria-live="polite">
        <Term lesson="canberra">Distance</Term> <output aria-label="Distance">{figure(explanation?.distance)}</output>
        <span>from 0 (alike) to 1</span>
      </p>
      <div class="sides">
        {editors.map((editor, side) => (
          <Side key={titles[side]} title={titles[side] as string} editor={editor} />
        ))}
      </div>
      {explanation && (
        <section class="card why">
          <div class="pane">
            <h2>Where the distance comes from</h2>
            <p>{explanation.sentence}</p>
            <DistanceFormula explanation={explanation} />
            <p class="note">
              Each <Term lesson="canberra">term</Term> compares one number of the two signatures below. Signatures
              ignore direction and weight.
            </p>
          </div>
          <TermTable explanation={explanation} />
        </section>
      )}
      <div class="sides">
        {sides?.map(({ names, rows, signature }, side) => (
          <section key={titles[side]} class="card">
            <h2>
              <Term lesson="signature">Signature</Term> of {titles[side]}
            </h2>
            <SignatureTable label={`Signature of ${titles[side]}`} values={signature} />
            <h2>
              <Term lesson="egonet">Features</Term> of its nodes
            </h2>
            <FeatureTable
              label={`Features of ${titles[side]}`}
              {...{ names, rows }}
              picked={editors[side]?.chosen[0]}
            />
          </section>
        ))}
      </div>
    </div>
  );
}
