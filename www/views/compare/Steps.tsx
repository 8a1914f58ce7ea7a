// The distance between consecutive snapshots, above their sizes.
import type { JSX } from "preact";
import { figure } from "../../format";
import { go, href, type Params } from "../../state/route";
import { type PickableMark, PlotFigure } from "../../ui/PlotFigure";
import { type Column, TableCard } from "../../ui/Table";
import type { Timeline, Worded } from "../../wasm/netsimile";
import { Answer, Remarks, short } from "../parts";

interface Props {
  timeline: Worded<Timeline>;
  across: string;
  /** The address of the pair that a step joins. */
  stepParams: (step: number) => Params;
  move?: (index: number, by: number) => void;
}

export function Steps({
  timeline: {
    result: { snapshots, steps, threshold, change, verdict, remarks },
    wording,
    csv,
  },
  across,
  stepParams,
  move,
}: Props): JSX.Element {
  const nameAt = (index: number): string => short(snapshots[index]?.label ?? "");
  const lasting = verdict === "changedForGood" ? change : undefined;
  const x = { title: across, names: snapshots.map((snapshot) => snapshot.label) };
  const marks = steps.map(
    (step, index): PickableMark => ({
      x: index + 1,
      y: step.distance,
      label: `from ${nameAt(index)}${step.partial ? " (a partial window)" : ""}`,
      pick: () => go("compare/pair", stepParams(index)),
    }),
  );
  const sizes = (count: 0 | 1): PickableMark[] => snapshots.map(({ size }, index) => ({ x: index, y: size?.[count] }));
  const remark = (index: number): string =>
    [
      steps[index - 1]?.spike && "spike",
      index === lasting?.firstAfter && "lasting change",
      snapshots[index]?.window?.partial && "partial",
      snapshots[index]?.window?.records === 0 && "empty",
    ]
      .filter(Boolean)
      .join(", ");
  const columns: Column<number>[] = [
    { label: "Place", value: (index) => index + 1 },
    { label: "Snapshot", value: (index) => snapshots[index]?.label },
    { label: "Nodes", value: (index) => snapshots[index]?.size?.[0] },
    { label: "Edges", value: (index) => snapshots[index]?.size?.[1] },
    {
      label: "From the one before",
      value: (index) => steps[index - 1]?.distance,
      show: (index) =>
        steps[index - 1]?.distance === undefined ? (
          "–"
        ) : (
          <a href={href("compare/pair", stepParams(index - 1))} title="See why">
            {figure(steps[index - 1]?.distance)}
          </a>
        ),
    },
    { label: "Remark", value: remark },
  ];
  const mover = (index: number, by: number): JSX.Element => (
    <button
      type="button"
      class="quiet"
      aria-label={`Move ${nameAt(index)} ${by < 0 ? "earlier" : "later"}`}
      disabled={!snapshots[index + by]}
      onClick={() => move?.(index, by)}
    >
      {by < 0 ? "↑" : "↓"}
    </button>
  );
  if (move)
    columns[0] = {
      label: "Place",
      value: (index) => index + 1,
      text: true,
      show: (index) => (
        <>
          {mover(index, -1)}
          {mover(index, 1)} {index + 1}
        </>
      ),
    };
  return (
    <>
      <Answer more={wording.detail}>{wording.headline}</Answer>
      <Remarks remarks={remarks} />
      <PlotFigure
        title="Distance from the snapshot before"
        note="A point opens that step as a pair. A spike is above the median by three times the mean moving range, partial windows aside."
        height={280}
        plot={(colors) => ({
          x,
          y: { title: "distance", include: [0] },
          series: [
            { kind: "line", color: colors.accent, marks },
            {
              kind: "rings",
              name: "Spike",
              color: colors.second,
              marks: marks.filter((_, index) => steps[index]?.spike),
            },
            {
              kind: "rings",
              name: "Partial window",
              color: colors.neutral,
              marks: marks.filter((_, index) => steps[index]?.partial),
            },
            {
              kind: "rulesAtY",
              name: "Spike threshold",
              color: colors.neutral,
              marks: threshold === undefined ? [] : [{ y: threshold }],
            },
            {
              kind: "rulesAtX",
              name: "Lasting change",
              color: colors.ink,
              marks: lasting ? [{ x: lasting.firstAfter - 0.5 }] : [],
            },
          ],
        })}
      />
      {snapshots.some(({ size }) => size) && (
        <PlotFigure
          title="Size of each snapshot"
          note="A fall in traffic alone moves the signature, so read the distances against this."
          height={200}
          plot={(colors) => ({
            x,
            y: { title: "count", include: [0], whole: true },
            series: [
              { kind: "line", name: "Nodes", color: colors.accent, marks: sizes(0) },
              { kind: "line", name: "Edges", color: colors.second, marks: sizes(1) },
            ],
          })}
        />
      )}
      <TableCard
        label="Snapshots"
        rows={snapshots.map((_, index) => index)}
        columns={columns}
        csv={csv.main}
        pageSize={15}
      />
    </>
  );
}
