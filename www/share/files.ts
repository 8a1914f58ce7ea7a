// Saving and opening: the whole workspace, or only its signatures.

import { groupBy } from "../collections";
import { catalog, engine, type Task } from "../engine";
import { SIGNATURE } from "../engine/protocol";
import type { NamedBlob } from "../engine/read";
import { keepLink } from "../state/actions";
import { ownCells } from "../state/columns";
import { dataset, factsOf, statistics, withFacts } from "../state/descriptors";
import { type Entry, entriesOf, groupedBy, type ReadyEntry } from "../state/entries";
import { itemsOf, sourcesOf } from "../state/items";
import { keys, partsOf, sourceOfKey } from "../state/keys";
import { additions, merge } from "../state/merging";
import { filesOf } from "../state/rereading";
import { takeUpStudy } from "../state/study";
import { guest, own, Workspace } from "../state/workspace";
import { download } from "../ui/download";
import { readContainer, writeContainer } from "./container";
import { rebuilt } from "./rebuilt";

export const WORKSPACE_EXTENSION = "netsimile";

export const openWorkspaces = (): Workspace[] => (guest.peek() ? [own, guest.peek() as Workspace] : [own]);

/** The name of each source from which the user has removed a graph, by its id. */
export function thinnedSources(workspace: Workspace): Map<string, string> {
  const removals = [...workspace.records].filter(([key, value]) => value && partsOf(key).field === "removed");
  const ids = removals.map(([key]) => sourceOfKey(key) as string);
  return new Map(ids.map((id) => [id, workspace.get(keys.source(id))?.name ?? ""]));
}

/** The files of a source that gave some of these graphs or failures, and hold nothing else. */
function untouchedFiles(workspace: Workspace, sourceId: string, left: Entry[]): NamedBlob[] {
  const ids = new Set(left.map(({ item }) => item?.id));
  const others = itemsOf(workspace, sourceId, sourcesOf(workspace).get(sourceId) ?? []).filter(
    ({ id }) => !ids.has(id),
  );
  // Version 1 kept no file with a graph, so that may be in any.
  const holdsOther = (path: string): boolean => others.some(({ file = path }) => `${file}/`.startsWith(`${path}/`));
  return filesOf(workspace, sourceId).filter(
    ({ path }) => left.some(({ item }) => item?.file === path) && !holdsOther(path),
  );
}

/** A copy in which nothing is left of a removed graph: neither its file, nor its edges, name or results. */
async function withoutRemoved(workspace: Workspace, task: Task): Promise<Workspace> {
  const [thinned, copy] = [thinnedSources(workspace), new Workspace()];
  copy.receive(new Map([...workspace.records].filter(([key]) => !thinned.has(sourceOfKey(key) ?? ""))));
  const all = thinned.size ? entriesOf(workspace) : [];
  const bySource = groupBy(all, (entry) => entry.sourceId);
  const parts = {
    edges: true,
    cells: (entry: Entry) => ownCells(entry, workspace),
    descriptors: statistics(),
    rowsOf: all.filter((entry) => !entry.table),
  };
  for (const [id, name] of thinned) {
    const left = bySource.get(id) ?? [];
    if (left.some((entry) => entry.state === "working" && !entry.study))
      throw new Error(`nothing was saved, since ${name} is still being read. Save when it is done`);
    const list = left.filter((entry) => entry.study || entry.signatureOnly || entry.table);
    const files = untouchedFiles(workspace, id, left);
    const problems = left.flatMap(({ item }) =>
      item?.problem && files.some(({ path }) => path === item.file) ? { ...item.problem, id: item.id } : [],
    );
    if (list.length) copy.receive(new Map(await rebuilt(workspace, list, { ...parts, files, problems }, task)));
  }
  return copy;
}

export async function saveWorkspace(task: Task): Promise<void> {
  const [all, ...others] = await Promise.all(openWorkspaces().map((workspace) => withoutRemoved(workspace, task)));
  for (const other of others) all?.receive(additions(other, all));
  const file = await writeContainer([...(all as Workspace).records]);
  // A download of what the browser has no room for would be cancelled without a word.
  await file
    .slice(-1)
    .arrayBuffer()
    .catch((cause) => {
      throw new Error(
        "nothing was saved, since the browser has no room for the file. Close other tabs, and try again",
        { cause },
      );
    });
  task.signal?.throwIfAborted();
  download("workspace", WORKSPACE_EXTENSION, file);
}

export async function openWorkspace(file: Blob, name: string): Promise<void> {
  const opened = await readContainer(file, name);
  keepLink();
  const merged = merge(opened, name);
  takeUpStudy(opened);
  await merged;
}

export async function downloadSignatures(list: ReadyEntry[], task: Task): Promise<void> {
  download("signatures", "csv", await engine(task).signaturesCsv(await dataset(list, [SIGNATURE], task)));
}

/** With the descriptors of the usual methods, and any others that have been computed. */
export async function saveSignatureFile(list: ReadyEntry[], columns: string[], task: Task): Promise<void> {
  const usual = catalog.methods.flatMap(({ usual, descriptor: { id } }) =>
    usual && statistics().includes(id) ? id : [],
  );
  const own = columns.includes(groupedBy.peek() ?? "")
    ? list
    : list.map((entry) => ({ ...entry, group: entry.ownGroup }));
  const graphs = withFacts(await dataset(own, usual, task, statistics()), factsOf(own, columns));
  download("graphs.signatures", "json", await engine(task).signatureFile(graphs));
}
