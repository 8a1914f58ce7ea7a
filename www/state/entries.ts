// The list of graphs, derived from the records.
import { computed } from "@preact/signals";
import type { Measured } from "../engine/describe";
import { SIGNATURE } from "../engine/protocol";
import { drawnGraph, type GraphRef, generatedGraph, type StudyRef, studyOf } from "../engine/refs";
import {
  type Holds,
  type Join,
  type Preparation,
  type Report,
  rowsOfNames,
  type Summary,
  type Traits,
} from "../wasm/netsimile";
import { Columns, fillCells } from "./columns";
import { contentKey, graphOf, type Item, itemsOf, keyOf, packOf, reportOf, sourcesOf } from "./items";
import { graphIdOf, keys, resultKey } from "./keys";
import { keepApart } from "./naming";
import { hashOf, type Source } from "./records";
import { param } from "./route";
import { active, setting, type Workspace } from "./workspace";

/** A graph; or a table, which stands apart from the list; or a row of a table of distances, which stands in for a graph. */
export interface Entry {
  id: string;
  sourceId: string;
  source: Source;
  /** Its place in what its files gave. Absent for a graph that was generated or drawn. */
  item?: Item;
  name: string;
  /** Before the user renamed it. */
  givenName: string;
  /** That of its folder or the user's own, or in `entries` that of the column which the address names. */
  group?: string;
  ownGroup?: string;
  /** By column. A table that has no row for it gives none, and an empty cell gives an empty text. */
  cells?: Map<string, string>;
  state: "working" | "ready" | "failed";
  error?: string;
  /** It changes whenever the graph or its preparation does. Absent while there is no graph. */
  key?: string;
  /** Absent for a graph from a signature file, and for a moment after reading. */
  study?: StudyRef;
  signatureOnly?: boolean;
  /** About how much work the graph is. */
  records?: number;
  traits?: Traits;
  report?: Report;
  summary?: Summary;
  /** Of a table. */
  holds?: Holds;
  table?: GraphRef;
  join?: Join;
  /** Of a row: the id of its table. */
  rowOf?: string;
}

export type ReadyEntry = Entry & { key: string };
export type WholeEntry = ReadyEntry & { study: StudyRef; traits: Traits; summary: Summary };
export type TableEntry = ReadyEntry & { holds: Holds; table: GraphRef; item: Item };

export function resultOf(entry: Entry, descriptor: string, workspace: Workspace = active.peek()): Measured | undefined {
  const found = workspace.results.get(resultKey(entry.key, descriptor));
  if (!found?.descriptor || found.edition || !entry.study || !entry.traits?.weighted) return found;
  // What was stored of a small weighted graph under other rules is worked out again.
  return (workspace.results.get(resultKey(entry.key, SIGNATURE))?.summary?.nodes ?? 0) < 30 ? undefined : found;
}

function madeGraph(
  sourceId: string,
  source: Source & { kind: "recipe" | "sketch" },
): { graph: GraphRef; records: number; traits: Traits } {
  const { directed = false, weighted = false } = source.kind === "sketch" ? source.sketch : {};
  const traits: Traits = {
    directedness: directed ? "directed" : "undirected",
    defaultDirection: directed ? "in" : "undirected",
    weighted,
    timed: false,
    twoMode: false,
  };
  const graph = source.kind === "sketch" ? drawnGraph(source.sketch) : generatedGraph(source.recipe);
  return {
    graph: { ...graph, key: sourceId },
    records: source.kind === "sketch" ? source.sketch.edges.length : source.recipe.nodes * 5,
    traits,
  };
}

function ofItem(item: Item, preparation: Preparation): Partial<Entry> {
  const { facts, problem } = item;
  if (!facts || item.awaits) return { error: item.awaits ? undefined : problem?.message };
  if (packOf(item)?.size === 0) return { error: "its stored edges are lost; read its file again" };
  const graph = graphOf(item);
  if (facts.holds)
    return graph
      ? {
          key: contentKey(item),
          holds: facts.holds,
          table: graph,
          records: facts.stored?.records,
          report: reportOf(item),
        }
      : {};
  return {
    key: keyOf(item, preparation),
    study: graph && studyOf(graph, preparation),
    signatureOnly: !facts.stored,
    records: facts.stored?.records,
    traits: facts.stored?.traits,
    report: reportOf(item),
  };
}

export function preparationOf(workspace: Workspace, id: string): Preparation {
  return workspace.get(keys.edit(id, "preparation")) ?? workspace.get(keys.setting("preparation")) ?? {};
}

export const isTable = (entry: Entry): entry is TableEntry => !!entry.table;
export const rowIdOf = (table: Entry, name: string): string => `${table.id}.${hashOf(name)}`;

/** Each graph's row in a table of distances: that of the name that it came with, or else of the one that it was given. */
export function rowsIn(table: Entry, list: Entry[]): (number | undefined)[] {
  const rows = table.item?.facts?.rows ?? [];
  const [given, renamed] = (["givenName", "name"] as const).map((field) =>
    rowsOfNames(
      rows,
      list.map((entry) => entry[field]),
    ),
  );
  const taken = new Set(given);
  return list.map((_, graph) => given?.[graph] ?? (taken.has(renamed?.[graph]) ? undefined : renamed?.[graph]));
}

/** A table of distances that names no graph of the list brings its own. */
function rowEntries(table: TableEntry, list: Entry[], workspace: Workspace): Entry[] {
  if (
    table.holds !== "distances" ||
    rowsIn(
      table,
      list.filter((entry) => !entry.holds),
    ).some((row) => row !== undefined)
  )
    return [];
  const { sourceId, source } = table;
  const rows = (table.item.facts?.rows ?? []).map((name, row): Entry => {
    return {
      id: rowIdOf(table, name),
      sourceId,
      source,
      name,
      givenName: name,
      state: "ready",
      key: `${table.key}/${row}`,
      rowOf: table.id,
    };
  });
  return rows.filter(({ id }) => !workspace.get(keys.edit(id, "removed")));
}

function applyEdits(entry: Entry, workspace: Workspace): void {
  entry.givenName = entry.name;
  entry.name = workspace.get(keys.edit(entry.id, "name")) ?? entry.name;
  entry.group = (workspace.get(keys.edit(entry.id, "group")) ?? entry.source.group ?? entry.group) || undefined;
  entry.ownGroup = entry.group;
}

/** With its tables. */
export function entriesOf(workspace: Workspace): Entry[] {
  const list: Entry[] = [];
  for (const [sourceId, layers] of sourcesOf(workspace)) {
    const source = workspace.get(keys.source(sourceId)) as Source;
    const add = (id: string, describe: (preparation: Preparation) => Partial<Entry>): void => {
      if (workspace.get(keys.edit(id, "removed"))) return;
      list.push({
        id,
        sourceId,
        source,
        name: source.name,
        givenName: "",
        state: "working",
        ...describe(preparationOf(workspace, id)),
      });
    };
    if (source.kind === "files") {
      for (const item of itemsOf(workspace, sourceId, layers)) {
        const { name, facts, problem } = item;
        if (!problem?.passedOver || item.awaits)
          add(graphIdOf(sourceId, item.id), (preparation) => ({
            item,
            name,
            group: facts?.group,
            ...ofItem(item, preparation),
          }));
      }
      continue;
    }
    const { graph, records, traits } = madeGraph(sourceId, source);
    add(graphIdOf(sourceId, "0"), (preparation) => {
      const study = studyOf(graph, preparation);
      return { key: study.key, study, records, traits };
    });
  }
  keepApart(list);
  for (const entry of list) {
    const signature = entry.key ? resultOf(entry, SIGNATURE, workspace) : undefined;
    applyEdits(entry, workspace);
    entry.summary = signature?.summary;
    entry.error ??= signature?.error;
    const isDone = !!(entry.summary ?? entry.table);
    if (!isDone && workspace.held.has(entry.sourceId)) entry.error ??= "the tab closed while this was loading";
    entry.state = entry.error ? "failed" : isDone ? "ready" : "working";
  }
  for (const table of list.filter(isTable)) {
    for (const row of rowEntries(table, list, workspace)) {
      applyEdits(row, workspace);
      list.push(row);
    }
  }
  fillCells(list, workspace);
  return list;
}

export const everything = computed(() => {
  void active.value.version.value;
  return entriesOf(active.value);
});
const graphs = computed(() => everything.value.filter((entry) => !entry.table));
export const columns = computed(() => new Columns(graphs.value, new Map(setting("takenAs"))));

const askedBy = computed(() => param("by"));
/** The column that gives the groups. An empty `by` asks for the graphs' own. */
export const groupedBy = computed((): string | undefined => {
  if (columns.value.has(askedBy.value)) return askedBy.value;
  const [list, all] = [graphs.value, columns.value];
  if (askedBy.value === "") return undefined;
  if (new Set(list.flatMap(({ group }) => group ?? [])).size < 2) return all.likelyGroups();
  // A signature file has the groups of the column that was chosen when it was saved.
  return list[0]?.signatureOnly
    ? all.names.find((name) => list.every((entry) => all.groupOf(name, entry) === entry.group))
    : undefined;
});

export const entries = computed((): Entry[] => {
  const [by, all] = [groupedBy.value, columns.value];
  return by === undefined ? graphs.value : graphs.value.map((entry) => ({ ...entry, group: all.groupOf(by, entry) }));
});
export const tables = computed(() => everything.value.filter(isTable));

export const isReady = (entry: Entry): entry is ReadyEntry => entry.state === "ready";
export const isWhole = (entry: Entry): entry is WholeEntry => isReady(entry) && !!entry.study;

export const workingCount = computed(() => entries.value.filter((entry) => entry.state === "working").length);

/** Files that were beside the data, and are no graphs. */
export const passedOver = computed(() => {
  const workspace = active.value;
  void workspace.version.value;
  return [...sourcesOf(workspace)].flatMap(([sourceId, layers]) =>
    itemsOf(workspace, sourceId, layers).filter(({ problem, awaits }) => problem?.passedOver && !awaits),
  );
});

export const naturalOrder = new Intl.Collator("en", { numeric: true }).compare;

/** All groups, in the order of their colors. */
export const groups = computed(() =>
  groupedBy.value === undefined
    ? [...new Set(entries.value.flatMap((entry) => entry.group ?? []))].sort(naturalOrder)
    : columns.value.taken(groupedBy.value).groups,
);
export const groupNumbers = computed(() => new Map(groups.value.map((group, index) => [group, index])));
