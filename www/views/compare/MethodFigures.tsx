// The figures of one method's trial on the loaded graphs.
import type { JSX } from "preact";
import { counted, figure, listed } from "../../format";
import { groups, type ReadyEntry } from "../../state/entries";
import { go } from "../../state/route";
import { pairing } from "../../state/selection";
import { type PickableMark, PlotFigure } from "../../ui/PlotFigure";
import { TreeFigure } from "../../ui/TreeFigure";
import { groupColor } from "../../ui/theme";
import type { Assessment, Choice, Dendrogram, GroupOverlap } from "../../wasm/netsimile";
import { short } from "../parts";
import { groupStrip } from "./comparison";

export const SIZES = ["nodes", "edges", "mean degree"];
const MOST_ENTROPIES = 300;

export interface Trial {
  choice: Choice;
  label: string;
  ms: number;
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
  const { points, pairs, sizeCorrelations, coverage } = assessment;
  const among = coverage.subsetOf ? ` of ${figure(coverage.graphs.length)} graphs` : "";
  return (
    <PlotFigure
      title={`${label}: size`}
      note={`Correlation ${figure(sizeCorrelations[size])} over ${counted(pairs, "pair")}${among}${points.length < pairs ? `; ${figure(points.length)} are drawn` : ""}.`}
      height={200}
      plot={(colors) => ({
        x: { title: `difference in ${SIZES[size]}`, include: [0] },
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
      title="Entropy of each graph’s vector"
      note={`A vector with more entropy has more different values, so it can tell more graphs apart. Longer vectors can reach more.${every > 1 ? ` One graph in ${every} is drawn.` : ""}`}
      height={210}
      plot={(colors) => ({
        x: { title: "bits", include: [0] },
        y: { names: trials.map((trial) => trial.label) },
        series: [{ kind: "points", color: colors.accent, marks }],
      })}
    />
  );
}

export function OverlapScatter({ list, trial: { label, overlaps } }: Props): JSX.Element {
  const lines = overlaps.flatMap(({ group, line, points }) =>
    line ? { group, line, ends: [Math.min, Math.max].map((end) => end(...points.map((point) => point.distance))) } : [],
  );
  const partly = overlaps.some((group) => group.membersUsed < group.members) ? "Of a subset of each large group. " : "";
  return (
    <PlotFigure
      title={`${label}: overlap`}
      note={`${partly}${
        lines.length
          ? `RMS residual: ${listed(
              lines.map(({ group, line }) => `${short(groups.value[group] ?? "")} ${figure(line.rms)}`),
              8,
            )}.`
          : ""
      }`}
      height={230}
      plot={(colors) => ({
        x: { title: "distance" },
        y: { title: "share of node names", include: [0, 1.05] },
        series: [
          ...overlaps.map(({ group, points }) => ({
            kind: "points" as const,
            name: groups.value[group],
            color: groupColor(colors, group),
            marks: points.map((point) => ({ x: point.distance, y: point.overlap, ...pairMark(list, point.graphs) })),
          })),
          ...lines.map(({ group, line, ends }) => ({
            kind: "line" as const,
            color: groupColor(colors, group),
            marks: ends.map((x) => ({ x, y: line.intercept + line.slope * x, label: "fitted line" })),
          })),
        ],
      })}
    />
  );
}
