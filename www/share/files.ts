// Saving and opening: the whole workspace, or only its signatures.
import { catalog, engine, type Task } from "../engine";
import { keepLink } from "../state/actions";
import { entriesOf, type ReadyEntry, resultOf } from "../state/entries";
import { additions, merge } from "../state/merging";
import { type Source, sourceOfKey } from "../state/records";
import { measuredOf } from "../state/vectors";
import { guest, own, Workspace } from "../state/workspace";
import { download } from "../ui/download";
import type { Signed } from "../wasm/netsimile";
import { readContainer, writeContainer } from "./container";
import { rebuilt } from "./rebuilt";

export const WORKSPACE_EXTENSION = "netsimile";
/** The vectors that a signature file always has. Others are added if they have been computed. */
const USUAL_VECTORS = ["signature", "shape", "eig", "fsm"];

export const openWorkspaces = (): Workspace[] => (guest.peek() ? [own, guest.peek() as Workspace] : [own]);

/** The name of each source from which the user has removed a graph, by its id. */
export function thinnedSources(workspace: Workspace): Map<string, string> {
  const removals = [...workspace.records].filter(([key, value]) => value && /^edit\/.*\/removed$/.test(key));
  const ids = removals.map(([key]) => sourceOfKey(key) as string);
  return new Map(ids.map((id) => [id, workspace.get<Source>(`source/${id}`)?.name ?? ""]));
}

/** A copy in which nothing is left of a removed graph: neither its file, nor its edges, name or results. */
async function withoutRemoved(workspace: Workspace, task: Task): Promise<Workspace> {
  const [thinned, copy] = [thinnedSources(workspace), new Workspace()];
  copy.receive(new Map([...workspace.records].filter(([key]) => !thinned.has(sourceOfKey(key) ?? ""))));
  const embeddings = [...new Set(catalog.methods.map((method) => method.embedding))];
  const all = thinned.size ? entriesOf(workspace) : [];
  for (const [id, name] of thinned) {
    const left = all.filter((entry) => entry.sourceId === id);
    if (left.some((entry) => entry.state === "working" && !entry.study))
      throw new Error(`nothing was saved, since ${name} is still being read. Save when it is done`);
    const list = left.filter((entry) => entry.study || entry.signatureOnly);
    if (list.length) copy.receive(new Map(await rebuilt(workspace, list, { edges: true, embeddings }, task)));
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
  await merge(opened, name);
}

function signed(entry: ReadyEntry, embeddings: string[]): Signed {
  const { nodes, edges, triangles, steps } = entry.summary;
  const vectors = Object.fromEntries(embeddings.map((id) => [id, Array.from(resultOf(entry, id)?.vector ?? [])]));
  return { name: entry.name, group: entry.group, nodes, edges, triangles, steps, vectors };
}

export async function downloadSignatures(list: ReadyEntry[], task: Task): Promise<void> {
  download("signatures", "csv", await engine(task).signaturesCsv(list.map((entry) => signed(entry, ["signature"]))));
}

export async function saveSignatureFile(list: ReadyEntry[], task: Task): Promise<void> {
  for (const embedding of USUAL_VECTORS) await measuredOf(list, embedding, task);
  const embeddings = [
    ...new Set(catalog.methods.filter((method) => !method.revealsEdges).map((method) => method.embedding)),
  ];
  download(
    "graphs.signatures",
    "json",
    await engine(task).signatureFile(list.map((entry) => signed(entry, embeddings))),
  );
}
