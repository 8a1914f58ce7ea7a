// A source without its archives: only some of its graphs and tables, under their present names, in their places.
import { engine, type Task } from "../engine";
import type { Packed } from "../engine/pack";
import type { GraphFacts, NamedBlob, Problem } from "../engine/read";
import { type Entry, preparationOf, resultOf, rowIdOf, rowsIn } from "../state/entries";
import { keyOf } from "../state/items";
import { itemIdOf, keys, record, resultKey } from "../state/keys";
import { type Cells, newId, type Outcome, type Records, type Results } from "../state/records";
import type { Workspace } from "../state/workspace";

export interface Parts {
  edges: boolean;
  /** Which attribute a graph's nodes keep. Without this, they keep all. */
  attribute?: (entry: Entry) => Packed["attribute"];
  /** The cells that a graph keeps. */
  cells: (entry: Entry) => Cells;
  /** Of those results that are there. */
  descriptors: string[];
  /** A table of distances keeps the rows of these graphs alone. */
  rowsOf: Entry[];
  /** The original files that stay, with the accounts of their reading. */
  files?: NamedBlob[];
  problems?: Problem[];
}

export const cellRecords = (id: string, cells: Cells): Records =>
  cells.length ? [record(keys.edit(id, "columns"), cells)] : [];

/** `list` is of one source. */
export async function rebuilt(workspace: Workspace, list: Entry[], parts: Parts, task: Task): Promise<Records> {
  const [{ sourceId, name }, revision] = [list[0] as Entry, newId().slice(-9)];
  const [records, packed, reports]: [Records, Packed[], Outcome["reports"]] = [[], [], []];

  function keptRows(table: Entry): Packed["rows"] {
    const rows = rowsIn(table, parts.rowsOf);
    const kept = parts.rowsOf.filter((_, graph) => rows[graph] !== undefined);
    for (const row of kept.filter(({ rowOf }) => rowOf === table.id)) {
      const id = rowIdOf(table, row.name);
      if (row.ownGroup) records.push(record(keys.edit(id, "group"), row.ownGroup));
      records.push(...cellRecords(id, parts.cells(row)));
    }
    return { places: rows.filter((row) => row !== undefined), names: kept.map(({ name }) => name) };
  }

  const graphs = list.map((entry): GraphFacts => {
    const { id, name, ownGroup: group, holds, table, records: size = 0 } = entry;
    records.push(...cellRecords(id, parts.cells(entry)));
    const [graph, traits] = [
      table ?? (parts.edges ? entry.study?.graph : undefined),
      entry.item?.facts?.stored?.traits ?? entry.traits,
    ];
    if (!graph || !traits) return { id: itemIdOf(id), name, group };
    const rows = holds === "distances" ? keptRows(entry) : undefined;
    const index = packed.push({ graph, rows, attribute: holds ? undefined : parts.attribute?.(entry) }) - 1;
    const preparation = workspace.get(keys.edit(id, "preparation"));
    if (preparation) records.push(record(keys.edit(id, "preparation"), preparation));
    const file = parts.files?.find(({ path }) => path === entry.item?.file)?.path;
    if (file && entry.report && reports.at(-1) !== entry.report) reports.push(entry.report);
    const report = file && entry.report ? reports.length - 1 : -1;
    const stored = { pack: 0, index, report, records: rows ? rows.names.length ** 2 : size, traits };
    return {
      id: itemIdOf(id),
      name,
      group,
      file,
      holds,
      rows: rows?.names,
      metadata: entry.item?.facts?.metadata,
      stored,
    };
  });

  const outcome: Outcome = {
    revision,
    graphs,
    reports,
    packs: packed.length ? [await engine(task).pack(packed)] : [],
    problems: parts.problems ?? [],
  };
  for (const descriptor of parts.descriptors) {
    const results = list.flatMap((entry, place): Results => {
      const key = keyOf({ sourceId, outcome, facts: graphs[place], place }, preparationOf(workspace, entry.id));
      const result = resultOf(entry, descriptor, workspace);
      // Its notes count what was dropped from edges that are withheld.
      const summary = result?.summary && { ...result.summary, notes: parts.edges ? result.summary.notes : [] };
      // How it was made matters only where it can be made again.
      const made = parts.edges ? {} : { ms: 0, edition: undefined };
      return result ? [[resultKey(key, descriptor), { ...result, summary, ...made }]] : [];
    });
    if (results.length) records.push(record(keys.results(sourceId, descriptor), results));
  }
  return [
    record(keys.source(sourceId), { kind: "files", name, files: parts.files ?? [] }),
    record(keys.reading(sourceId), { options: {}, revision }),
    record(keys.outcome(sourceId), outcome),
    ...records,
  ];
}
