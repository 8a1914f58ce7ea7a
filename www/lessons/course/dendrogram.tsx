import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Task as EngineTask, engine } from "../../engine";
import { figure, listed } from "../../format";
import { Select } from "../../ui/controls";
import { Figure } from "../../ui/Figure";
import { CutSlider, useCut } from "../../ui/TreeFigure";
import type { Merge, Overview } from "../../wasm/netsimile";
import { Board, Tool } from "../drawing/Board";
import { type Drawing, upTo } from "../drawing/drawing";
import { useEditor } from "../drawing/editor";
import { Picture, type Tone } from "../drawing/Picture";
import { clique, cycle, fan, grid, path, star, TREE, wheel } from "../drawing/presets";
import { Judge } from "../exercises";
import { Beside, Mean, Reading, rems } from "../figures/parts";
import { Head, Wide } from "../figures/tables";
import type { Lesson } from "../lesson";
import { isNear, keyOf, measured, useAnswer } from "../numbers";

type Zoo = Record<string, Drawing>;

const ZOO: Zoo = { Path: path(7), Ladder: grid(4, 2), Grid: grid(3, 3), Star: star(7), Wheel: wheel(7), Fan: fan(7) };
const NAMES = Object.keys(ZOO);

async function overviewOf(zoo: Zoo, task?: EngineTask): Promise<Overview> {
  return engine(task).overview(await measured(Object.values(zoo), undefined, task));
}

const useOverview = (zoo: Zoo): Overview | undefined =>
  useAnswer(["overview", keyOf(...Object.values(zoo))], (task) => overviewOf(zoo, task));

function between({ order, heat }: Overview, a: number, b: number): number | undefined {
  return heat.values[order.indexOf(a) * heat.side + order.indexOf(b)];
}

function membersOf(merges: Merge[], cluster: number): number[] {
  const merge = merges[cluster - merges.length - 1];
  return merge ? [merge.left, merge.right].flatMap((part) => membersOf(merges, part)) : [cluster];
}

const named = (graphs: number[]): string =>
  listed(
    graphs.map((graph) => NAMES[graph] ?? ""),
    NAMES.length,
  );

/** Two sets of graphs are picked out. */
function Gallery({
  zoo = ZOO,
  first = [],
  second = [],
}: {
  zoo?: Zoo;
  first?: number[];
  second?: number[];
}): JSX.Element {
  const tone = (graph: number): Tone =>
    first.includes(graph) ? "first" : second.includes(graph) ? "second" : undefined;
  return (
    <div class="gallery">
      {Object.entries(zoo).map(([name, drawing], graph) => (
        <div key={name} data-tone={tone(graph)}>
          <Picture label={name} drawing={drawing} plain />
          {name}
        </div>
      ))}
    </div>
  );
}

interface TreeProps {
  overview?: Overview;
  labels?: string[];
  shown?: number;
  cut?: number;
}

/** Its rows grow with the type, so that the names are still written when presenting. */
function Tree({ overview, labels = NAMES, shown, cut }: TreeProps): JSX.Element | null {
  if (!overview) return null;
  const { merges, order } = overview;
  const leaves = order.map((graph) => labels[graph]).join(", ");
  return (
    <Figure
      bare
      title={`Dendrogram of ${leaves}`}
      height={rems(14)}
      draw={() => ({ chart: { tree: { merges, labels, shown, cut, title: "distance" } } })}
      spotAt={() => undefined}
      table={() => []}
    />
  );
}

function Distances(): JSX.Element {
  const [[a, b], setPair] = useState<[number, number]>([0, 1]);
  const overview = useOverview(ZOO);
  function cell(row: number, column: number): JSX.Element {
    const distance = overview && between(overview, row, column);
    return (
      <td key={column} class="shaded" style={{ "--shade": distance ?? 0 }}>
        <button
          type="button"
          aria-label={`${NAMES[row]} to ${NAMES[column]}: ${figure(distance)}`}
          aria-pressed={row === a && column === b}
          onClick={() => setPair([row, column])}
        >
          {figure(distance)}
        </button>
      </td>
    );
  }
  return (
    <>
      <Gallery first={[a]} second={[b]} />
      <Wide label="Distances">
        <Head corner="Graph" columns={NAMES} />
        <tbody>
          {NAMES.map((name, row) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              {NAMES.map((_, column) => cell(row, column))}
            </tr>
          ))}
        </tbody>
      </Wide>
    </>
  );
}

function Merges(): JSX.Element {
  const [shown, setShown] = useState(0);
  const overview = useOverview(ZOO);
  const merges = overview?.merges ?? [];
  const merge = merges[shown - 1];
  const [first = [], second = []] = merge ? [merge.left, merge.right].map((part) => membersOf(merges, part)) : [];
  const distances = overview ? first.flatMap((a) => second.map((b) => between(overview, a, b))) : [];
  return (
    <>
      <Gallery {...{ first, second }} />
      <Tree {...{ overview, shown }} />
      <div class="tools">
        <Tool run={shown > 0 && (() => setShown(shown - 1))}>Back</Tool>
        <Tool run={shown < merges.length && (() => setShown(shown + 1))}>Next merge</Tool>
      </div>
      <div class="working-out">
        <Reading>
          {merge
            ? `Merge ${shown} of ${merges.length} joins ${named(first)} with ${named(second)}.`
            : "Six graphs, each in a group of its own. Press “Next merge”."}
        </Reading>
        {merge && (
          <Mean
            name={distances.length > 4 ? `Mean of ${distances.length} distances` : "Distance"}
            values={distances.length > 4 ? [] : distances}
            value={merge.height}
          />
        )}
      </div>
    </>
  );
}

function Families({ overview }: { overview: Overview }): JSX.Element {
  const [cut, onCut] = useState(0.5);
  const groups = useCut(overview.merges, cut) ?? [];
  const families = [...new Set(groups)].map((group) => upTo(groups.length).filter((graph) => groups[graph] === group));
  return (
    <>
      <Tree {...{ overview, cut }} />
      <CutSlider merges={overview.merges} height={cut} thing="group" onCut={onCut} />
      <ul class="families" aria-label="Families">
        {families.map(named).map((family) => (
          <li key={family}>{family}</li>
        ))}
      </ul>
    </>
  );
}

function Cut(): JSX.Element | null {
  const overview = useOverview(ZOO);
  return overview ? <Families overview={overview} /> : null;
}

const NEWCOMERS: Zoo = { Clique: clique(6), Cycle: cycle(7), Tree: TREE, "Big wheel": wheel(12) };

function Newcomer(): JSX.Element {
  const [name, setName] = useState("Clique");
  const zoo = { ...ZOO, [name]: NEWCOMERS[name] as Drawing };
  return (
    <>
      <div class="controls">
        <Select
          label="Newcomer"
          value={name}
          options={Object.keys(NEWCOMERS).map((name) => [name, name])}
          onChange={setName}
        />
      </div>
      <Gallery zoo={zoo} second={[NAMES.length]} />
      <Tree overview={useOverview(zoo)} labels={Object.keys(zoo)} />
    </>
  );
}

function Task(): JSX.Element {
  const editor = useEditor(TREE);
  const zoo = { ...ZOO, Yours: editor.drawing };
  return (
    <>
      <Gallery first={[NAMES.indexOf("Star")]} />
      <Beside>
        <Board editor={editor} />
        <Tree overview={useOverview(zoo)} labels={Object.keys(zoo)} />
      </Beside>
      <Judge
        attempt={keyOf(editor.drawing)}
        moral="Your graph is no star, but it is more like the star than like anything else here."
        conditions={async () => {
          const { merges } = await overviewOf(zoo);
          const yours = NAMES.length;
          const { left, right, height } = merges.find(({ left, right }) => left === yours || right === yours) as Merge;
          const partners = named(membersOf(merges, left === yours ? right : left));
          return [
            [partners === "Star", `Your graph first merges with ${partners}.`],
            [!isNear(height, 0), "That is the star itself. Make it differ a little."],
          ];
        }}
      />
    </>
  );
}

export const dendrogram: Lesson = {
  title: "From distances to a dendrogram",
  summary: "With many graphs there are too many distances to read. Let them build a family tree.",
  steps: [
    {
      id: "distances",
      title: "Every graph against every other",
      text: (
        <p>
          Six graphs make fifteen pairs, and each pair has a distance. The fainter a cell’s shade, the more alike its
          two graphs. Tap a cell to see them. Can you find the closest pair, leaving aside each graph’s 0 from itself?
        </p>
      ),
      Figure: Distances,
    },
    {
      id: "merges",
      title: "Merge the closest, and repeat",
      text: (
        <>
          <p>
            Start with each graph in a group of its own. Join the two closest groups, and draw a bracket that reaches
            left as far as their distance: the shorter the bracket, the more alike they are. Repeat until one group is
            left. The tree of brackets is a <dfn>dendrogram</dfn>.
          </p>
          <p>
            The distance between two groups is the mean of all the distances from a member of one to a member of the
            other. This rule is called <dfn>average linkage</dfn>.
          </p>
        </>
      ),
      Figure: Merges,
    },
    {
      id: "cut",
      title: "Cut it into families",
      text: (
        <p>
          Cut the tree at some distance, and each branch that falls off is a family. No cut is the one true cut, but a
          long stretch with no merges is a natural place. Here, a cut at 0.5 separates the graphs that have triangles
          from those that have none.
        </p>
      ),
      Figure: Cut,
    },
  ],
  question: {
    ask: "A seventh graph arrives: a clique of six nodes, in which every pair is linked. It is full of triangles, as the wheel and the fan are. Where does it join the tree?",
    options: ["With the wheel and the fan", "With the path, ladder and grid", "Last of all, far from every other"],
    answer: 2,
    why: "All nodes of a clique look the same, so each sd, skewness and kurtosis is 0. Against the wheel’s and the fan’s, nearly every such term is a full 1, which outweighs the triangles. A graph that joins last and late is an outlier.",
    Figure: Newcomer,
  },
  task: {
    goal: "Edit your graph until its first merge is with the star alone. It must not be an exact copy of the star.",
    hint: "Make one node a hub, and avoid triangles. Try a star in which one leaf hangs from another leaf.",
    Figure: Task,
  },
};
