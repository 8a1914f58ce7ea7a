// One of the playground's drawings: its picture, its matrix, and where it can come from and go to.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { engine } from "../../engine";
import { attributesOf } from "../../engine/refs";
import { counted } from "../../format";
import { addSources } from "../../state/actions";
import { entries, entriesOf, isWhole, type WholeEntry } from "../../state/entries";
import { keys, record } from "../../state/keys";
import { complain, tell } from "../../state/messages";
import { newId, type Source } from "../../state/records";
import { go } from "../../state/route";
import { guest, own } from "../../state/workspace";
import { Check, Select } from "../../ui/controls";
import { download } from "../../ui/download";
import { WorkButton } from "../../ui/job";
import { arranged } from "../drawing/arrange";
import { Board } from "../drawing/Board";
import { type Drawing, MOST_NODES, readDrawing, setDirected, sketchOf } from "../drawing/drawing";
import type { Editor } from "../drawing/editor";
import { Matrix } from "../drawing/Matrix";
import { PRESETS } from "../drawing/presets";
import { study } from "../numbers";

/** A menu is of no use past this length. */
const MOST_LISTED = 200;

function send(title: string, drawing: Drawing): void {
  const taken = new Set(entriesOf(own).map((entry) => entry.name));
  let number = 1;
  while (taken.has(`Drawing ${number}`)) number++;
  const source: Source = { kind: "sketch", name: `Drawing ${number}`, sketch: sketchOf(drawing) };
  // Adding in the usual way leaves an open link, and with it the drawings that are being worked on.
  const id = newId();
  if (guest.peek()) own.write(new Map([record(keys.source(id), source)]));
  const [graph] = guest.peek() ? [`${id}/0`] : addSources([source]);
  const action = {
    label: "Show it",
    run: () => go("graph", { graph, link: undefined, url: undefined, present: undefined }),
  };
  if (graph) tell({ topic: "sent", text: `${title} is in your workspace as “${source.name}”.`, action });
}

export function Easel({ title, editor }: { title: string; editor: Editor }): JSX.Element {
  const { drawing, edit, chosen } = editor;
  const [started, setStarted] = useState<{ id: string; start: Drawing }>();
  const loaded = entries.value
    .filter((entry): entry is WholeEntry => isWhole(entry) && entry.summary.nodes <= MOST_NODES)
    .slice(0, MOST_LISTED);

  async function startFrom(id: string): Promise<void> {
    const entry = loaded.find((entry) => entry.id === id);
    const start = entry ? readDrawing(arranged(await engine().sketch(entry.study))) : PRESETS[id]?.();
    if (entry && !start) complain(`${entry.name} cannot be drawn here, because two of its nodes have the same name`);
    if (!start) return;
    setStarted({ id, start });
    edit(start);
  }
  const save = (extension: string) => async (): Promise<void> =>
    download(
      title,
      extension,
      await (extension === "graphml"
        ? engine().graphml(study(drawing), attributesOf(study(drawing)))
        : engine().edgeList(study(drawing))),
    );

  return (
    <section class="card easel" aria-label={title}>
      <div class="heading">
        <h2>{title}</h2>
        <span class="note number">
          {counted(drawing.names.length, "node")} (at most {MOST_NODES}), {counted(drawing.edges.length, "edge")}
        </span>
      </div>
      <div class="controls">
        <Select
          label="Start from"
          value={started?.start === drawing ? started.id : ""}
          options={[
            ["", "Choose a graph…"],
            ...Object.keys(PRESETS).map((name): [string, string] => [name, name]),
            ...loaded.map(({ id, name }): [string, string] => [id, `Yours: ${name}`]),
          ]}
          onChange={(id) => startFrom(id).catch(complain)}
        />
        <Check label="Directed" checked={drawing.directed} onChange={(on) => edit(setDirected(drawing, on))} />
        <Check label="Weighted" checked={drawing.weighted} onChange={(weighted) => edit({ ...drawing, weighted })} />
      </div>
      <div class="beside">
        <Board label={title} editor={editor} free />
        <Matrix
          label={`Adjacency matrix of ${title}`}
          {...{ drawing, editor }}
          tone={(node) => (chosen.length === 1 && chosen[0] === node ? "first" : undefined)}
        />
      </div>
      <div class="tools outlets">
        <button type="button" onClick={() => send(title, drawing)}>
          Send to workspace
        </button>
        <WorkButton work={save("csv")}>Download edge list</WorkButton>
        <WorkButton work={save("graphml")}>Download GraphML</WorkButton>
      </div>
    </section>
  );
}
