// Each graph's descriptors: from the workspace if they are there, else computed and kept. And datasets made of them.
import { groupBy } from "../collections";
import { catalog, type Task, together } from "../engine";
import type { Measured } from "../engine/describe";
import { CORES } from "../engine/pool";
import {
  type AttributesRef,
  attributesOf,
  type ComparisonRef,
  comparisonByTable,
  comparisonOf,
  type DatasetRef,
  datasetOf,
  type NodeTable,
  type StudyRef,
  studyOf,
} from "../engine/refs";
import type { GivenColumn, Preparation } from "../wasm/netsimile";
import { columns, type Entry, resultOf, rowsIn, tables, type WholeEntry } from "./entries";
import { keys, record, resultKey } from "./keys";
import { hashOf, newId, type Results } from "./records";
import { type DistanceSource, keyOfAll, keyOfGroups, methodOf } from "./selection";
import { active, type Workspace } from "./workspace";

const CHUNK_RECORDS = 200_000;
const CHUNK_GRAPHS = 500;

/** Jobs of about equal work. A large graph is alone in its job, so it fails alone. */
export function chunks<E extends Entry>(list: E[]): E[][] {
  const most = Math.min(CHUNK_GRAPHS, Math.ceil(list.length / (2 * CORES)));
  const made: E[][] = [];
  let records = Number.POSITIVE_INFINITY;
  for (const entry of list) {
    records += entry.records ?? 0;
    if (records > CHUNK_RECORDS || (made.at(-1)?.length ?? most) >= most) {
      made.push([]);
      records = entry.records ?? 0;
    }
    made.at(-1)?.push(entry);
  }
  return made;
}

/** The ids of the descriptors that are stored and shared. Any other is as large as the graph, and gives it away. */
export function statistics(): string[] {
  return catalog.descriptors.flatMap(({ id, reveals }) => (reveals === "statistics" ? id : []));
}

export function keepResults(workspace: Workspace, list: Entry[], id: string, measured: Measured[]): void {
  const found = list.map((entry, index) => ({
    entry,
    result: [resultKey(entry.key, id), measured[index]] as Results[number],
  }));
  const wanted = found.filter(({ entry }) => workspace.get(keys.source(entry.sourceId)));
  if (statistics().includes(id)) {
    const bySource = [...groupBy(wanted, ({ entry }) => entry.sourceId)];
    workspace.writeQuietly(
      new Map(
        bySource.map(([sourceId, all]) =>
          record(
            keys.results(sourceId, newId()),
            all.map(({ result }) => result),
          ),
        ),
      ),
    );
  } else for (const { result } of wanted) workspace.results.set(...result);
}

/** A graph whose edges are not here may have none. */
export async function measuredOf(list: Entry[], id: string, task: Task): Promise<(Measured | undefined)[]> {
  const workspace = active.peek();
  const missing = list.filter((entry) => entry.study && !resultOf(entry, id, workspace));
  await together(task, chunks(missing), async (engine, chunk) => {
    keepResults(
      workspace,
      chunk,
      id,
      await engine.describeAll(
        chunk.map((entry) => entry.study as StudyRef),
        id,
      ),
    );
  });
  return list.map((entry) => resultOf(entry, id, workspace));
}

/** The graphs with these descriptors, and with those of `known` that they have already. */
export async function dataset(list: Entry[], ids: string[], task: Task, known: string[] = []): Promise<DatasetRef> {
  const measured = Object.fromEntries(known.map((id) => [id, list.map((entry) => resultOf(entry, id))]));
  for (const id of ids) measured[id] = await measuredOf(list, id, task);
  // More of `known` may be there the next time.
  return datasetOf(`${keyOfAll(list)} ${keyOfGroups(list)} ${known.length ? newId() : ""}`, list, measured);
}

/** Columns of some graphs for a worker, and the one among them that gives the groups. */
export interface Facts {
  key: string;
  columns: GivenColumn[];
  by?: string;
}

/** A component that asks follows the columns. */
export function factsOf(list: Entry[], names: (string | undefined)[], by?: string): Facts {
  const all = columns.value;
  const given = all.names.filter((name) => name === by || names.includes(name)).map((name) => all.given(name, list));
  return { key: hashOf(JSON.stringify([given, by])), columns: given, by };
}

export function withFacts<Graphs extends DatasetRef | ComparisonRef>(graphs: Graphs, facts: Facts): Graphs {
  const key = `${graphs.key}${facts.key};`;
  return graphs.ref === "dataset"
    ? { ...graphs, ...facts, key }
    : { ...graphs, graphs: withFacts(graphs.graphs, facts), key };
}

export async function compare(
  list: Entry[],
  source: DistanceSource,
  task: Task,
  also: string[] = [],
): Promise<ComparisonRef> {
  if ("table" in source)
    return comparisonByTable(await dataset(list, also, task), source.table, source.name, rowsIn(source, list));
  return comparisonOf(await dataset(list, [methodOf(source).descriptor.id, ...also], task), source);
}

/** The same graph prepared a little differently, such as one time window or another density. */
export function variantOf(entry: WholeEntry, changes: Preparation, name: string = entry.name): WholeEntry {
  const study = studyOf(entry.study.graph, { ...entry.study.preparation, ...changes });
  return { ...entry, name, study, key: study.key };
}

/** The graph's own, and those of any table of nodes that is about it. A component that asks follows the tables. */
export function attributesFor(study: StudyRef): AttributesRef {
  return attributesOf(study, nodeTables());
}

export function nodeTables(): NodeTable[] {
  return tables.value.flatMap(({ holds, table, name }) => (holds === "nodes" ? { graph: table, name } : []));
}
