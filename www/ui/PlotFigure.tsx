// A figure of points, lines or bars. Its hover values and its table twin come from the marks.
import type { JSX } from "preact";
import { figure } from "../format";
import type { Axis, Drawn, Histogram, Mark, Plot, Series } from "../wasm/netsimile";
import type { Value } from "./download";
import { type ChartProps, Figure, type Framing, type Spot } from "./Figure";
import { type Theme, theme } from "./theme";

export type PickableMark = Mark & { pick?: () => void };
export type PickablePlot = Omit<Plot, "series"> & { series: (Series & { marks: PickableMark[] })[] };

interface Props extends Framing {
  title: string;
  plot: (colors: Theme) => PickablePlot;
  height?: ChartProps["height"];
}

const REACH = 22;

function valueOn(axis: Axis, value: number | undefined): Value {
  return axis.names && value !== undefined ? (axis.names[Math.round(value)] ?? value) : value;
}

function describe({ x, y }: Plot, series: Series, mark: Mark): string {
  const shown = (value: Value): string => (typeof value === "string" ? value : figure(value));
  const line = (axis: Axis, value?: number, to?: number): string => {
    if (value === undefined) return "";
    const range = to === undefined || axis.names || (axis.whole && to - value === 1) ? "" : ` to under ${figure(to)}`;
    return `${axis.title ? `${axis.title}: ` : ""}${shown(valueOn(axis, value))}${range}`;
  };
  return [mark.label, series.name, line(x, mark.x, mark.to), line(y, mark.y)].filter(Boolean).join("\n");
}

function spotAt(plot: PickablePlot, x: number, y: number, { spots }: Drawn): Spot | undefined {
  let nearest: Spot | undefined;
  let least = REACH;
  plot.series.forEach((series, index) => {
    series.marks.forEach((mark: PickableMark, place) => {
      const [dx, dy] = [
        (spots[index]?.[2 * place] ?? Number.NaN) - x,
        (spots[index]?.[2 * place + 1] ?? Number.NaN) - y,
      ];
      // A bar is hit anywhere along its length.
      const distance = Math.hypot(
        series.kind === "bars" ? dx / 100 : dx,
        ["columns", "steps", "rulesAtX"].includes(series.kind) ? dy / 50 : dy,
      );
      if (!(distance < least)) return;
      least = distance;
      nearest = { text: describe(plot, series, mark), pick: mark.pick };
    });
  });
  return nearest;
}

/** A ring around another mark only highlights it. So it has no row, and a column if its series has a name. */
function tableOf({ x, y, series }: Plot): Value[][] {
  const placeOf = (mark: Mark): string => JSON.stringify([mark.x, mark.y, mark.label]);
  const drawn = new Set(series.flatMap(({ kind, marks }) => (kind === "rings" ? [] : marks.map(placeOf))));
  const highlights = series.filter(
    ({ kind, marks }) => kind === "rings" && marks.every((mark) => drawn.has(placeOf(mark))),
  );
  const flags = highlights.flatMap(({ name, marks }) => (name ? { name, places: new Set(marks.map(placeOf)) } : []));
  const heading = ({ title, names }: Axis): string => title || (names ? "name" : "value");
  const header = ["series", "label", heading(x), "up to", heading(y), ...flags.map(({ name }) => name)];
  const rows = series
    .filter((one) => !highlights.includes(one))
    .flatMap(({ name, marks }) =>
      marks.map((mark) => [
        name || undefined,
        mark.label || undefined,
        valueOn(x, mark.x),
        x.names ? undefined : mark.to,
        valueOn(y, mark.y),
        ...flags.map(({ places }) => (places.has(placeOf(mark)) ? "yes" : undefined)),
      ]),
    );
  const used = header.map((_, column) => rows.some((row) => row[column] !== undefined));
  return [header, ...rows].map((row) => row.filter((_, column) => used[column]));
}

export function PlotFigure({ plot, height = 240, ...rest }: Props): JSX.Element {
  const shown = plot(theme.value);
  const draw: ChartProps["draw"] = (colors) => ({ chart: { plot: colors === theme.peek() ? shown : plot(colors) } });
  return (
    <Figure
      {...rest}
      {...{ height, draw }}
      table={() => tableOf(shown)}
      spotAt={(x, y, drawn) => spotAt(shown, x, y, drawn)}
    />
  );
}

/** One graph's counts, or with two names the two graphs' shares of their nodes. */
export function histogramPlot(
  { label, edges, counts, logarithmic, whole }: Histogram,
  colors: Theme,
  names?: string[],
): Plot {
  const series = counts.map((bins, graph): Series => {
    const unit = names ? 100 / bins.reduce((sum, count) => sum + count, 0) : 1;
    const marks = bins.map((count, bin) => ({ x: edges[bin], to: edges[bin + 1], y: count * unit }));
    return {
      kind: graph ? "steps" : "columns",
      name: names?.[graph],
      color: graph ? colors.second : colors.accent,
      marks,
    };
  });
  return {
    x: { title: logarithmic ? `${label} (log scale)` : label, log: logarithmic, whole },
    y: { title: names ? "% of nodes" : "nodes", include: [0], whole: !names },
    series,
  };
}
