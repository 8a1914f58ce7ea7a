import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { capitalized, figure } from "../../format";
import { Board } from "../drawing/Board";
import { upTo } from "../drawing/drawing";
import { useEditor } from "../drawing/editor";
import { Picture } from "../drawing/Picture";
import { path, ring, star, VILLAGE, written } from "../drawing/presets";
import { Judge } from "../exercises";
import { DistanceFormula, TermFormula } from "../figures/distance";
import { Beside, Choices, Dial, Facts, Pane, Reading } from "../figures/parts";
import { TermTable } from "../figures/tables";
import type { Lesson } from "../lesson";
import { compare, comparison, explain, FEATURE, isNear, keyOf, SUMMARIES, useAnswer, useComparison } from "../numbers";

const LENGTH = Object.keys(FEATURE).length * SUMMARIES;

/** The term of two signatures that differ only in their first number. */
function OneTerm({ values }: { values: number[] }): JSX.Element | null {
  const term = useAnswer(["term", values], async (task) => {
    const signatures = values.map((value) => upTo(LENGTH).map((index) => (index ? 0 : value)));
    return (await explain(comparison(signatures), task))?.terms[0];
  });
  return term ? <TermFormula term={term} /> : null;
}

function Sliders(): JSX.Element {
  const [p, setP] = useState(2);
  const [q, setQ] = useState(6);
  const [scale, setScale] = useState(0);
  return (
    <>
      <div class="controls">
        <Dial label="p" range={[-10, 10]} value={p} onInput={setP} />
        <Dial label="q" range={[-10, 10]} value={q} onInput={setQ} />
      </div>
      <Choices label="Scale" options={["As they are", "Both × 1,000"]} value={scale} onChange={setScale} />
      <OneTerm values={[p, q].map((value) => (scale ? value * 1000 : value))} />
    </>
  );
}

const [PATH, STAR] = [path(4), star(4)];

function Terms(): JSX.Element {
  const [picked, setPicked] = useState(0);
  const explanation = useComparison(PATH, STAR);
  const term = explanation?.terms[picked];
  return (
    <>
      <div class="twins small">
        <Pane title="Path (p)">
          <Picture label="A path" drawing={PATH} plain />
        </Pane>
        <Pane title="Star (q)">
          <Picture label="A star" drawing={STAR} plain light={{ node: () => "second" }} />
        </Pane>
      </div>
      {explanation && <TermTable explanation={explanation} picked={picked} onPick={setPicked} />}
      {term && (
        <div class="working-out">
          <Reading>
            {capitalized(term.label)}: {figure(term.values[0])} in the path, {figure(term.values[1])} in the star.
          </Reading>
          <TermFormula term={term} />
        </div>
      )}
    </>
  );
}

function Sum(): JSX.Element {
  const editor = useEditor(VILLAGE);
  const explanation = useComparison(VILLAGE, editor.drawing);
  return (
    <>
      <Beside>
        <Pane title="Your copy of the village">
          <Board editor={editor} />
        </Pane>
        <Pane title="Its terms against the original">{explanation && <TermTable explanation={explanation} />}</Pane>
      </Beside>
      {explanation && <DistanceFormula explanation={explanation} />}
    </>
  );
}

const CONTESTANTS = { "1,000 against 2,000": [1000, 2000], "1 against 5": [1, 5], "0 against 0.001": [0, 0.001] };

function Contest(): JSX.Element {
  const [picked, setPicked] = useState(2);
  return (
    <>
      <Choices label="Pair of numbers" options={Object.keys(CONTESTANTS)} value={picked} onChange={setPicked} />
      <OneTerm values={Object.values(CONTESTANTS)[picked] ?? []} />
    </>
  );
}

/** A triangle with a tail of two edges and one of one, in a tangle. */
const TANGLE = written("90,60 310,240 310,60 90,240 200,30 200,270", "AB BC AC CD DE AF");
const START = path(6, ring(6));

function Task(): JSX.Element {
  const editor = useEditor(START);
  return (
    <>
      <Beside>
        <Pane title="The target">
          <Picture label="The target" drawing={{ ...TANGLE, names: [..."uvwxyz"] }} />
        </Pane>
        <Pane title="Yours">
          <Board editor={editor} />
        </Pane>
      </Beside>
      <Facts facts={{ Distance: useComparison(TANGLE, editor.drawing)?.distance }} />
      <Judge
        attempt={keyOf(editor.drawing)}
        moral="Other names, another layout, and all 35 terms are 0. Only the pattern of edges counts."
        conditions={async () => {
          const { distance } = await compare(TANGLE, editor.drawing);
          return [[isNear(distance, 0), `The distance is ${figure(distance)}, not 0.`]];
        }}
      />
    </>
  );
}

export const canberra: Lesson = {
  title: "Canberra, term by term",
  summary: "From two signatures to one distance, in a way that gives every number an equal say.",
  steps: [
    {
      id: "term",
      title: "Compare two numbers",
      text: (
        <>
          <p>
            A signature mixes small numbers with large ones: clustering never passes 1, while an egonet can have
            thousands of edges. If we added up plain differences, the large numbers would drown the rest.
          </p>
          <p>
            So divide the difference of two numbers, p and q, by their combined size. (The bars mean “drop any minus
            sign”.) This <dfn>term</dfn> is 0 when they are equal, two zeros included, and never more than 1. Multiply
            both by 1,000 and it does not move.
          </p>
        </>
      ),
      Figure: Sliders,
    },
    {
      id: "terms",
      title: "Thirty-five terms",
      text: (
        <p>
          Two signatures give a term for each of their 35 places. Here they are for a path and a star of four nodes,
          shaded by size. Tap any term to see where it comes from. The two clustering rows are all 0: neither graph has
          a triangle, so there they agree.
        </p>
      ),
      Figure: Terms,
    },
    {
      id: "sum",
      title: "Add them up",
      text: (
        <>
          <p>
            The sum of the terms is the <dfn>Canberra distance</dfn>. NetSimile divides it by 35, so that it runs from 0
            for equal signatures to at most 1. That is the whole method: features, signature, distance.
          </p>
          <p>
            This copy of the village starts at distance 0 from the original. Change one edge. In so small a graph, one
            edge goes a long way, above all in skewness and kurtosis.
          </p>
        </>
      ),
      Figure: Sum,
    },
  ],
  question: {
    ask: "Which of these pairs of numbers adds the most to a Canberra distance?",
    options: Object.keys(CONTESTANTS),
    answer: 2,
    why: "Zero against anything else gives a full 1, however small the other number is. So do any two numbers of opposite sign. Canberra is at its touchiest near zero, which will matter in the last lesson.",
    Figure: Contest,
  },
  task: {
    goal: "Edit your graph until its distance from the target is 0.",
    hint: "Untangle the target in your head: it is one triangle with two tails, a short one and a longer one. A single new edge can turn the path into that.",
    Figure: Task,
  },
};
