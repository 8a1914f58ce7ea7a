// What the address has picked: one graph, another to set beside it, and the source of distances.
import { computed, signal } from "@preact/signals";
import { catalog } from "../engine";
import { settingsKey } from "../engine/refs";
import type { CatalogMethod, MethodChoice } from "../wasm/netsimile";
import { compared } from "./compared";
import { type Entry, entries, isReady, type TableEntry, tables } from "./entries";
import { hashOf } from "./records";
import { numberParam, type Params, param } from "./route";

export const OF_ONE_GRAPH = [
  "node",
  "with",
  "among",
  "direction",
  "blocks",
  "side",
  "least",
  "degree",
  "width",
  "from",
  "middle",
  "to",
];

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

export function methodOf({ id }: { id?: string }): CatalogMethod {
  return catalog.methods.find((method) => method.id === id) ?? (catalog.methods[0] as CatalogMethod);
}

/** A method with the values that the address has for its parameters. By default, the one that the address names. */
export function choice(id: string | undefined = param("method")): MethodChoice {
  const method = methodOf({ id });
  const values = method.parameters.map(({ key, default: usual }) => [key, numberParam(key) ?? usual]);
  return { id: method.id, parameters: Object.fromEntries(values) };
}

export type DistanceSource = MethodChoice | TableEntry;

export const distanceTables = computed(() => tables.value.filter((table) => table.holds === "distances"));

/** The table that the address names, or the first if no graph has more than its row; or else the method. */
export function distanceSource(): DistanceSource {
  const named = distanceTables.value.find((table) => table.id === param("table"));
  return named ?? (compared.value.every((entry) => entry.rowOf) ? distanceTables.value[0] : undefined) ?? choice();
}

export function keyOfSource(source: DistanceSource): string {
  return "table" in source ? `${source.key} ${source.name}` : source.id + settingsKey(source.parameters);
}

function remembered(keyOf: (entry: Entry) => string): (list: Entry[]) => string {
  const known = new WeakMap<Entry[], string>();
  return (list) => {
    if (!known.has(list)) known.set(list, `${list.length}:${hashOf(list.map(keyOf).join("\n"))}`);
    return known.get(list) as string;
  };
}

/** A short key that changes when any of these graphs does, or its name. Their groups do not count. */
export const keyOfAll = remembered((entry) => `${entry.key}${entry.study ? "+" : "-"}${entry.name}`);
export const keyOfGroups = remembered((entry) => entry.group ?? "");
