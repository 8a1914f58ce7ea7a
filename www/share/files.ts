// Saving and opening: the whole workspace, or only its signatures.
import { catalog, engine, type Task } from "../engine";
import { counted } from "../format";
import { keepLink, merge } from "../state/actions";
import { type ReadyEntry, resultOf } from "../state/entries";
import { tell } from "../state/messages";
import { measuredOf } from "../state/vectors";
import { active } from "../state/workspace";
import { download } from "../ui/download";
import type { Signed } from "../wasm/netsimile";
import { readContainer, writeContainer } from "./container";

export const WORKSPACE_EXTENSION = "netsimile";
/** The vectors that a signature file always has. Others are added if they have been computed. */
const USUAL_VECTORS = ["signature", "shape", "eig", "fsm"];

export function saveWorkspace(): void {
  download("workspace", WORKSPACE_EXTENSION, writeContainer([...active.peek().records]));
}

export async function openWorkspace(file: Blob, name: string): Promise<void> {
  const opened = await readContainer(file, name);
  keepLink();
  const added = merge(opened);
  tell({
    topic: "open",
    text: added ? `Added ${counted(added, "graph")} from ${name}.` : `All graphs of ${name} are already here.`,
  });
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
