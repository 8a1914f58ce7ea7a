// A dendrogram, with or without the heat map that it orders.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { groupBy } from "../collections";
import { engine } from "../engine";
import { counted, figure } from "../format";
import { newId } from "../state/records";
import { type Area, type Drawn, type Heat, type HeatMap, heightFor, type Merge } from "../wasm/netsimile";
import { NumberField, Slider } from "./controls";
import type { Value } from "./download";
import { Figure, type Framing, type Spot } from "./Figure";
import { useJob, useLatest } from "./job";
import type { Drawing } from "./paint";
import { ramp, shade, type Theme } from "./theme";

export interface HeatScale {
  heat: Heat;
  title: string;
  /** From a cell's distance to the number that is shown. */
  value: (distance: number) => number;
  low: number;
  high: number;
  stops: (colors: Theme) => string[];
}

interface Props extends Framing {
  title: string;
  /** What the heights are. */
  heights: string;
  merges: Merge[];
  order: number[];
  labels: string[];
  /** With more items, labels show only on hover. */
  mostLabels?: number;
  strip?: (colors: Theme) => { colors: string[]; keys: [string, string][] };
  scale?: HeatScale;
  cut?: number;
  /** How many merges to draw. */
  shown?: number;
  onCut?: (height: number) => void;
  onPair?: (a: number, b: number) => void;
  onItem?: (item: number) => void;
}

/** Up to this many rows, cells are shapes, which print sharply. */
const SHAPES_UP_TO = 60;

export function TreeFigure({
  heights,
  merges,
  order,
  labels,
  mostLabels = 80,
  strip,
  scale,
  cut,
  shown,
  onCut,
  onPair,
  onItem,
  ...framing
}: Props): JSX.Element {
  const count = order.length;
  const side = scale?.heat.side ?? 0;
  const valueAt = (cell: number): number | undefined => scale?.value(scale.heat.values[cell] ?? Number.NaN);

  function draw(colors: Theme): Drawing {
    const tree = {
      merges,
      title: heights,
      labels: count <= mostLabels ? labels : [],
      cut,
      shown,
      ...strip?.(colors),
    };
    if (!scale) return { chart: { tree } };
    const { title, low, high } = scale;
    const stops = scale.stops(colors);
    const place = (cell: number): number => ((valueAt(cell) as number) - low) / (high - low);
    const cells = side <= SHAPES_UP_TO ? scale.heat.values.map((_, cell) => shade(stops, place(cell))) : [];
    const heat: HeatMap = { cells, title, low, high, ramp: ramp(stops) };
    return { chart: { tree: { ...tree, heat } }, image: cells.length ? undefined : { side, place, stops } };
  }

  function spotAt(x: number, y: number, { area, branches, treeTop }: Drawn): Spot | undefined {
    const across = (within: Area): number => (x - within.x) / within.width;
    const [row, column] = [Math.floor(((y - area.y) / area.height) * count), Math.floor(across(area) * count)];
    const [a, b] = [order[row], order[column]];
    if (a === undefined) return undefined;
    if (x < area.x) {
      const height = Math.min(1, Math.max(0, 1 - across(branches))) * treeTop;
      return { text: `${heights} ${figure(height)}`, drag: onCut && (() => onCut(height)) };
    }
    if (b === undefined || !scale) return { text: labels[a] ?? "", pick: onItem && (() => onItem(a)) };
    const value = valueAt(Math.floor((row * side) / count) * side + Math.floor((column * side) / count));
    const text = `${labels[a]}\n${labels[b]}\n${side < count ? `mean ${scale.title} around here` : scale.title}: ${figure(value)}`;
    return { text, pick: a === b ? onItem && (() => onItem(a)) : onPair && (() => onPair(a, b)) };
  }

  function table(): Value[][] {
    if (scale && count <= SHAPES_UP_TO) {
      return [
        ["name", ...order.map((item) => labels[item])],
        ...order.map((item, row) => [labels[item], ...order.map((_, column) => valueAt(row * side + column))]),
      ];
    }
    const name = (cluster: number): Value => (cluster < count ? labels[cluster] : `merge ${cluster - count + 1}`);
    return [
      ["merge", "joins", "with", heights, "size"],
      ...merges.map(({ left, right, height, size }, index) => [index + 1, name(left), name(right), height, size]),
    ];
  }

  const height = (width: number): number => {
    const rows =
      count <= mostLabels
        ? Math.max(count * 13.5, Math.min(count * 34, scale ? width * 0.5 : count * 18))
        : Math.min(Math.max(width * 0.62, 260), 640);
    return Math.max(rows, 60) + (scale ? 64 : 50) + (strip ? (width < 600 ? 56 : 24) : 0);
  };
  return <Figure {...framing} {...{ draw, spotAt, table, height }} />;
}

/** Each item's group at this height. It follows a slider closely, and is never that of another tree. */
export function useCut(merges: Merge[], height: number): number[] | undefined {
  const tree = useMemo(newId, [merges]);
  const latest = useLatest(
    useJob(["cut", tree, height], async (task) => ({ tree, groups: await engine(task).cut(height, merges) })),
  );
  return latest?.tree === tree ? latest.groups : undefined;
}

export function CutSlider({
  merges,
  height,
  clusters,
  thing,
  onCut,
}: {
  merges: Merge[];
  height: number;
  /** Of each item, once they are known. */
  clusters?: number[];
  thing: string;
  onCut: (height: number) => void;
}): JSX.Element {
  const [top, count] = [(merges.at(-1)?.height || 1) * 1.02, clusters && new Set(clusters).size];
  const single = [...groupBy(clusters ?? [], (cluster) => cluster).values()].filter(
    ({ length }) => length === 1,
  ).length;
  return (
    <>
      <Slider
        label="Cut"
        value={height}
        min={0}
        max={top}
        step={top / 200}
        shown={`${figure(height)}: ${count ? counted(count, thing) : "…"}${single ? ` (${figure(single)} single)` : ""}`}
        onInput={onCut}
      />
      {clusters && (
        <NumberField
          label={`Number of ${thing}s`}
          value={count}
          min={1}
          max={merges.length + 1}
          whole
          onChange={(wanted) => wanted && onCut(heightFor(wanted, merges))}
        />
      )}
    </>
  );
}
