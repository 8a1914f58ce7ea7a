// The figures of one method's trial on the loaded graphs.
import type { JSX } from "preact";
import { catalog } from "../../engine";
import { counted, figure, listed } from "../../format";
import type { ReadyEntry } from "../../state/entries";
import { go } from "../../state/route";
import { pairing } from "../../state/selection";
import { colorOfGroup } from "../../ui/groupColor";
import { type PickableMark, PlotFigure } from "../../ui/PlotFigure";
import { TreeFigure } from "../../ui/TreeFigure";
import type { Assessment, Dendrogram, GroupOverlap } from "../../wasm/netsimile";
import { short } from "../parts";
import { groupStrip } from "./comparison";

const MOST_ENTROPIES = 300;

export interface Trial {
  label: string;
  /** Absent for a table of distances. */
  ms?: number;
  assessment: Assessment;
  tree: Dendrogram;
  overlaps: GroupOverlap[];
}

type Props = { list: ReadyEntry[]; trial: Trial };

function pairMark(list: ReadyEntry[], graphs: [number, number]): PickableMark {
  const [a, b] = graphs.map((graph) => list[graph]) as [ReadyEntry, ReadyEntry];
  return { label: `${a.name}\n${b.name}`, pick: () => go("compare/pair", pairing(a, b)) };
}

export function TrialTree({ list, trial: { label, tree } }: Props): JSX.Element | null {
  const items = tree.coverage.graphs.map((graph) => list[graph] as ReadyEntry);
  if (items.length < 2) return null;
  return (
    <TreeFigure
      title={`${label}: dendrogram`}
      heights="joined at"
      merges={tree.merges}
      order={tree.order}
      labels={items.map((entry) => entry.name)}
      mostLabels={40}
      strip={(colors) => groupStrip(items, colors)}
    />
  );
}

export function SizeScatter({ list, trial: { label, assessment }, size }: Props & { size: number }): JSX.Element {
  const {
    points,
    pairs,
    scores: { sizeCorrelations },
    coverage,
  } = assessment;
  const among = coverage.subsetOf ? ` of ${figure(coverage.graphs.length)} graphs` : "";
  return (
    <PlotFigure
      title={`${label}: size`}
      note={`Correlation ${figure(sizeCorrelations[size])} over ${counted(pairs, "pair")}${among}${points.length < pairs ? `; ${figure(points.length)} are drawn` : ""}.`}
      height={200}
      plot={(colors) => ({
        x: { title: `difference in ${catalog.sizes[size]}`, include: [0] },
        y: { title: "distance", include: [0] },
        series: [
          {
            kind: "points",
            color: colors.accent,
            marks: points.map((point) => ({
              x: point.differences[size],
              y: point.distance,
              ...pairMark(list, point.graphs),
            })),
          },
        ],
      })}
    />
  );
}

export function Entropies({ list, trials }: { list: ReadyEntry[]; trials: Trial[] }): JSX.Element {
  const every = Math.ceil(list.length / MOST_ENTROPIES);
  const marks = trials.flatMap(({ assessment }, y) =>
    assessment.entropies.flatMap((x, graph) =>
      x === undefined || graph % every ? [] : { x, y, label: list[graph]?.name },
    ),
  );
  return (
    <PlotFigure
      title="Entropy of each graph’s descriptor"
      note={`A descriptor with more entropy has more different values, so it can tell more graphs apart. Longer ones can reach more.${every > 1 ? ` One graph in ${every} is drawn.` : ""}`}
      height={210}
      plot={(colors) => ({
        x: { title: "entropy (bits)", include: [0] },
        y: { title: "method", names: trials.map((trial) => trial.label) },
        series: [{ kind: "points", color: colors.accent, marks }],
      })}
    />
  );
}

export function OverlapScatter({ list, trial: { label, overlaps } }: Props): JSX.Element {
  const residuals = overlaps.flatMap(({ trend: { group = "no group", rms } }) =>
    rms === undefined ? [] : `${short(group)} ${figure(rms)}`,
  );
  const partly = overlaps.some(({ trend, members }) => trend.graphs < members)
    ? "Of a subset of each large group. "
    : "";
  return (
    <PlotFigure
      title={`${label}: overlap`}
      note={`${partly}${residuals.length ? `RMS residual: ${listed(residuals, 8)}.` : ""}`}
      height={230}
      plot={(colors) => ({
        x: { title: "distance" },
        y: { title: "share of node names", include: [0, 1.05] },
        series: overlaps.flatMap(({ trend: { group }, points, ends }) => {
          const color = colorOfGroup(colors, group);
          const marks = points.map((point) => ({
            x: point.distance,
            y: point.overlap,
            ...pairMark(list, point.graphs),
          }));
          return [
            { kind: "points" as const, name: group, color, marks },
            { kind: "line" as const, color, marks: ends.map(([x, y]) => ({ x, y, label: "fitted line" })) },
          ];
        }),
      })}
    />
  );
}
