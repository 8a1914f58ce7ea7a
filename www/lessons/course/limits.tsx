import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { figure } from "../../format";
import { Check } from "../../ui/controls";
import { PlotFigure } from "../../ui/PlotFigure";
import { Board } from "../drawing/Board";
import { type Drawing, nameOf, toggleEdge } from "../drawing/drawing";
import { useEditor } from "../drawing/editor";
import { Picture } from "../drawing/Picture";
import { cycle, DODECAHEDRON, PETERSEN, path, star } from "../drawing/presets";
import { Judge } from "../exercises";
import { featureLight } from "../figures/egonet";
import { Beside, Choices, Dial, Facts, Pane, rems } from "../figures/parts";
import { FeatureTable, TermTable } from "../figures/tables";
import type { Lesson } from "../lesson";
import { compare, FEATURE, isNear, keyOf, useComparison, useFeatures } from "../numbers";

function Twins(): JSX.Element {
  const [egos, setEgos] = useState([0, 0]);
  const sides = [
    { title: "Petersen", drawing: PETERSEN, rows: useFeatures(PETERSEN) },
    { title: "Dodecahedron", drawing: DODECAHEDRON, rows: useFeatures(DODECAHEDRON) },
  ].map((side, index) => ({ ...side, ego: egos[index] ?? 0 }));
  return (
    <>
      <Beside>
        {sides.map(({ title, drawing, ego }, side) => (
          <Pane key={title} title={title}>
            <Picture
              label={title}
              drawing={drawing}
              light={featureLight(drawing, ego, FEATURE.twoSteps)}
              onNode={(node) => setEgos(egos.with(side, node))}
            />
          </Pane>
        ))}
      </Beside>
      <FeatureTable
        names={sides.map(({ title, drawing, ego }) => `${title} ${nameOf(drawing, ego)}`)}
        rows={sides.map(({ rows, ego }) => rows?.[ego] ?? [])}
      />
      <Facts facts={{ Distance: useComparison(PETERSEN, DODECAHEDRON)?.distance }} />
    </>
  );
}

const withChord = (count: number): Drawing => toggleEdge(cycle(count), 0, count / 2);

function Chord(): JSX.Element {
  const [count, setCount] = useState(40);
  const [chord, setChord] = useState(true);
  const drawing = chord ? withChord(count) : cycle(count);
  const explanation = useComparison(cycle(count), drawing);
  return (
    <>
      <div class="controls">
        <Dial label="Nodes" range={[12, 100, 2]} value={count} onInput={setCount} />
        <Check label="With the chord" checked={chord} onChange={setChord} />
      </div>
      <Beside>
        <Pane>
          <Picture
            label="A cycle"
            drawing={drawing}
            plain
            light={{ edge: (a, b) => (b - a === count / 2 ? "second" : undefined) }}
          />
          <Facts facts={{ "Distance from the plain cycle": explanation?.distance }} />
        </Pane>
        <Pane title="The 35 terms">{explanation && <TermTable explanation={explanation} />}</Pane>
      </Beside>
    </>
  );
}

/** A graph of six nodes beside a larger one of its kind. */
function Sizes({ make, kind, start }: { make: (count: number) => Drawing; kind: string; start: number }): JSX.Element {
  const [count, setCount] = useState(start);
  const [small, large] = [make(6), make(count)];
  return (
    <>
      <div class="twins">
        <Picture label={`A small ${kind}`} drawing={small} plain />
        <Picture label={`A larger ${kind}`} drawing={large} plain light={{ node: () => "second" }} />
      </div>
      <Dial label={`Nodes of the second ${kind}`} range={[6, 60]} value={count} onInput={setCount} />
      <Facts
        facts={{
          Distance: useComparison(small, large)?.distance,
          [`For scale: small ${kind} to a path`]: useComparison(small, path(6))?.distance,
        }}
      />
    </>
  );
}

function Spectra({ graphs: [a, b], names }: { graphs: [Drawing, Drawing]; names: string[] }): JSX.Element {
  const [signatures, eigenvalues] = [useComparison(a, b), useComparison(a, b, "eig")];
  const marks = (side: number) =>
    eigenvalues?.terms.map(({ values }, index) => ({ x: index + 1, y: values[side] })) ?? [];
  return (
    <Pane>
      <PlotFigure
        bare
        height={rems(15)}
        title={`The ten largest eigenvalues. ${names
          .map(
            (name, side) =>
              `${name}: ${marks(side)
                .map(({ y }) => figure(y))
                .join(", ")}.`,
          )
          .join(" ")}`}
        plot={(colors) => ({
          x: { title: "rank, largest first", whole: true },
          y: { title: "eigenvalue", include: [0] },
          series: [
            { kind: "points", name: names[0], color: colors.accent, marks: marks(0) },
            { kind: "rings", name: names[1], color: colors.second, marks: marks(1) },
          ],
        })}
      />
      <Facts
        facts={{ "Distance by signatures": signatures?.distance, "Distance by eigenvalues": eigenvalues?.distance }}
      />
    </Pane>
  );
}

const RIVALS: { graphs: [Drawing, Drawing]; names: string[] }[] = [
  { graphs: [PETERSEN, DODECAHEDRON], names: ["Petersen", "Dodecahedron"] },
  { graphs: [cycle(40), withChord(40)], names: ["Cycle", "Cycle with a chord"] },
];

function Eigenvalues(): JSX.Element {
  const [picked, setPicked] = useState(0);
  const rivals = RIVALS[picked] as (typeof RIVALS)[number];
  return (
    <>
      <Choices
        label="Pair of graphs"
        options={["Petersen and dodecahedron", "One chord"]}
        value={picked}
        onChange={setPicked}
      />
      <Spectra {...rivals} />
    </>
  );
}

const TEN = cycle(10);

function Task(): JSX.Element {
  const editor = useEditor(TEN);
  const { drawing } = editor;
  return (
    <>
      <Beside>
        <Board editor={editor} />
        <Spectra graphs={[TEN, drawing]} names={["The cycle", "Yours"]} />
      </Beside>
      <Judge
        attempt={keyOf(drawing)}
        moral="The signature cannot even tell that your graph is in two pieces. The eigenvalues can: the largest now comes twice, once for each piece."
        conditions={async () => {
          const [signatures, eigenvalues] = await Promise.all([compare(TEN, drawing), compare(TEN, drawing, "eig")]);
          return [
            [isNear(signatures.distance, 0), `The distance by signatures is ${figure(signatures.distance)}, not 0.`],
            [eigenvalues.distance > 1e-6, "The eigenvalues are the same too: this is still one cycle of ten."],
          ];
        }}
      />
    </>
  );
}

export const limits: Lesson = {
  title: "Where it fails",
  summary: "Thirty-five numbers cannot hold a whole graph. Know what they miss, and what they overrate.",
  steps: [
    {
      id: "twins",
      title: "Different graphs at distance 0",
      text: (
        <>
          <p>
            These two graphs are plainly different: one has twice as many nodes. But tap any node in either. It has
            three neighbors, no triangles, and six nodes two steps away, shown in orange.
          </p>
          <p>
            The features see no farther than that, so the signatures are equal. Distance 0 means “alike from close up”.
            It does not mean “the same graph”.
          </p>
        </>
      ),
      Figure: Twins,
    },
    {
      id: "chord",
      title: "Nearly the same graph, far apart",
      text: (
        <>
          <p>
            Now the opposite fault. Add one edge, a <dfn>chord</dfn>, across a long cycle. In the plain cycle every sd,
            skewness and kurtosis is exactly 0. The chord makes fifteen of them something else, and 0 against anything
            is a full term of 1.
          </p>
          <p>
            A longer cycle does not dilute it. Be wary of distances to very regular graphs, and look at the terms before
            you trust their sum.
          </p>
        </>
      ),
      Figure: Chord,
    },
    {
      id: "size",
      title: "Size leaks in",
      text: (
        <p>
          A signature has the same length for every graph, but its values can still depend on size. A bigger star has a
          bigger hub, and more nodes two steps from each leaf. Grow the second star, and it drifts away from the first,
          though both follow the same rule. By 60 nodes it is farther from the small star than a path is.
        </p>
      ),
      Figure: () => <Sizes make={star} kind="star" start={12} />,
    },
    {
      id: "eigenvalues",
      title: "What eigenvalues see instead",
      text: (
        <>
          <p>
            An adjacency matrix has <dfn>eigenvalues</dfn>: numbers that depend on walks of every length through the
            graph, much as a drum’s tones depend on its whole shape. Another method takes the ten largest as its vector,
            and compares them by Canberra.
          </p>
          <p>
            It tells Petersen from the dodecahedron, and it shrugs at the chord. But in a large network the top ten
            follow a few hubs and dense spots, and say little about everyone else. No distance is right for every
            question, so try more than one.
          </p>
        </>
      ),
      Figure: Eigenvalues,
    },
  ],
  question: {
    ask: "How far apart are the signatures of a cycle of 6 nodes and a cycle of 60?",
    options: ["Exactly 0", "A little above 0", "Far apart, as with the stars"],
    answer: 0,
    why: "In both, every node has two neighbors, no triangles, and two nodes two steps away. Size leaks in only when it changes what a node sees around it.",
    Figure: () => <Sizes make={cycle} kind="cycle" start={60} />,
  },
  task: {
    goal: "Fool the signature. Turn this cycle of ten into a different graph: at distance 0 by signatures, but above 0 by eigenvalues.",
    hint: "Every node must keep two neighbors, and two nodes two steps away. Nothing says that the graph must stay in one piece.",
    Figure: Task,
  },
};
