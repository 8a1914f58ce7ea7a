import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { figure } from "../../format";
import { Check } from "../../ui/controls";
import { type Drawing, nameOf, upTo } from "../drawing/drawing";
import { useEditor } from "../drawing/editor";
import { Picture } from "../drawing/Picture";
import { FRIENDS, written } from "../drawing/presets";
import { Judge } from "../exercises";
import { A_AND_B, type Pair, PairLab, PairPicker, pairLight } from "../figures/pair";
import { Beside, Dial, Facts, Pane } from "../figures/parts";
import type { Lesson } from "../lesson";
import { isNear, keyOf, nodePair, useNodePair } from "../numbers";

const OTHERS = "EFGHIJ";

/** A and B know C and D, and B knows some others too. */
function withOthers(count: number): Drawing {
  const others = ["355,30", "370,80", "375,128", "375,176", "370,222", "355,270"].slice(0, count);
  const edges = upTo(count).map((other) => `B${OTHERS[other]}`);
  return written(["40,150 250,150 145,70 145,230", ...others].join(" "), ["AC AD BC BD", ...edges].join(" "));
}

function Popular(): JSX.Element {
  const [others, setOthers] = useState(0);
  const drawing = withOthers(others);
  const answer = useNodePair(drawing, A_AND_B, "cosine");
  return (
    <Beside>
      <Picture label="A and a popular B" drawing={drawing} light={pairLight(drawing, A_AND_B)} />
      <Pane>
        <Dial label="Other friends of B" range={[0, OTHERS.length]} value={others} onInput={setOthers} />
        <Facts facts={{ "Shared neighbors": answer?.shared, Cosine: answer?.score }} />
      </Pane>
    </Beside>
  );
}

function Worked(): JSX.Element {
  return <PairLab editor={useEditor(FRIENDS)} measure="cosine" />;
}

/** Two arrows of length 1, and the shadow of the second on the first. */
function Arrows({ cosine, names }: { cosine: number; names: string[] }): JSX.Element {
  const turn = Math.acos(Math.min(1, cosine));
  const [x, y] = [170 * cosine, -170 * Math.sin(turn)];
  const arrow = "M0,0H170m-11,-6l11,6l-11,6";
  return (
    <svg
      class="angle"
      viewBox="-35 -200 250 245"
      role="img"
      aria-label={`Two arrows whose cosine is ${figure(cosine)}`}
    >
      <path d={`M170,0A170,170 0 0 0 0,-170M${x},${y}V14`} stroke-dasharray="3 5" />
      <g data-tone="first" stroke-width="3">
        <path d={arrow} />
        <text x="190" y="16">
          {names[0]}
        </text>
      </g>
      <g data-tone="second" stroke-width="3">
        <path d={arrow} transform={`rotate(${(-turn * 180) / Math.PI})`} />
        <text x={x * 1.11} y={y * 1.09}>
          {names[1]}
        </text>
      </g>
      <g data-tone="both" stroke-width="5">
        <path d={`M0,16H${x}`} />
        <text x="80" y="39">
          shadow = cosine = {figure(cosine)}
        </text>
      </g>
    </svg>
  );
}

function Angle(): JSX.Element {
  const [pair, setPair] = useState<Pair>(A_AND_B);
  const cosine = useNodePair(FRIENDS, pair, "cosine")?.score;
  return (
    <Beside>
      <PairPicker pair={pair} onChange={setPair} />
      <Pane>
        {cosine !== undefined && <Arrows cosine={cosine} names={pair.map((node) => nameOf(FRIENDS, node))} />}
      </Pane>
    </Beside>
  );
}

const TWINS = written("80,150 320,150 200,45 200,255", "AB AC AD BC BD");

function LinkedTwins(): JSX.Element {
  const [ownNeighbor, setOwnNeighbor] = useState(false);
  return (
    <PairLab editor={useEditor(TWINS)} measure="cosine" vectors={{ ownNeighbor }}>
      <Check label="Count a node as its own neighbor" checked={ownNeighbor} onChange={setOwnNeighbor} />
    </PairLab>
  );
}

function Task(): JSX.Element {
  const editor = useEditor(FRIENDS);
  return (
    <>
      <PairLab editor={editor} measure="cosine" />
      <Judge
        attempt={keyOf(editor.drawing)}
        moral="A and B have the same neighbors, so each could stand in for the other. Such nodes are called structurally equivalent."
        conditions={async () => {
          const { score, linked } = await nodePair(editor.drawing, A_AND_B, "cosine");
          return [
            [!linked, "A and B are linked to each other."],
            [score !== undefined, "A node with no neighbors has no cosine at all."],
            [isNear(score, 1), `The cosine of A and B is ${figure(score)}, not 1.`],
          ];
        }}
      />
    </>
  );
}

export const cosine: Lesson = {
  title: "Cosine",
  summary: "Turn a count of shared neighbors into a fair score from 0 to 1.",
  steps: [
    {
      id: "popular",
      title: "A count is not enough",
      text: (
        <>
          <p>
            A and B have the same two friends and no others: they could not be more alike. Now give B more friends. The
            two still share two neighbors, yet B’s world looks less and less like A’s.
          </p>
          <p>
            The count cannot see that. The other score, the <dfn>cosine</dfn>, can.
          </p>
        </>
      ),
      Figure: Popular,
    },
    {
      id: "formula",
      title: "Divide by the degrees",
      text: (
        <>
          <p>
            The cosine divides the shared neighbors by a kind of average of the two degrees: the square root of their
            product. It is 0 when nothing is shared, and 1 when the two rows are the same.
          </p>
          <p>
            Here are the seven friends again. Link A to F, and the cosine rises. Take away all of A’s edges, and there
            is nothing left to score.
          </p>
        </>
      ),
      Figure: Worked,
    },
    {
      id: "angle",
      title: "Why it is called a cosine",
      text: (
        <>
          <p>
            A list of numbers, or <dfn>vector</dfn>, can be read as an arrow. A row of seven numbers is an arrow in
            seven dimensions, but any two arrows lie in one flat plane, so we can draw them. Scale both to length 1. The
            shadow that one casts on the other is the cosine of the angle between them, and that is our score.
          </p>
          <p>Tap two nodes. Try C and D, which point much the same way, then A and C, which share nothing.</p>
        </>
      ),
      Figure: Angle,
    },
  ],
  question: {
    ask: "A and B are friends with each other. Both are also friends with C and D, and with no one else. What is their cosine?",
    given: TWINS,
    options: ["Exactly 1", "Between 0 and 1", "More than 1"],
    answer: 1,
    why: "B is a neighbor of A, but not of itself, so the two rows differ in columns A and B. If you want such twins to score 1, count each node as its own neighbor.",
    Figure: LinkedTwins,
  },
  task: {
    goal: "Make the cosine of A and B exactly 1, without linking them to each other.",
    hint: "The two rows must be the same. In each column where they differ, add an edge or take one away.",
    Figure: Task,
  },
};
