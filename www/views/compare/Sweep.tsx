// A result against density, since it can hold at 15% and vanish at 5%.
import type { JSX } from "preact";
import { catalog, engine } from "../../engine";
import { pPhrase } from "../../format";
import { compare, variantOf } from "../../state/descriptors";
import type { WholeEntry } from "../../state/entries";
import { keyOfAll, keyOfGroups } from "../../state/selection";
import { Await, useJob } from "../../ui/job";
import { PlotFigure } from "../../ui/PlotFigure";
import type { MethodChoice, SweepPoint } from "../../wasm/netsimile";
import { Remarks } from "../parts";

function markOf({ density, distance, rSquared, p }: SweepPoint): { x: number; y?: number; label?: string } {
  return { x: density * 100, y: distance ?? rSquared, label: p === undefined ? undefined : pPhrase(p) };
}

/** The distance between two graphs or, for more, the share of variance between their groups. */
export function Sweep({ list, choice }: { list: WholeEntry[]; choice: MethodChoice }): JSX.Element {
  const job = useJob(["sweep", keyOfAll(list), keyOfGroups(list), choice], async ({ signal, onProgress }) => {
    const points: SweepPoint[] = [];
    for (const density of catalog.densities) {
      onProgress?.(points.length / catalog.densities.length);
      const graphs = await compare(
        list.map((entry) => variantOf(entry, { density })),
        choice,
        { signal },
      );
      points.push(await engine({ signal }).sweepPoint(graphs, density));
    }
    return engine({ signal }).sweep(points);
  });
  return (
    <Await job={job} doing="Cutting to each density">
      {({ result: { points, remarks }, csv }) => (
        <PlotFigure
          title={points[0]?.ofPair ? "Distance against density" : "Separation against density"}
          note="Each graph is cut to the same share of its strongest pairs. A graph with fewer edges than that stays whole."
          csv={csv.main}
          plot={(colors) => ({
            x: { title: "% of pairs kept", include: [0] },
            y: { title: points[0]?.ofPair ? "distance" : "variance explained (R²)", include: [0] },
            series: [
              { kind: "line", color: colors.accent, marks: points.map(markOf) },
              {
                kind: "rings",
                name: `p < ${catalog.significant}`,
                color: colors.second,
                marks: points.filter(({ differ }) => differ).map(markOf),
              },
            ],
          })}
        >
          <Remarks remarks={remarks} />
        </PlotFigure>
      )}
    </Await>
  );
}
