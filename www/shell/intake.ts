// The ways in which files arrive: chosen, dropped or pasted.
import { signal } from "@preact/signals";
import type { NamedFile } from "../engine/read";
import { openWorkspace, WORKSPACE_EXTENSION } from "../share/files";
import { addSources } from "../state/actions";
import { noteDrop } from "../state/adopting";
import { entries, naturalOrder } from "../state/entries";
import { sourceOfGraph } from "../state/keys";
import { sourcesOfFiles } from "../state/lots";
import { complain, tell } from "../state/messages";
import { go, route } from "../state/route";
import { picking } from "../state/selection";

export const dragging = signal(false);

/** Gives the id of each new source's first graph. */
export async function addFiles(files: NamedFile[]): Promise<string[]> {
  const isWorkspace = (file: NamedFile): boolean => file.path.toLowerCase().endsWith(`.${WORKSPACE_EXTENSION}`);
  const graphs = files.filter((file) => !isWorkspace(file));
  if (files.some((file) => file.path.includes("/"))) graphs.sort((a, b) => naturalOrder(a.path, b.path));
  let ids: string[] = [];
  if (graphs.length)
    await sourcesOfFiles(graphs)
      .then((sources) => {
        ids = addSources(sources);
        return noteDrop(ids.map(sourceOfGraph));
      })
      .catch(complain);
  for (const { blob, path } of files.filter(isWorkspace)) await openWorkspace(blob, path).catch(complain);
  if (files.length && route.peek().view === "learn") go("compare");
  return ids;
}

export function addChosen(input: HTMLInputElement): void {
  void addFiles([...(input.files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, blob: file })));
  // Otherwise choosing the same file again would not count as a change.
  input.value = "";
}

/** The new graph is picked, which also brings it into view. */
export async function addText(text: string, name = "Pasted"): Promise<void> {
  const [id] = await addFiles([{ path: `${name.replaceAll("/", " ")}.txt`, blob: new Blob([text]) }]);
  const entry = entries.peek().find((other) => other.id === id);
  if (entry) go(undefined, picking(entry));
}

async function filesUnder(entry: FileSystemEntry): Promise<NamedFile[]> {
  if (entry.isFile) {
    const blob = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ path: entry.fullPath.slice(1), blob }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const children: FileSystemEntry[] = [];
  // Each call gives only some of the entries, and the last gives none.
  for (let count = -1; count < children.length; ) {
    count = children.length;
    children.push(...(await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject))));
  }
  return (await Promise.all(children.map(filesUnder))).flat();
}

async function take(transfer: DataTransfer): Promise<unknown> {
  // The transfer is emptied once the event is over, so all of it is taken before any waiting.
  const items = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (items.some((entry) => entry.isDirectory)) {
    const files = (await Promise.all(items.map(filesUnder))).flat();
    if (!files.length) tell({ topic: "problem", text: "That folder has no files." });
    return addFiles(files);
  }
  if (transfer.files.length) return addFiles([...transfer.files].map((file) => ({ path: file.name, blob: file })));
  const text = transfer.getData("text/plain");
  if (/\S\s*[\r\n]\s*\S/.test(text)) return addText(text);
}

export function acceptDropsAndPastes(): void {
  const hasFiles = (event: DragEvent): boolean => !!event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    dragging.value = true;
  });
  addEventListener("dragleave", (event) => {
    if (!event.relatedTarget) dragging.value = false;
  });
  addEventListener("drop", (event) => {
    dragging.value = false;
    if (!hasFiles(event) || !event.dataTransfer) return;
    event.preventDefault();
    take(event.dataTransfer).catch(complain);
  });
  addEventListener("paste", (event) => {
    const typing = event.target instanceof Element && event.target.closest("input, textarea");
    if (!typing && event.clipboardData) take(event.clipboardData).catch(complain);
  });
}
