import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { figure } from "../../format";
import { Select } from "../../ui/controls";
import { PlotFigure } from "../../ui/PlotFigure";
import { Board } from "../drawing/Board";
import type { Drawing } from "../drawing/drawing";
import { useEditor } from "../drawing/editor";
import { Picture } from "../drawing/Picture";
import { PRESETS, path, ring, star, VILLAGE } from "../drawing/presets";
import { Judge } from "../exercises";
import { Beside, Choices, Dial, Facts, Mean, Pane, Reading, rems } from "../figures/parts";
import { SignatureTable } from "../figures/tables";
import type { Lesson } from "../lesson";
import { FEATURE, isNear, keyOf, SUMMARIES, SUMMARY, signatureOf, useFeatures, useSignature } from "../numbers";

const useDegrees = (drawing: Drawing): number[] => useFeatures(drawing)?.map((row) => row[FEATURE.degree] ?? 0) ?? [];

/** One dot a node, piled up by degree. `marked` is a summary to draw among them. */
function Dots({ drawing, marked }: { drawing: Drawing; marked?: number }): JSX.Element {
  const degrees = useDegrees(drawing);
  const [median = 0, mean = 0, sd = 0] = useSignature(drawing) ?? [];
  const dots = degrees.map((degree, node) => ({
    x: degree,
    y: degrees.slice(0, node + 1).filter((other) => other === degree).length,
    label: drawing.names[node],
  }));
  const [name, places] =
    marked === SUMMARY.median
      ? ["median", [median]]
      : marked === SUMMARY.sd
        ? ["mean ± sd", [mean - sd, mean + sd]]
        : ["mean", [mean]];
  return (
    <PlotFigure
      bare
      title={`The degrees: ${degrees.toSorted((a, b) => a - b).join(", ")}`}
      height={rems(13)}
      plot={(colors) => ({
        x: { title: "degree", whole: true, include: [0, 8] },
        y: { title: "nodes", whole: true, include: [0, 6] },
        series: [
          { kind: "points", color: colors.accent, marks: dots, labelled: dots.length <= 12 },
          ...(marked === undefined
            ? []
            : [{ kind: "rulesAtX" as const, name, color: colors.second, marks: places.map((x) => ({ x })) }]),
        ],
      })}
    />
  );
}

function Column(): JSX.Element {
  const editor = useEditor(VILLAGE);
  const { drawing } = editor;
  const degrees = useDegrees(drawing);
  return (
    <>
      <Beside>
        <Board editor={editor} />
        <Dots drawing={drawing} marked={SUMMARY.mean} />
      </Beside>
      <Mean name="Mean degree" values={degrees} value={useSignature(drawing)?.[SUMMARY.mean]} />
    </>
  );
}

const MEANINGS = [
  "The median is the middle value: line the nodes up by degree, and take the one halfway along.",
  "The mean is where the dots would balance. One far value can pull it a long way.",
  "The standard deviation (sd) is the typical distance from the mean. It is 0 when all nodes agree.",
  "Skewness is lopsidedness: above 0 with a long tail to the right, below 0 with one to the left.",
  "Kurtosis is high when a few values lie far from all the rest. A bell curve has 0, and flatter piles have less.",
];

function Five(): JSX.Element {
  const editor = useEditor(VILLAGE);
  const [summary, setSummary] = useState(SUMMARY.median);
  const values = useSignature(editor.drawing)?.slice(0, SUMMARIES) ?? [];
  return (
    <>
      <Beside>
        <Board editor={editor} />
        <Pane>
          <Dots drawing={editor.drawing} marked={summary} />
          <Choices
            label="Summary"
            options={["Median", "Mean", "Standard deviation (sd)", "Skewness", "Kurtosis"]}
            values={values}
            value={summary}
            onChange={setSummary}
            eager
          />
        </Pane>
      </Beside>
      <Reading>{MEANINGS[summary]}</Reading>
    </>
  );
}

const GRAPHS: typeof PRESETS = { Village: () => VILLAGE, ...PRESETS };

function ThirtyFive(): JSX.Element {
  const [[name, drawing], setGraph] = useState<[string, Drawing]>(["Village", VILLAGE]);
  return (
    <>
      <div class="twins">
        <Picture label={name} drawing={drawing} plain />
        <div class="controls">
          <Select
            label="Graph"
            value={name}
            options={Object.keys(GRAPHS).map((name) => [name, name])}
            onChange={(name) => setGraph([name, GRAPHS[name]?.() ?? VILLAGE])}
          />
        </div>
      </div>
      <SignatureTable values={useSignature(drawing) ?? []} />
    </>
  );
}

function DegreeFacts({ drawing }: { drawing: Drawing }): JSX.Element {
  const [median, mean, sd] = useSignature(drawing) ?? [];
  return <Facts facts={{ "Median degree": median, "Mean degree": mean, "Sd of degree": sd }} />;
}

function GrowingStar(): JSX.Element {
  const [leaves, setLeaves] = useState(40);
  const drawing = star(leaves + 1);
  return (
    <Beside>
      <Picture label="A star" drawing={drawing} plain />
      <Pane>
        <Dial label="Leaves" range={[5, 40]} value={leaves} onInput={setLeaves} />
        <DegreeFacts drawing={drawing} />
      </Pane>
    </Beside>
  );
}

const PATH = path(6, ring(6));

function Task(): JSX.Element {
  const editor = useEditor(PATH);
  const { drawing } = editor;
  return (
    <>
      <Beside>
        <Board editor={editor} />
        <Pane>
          <Dots drawing={drawing} />
          <DegreeFacts drawing={drawing} />
        </Pane>
      </Beside>
      <Judge
        attempt={keyOf(drawing)}
        moral="Every node has degree 3. A graph whose nodes all have the same degree is called regular."
        conditions={async () => {
          const [, mean, sd] = await signatureOf(drawing);
          return [
            [isNear(mean, 3), `The mean degree is ${figure(mean)}, not 3.`],
            [isNear(sd, 0), `The sd of the degrees is ${figure(sd)}, not 0.`],
          ];
        }}
      />
    </>
  );
}

export const signature: Lesson = {
  title: "The signature",
  summary: "Boil each column of features down to five numbers, and any graph fits in thirty-five.",
  steps: [
    {
      id: "column",
      title: "A column is a pile of dots",
      text: (
        <>
          <p>
            The table of features has a row for each node, so two graphs give tables of different heights, and nothing
            says which row goes with which. The way out is to forget who is who.
          </p>
          <p>
            Take one column, the degrees, and drop a dot for each node at its value. The pile keeps the column’s shape
            and loses its order. Add an edge, and two dots step to the right.
          </p>
        </>
      ),
      Figure: Column,
    },
    {
      id: "five",
      title: "Five numbers for a pile",
      text: (
        <p>
          Five summaries say where a pile lies, how wide it is, and what shape it has. Choose each to read what it
          means. Then make a hub, by linking A to F, G, H and I, and see skewness and kurtosis leap.
        </p>
      ),
      Figure: Five,
    },
    {
      id: "signature",
      title: "Seven times five",
      text: (
        <p>
          Do the same for all seven features. These 35 numbers are the graph’s <dfn>signature</dfn>. There are 35 for a
          graph of six nodes and 35 for one of six million, so any two can be laid side by side. Try the cycle: all of
          its nodes look the same, so its last three columns are 0.
        </p>
      ),
      Figure: ThirtyFive,
    },
  ],
  question: {
    ask: "A star is one hub with leaves around it. It grows from 5 leaves to 40. Which summary of its degrees does not move at all?",
    options: ["The median", "The mean", "The standard deviation"],
    answer: 0,
    why: "The middle node of the pile is always a leaf, of degree 1. The mean creeps toward 2, and the sd grows with the hub. Each summary sees something that the others miss.",
    Figure: GrowingStar,
  },
  task: {
    goal: "Edit this path until its mean degree is 3 and the standard deviation of its degrees is 0.",
    hint: "An sd of 0 means one single pile. Close the path into a ring first, and then give each node one more edge.",
    Figure: Task,
  },
};
