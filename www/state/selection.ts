// What the address has picked: one graph, another to set beside it, and the method.
import { computed, signal } from "@preact/signals";
import { catalog } from "../engine";
import type { Choice } from "../wasm/netsimile";
import { compared, type Entry, entries, groupNumbers, isReady } from "./entries";
import { hashOf } from "./records";
import { numberParam, type Params, param } from "./route";

const DEFAULT_SUPPORT = 0.1;
export const OF_ONE_GRAPH = ["node", "with", "among", "direction", "blocks", "side", "width", "from", "middle", "to"];

/** The second graph that Pair shows, which the address need not name. */
export const partner = signal<string | undefined>(undefined);

let lastNamed: Entry | undefined;

export const selected = computed((): Entry | undefined => {
  const [list, id] = [entries.value, param("graph")];
  const named = list.find((entry) => entry.id === id);
  lastNamed = named ?? lastNamed;
  // A file that was read again may give other graphs, and the first of them stands in for the one that is gone.
  const gone = lastNamed?.id === id ? lastNamed?.item : undefined;
  const isHeir = ({ item }: Entry): boolean => !!gone && item?.sourceId === gone.sourceId && item.file === gone.file;
  return named ?? list.find(isHeir) ?? list.find(isReady) ?? list[0];
});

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
    key = `${list.length}:${hashOf(list.map((entry) => `${entry.key}${entry.study ? "+" : "-"}`).join(""))}`;
    keys.set(list, key);
  }
  return key;
}

/** The compared graphs' groups as the core takes them. */
export const comparedGroups = computed(() =>
  Int32Array.from(compared.value, (entry) => groupNumbers.value.get(entry.group ?? "") ?? -1),
);
export const groupsKey = computed(() => comparedGroups.value.join());
