import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { catalog, engine } from "../../engine";
import { figure, percent } from "../../format";
import { Select } from "../../ui/controls";
import { PlotFigure } from "../../ui/PlotFigure";
import type { Model, Recipe } from "../../wasm/netsimile";
import { arranged } from "../drawing/arrange";
import { Tool } from "../drawing/Board";
import { sketchOf } from "../drawing/drawing";
import { Picture } from "../drawing/Picture";
import { ring } from "../drawing/presets";
import { Judge } from "../exercises";
import { Beside, Dial, Facts, Pane, rems } from "../figures/parts";
import { Head, Wide } from "../figures/tables";
import type { Lesson } from "../lesson";
import {
  compare,
  FEATURE,
  features,
  SUMMARIES,
  SUMMARY,
  signatureOf,
  study,
  useAnswer,
  useComparison,
} from "../numbers";

const RANDOM: Model = { kind: "erdos-renyi", degree: 4 };
const RING: Model = { kind: "watts-strogatz", degree: 4, rewire: 0 };
const HUBS: Model = { kind: "barabasi-albert", edges: 2 };
const FIRE: Model = { kind: "forest-fire", forward: 0.35, backward: 0.25 };
const MODELS = [RANDOM, RING, HUBS, FIRE];

/** Narrower than the models allow, so that a picture stays readable. */
const MOST: Record<string, number> = { degree: 10, rewire: 1, edges: 5, forward: 0.5, backward: 0.4 };
const DRAWN_NODES = 60;

const TRAITS = {
  "Mean degree": FEATURE.degree * SUMMARIES + SUMMARY.mean,
  "Sd of degree": FEATURE.degree * SUMMARIES + SUMMARY.sd,
  "Mean clustering": FEATURE.clustering * SUMMARIES + SUMMARY.mean,
};

function Dials({ model, onChange }: { model: Model; onChange: (model: Model) => void }): JSX.Element {
  const parameters = catalog.models.find(({ id }) => id === model.kind)?.parameters ?? [];
  return (
    <>
      {parameters.map(({ key, label, min, max, step }) => (
        <Dial
          key={`${model.kind} ${key}`}
          label={label}
          range={[min, MOST[key] ?? max, step]}
          value={Reflect.get(model, key)}
          onInput={(value) => onChange({ ...model, [key]: value })}
        />
      ))}
    </>
  );
}

/** All four models get the same axis, so that their piles can be compared by eye. */
function Degrees({ degrees }: { degrees: number[] }): JSX.Element {
  const marks = [...new Set(degrees)].map((degree) => ({
    x: degree - 0.5,
    to: degree + 0.5,
    y: degrees.filter((other) => other === degree).length,
  }));
  return (
    <PlotFigure
      bare
      title="How many nodes have each degree"
      height={rems(12.5)}
      plot={(colors) => ({
        x: { title: "degree", whole: true, include: [0, 30] },
        y: { title: "nodes", whole: true, include: [0] },
        series: [{ kind: "columns", color: colors.accent, marks }],
      })}
    />
  );
}

function Grower({ start }: { start: Model }): JSX.Element {
  const [recipe, setRecipe] = useState<Recipe>({ model: start, nodes: DRAWN_NODES, seed: 1 });
  const grown = useAnswer(["grown", recipe], async (task) => {
    const sketch = await engine(task).sketch(study(recipe));
    const [rows, signature] = await Promise.all([features(sketch, task), signatureOf(recipe, task)]);
    // Every other node is set inward, or edges between near nodes would lie on top of each other.
    const [outer, inner] = [ring(recipe.nodes, 138), ring(recipe.nodes, 116)];
    const places = outer.map((place, node) => (node % 2 && inner[node]) || place);
    const drawing = start === RING ? { ...sketchOf(sketch), places } : arranged(sketch);
    return { drawing, degrees: rows.map((row) => row[FEATURE.degree] ?? 0), signature };
  });

  return (
    <>
      <div class="controls">
        <Dials model={recipe.model} onChange={(model) => setRecipe({ ...recipe, model })} />
        <Tool run={() => setRecipe({ ...recipe, seed: recipe.seed + 1 })}>Grow another</Tool>
      </div>
      <Beside>
        {grown && <Picture label="A grown network" drawing={grown.drawing} plain />}
        <Pane>
          {grown && <Degrees degrees={grown.degrees} />}
          <Facts
            facts={Object.fromEntries(Object.entries(TRAITS).map(([name, index]) => [name, grown?.signature[index]]))}
          />
        </Pane>
      </Beside>
    </>
  );
}

function Kin(): JSX.Element {
  const [seed, setSeed] = useState(1);
  const model: Model = { kind: "barabasi-albert", edges: 3 };
  const first = { model, nodes: 500, seed };
  const larger = useComparison(first, { model, nodes: 1000, seed: seed + 1 });
  const random = useComparison(first, { model: { kind: "erdos-renyi", degree: 6 }, nodes: 500, seed: seed + 1 });
  return (
    <>
      <Facts
        facts={{ "Distance to the larger one": larger?.distance, "Distance to the random one": random?.distance }}
      />
      <div class="tools">
        <Tool run={() => setSeed(seed + 2)}>Grow all three again</Tool>
      </div>
    </>
  );
}

const MYSTERY: Recipe = { model: { kind: "watts-strogatz", degree: 6, rewire: 0.2 }, nodes: 500, seed: 77 };
/** The traits are judged, since chance moves the distance more than a wrong degree does. */
const NEAR_ENOUGH = 0.2;

function Task(): JSX.Element {
  const [model, setModel] = useState<Model>(RANDOM);
  const recipe = { model, nodes: MYSTERY.nodes, seed: 1 };
  const explanation = useComparison(MYSTERY, recipe);
  return (
    <>
      <div class="controls">
        <Select
          label="Model"
          value={model.kind}
          options={catalog.models.map(({ id, label }) => [id, label])}
          onChange={(kind) => setModel(MODELS.find((model) => model.kind === kind) ?? RANDOM)}
        />
        <Dials model={model} onChange={setModel} />
      </div>
      <Wide label="The mystery network and yours">
        <Head corner="Network" columns={Object.keys(TRAITS)} />
        <tbody>
          {["Mystery", "Yours"].map((name, side) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              {Object.values(TRAITS).map((index) => (
                <td key={index}>{figure(explanation?.terms[index]?.values[side])}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </Wide>
      <Facts facts={{ Distance: explanation?.distance }} />
      <Judge
        attempt={recipe}
        moral="It was a Watts–Strogatz ring with 6 neighbors and a chance of 0.2. The distance does not reach 0, because the dice fell differently."
        conditions={async () => {
          const { terms } = await compare(MYSTERY, recipe);
          return Object.entries(TRAITS).map(([name, index]) => {
            const [wanted = 0, found = 0] = terms[index]?.values ?? [];
            return [
              Math.abs(found - wanted) <= NEAR_ENOUGH * wanted,
              `Your ${name.toLowerCase()} is ${figure(found)}, and must be within ${percent(NEAR_ENOUGH)} of ${figure(wanted)}.`,
            ];
          });
        }}
      />
    </>
  );
}

export const models: Lesson = {
  title: "Four ways to grow a network",
  summary: "Simple rules with a roll of the dice. Each leaves its own mark on the signature.",
  steps: [
    {
      id: "random",
      title: "Pure chance",
      text: (
        <>
          <p>
            To test a distance, we need graphs whose kinship we know. A <dfn>model</dfn> is a rule for growing them. The
            simplest, <dfn>Erdős–Rényi</dfn>, links every pair of nodes with the same small chance.
          </p>
          <p>
            This one has 60 nodes. Its degrees bunch around their mean, and triangles are rare accidents, so clustering
            is low. Grow another: the edges are drawn afresh, yet the numbers stay much the same.
          </p>
        </>
      ),
      Figure: () => <Grower start={RANDOM} />,
    },
    {
      id: "ring",
      title: "A ring with shortcuts",
      text: (
        <p>
          <dfn>Watts–Strogatz</dfn> seats the nodes in a ring and links each to those nearest. Your neighbors then know
          each other, so clustering is high. Now move some edges to random places. A few shortcuts cross the whole ring
          while most triangles survive: a “small world”. Move them all, and the clustering melts away.
        </p>
      ),
      Figure: () => <Grower start={RING} />,
    },
    {
      id: "hubs",
      title: "The rich get richer",
      text: (
        <p>
          In <dfn>Barabási–Albert</dfn>, nodes arrive one by one, and prefer to link to nodes that already have many
          links. Early luck snowballs into <dfn>hubs</dfn>. The mean degree is about that of the first figure, but look
          at the long tail of the degrees, and at their sd.
        </p>
      ),
      Figure: () => <Grower start={HUBS} />,
    },
    {
      id: "fire",
      title: "Friends of friends",
      text: (
        <p>
          In <dfn>Forest Fire</dfn>, a newcomer links to one node, then to some of that node’s contacts, then to some of
          theirs, as a fire spreads. It burns forward to those that a node chose, and backward to those that chose it.
          This gives hubs and triangles together, as many real networks have. With no burning at all, you get a tree.
        </p>
      ),
      Figure: () => <Grower start={FIRE} />,
    },
  ],
  question: {
    ask: "Take a Barabási–Albert network of 500 nodes. Which of these two is nearer to it? All three have a mean degree of about 6.",
    options: ["A Barabási–Albert network twice as large", "An Erdős–Rényi network of the same size"],
    answer: 0,
    why: "The signature describes what it is like to be a node in the network. That depends much more on the rule of growth than on the number of nodes.",
    Figure: Kin,
  },
  task: {
    goal: `A mystery network of 500 nodes was grown by one of the four models. Choose a model and set its sliders until each of your three numbers is within ${percent(NEAR_ENOUGH)} of the mystery’s.`,
    hint: "Its degrees hardly vary, and its clustering is high. Only one model does both. Match the mean degree first, and then the clustering.",
    Figure: Task,
  },
};
