// Which of the signature's numbers differ, and how one of them lies in each group.
import type { JSX } from "preact";
import { SIGNATURE } from "../../../engine/protocol";
import { capitalized } from "../../../format";
import { columns, type ReadyEntry, resultOf } from "../../../state/entries";
import { adjust, go, numberParam } from "../../../state/route";
import { picking } from "../../../state/selection";
import { colorOfGroup } from "../../../ui/groupColor";
import { type PickablePlot, PlotFigure } from "../../../ui/PlotFigure";
import { TableCard } from "../../../ui/Table";
import type { Theme } from "../../../ui/theme";
import type { Difference, FeatureDifferences, Worded } from "../../../wasm/netsimile";
import { directionColumn, EFFECT_NOTE, effectColumns } from "./difference";

const MOST_ROWS = 20;
/** Steps of the golden ratio spread a row's points evenly. */
const scatter = (index: number): number => (((index * 0.618) % 1) - 0.5) * 0.5;

export function Features({
  list,
  found: { result, wording, csv },
}: {
  list: ReadyEntry[];
  found: Worded<FeatureDifferences>;
}): JSX.Element {
  const { setting, features, labels, medians } = result;
  const { index } = features.find((one) => one.index === numberParam("number")) ?? (features[0] as Difference);
  const [label, rows] = [labels[index] ?? "", setting.groups.slice(0, MOST_ROWS)];
  const numberOf = (entry: ReadyEntry): number | undefined => resultOf(entry, SIGNATURE)?.descriptor?.[index];
  const about = (entry: ReadyEntry) => ({ label: entry.name, pick: () => go(undefined, picking(entry)) });

  function plot(colors: Theme): PickablePlot {
    const title = setting.column ?? "group";
    if (!rows.length) {
      const marks = list.map((entry) => ({
        x: columns.value.numberOf(title, entry),
        y: numberOf(entry),
        ...about(entry),
      }));
      return { x: { title }, y: { title: label }, series: [{ kind: "points", color: colors.accent, marks }] };
    }
    const points = rows.map((group, row) => ({
      kind: "points" as const,
      color: colorOfGroup(colors, group),
      marks: list
        .filter((entry) => entry.group === group)
        .map((entry, place) => ({ x: numberOf(entry), y: row + scatter(place), ...about(entry) })),
    }));
    const middles = rows.map((_, y) => ({ x: medians[index]?.[y], y }));
    return {
      x: { title: label },
      y: { title, names: rows },
      series: [...points, { kind: "rings", name: "Median", color: colors.ink, marks: middles }],
    };
  }

  return (
    <>
      <h2 class="section-title">In which signature numbers?</h2>
      <p>{wording.headline}</p>
      <div class="cards">
        <TableCard<Difference>
          label="Signature numbers"
          note={`${EFFECT_NOTE} Choose one to see its values.`}
          rows={features}
          csv={csv.main}
          isPicked={(one) => one.index === index}
          columns={[
            {
              label: "Number",
              value: (one) => labels[one.index],
              show: (one) => (
                <button type="button" class="quiet" onClick={() => adjust({ number: String(one.index) })}>
                  {capitalized(labels[one.index] ?? "")}
                </button>
              ),
            },
            ...effectColumns((one: Difference) => one),
            directionColumn(setting, (one: Difference) => one),
          ]}
        />
        <PlotFigure
          title={capitalized(label)}
          note={`Each point is a graph, before any adjustment.${rows.length < setting.groups.length ? ` These are the first ${MOST_ROWS} groups.` : ""}`}
          height={Math.max(300, 34 * rows.length + 80)}
          plot={plot}
        />
      </div>
    </>
  );
}
