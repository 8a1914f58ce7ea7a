import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { counted, figure } from "../../format";
import { Check } from "../../ui/controls";
import { Formula } from "../../ui/Formula";
import { Board } from "../drawing/Board";
import { type Drawing, nameOf, neighborsOf, toggleEdge } from "../drawing/drawing";
import { useEditor } from "../drawing/editor";
import { Picture } from "../drawing/Picture";
import { VILLAGE } from "../drawing/presets";
import { Judge } from "../exercises";
import { egonetLight, featureLight } from "../figures/egonet";
import { Beside, Choices, Facts, fraction, Mean, quantity, Reading } from "../figures/parts";
import { FeatureTable, featureNames } from "../figures/tables";
import type { Lesson } from "../lesson";
import { FEATURE, features, isNear, keyOf, useFeatures } from "../numbers";

function Egonet(): JSX.Element {
  const [ego, setEgo] = useState(0);
  const row = useFeatures(VILLAGE)?.[ego];
  const name = nameOf(VILLAGE, ego);
  return (
    <>
      <Picture label="A village" drawing={VILLAGE} light={egonetLight(VILLAGE, ego)} onNode={setEgo} />
      <Reading>
        {row &&
          `The egonet of ${name} holds ${name}, its ${counted(row[FEATURE.degree] ?? 0, "neighbor")}, and the ${counted(row[FEATURE.inside] ?? 0, "edge")} among them all.`}
      </Reading>
    </>
  );
}

const MEANINGS = [
  "How many neighbors does @ have?",
  "Of all the pairs of @’s neighbors, what share are linked to each other?",
  "What is the mean degree of @’s neighbors?",
  "What is the mean clustering of @’s neighbors?",
  "How many edges lie inside @’s egonet?",
  "How many edges lead out of @’s egonet?",
  "How many nodes are two steps from @, and no nearer?",
];

function Working({
  drawing,
  rows,
  ego,
  feature,
}: {
  drawing: Drawing;
  rows: number[][];
  ego: number;
  feature: number;
}): JSX.Element {
  const row = rows[ego] ?? [];
  const [name = "", value, degree = 0] = [featureNames()[feature], row[feature], row[FEATURE.degree]];
  if (feature === FEATURE.clustering && degree > 1) {
    const linked = quantity("linked pairs", (row[FEATURE.inside] ?? 0) - degree);
    return <Formula {...{ name, value }} tree={fraction(linked, quantity("all pairs", (degree * (degree - 1)) / 2))} />;
  }
  const averaged = { [FEATURE.neighborDegree]: FEATURE.degree, [FEATURE.neighborClustering]: FEATURE.clustering }[
    feature
  ];
  const values = averaged === undefined ? [] : neighborsOf(drawing, ego).map((node) => rows[node]?.[averaged]);
  return <Mean {...{ name, value, values }} />;
}

function Seven({ drawing = VILLAGE, first = FEATURE.degree }: { drawing?: Drawing; first?: number }): JSX.Element {
  const [ego, setEgo] = useState(0);
  const [feature, setFeature] = useState(first);
  const rows = useFeatures(drawing) ?? [];
  return (
    <>
      <Beside>
        <Picture
          label="A village"
          drawing={drawing}
          light={featureLight(drawing, ego, feature, rows)}
          onNode={setEgo}
        />
        <Choices
          label="Feature"
          options={featureNames()}
          values={rows[ego] ?? []}
          value={feature}
          onChange={setFeature}
          eager
        />
      </Beside>
      <div class="working-out">
        <Reading>{MEANINGS[feature]?.replace("@", nameOf(drawing, ego))}</Reading>
        <Working {...{ drawing, rows, ego, feature }} />
      </div>
    </>
  );
}

function Everyone(): JSX.Element {
  const editor = useEditor(VILLAGE);
  const rows = useFeatures(editor.drawing) ?? [];
  return (
    <>
      <Board editor={editor} />
      <FeatureTable names={editor.drawing.names} rows={rows} before={useFeatures(VILLAGE)} picked={editor.chosen[0]} />
    </>
  );
}

function Introduced(): JSX.Element {
  const [linked, setLinked] = useState(true);
  return (
    <>
      <Check label="Link D and E" checked={linked} onChange={setLinked} />
      <Seven drawing={linked ? toggleEdge(VILLAGE, 3, 4) : VILLAGE} first={FEATURE.leaving} />
    </>
  );
}

function Task(): JSX.Element {
  const editor = useEditor(VILLAGE);
  const { drawing } = editor;
  const row = useFeatures(drawing)?.[0] ?? [];
  return (
    <>
      <Beside>
        <Board editor={editor} light={egonetLight(drawing, 0)} />
        <Facts
          facts={{
            "Degree of A": row[FEATURE.degree],
            Clustering: row[FEATURE.clustering],
            "Nodes two steps away": row[FEATURE.twoSteps],
          }}
        />
      </Beside>
      <Judge
        attempt={keyOf(drawing)}
        moral="Three of the six pairs of A’s neighbors are linked, and between them they reach two more nodes."
        conditions={async () => {
          const [row = []] = await features(drawing);
          const must = (feature: number, what: string, wanted: number): [boolean, string] => [
            isNear(row[feature], wanted),
            `${what} is ${figure(row[feature])}, not ${wanted}.`,
          ];
          return [
            must(FEATURE.degree, "A’s degree", 4),
            must(FEATURE.clustering, "A’s clustering", 0.5),
            must(FEATURE.twoSteps, "The number of nodes two steps from A", 2),
          ];
        }}
      />
    </>
  );
}

export const egonet: Lesson = {
  title: "The egonet and seven features",
  summary: "Describe a node by the shape of its surroundings, without using any names.",
  steps: [
    {
      id: "egonet",
      title: "The view from one node",
      text: (
        <>
          <p>
            So far we have compared nodes of one graph by whom they know. That fails between two graphs: a village and a
            power grid have no nodes in common. We need a description that uses no names.
          </p>
          <p>
            Stand on one node, the <dfn>ego</dfn>, and look around. The ego, its neighbors and all the edges among them
            are its <dfn>egonet</dfn>. Here is a village of nine people: tap one to see their egonet.
          </p>
        </>
      ),
      Figure: Egonet,
    },
    {
      id: "features",
      title: "Seven things to count",
      text: (
        <p>
          NetSimile describes each node by seven numbers, its <dfn>features</dfn>. Point at a feature or tap it, and
          what it counts lights up in orange. Then tap another node: compare C, in the thick of things, with I, out on a
          limb.
        </p>
      ),
      Figure: () => <Seven />,
    },
    {
      id: "table",
      title: "Do it for every node",
      text: (
        <p>
          The whole graph becomes a table, with a row for each node and always the same seven columns. Link H to G, and
          the numbers that change turn yellow. Only nodes within two steps of a new edge can notice it. Features are
          local, which makes them quick to count even in a graph of millions of nodes.
        </p>
      ),
      Figure: Everyone,
    },
  ],
  question: {
    ask: "A introduces two of its neighbors, D and E, and they become friends. Which of these features of A stays the same?",
    given: VILLAGE,
    options: ["Clustering", "Neighbor degree", "Edges leaving the egonet"],
    answer: 2,
    why: "The new edge lies wholly inside A’s egonet, so it does not lead out. It does link one more pair of A’s neighbors, and it raises the degrees of D and E.",
    Figure: Introduced,
  },
  task: {
    goal: "Keep A’s degree at 4, but make its clustering 0.5 and leave exactly two nodes two steps away from it.",
    hint: "Four neighbors make six pairs, so three pairs must be linked. F, G and H are two steps away now: which is the easiest to cut off?",
    Figure: Task,
  },
};
