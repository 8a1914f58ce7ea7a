// What the address has picked: one graph, another to set beside it, and the method.
import { computed } from "@preact/signals";
import { catalog } from "../engine";
import type { Choice } from "../wasm/netsimile";
import { compared, type Entry, entries, groupNumbers, isReady } from "./entries";
import { numberParam, type Params, param } from "./route";

const DEFAULT_SUPPORT = 0.1;
const OF_ONE_GRAPH = ["node", "with", "among", "direction", "blocks", "side", "width", "from", "middle", "to"];

export const selected = computed(
  (): Entry | undefined =>
    entries.value.find((entry) => entry.id === param("graph")) ?? entries.value.find(isReady) ?? entries.value[0],
);

/** Picking another graph lets go of the nodes and times that were picked in the last. */
export function picking(entry: Entry): Params {
  const released = entry.id === selected.value?.id ? [] : OF_ONE_GRAPH;
  return { graph: entry.id, ...Object.fromEntries(released.map((name) => [name, undefined])) };
}

export function pairing(a: Entry, b: Entry): Params {
  return { ...picking(a), other: b.id, from: undefined };
}

export function choice(): Choice {
  const method = catalog.methods.find(({ id }) => id === param("method")) ?? catalog.methods[0];
  return { method: method?.id ?? "", minSupport: numberParam("support") ?? DEFAULT_SUPPORT };
}

const keys = new WeakMap<Entry[], string>();

/** A short key that changes when any of these graphs does. Names and groups do not count. */
export function keyOfAll(list: Entry[]): string {
  let key = keys.get(list);
  if (key === undefined) {
    let [low, high] = [0x811c9dc5, 0x1000193];
    for (const entry of list) {
      const text = `${entry.key}${entry.study ? "+" : "-"}`;
      for (let at = 0; at < text.length; at++) {
        low = Math.imul(low ^ text.charCodeAt(at), 0x1000193);
        high = Math.imul(high ^ (low >>> 13), 0x5bd1e995);
      }
    }
    key = `${list.length}:${low}:${high}`;
    keys.set(list, key);
  }
  return key;
}

/** The compared graphs' groups as the core takes them. */
export const comparedGroups = computed(() =>
  Int32Array.from(compared.value, (entry) => groupNumbers.value.get(entry.group ?? "") ?? -1),
);
export const groupsKey = computed(() => comparedGroups.value.join());
