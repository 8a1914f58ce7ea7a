// What the graphs are like, as far as that decides which methods suit them.
import { catalog, engine, type Task } from "../../engine";
import { NAMES } from "../../engine/protocol";
import { dataset } from "../../state/descriptors";
import { isWhole, type ReadyEntry, workingCount } from "../../state/entries";
import { type DistanceSource, keyOfAll, methodOf } from "../../state/selection";
import { type Job, useJob } from "../../ui/job";
import { type Circumstances, contenders, type MethodChoice } from "../../wasm/netsimile";

/** Nobody has asked whether the graphs share their nodes, so only a few small ones are looked at. */
const SAMPLE = 8;
const SAMPLE_RECORDS = 100_000;

export async function circumstancesOf(list: ReadyEntry[], task: Task): Promise<Circumstances> {
  const named = list.filter(
    (entry) => isWhole(entry) && entry.source.kind !== "recipe" && (entry.records ?? 0) <= SAMPLE_RECORDS,
  );
  const sample = named.filter((_, index) => index % Math.ceil(named.length / SAMPLE) === 0);
  const worthAsking = named.length >= 2 && named.length * 2 > list.length && !workingCount.peek();
  const sizes = list.flatMap((entry) => entry.summary?.nodes ?? []).sort((a, b) => a - b);
  return {
    fewestNodes: sizes[0] ?? 1,
    mostNodes: sizes.at(-1) ?? 1,
    shareNames: worthAsking && (await engine(task).sharesNames(await dataset(sample, [NAMES], task))),
    traits: [...new Map(list.map(({ traits }) => [JSON.stringify(traits), traits])).values()],
  };
}

export function useCircumstances(list: ReadyEntry[], isWanted = true): Job<Circumstances> {
  return useJob(["circumstances", isWanted ? keyOfAll(list) : undefined, !workingCount.value], (task) =>
    circumstancesOf(list, task),
  );
}

/** The methods that are set side by side. A setting counts only for the chosen one, since only its field shows. */
export function methodsToTry(list: ReadyEntry[], graphs: Circumstances, chosen: DistanceSource): MethodChoice[] {
  const ids = list.some((entry) => entry.summary) ? contenders(graphs) : [];
  return catalog.methods.flatMap(({ id }) => {
    if (id === chosen.id && !("table" in chosen)) return chosen;
    return ids.includes(id) ? { id, parameters: {} } : [];
  });
}

/** Large graphs are not looked at, but a method by name says as much. */
export function areOnSameNodes(graphs: Circumstances | undefined, source: DistanceSource): boolean {
  return !!graphs?.shareNames || (!("table" in source) && methodOf(source).sees.names);
}
