// With groups, a test is likely: so the whole core is fetched, and the browser optimises it, while the user looks around.
import { computed, effect } from "@preact/signals";
import { catalog } from "../engine";
import { submit } from "../engine/pool";
import { SIGNATURE } from "../engine/protocol";
import { comparisonOf, datasetOf } from "../engine/refs";
import { entries, groups, workingCount } from "./entries";

/** It must not hold up the first result. */
const QUIET_MS = 1000;
/** The rehearsal has as many graphs as the study, within these, so that the worker's memory is there too. */
const GRAPHS = [100, 1000] as const;
/** With fewer edge records in all, and fewer pairs of graphs, a test is quick in any case. */
const [RECORDS, PAIRS] = [500_000, 50_000];

const isLarge = (): boolean =>
  entries.value.reduce((sum, { records = 0 }) => sum + records, 0) > RECORDS || entries.value.length ** 2 / 2 > PAIRS;

function rehearse(): Promise<unknown> {
  const members = Array.from(
    { length: Math.min(Math.max(entries.peek().length, GRAPHS[0]), GRAPHS[1]) },
    (_, graph) => ({
      name: String(graph),
      group: "abc"[graph % 3],
      summary: { nodes: 9 + graph, edges: 99 + (graph % 7), triangles: 0, steps: [], notes: [], cutByDefault: false },
    }),
  );
  const signatures = members.map(() => ({ ms: 0, descriptor: catalog.signatureColumns.map(Math.random) }));
  const graphs = comparisonOf(datasetOf("rehearsal", members, { [SIGNATURE]: signatures }), { parameters: {} });
  return submit({ operation: "testGroups", args: [graphs, {}] }, { bulk: true });
}

export function prepareForTests(): void {
  const isLikely = computed(() => groups.value.length > 1 && !workingCount.value && isLarge());
  let isDone = false;
  effect(() => {
    if (!isLikely.value || isDone) return;
    // It only saves time, so a failure changes nothing.
    const timer = setTimeout(() => {
      isDone = true;
      rehearse().catch(() => {});
    }, QUIET_MS);
    return () => clearTimeout(timer);
  });
}
