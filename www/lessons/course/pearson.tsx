import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { engine } from "../../engine";
import { spaceOf } from "../../engine/refs";
import { counted, figure } from "../../format";
import { Formula } from "../../ui/Formula";
import { PlotFigure } from "../../ui/PlotFigure";
import type { Sketch } from "../../wasm/netsimile";
import { Tool } from "../drawing/Board";
import { addNode, type Drawing, HEIGHT, neighborsOf, type Place, upTo, WIDTH } from "../drawing/drawing";
import { type Editor, useEditor } from "../drawing/editor";
import { Picture } from "../drawing/Picture";
import { FRIENDS, ring } from "../drawing/presets";
import { Judge } from "../exercises";
import { A_AND_B, type Pair, PairLab, PairPicker, pairLight, Rows, Score } from "../figures/pair";
import { Beside, Dial, Facts, fraction, joined, Pane, quantity, Reading, rems } from "../figures/parts";
import type { Lesson } from "../lesson";
import { isNear, keyOf, nodePair, study, useAnswer, useNodePair } from "../numbers";

const COLUMNS = FRIENDS.names.length;
const [ROW_A, ROW_B] = A_AND_B.map((node) => neighborsOf(FRIENDS, node)) as [number[], number[]];
const MOST_SHUFFLES = 2000;

/** As many columns as B has ones, drawn at random. */
function shuffledRow(): number[] {
  const left = upTo(COLUMNS);
  return ROW_B.flatMap(() => left.splice(Math.floor(Math.random() * left.length), 1));
}

/** Each row is a node of its own that points to its columns, so that a 1 may land in any of them. */
function graphOfRows(rows: number[][]): Sketch {
  return {
    names: [...FRIENDS.names, ...rows.map((_, row) => `row ${row}`)],
    edges: rows.flatMap((ones, row) => ones.map((target) => ({ source: COLUMNS + row, target, weight: 1 }))),
    directed: true,
    weighted: false,
  };
}

function Chance(): JSX.Element {
  const [shuffles, setShuffles] = useState<number[][]>([]);
  const real = useNodePair(FRIENDS, A_AND_B, "pearson");
  const dealt = useAnswer(["shuffles", shuffles], async (task) => {
    const graph = graphOfRows([ROW_A, ROW_B, ...shuffles]);
    const space = spaceOf(study(graph), "common", { direction: "out" });
    const others = shuffles.map((_, shuffle) => COLUMNS + 2 + shuffle);
    return {
      last: await nodePair(graph, [COLUMNS, graph.names.length - 1], "common", { direction: "out" }, task),
      overlaps: await engine(task).scores(space, "row 0", others),
    };
  });
  const shuffle = (times: number) =>
    shuffles.length + times <= MOST_SHUFFLES && (() => setShuffles([...shuffles, ...upTo(times).map(shuffledRow)]));
  const tally = upTo(ROW_A.length + 1).map((shared) => ({
    x: shared - 0.35,
    to: shared + 0.35,
    y: dealt?.overlaps.filter((overlap) => (overlap ?? 0) === shared).length,
  }));
  const degrees = real && [real.shared + real.onlyA, real.shared + real.onlyB];
  return (
    <>
      <Beside>
        <Pane>
          {dealt && <Rows columns={FRIENDS.names} names={["A", "B"]} pair={dealt.last} />}
          <div class="tools">
            <Tool run={shuffle(1)}>Shuffle row B</Tool>
            <Tool run={shuffle(100)}>100 times</Tool>
            <Tool run={shuffles.length > 0 && (() => setShuffles([]))}>Start over</Tool>
          </div>
          <Reading>
            {dealt &&
              `${dealt.overlaps.length ? `Shuffle ${figure(dealt.overlaps.length)}` : "The real row"} shares ${counted(dealt.last.shared, "neighbor")} with A.`}
          </Reading>
        </Pane>
        <PlotFigure
          bare
          height={rems(14)}
          title="How often a shuffle shares each number of neighbors"
          plot={(colors) => ({
            x: { title: "shared neighbors", whole: true },
            y: { title: "shuffles", whole: true, include: [0, 5] },
            series: [
              { kind: "columns", color: colors.second, marks: tally },
              { kind: "rulesAtX", name: "expected", color: colors.ink, marks: real ? [{ x: real.expected }] : [] },
            ],
          })}
        />
      </Beside>
      {degrees && (
        <Formula
          name="Expected"
          value={real.expected}
          tree={fraction(
            joined("×", [quantity("degree of A", degrees[0]), quantity("degree of B", degrees[1])]),
            quantity("nodes", real.length),
          )}
        />
      )}
    </>
  );
}

function Lab({ editor }: { editor: Editor }): JSX.Element {
  const answer = useNodePair(editor.drawing, A_AND_B, "pearson");
  return (
    <PairLab editor={editor} measure="pearson">
      <Facts facts={{ Shared: answer?.shared, "Expected by chance": answer?.expected }} />
    </PairLab>
  );
}

const Worked = (): JSX.Element => <Lab editor={useEditor(FRIENDS)} />;

const MOST_STRANGERS = 17;

/** The friends huddle in the middle, and the strangers stand around them. */
function among(strangers: number): Drawing {
  const scaled = ([x, y]: Place, across: number, down: number): Place => [
    WIDTH / 2 + (x - WIDTH / 2) * across,
    HEIGHT / 2 + (y - HEIGHT / 2) * down,
  ];
  const friends = { ...FRIENDS, places: FRIENDS.places.map((place) => scaled(place, 0.68, 0.62)) };
  const around = ring(MOST_STRANGERS).slice(0, strangers);
  return around.reduce((drawing, place) => addNode(drawing, scaled(place, 1.44, 1.04)), friends);
}

function Crowd(): JSX.Element {
  const [strangers, setStrangers] = useState(0);
  const drawing = among(strangers);
  const [pearson, cosine] = [useNodePair(drawing, A_AND_B, "pearson"), useNodePair(drawing, A_AND_B, "cosine")];
  const light = pairLight(drawing, A_AND_B);
  return (
    <Beside>
      <Picture
        label="Seven friends among strangers"
        drawing={drawing}
        light={{ ...light, node: (node) => (node < COLUMNS ? light.node?.(node) : "faint") }}
      />
      <Pane>
        <Dial label="Strangers" range={[0, MOST_STRANGERS]} value={strangers} onInput={setStrangers} />
        <Facts facts={{ "Expected by chance": pearson?.expected, Pearson: pearson?.score, Cosine: cosine?.score }} />
      </Pane>
    </Beside>
  );
}

function Apart(): JSX.Element {
  const [pair, setPair] = useState<Pair>([0, 2]);
  return (
    <>
      <Beside>
        <PairPicker pair={pair} onChange={setPair} />
        <Pane>
          <Score drawing={FRIENDS} pair={pair} />
          <p class="note reading">Tap any two nodes to compare them.</p>
        </Pane>
      </Beside>
      <Score drawing={FRIENDS} pair={pair} measure="pearson" rows={false} />
    </>
  );
}

function Task(): JSX.Element {
  const editor = useEditor(FRIENDS);
  return (
    <>
      <Lab editor={editor} />
      <Judge
        attempt={keyOf(editor.drawing)}
        moral="With this many friends each, sharing so few is less than chance would give."
        conditions={async () => {
          const { score, shared } = await nodePair(editor.drawing, A_AND_B, "pearson");
          return [
            [shared >= 2, `A and B share ${counted(shared, "neighbor")}, and must share at least 2.`],
            [
              score !== undefined && score < 0 && !isNear(score, 0),
              `Their Pearson score is ${figure(score)}, which is not below 0.`,
            ],
          ];
        }}
      />
    </>
  );
}

export const pearson: Lesson = {
  title: "Pearson: more than chance?",
  summary: "Two busy nodes will share some neighbors by luck. Count only what luck does not explain.",
  steps: [
    {
      id: "chance",
      title: "What luck would give",
      text: (
        <>
          <p>
            Among our seven friends, A and B share two neighbors. Is that many? In a group of seven, where A knows three
            people and B knows four, it would be hard for them to share none.
          </p>
          <p>
            To see what luck gives, shuffle B’s four ones into random columns and count again. The chart tallies your
            shuffles. Each of A’s three ones is hit 4 times in 7, so in the long run the shuffles average
            3&nbsp;×&nbsp;4&nbsp;/&nbsp;7. That is the number <dfn>expected by chance</dfn>.
          </p>
        </>
      ),
      Figure: Chance,
    },
    {
      id: "formula",
      title: "Subtract it",
      text: (
        <>
          <p>
            The <dfn>Pearson</dfn> score is the shared neighbors minus the expected ones. It is then divided by each
            row’s <dfn>spread</dfn>, a measure of how far the row’s entries lie from their mean, which keeps the score
            between −1 and 1. In statistics this is the correlation of the two rows.
          </p>
          <p>
            Above 0 is more than chance, and below 0 is less. A and B, whose cosine looked respectable, are barely above
            chance. Link A to F and see what one more shared friend is worth.
          </p>
        </>
      ),
      Figure: Worked,
    },
    {
      id: "crowd",
      title: "The crowd matters",
      text: (
        <p>
          Two friends in common are no surprise in a small room, and quite a coincidence in a city. Add strangers who
          know nobody. The cosine ignores them. Pearson climbs toward the cosine as chance explains less and less, which
          is why the two nearly agree in large networks with few edges per node.
        </p>
      ),
      Figure: Crowd,
    },
  ],
  question: {
    ask: "Among the seven friends, A and C share no neighbor at all, so their cosine is 0. What is their Pearson score?",
    given: FRIENDS,
    options: ["Above 0", "Exactly 0", "Below 0"],
    answer: 2,
    why: "Chance alone would give them some overlap. Having none is less than chance, so the score is negative.",
    Figure: Apart,
  },
  task: {
    goal: "Make the Pearson score of A and B negative, while they still share at least two neighbors.",
    hint: "Raise what chance expects without raising what they share. Which new edge adds to both degrees, and to no product?",
    Figure: Task,
  },
};
