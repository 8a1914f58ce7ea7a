import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { figure } from "../../format";
import type { Direction, Vectors } from "../../wasm/netsimile";
import { Board } from "../drawing/Board";
import type { Drawing } from "../drawing/drawing";
import { useEditor } from "../drawing/editor";
import { Matrix } from "../drawing/Matrix";
import { Picture } from "../drawing/Picture";
import { written } from "../drawing/presets";
import { Judge } from "../exercises";
import { A_AND_B, PairLab, pairLight, Score } from "../figures/pair";
import { Beside, Choices, Dial, Facts, Pane } from "../figures/parts";
import type { Lesson } from "../lesson";
import { isNear, keyOf, nodePair, useNodePair } from "../numbers";

const PAPERS = written("120,150 280,150 50,260 200,260 140,40 300,40 350,260", "EA EB FB AC AD BD BG", {
  directed: true,
});

function Arrows(): JSX.Element {
  const editor = useEditor(PAPERS);
  return (
    <Beside>
      <Board editor={editor} />
      <Pane>
        <Matrix drawing={editor.drawing} editor={editor} />
        <p class="note reading">An arrow runs from the row to the column.</p>
      </Pane>
    </Beside>
  );
}

const WAYS: Direction[] = ["out", "in", "undirected"];

function ThreeWays(): JSX.Element {
  const [way, setWay] = useState(0);
  return (
    <>
      <Choices
        label="Direction"
        options={["Out: whom they cite", "In: who cites them", "Undirected: either"]}
        value={way}
        onChange={setWay}
      />
      <PairLab editor={useEditor(PAPERS)} measure="cosine" vectors={{ direction: WAYS[way] }} />
    </>
  );
}

/** A and B both call C, D and E. */
function calls(ofA: number[], ofB: number[]): Drawing {
  const edges = (node: string, weights: number[]): string[] =>
    weights.map((weight, to) => `${node}${"CDE"[to]}${weight}`);
  const all = [...edges("A", ofA), ...edges("B", ofB)];
  return written("50,150 350,150 200,40 200,150 200,260", all.join(" "), { weighted: true });
}

const WEIGHTED = { weighted: true };

function Weighed({ drawing, children }: { drawing: Drawing; children: ComponentChildren }): JSX.Element {
  return (
    <>
      <Beside>
        <Picture label="Calls in a week" drawing={drawing} light={pairLight(drawing, A_AND_B)} />
        <Pane>
          <Score drawing={drawing} vectors={WEIGHTED} />
          {children}
        </Pane>
      </Beside>
      <Score drawing={drawing} vectors={WEIGHTED} measure="cosine" rows={false} />
    </>
  );
}

const useCosine = (drawing: Drawing, vectors?: Vectors): number | undefined =>
  useNodePair(drawing, A_AND_B, "cosine", vectors)?.score;

function Weights(): JSX.Element {
  const [weight, setWeight] = useState(1);
  const drawing = calls([4, 2, 1], [4, 2, weight]);
  return (
    <Weighed drawing={drawing}>
      <Dial label="Calls between B and E" range={[1, 20]} value={weight} onInput={setWeight} />
      <Facts facts={{ "Cosine with weights": useCosine(drawing, WEIGHTED), Without: useCosine(drawing) }} />
    </Weighed>
  );
}

const week = (times: number): Drawing => calls([4 * times, 2 * times, times], [1, 2, 4]);

function Scaled(): JSX.Element {
  const [times, setTimes] = useState(10);
  return (
    <Weighed drawing={week(times)}>
      <Dial label="Multiply A’s weights by" range={[1, 10]} value={times} onInput={setTimes} />
      <Facts facts={{ "Usual week": useCosine(week(1), WEIGHTED), "Busy week": useCosine(week(times), WEIGHTED) }} />
    </Weighed>
  );
}

function Task(): JSX.Element {
  const editor = useEditor(PAPERS);
  const { drawing } = editor;
  return (
    <>
      <Beside>
        <Board editor={editor} light={{ node: (node) => (["first", "second"] as const)[node] }} />
        <Pane title="Cosine of A and B">
          <Facts
            facts={{ Out: useCosine(drawing, { direction: "out" }), In: useCosine(drawing, { direction: "in" }) }}
          />
        </Pane>
      </Beside>
      <Judge
        attempt={keyOf(drawing)}
        moral="The same two papers are twins by their sources and strangers by their readers. Always say which direction you mean."
        conditions={async () => {
          const score = async (direction: Direction) =>
            (await nodePair(drawing, A_AND_B, "cosine", { direction })).score;
          const [out, into] = [await score("out"), await score("in")];
          return [
            [out !== undefined, "A and B must each cite something, or there is no out cosine."],
            [isNear(out, 1), `The out cosine is ${figure(out)}, not 1.`],
            [into !== undefined, "A and B must each be cited, or there is no in cosine."],
            [isNear(into, 0), `The in cosine is ${figure(into)}, not 0.`],
          ];
        }}
      />
    </>
  );
}

export const direction: Lesson = {
  title: "Direction and weight",
  summary: "Edges can point one way, and some count for more than others. The same scores still work.",
  steps: [
    {
      id: "arrows",
      title: "When edges point",
      text: (
        <>
          <p>
            These nodes are papers, and an arrow from A to C says that A cites C. Such a graph is <dfn>directed</dfn>.
            An arrow fills only one cell, so the matrix is no longer its own mirror image.
          </p>
          <p>
            A node now has two vectors. Its row lists the papers that it cites, and its column lists those that cite it.
            Draw the arrow from C back to A, and find the cell that changes.
          </p>
        </>
      ),
      Figure: Arrows,
    },
    {
      id: "ways",
      title: "Three questions, three answers",
      text: (
        <p>
          Compare rows (<dfn>out</dfn>) to ask whether A and B draw on the same sources. Compare columns (<dfn>in</dfn>)
          to ask whether the same papers cite them. Or ignore the arrowheads. The formula stays the same, and only the
          vectors change.
        </p>
      ),
      Figure: ThreeWays,
    },
    {
      id: "weights",
      title: "When edges have weights",
      text: (
        <>
          <p>
            Here each edge has a <dfn>weight</dfn>: the phone calls between two people in a week. The weights take the
            place of the ones in the rows. Multiply and add as before, which gives the <dfn>dot product</dfn>, and
            divide by each row’s <dfn>length</dfn>: the square root of the sum of its squares.
          </p>
          <p>
            A and B call the same three people, equally often. Now let B call E more. One heavy edge soon outweighs all
            the rest, which is why the Nodes view uses weights only when you ask it to.
          </p>
        </>
      ),
      Figure: Weights,
    },
  ],
  question: {
    given: week(1),
    ask: "This is a usual week. Then A has a busy one, and calls everyone ten times as often as usual. B carries on as before. What happens to their weighted cosine?",
    options: ["It rises", "It stays the same", "It falls"],
    answer: 1,
    why: "The dot product and A’s length both grow tenfold, and cancel. A’s arrow is longer but points the same way: the cosine sees proportions, not amounts.",
    Figure: Scaled,
  },
  task: {
    goal: "Make A and B cite exactly the same papers (out cosine 1), while no paper cites them both (in cosine 0).",
    hint: "To erase an arrow, tap its tail and then its head. Each of A and B must still be cited by someone.",
    Figure: Task,
  },
};
