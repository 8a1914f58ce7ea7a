import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { counted, listed } from "../../format";
import { Check } from "../../ui/controls";
import { Board } from "../drawing/Board";
import { type Drawing, nameOf, neighborsOf, toggleEdge } from "../drawing/drawing";
import { useEditor } from "../drawing/editor";
import { Matrix } from "../drawing/Matrix";
import { Picture } from "../drawing/Picture";
import { FRIENDS } from "../drawing/presets";
import { Judge } from "../exercises";
import { A_AND_B, type Pair, PairLab, PairPicker, pairLight, Score } from "../figures/pair";
import { Beside, Pane, Reading } from "../figures/parts";
import type { Lesson } from "../lesson";
import { FEATURE, keyOf, nodePair, useFeatures, useNodePair } from "../numbers";

function TwoViews(): JSX.Element {
  const editor = useEditor(FRIENDS);
  return (
    <Beside>
      <Board editor={editor} />
      <Pane>
        <Matrix drawing={editor.drawing} editor={editor} />
        <p class="note reading">Or tap a cell, to switch its edge on or off.</p>
      </Pane>
    </Beside>
  );
}

function OneRow(): JSX.Element {
  const [picked, setPicked] = useState(0);
  const degree = useFeatures(FRIENDS)?.[picked]?.[FEATURE.degree];
  const neighbors = neighborsOf(FRIENDS, picked);
  const tone = (node: number) => (node === picked ? "first" : undefined);
  return (
    <>
      <Beside>
        <Picture
          label="Seven friends"
          drawing={FRIENDS}
          onNode={setPicked}
          light={{
            node: (node) => tone(node) ?? (neighbors.includes(node) ? "soft" : undefined),
            edge: (source, target) => tone(source) ?? tone(target) ?? "faint",
          }}
        />
        <Matrix drawing={FRIENDS} tone={tone} />
      </Beside>
      <Reading>
        Row {nameOf(FRIENDS, picked)} has a 1 under {listed(neighbors.map((node) => nameOf(FRIENDS, node)))}. Its degree
        is {degree}.
      </Reading>
    </>
  );
}

function Shared({ drawing, pair, children }: { drawing: Drawing; pair: Pair; children: JSX.Element }): JSX.Element {
  const answer = useNodePair(drawing, pair, "common");
  const shared = answer?.entries.filter(({ a, b }) => a && b).map(({ name }) => name) ?? [];
  return (
    <>
      <Beside>
        {children}
        <Score {...{ drawing, pair }} />
      </Beside>
      <Reading>
        {answer &&
          `${listed(pair.map((node) => nameOf(drawing, node)))} share ${counted(answer.shared, "neighbor")}${shared.length ? `: ${listed(shared)}` : ""}.`}
      </Reading>
    </>
  );
}

function TwoRows(): JSX.Element {
  const [pair, setPair] = useState(A_AND_B);
  return (
    <Shared drawing={FRIENDS} pair={pair}>
      <PairPicker pair={pair} onChange={setPair} />
    </Shared>
  );
}

function Linked(): JSX.Element {
  const [linked, setLinked] = useState(true);
  const drawing = linked ? toggleEdge(FRIENDS, 0, 1) : FRIENDS;
  return (
    <>
      <Check label="Link A and B" checked={linked} onChange={setLinked} />
      <Shared drawing={drawing} pair={A_AND_B}>
        <Picture label="Seven friends" drawing={drawing} light={pairLight(drawing, A_AND_B)} />
      </Shared>
    </>
  );
}

const C_AND_G: Pair = [2, 6];
const MOST_EDGES = FRIENDS.edges.length + 2;

function Task(): JSX.Element {
  const editor = useEditor(FRIENDS);
  const { drawing } = editor;
  return (
    <>
      <PairLab editor={editor} pair={C_AND_G} />
      <Judge
        attempt={keyOf(drawing)}
        moral="C and G now have three ones in the same columns."
        conditions={async () => {
          const { shared } = await nodePair(drawing, C_AND_G, "common");
          return [
            [shared === 3, `C and G share ${counted(shared, "neighbor")}, not 3.`],
            [
              drawing.edges.length <= MOST_EDGES,
              `The graph has ${drawing.edges.length} edges, and may have ${MOST_EDGES}.`,
            ],
          ];
        }}
      />
    </>
  );
}

export const rows: Lesson = {
  title: "A node is a row",
  summary: "Write a graph as a table, and comparing two nodes becomes comparing two rows.",
  steps: [
    {
      id: "matrix",
      title: "One graph, two views",
      text: (
        <>
          <p>
            Here are seven people, with an edge between each two who are friends. With the picture comes the same graph
            as a table, its <dfn>adjacency matrix</dfn>. A cell holds 1 if its row and its column are linked, and 0 if
            they are not.
          </p>
          <p>
            Change either view and the other follows. Each edge shows up twice, once for each end. Now drag a node: the
            matrix stays as it is, because where a node is drawn means nothing.
          </p>
        </>
      ),
      Figure: TwoViews,
    },
    {
      id: "row",
      title: "A row lists the neighbors",
      text: (
        <p>
          The nodes linked to a node are its <dfn>neighbors</dfn>, and their number is its <dfn>degree</dfn>. A node’s
          row has a 1 for each neighbor, so the row adds up to the degree. Tap a node to find its row.
        </p>
      ),
      Figure: OneRow,
    },
    {
      id: "shared",
      title: "Two rows, one above the other",
      text: (
        <>
          <p>
            When are two people alike? One good answer: when they know the same people. Lay one row above the other and
            multiply, column by column. Only 1 × 1 gives 1, so the products add up to the number of{" "}
            <dfn>shared neighbors</dfn>, shown in yellow.
          </p>
          <p>Tap any two nodes to compare them.</p>
        </>
      ),
      Figure: TwoRows,
    },
  ],
  question: {
    ask: "A and B share two neighbors. Suppose that they now become friends with each other. How many neighbors do they share then?",
    given: FRIENDS,
    options: ["Still two", "Three", "Four"],
    answer: 0,
    why: "The new edge puts a 1 in column B of row A, and a 1 in column A of row B. Those are different columns, so no product changes. Being linked and being alike are not the same thing.",
    Figure: Linked,
  },
  task: {
    goal: "Make C and G share exactly three neighbors. The graph has 10 edges, and may end up with at most 12.",
    hint: "Look for columns where one of the two rows already has a 1. Each of those needs only one more edge.",
    Figure: Task,
  },
};
