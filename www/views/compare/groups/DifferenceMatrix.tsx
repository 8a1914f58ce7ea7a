// Each pair's effect as a picture, with the nodes in the order of an attribute.
import type { JSX } from "preact";
import { engine } from "../../../engine";
import { figure } from "../../../format";
import { adjust, param } from "../../../state/route";
import type { Value } from "../../../ui/download";
import { Figure, type Spot } from "../../../ui/Figure";
import { Await, useJob, useLatest } from "../../../ui/job";
import type { Drawing } from "../../../ui/paint";
import { ramp, type Theme } from "../../../ui/theme";
import type { Drawn } from "../../../wasm/netsimile";
import { short } from "../../parts";
import { ColumnSelect } from "../ColumnControls";
import type { EdgesProps } from "./Edges";

/** An attribute with more values than this is not chosen unasked. */
const MOST_BLOCKS = 20;

export function DifferenceMatrix({ found, differences }: EdgesProps): JSX.Element {
  const { setting, attributes, labels, edges, isDirected } = found;
  const usual = attributes
    .filter(([, count]) => count > 1 && count <= Math.min(MOST_BLOCKS, labels.length / 2))
    .toSorted((a, b) => b[1] - a[1])[0];
  const by =
    param("blocksBy") === "" ? undefined : (attributes.find(([name]) => name === param("blocksBy")) ?? usual)?.[0];
  const job = useJob(["differenceMatrix", found.key, by ?? null], async (task) =>
    engine(task).differenceMatrix(await differences(task), by),
  );
  const matrix = useLatest(job);
  if (!matrix)
    return (
      <Await job={job} doing="Drawing the matrix">
        {() => null}
      </Await>
    );
  const {
    heat: { side, values },
    isSigned,
    names,
    blocks,
  } = matrix;
  const most = values.reduce((most, value) => Math.max(most, Math.abs(value)), 0) || 1;
  const [first, second] = setting.groups.map(short);
  const title = !isSigned
    ? "effect"
    : first
      ? `effect: − if higher in ${first}, + in ${second}`
      : "effect: − if it falls, + if it rises";

  function draw(colors: Theme): Drawing {
    const [low, stops] = isSigned ? [-most, colors.diverging] : [0, colors.sequential];
    const heat = { cells: [], title, low, high: most, ramp: ramp(stops) };
    return {
      chart: { blocks: { heat, blocks, title: `${isDirected ? "from row to column" : "nodes"}, by ${by ?? "name"}` } },
      image: { side, stops, place: (cell) => ((values[cell] ?? 0) - low) / (most - low) },
    };
  }

  function spotAt(x: number, y: number, { area }: Drawn): Spot | undefined {
    const shares = [(y - area.y) / area.height, (x - area.x) / area.width];
    const [row, column] = shares.map((share) => Math.floor(share * names.length)) as [number, number];
    const cell = (node: number): number => Math.floor((node * side) / names.length);
    if (!names[row] || !names[column]) return undefined;
    const value = figure(values[cell(row) * side + cell(column)]);
    return {
      text: `${names[row]}\n${names[column]}\n${side < names.length ? "mean effect around here" : "effect"}: ${value}`,
    };
  }

  const table = (): Value[][] => [
    ["node", "other", "effect"],
    ...edges.map(([{ effect }, [a, b]]) => [labels[a], labels[b], effect]),
  ];
  return (
    <Figure
      title="Difference matrix"
      note={`Each cell is a pair of nodes.${isSigned ? "" : " To see which group is higher, filter the graphs to two groups."}`}
      height={(width) => Math.min(width * (by ? 0.7 : 0.95), 480) + 90}
      csv={async (task) => engine(task).edgeDifferencesCsv(await differences(task))}
      {...{ draw, spotAt, table }}
    >
      {attributes.length > 0 && (
        <div class="controls">
          <ColumnSelect
            label="Order nodes by"
            none="Name"
            among={attributes.map(([name]) => name)}
            value={by}
            onChange={(name) => adjust({ blocksBy: name ?? "" })}
          />
        </div>
      )}
    </Figure>
  );
}
