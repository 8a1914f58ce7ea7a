// Each graph's vector for a method: from the workspace if it is there, else computed and kept.
import { catalog, type Task, together } from "../engine";
import type { Measured } from "../engine/measure";
import { CORES } from "../engine/pool";
import { type CollectionRef, collectionOf, type StudyRef, studyOf } from "../engine/refs";
import type { Choice, MethodInfo, Preparation } from "../wasm/netsimile";
import { type Entry, resultOf, type WholeEntry } from "./entries";
import { type Changes, newId, type Results } from "./records";
import { keyOfAll } from "./selection";
import { active, type Workspace } from "./workspace";

const CHUNK_RECORDS = 200_000;
const CHUNK_GRAPHS = 500;

export function methodOf(choice: Choice): MethodInfo {
  return catalog.methods.find((method) => method.id === choice.method) ?? (catalog.methods[0] as MethodInfo);
}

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

/** Vectors as large as the graph itself are not stored: the graph is. */
export function isStored(embedding: string): boolean {
  return catalog.methods.some((method) => method.embedding === embedding && !method.revealsEdges);
}

export function keepResults(workspace: Workspace, list: Entry[], embedding: string, measured: Measured[]): void {
  const bySource = new Map<string, Results>();
  list.forEach((entry, index) => {
    if (!workspace.records.has(`source/${entry.sourceId}`)) return;
    if (!bySource.has(entry.sourceId)) bySource.set(entry.sourceId, []);
    bySource.get(entry.sourceId)?.push([`${entry.key}#${embedding}`, measured[index] as Measured]);
  });
  if (isStored(embedding)) {
    const changes: Changes = new Map(
      [...bySource].map(([sourceId, results]) => [`results/${sourceId}/${newId()}`, results]),
    );
    workspace.writeQuietly(changes);
  } else for (const [key, result] of [...bySource.values()].flat()) workspace.results.set(key, result);
}

const NO_EDGES: Measured = { vector: [], ms: 0, error: "only its signature is here, and this needs its edges" };

export async function measuredOf(list: Entry[], embedding: string, task: Task): Promise<Measured[]> {
  const workspace = active.peek();
  const missing = list.filter((entry) => entry.study && !resultOf(entry, embedding, workspace));
  await together(task, chunks(missing), async (engine, chunk) => {
    keepResults(
      workspace,
      chunk,
      embedding,
      await engine.vectors(
        chunk.map((entry) => entry.study as StudyRef),
        embedding,
      ),
    );
  });
  return list.map((entry) => resultOf(entry, embedding, workspace) ?? NO_EDGES);
}

export async function collect(list: Entry[], choice: Choice, task: Task): Promise<CollectionRef> {
  const measured = await measuredOf(list, methodOf(choice).embedding, task);
  return collectionOf(
    choice,
    measured.map((result) => result.vector),
    keyOfAll(list),
  );
}

/** The same graph prepared a little differently, such as one time window or another density. */
export function variantOf(entry: WholeEntry, changes: Preparation, name: string = entry.name): WholeEntry {
  const study = studyOf(entry.study.graph, { ...entry.study.preparation, ...changes });
  return { ...entry, name, study, key: study.key };
}
