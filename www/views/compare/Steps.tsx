// The distance between consecutive snapshots, above their sizes.
import type { JSX } from "preact";
import { figure } from "../../format";
import type { ReadyEntry } from "../../state/entries";
import { go, href, type Params } from "../../state/route";
import { type PickableMark, type PickablePlot, PlotFigure } from "../../ui/PlotFigure";
import { type Column, TableCard } from "../../ui/Table";
import type { Timeline, Worded } from "../../wasm/netsimile";
import { Answer, Remarks, short } from "../parts";
import { Suggestions } from "./Hints";

interface Props {
  timeline: Worded<Timeline>;
  /** The graphs, or the one that was cut. */
  list: ReadyEntry[];
  across: string;
  /** The address of the pair that a step joins. */
  stepParams: (step: number) => Params;
  move?: (index: number, by: number) => void;
}

/** The snapshot and the direction of the last move, until that button has the focus again. */
let moved: [label: string | undefined, by: number] | undefined;

export function Steps({
  timeline: {
    result: { snapshots, steps, changes, fit, remarks },
    wording,
    csv,
  },
  list,
  across,
  stepParams,
  move,
}: Props): JSX.Element {
  const nameAt = (index: number): string => short(snapshots[index]?.label ?? "");
  const described = (index: number): string =>
    `${nameAt(index)}${snapshots[index]?.window?.partial ? " (partial)" : ""}`;
  const at = (index: number): number => snapshots[index]?.time ?? index;
  const isInDoubt = changes.length === 1 && (fit?.isClose || fit?.isUndone);
  const isTimed = snapshots[0]?.time !== undefined;
  const lasting = (color: string): PickablePlot["series"][number] => ({
    kind: "rulesAtX",
    name: isInDoubt ? "Likeliest step" : "Lasting change",
    color,
    marks: changes.map(({ firstAfter }) => ({ x: (at(firstAfter - 1) + at(firstAfter)) / 2 })),
  });
  const x = { title: across, names: isTimed ? undefined : snapshots.map((snapshot) => snapshot.label) };
  const marks = steps.map(
    (step, index): PickableMark => ({
      x: at(index + 1),
      y: step.distance,
      label: `from ${described(index)} to ${described(index + 1)}`,
      pick: () => go("compare/pair", stepParams(index)),
    }),
  );
  const sizes = (count: 0 | 1): PickableMark[] =>
    snapshots.map(({ size }, index) => ({ x: at(index), y: size?.[count] }));
  const remark = (index: number): string =>
    [
      snapshots[index]?.odd ? "spike" : steps[index - 1]?.spike && !snapshots[index - 1]?.odd && "jump",
      changes.some(({ firstAfter }) => firstAfter === index) && (isInDoubt ? "likeliest step" : "lasting change"),
      snapshots[index]?.window?.partial && "partial",
      snapshots[index]?.window?.records === 0 && "empty",
    ]
      .filter(Boolean)
      .join(", ");
  const columns: Column<number>[] = [
    { label: "Place", value: (index) => index + 1 },
    { label: "Snapshot", value: (index) => snapshots[index]?.label },
    ...(isTimed ? [{ label: across, value: at, show: (index: number) => snapshots[index]?.when }] : []),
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
    { label: "From the first", value: (index) => snapshots[index]?.fromFirst },
    { label: "Remark", value: remark },
  ];
  const mover = (index: number, by: number): JSX.Element => (
    <button
      type="button"
      class="quiet"
      aria-label={`Move ${nameAt(index)} ${by < 0 ? "earlier" : "later"}`}
      aria-disabled={!snapshots[index + by]}
      ref={(button) => {
        if (button && moved?.[0] === snapshots[index]?.label && moved?.[1] === by) {
          moved = undefined;
          button.focus();
        }
      }}
      onClick={() => {
        if (!snapshots[index + by]) return;
        // The table is drawn anew once the timeline has been worked out in the new order.
        moved = [snapshots[index]?.label, by];
        move?.(index, by);
      }}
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
      <Suggestions list={list} />
      <PlotFigure
        title="Distance from the snapshot before"
        note="A point opens that step as a pair. A step stands out if it is far above the steps around it, partial windows aside."
        height={280}
        plot={(colors) => ({
          x,
          y: { title: "distance", include: [0] },
          series: [
            { kind: "line", color: colors.accent, marks },
            {
              kind: "rings",
              name: "Stands out",
              color: colors.second,
              marks: marks.filter((_, index) => steps[index]?.spike),
            },
            {
              kind: "rings",
              name: "To or from a partial window",
              color: colors.neutral,
              marks: marks.filter((_, index) => steps[index]?.partial),
            },
            lasting(colors.ink),
          ],
        })}
      />
      <PlotFigure
        title="Distance from the first snapshot"
        note="A drift climbs steadily, a lasting change rises once and stays, and a spike comes back. It is also high throughout if the first snapshot alone is odd. A partial window does not count as the first."
        height={220}
        plot={(colors) => ({
          x,
          y: { title: "distance", include: [0] },
          series: [
            {
              kind: "line",
              color: colors.accent,
              marks: snapshots.map(({ fromFirst }, index) => ({ x: at(index), y: fromFirst })),
            },
            lasting(colors.ink),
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
        opensAt={Math.max(
          0,
          snapshots.findIndex(({ label }) => label === moved?.[0]),
        )}
      />
    </>
  );
}
