// A result against density, since it can hold at 15% and vanish at 5%.
import type { JSX } from "preact";
import { engine } from "../../engine";
import { pPhrase, SIGNIFICANT } from "../../format";
import type { WholeEntry } from "../../state/entries";
import { choice, keyOfAll } from "../../state/selection";
import { collect, variantOf } from "../../state/vectors";
import { Await, useJob } from "../../ui/job";
import { PlotFigure } from "../../ui/PlotFigure";

/** The distance between two graphs or, given their groups, the share of variance between the groups. */
export function Sweep({ list, groups }: { list: WholeEntry[]; groups?: Int32Array }): JSX.Element {
  const chosen = choice();
  const job = useJob(["sweep", keyOfAll(list), chosen, groups?.join() ?? ""], async ({ signal, onProgress }) => {
    const ask = engine({ signal });
    const densities = await ask.densities();
    const points: { x: number; y?: number; p?: number }[] = [];
    for (const density of densities) {
      onProgress?.(points.length / densities.length);
      const graphs = await collect(
        list.map((entry) => variantOf(entry, { density })),
        chosen,
        { signal },
      );
      // Where all graphs are alike there is no variance to share, which is a gap in the line.
      const test = groups && (await ask.permanova(graphs, groups).catch(() => undefined));
      points.push({ x: density * 100, y: groups ? test?.rSquared : await ask.distance(graphs, 0, 1), p: test?.p });
    }
    return points;
  });
  return (
    <Await job={job} doing="Cutting to each density">
      {(points) => (
        <PlotFigure
          title={groups ? "Separation against density" : "Distance against density"}
          note="Each graph is cut to the same share of its strongest pairs. A graph with fewer edges than that stays whole."
          plot={(colors) => ({
            x: { title: "% of pairs kept", include: [0] },
            y: { title: groups ? "variance explained (R²)" : "distance", include: [0] },
            series: [
              {
                kind: "line",
                color: colors.accent,
                marks: points.map(({ x, y, p }) => ({
                  x,
                  y,
                  label: p === undefined ? undefined : pPhrase(p),
                })),
              },
              {
                kind: "rings",
                name: `p < ${SIGNIFICANT}`,
                color: colors.second,
                marks: points.filter(({ p = 1 }) => p < SIGNIFICANT).map(({ x, y }) => ({ x, y })),
              },
            ],
          })}
        />
      )}
    </Await>
  );
}
