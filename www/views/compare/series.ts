// What Timeline takes as its snapshots.

import { engine, type Task } from "../../engine";
import { compared } from "../../state/compared";
import { compare, dataset, factsOf, withFacts } from "../../state/descriptors";
import { columns, groups, isWhole, type ReadyEntry, type WholeEntry } from "../../state/entries";
import { param } from "../../state/route";
import { distanceSource, selected } from "../../state/selection";
import { setting } from "../../state/workspace";
import { orderByName, showAnOrder, type Timeline, type Worded } from "../../wasm/netsimile";

/** The graph that is cut into windows, if the files are not the snapshots. */
export function cutByTime(): WholeEntry | undefined {
  const list = compared.value;
  if (list.length > 1 && (param("series") === "files" || "table" in distanceSource())) return undefined;
  const timed = list.filter(isWhole).filter((entry) => entry.traits.timed);
  return timed.find(({ id }) => id === selected.value?.id) ?? (list.length < 3 ? timed[0] : undefined);
}

/** The graphs in order. They are a series if their names show it, or the user has given each its place. */
export function inOrder(list: ReadyEntry[], saved = setting("order")): { ordered: ReadyEntry[]; isSeries: boolean } {
  const places = new Map(saved?.map((id, place) => [id, place]));
  const byName = orderByName(list.map(({ name }) => name)).map((graph) => list[graph] as ReadyEntry);
  const names = byName.map(({ name }) => name);
  return {
    ordered: byName.toSorted((a, b) => (places.get(a.id) ?? places.size) - (places.get(b.id) ?? places.size)),
    isSeries: list.every(({ id }) => places.has(id)) || showAnOrder(names, groups.value),
  };
}

export function orderColumn(): string | undefined {
  const name = param("order");
  return columns.value.has(name) ? name : undefined;
}

/** With the graphs that have a value in the column, in its order. */
export async function timelineAlong(
  list: ReadyEntry[],
  column: string,
  task: Task,
): Promise<Worded<Timeline> & { ordered: ReadyEntry[] }> {
  const named = inOrder(list, []).ordered;
  const all = withFacts(await dataset(named, [], task), factsOf(named, [column]));
  const [order, remarks] = await engine(task).orderByColumn(all, column);
  const ordered = order.map((graph) => named[graph] as ReadyEntry);
  const graphs = withFacts(await compare(ordered, distanceSource(), task), factsOf(ordered, [column]));
  const found = await engine(task).timeline(graphs, column);
  found.result.remarks.unshift(...remarks);
  return { ...found, ordered };
}
