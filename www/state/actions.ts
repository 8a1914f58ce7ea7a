// What a user can do to the list of graphs.
import { catalog, engine } from "../engine";
import type { NamedBlob } from "../engine/read";
import { counted } from "../format";
import { forgetFetched } from "../share/fetching";
import type { Preparation } from "../wasm/netsimile";
import { release } from "./crashes";
import { type Entry, entries } from "./entries";
import { forgetSteps, remember, undoable } from "./history";
import { failForNow } from "./loading";
import { merge } from "./merging";
import { complain, messages } from "./messages";
import { stopReading } from "./reader";
import { type Changes, type Edits, newId, REMOVED, type Source, sourceOfKey } from "./records";
import { readAgain } from "./rereading";
import { adjust } from "./route";
import { forgetStored } from "./storage";
import { active, guest, own, type Workspace } from "./workspace";

/** New graphs always go to the visitor's own workspace, and bring those of an open link along. */
export function addSources(sources: Source[]): string[] {
  if (entries.peek().length + sources.length > catalog.maxGraphs) {
    complain(`a workspace holds at most ${counted(catalog.maxGraphs, "graph")}, so nothing was added`);
    return [];
  }
  keepLink();
  const ids = sources.map(newId);
  own.write(new Map(sources.map((source, index) => [`source/${ids[index]}`, source])));
  return ids.map((id) => `${id}/0`);
}

export async function sourcesOfFiles(files: NamedBlob[]): Promise<Source[]> {
  const bundles = files.length > 1 ? await engine().bundles(files.map((file) => file.path)) : files.map(() => [0]);
  return bundles.map((members) => {
    const bundled = members.map((index) => files[index] as NamedBlob);
    return { kind: "files", name: bundled[0]?.path.split("/").at(-1) ?? "", files: bundled };
  });
}

export function leaveLink(): void {
  adjust({ link: undefined, url: undefined });
  guest.value = undefined;
}

export function keepLink(): void {
  const shared = guest.peek();
  if (!shared) return;
  merge(shared, "the link").catch(complain);
  leaveLink();
}

export function edits<Field extends keyof Edits>(
  list: Entry[],
  field: Field,
  value: (entry: Entry, index: number) => Edits[Field] | undefined,
): Changes {
  return new Map(list.map((entry, index) => [`edit/${entry.id}/${field}`, value(entry, index)]));
}

export function edit<Field extends keyof Edits>(list: Entry[], field: Field, value: Edits[Field] | undefined): void {
  remember(
    `Changed the ${field} of ${list.length === 1 ? list[0]?.name : counted(list.length, "graph")}.`,
    edits(list, field, () => value),
  );
}

function deletions(workspace: Workspace, doomed: (key: string, sourceId?: string) => boolean): Changes {
  return new Map(
    [...workspace.records.keys()].filter((key) => doomed(key, sourceOfKey(key))).map((key) => [key, undefined]),
  );
}

export function removePassedOver(): void {
  undoable(
    "Removed the files that were passed over.",
    deletions(active.peek(), (_, sourceId) => !!sourceId),
  );
}

/** A source goes with its last graph, and takes its stored files along. */
export function remove(list: Entry[], verb = "Removed"): void {
  const workspace = active.peek();
  const ids = new Set(list.map((entry) => entry.id));
  const left = entries.peek().filter((entry) => !ids.has(entry.id));
  const kept = new Set(left.map((entry) => entry.sourceId));
  const touched = new Set(list.map((entry) => entry.sourceId));
  const changes = deletions(
    workspace,
    (_, sourceId) => !!sourceId && !kept.has(sourceId) && (touched.has(sourceId) || !left.length),
  );
  for (const { id, sourceId } of list)
    changes.set(kept.has(sourceId) ? `edit/${id}/removed` : REMOVED + sourceId, true);
  undoable(`${verb} ${list.length === 1 ? list[0]?.name : counted(list.length, "graph")}.`, changes);
}

/** What is finished stays. A file that has given nothing yet goes, and one that was being read again is as before. */
export function cancel(list: Entry[]): void {
  const workspace = active.peek();
  failForNow(
    list.filter((entry) => entry.key),
    "Cancelled.",
  );
  const layers = new Set(list.flatMap((entry) => entry.item?.awaits ?? []));
  const empty = new Set([...layers].filter((layer) => !stopReading(workspace, layer, "Cancelled.")));
  const changes = deletions(
    workspace,
    (key, sourceId = "") => empty.has(sourceId) || empty.has(key.replace("reading/", "")),
  );
  if (changes.size) undoable(`Cancelled ${list.length === 1 ? list[0]?.name : counted(empty.size, "file")}.`, changes);
}

export function tryAgain(entry: Entry): void {
  if (active.peek().held.has(entry.sourceId)) release([entry.sourceId]);
  else if (entry.key) {
    active.peek().results.delete(`${entry.key}#signature`);
    active.peek().showSoon();
  } else if (entry.item) readAgain([entry.item], entry.item.reading.options).catch(complain);
}

export function prepareAll(preparation: Preparation): void {
  const workspace = active.peek();
  const changes = deletions(workspace, (key) => key.startsWith("edit/") && key.endsWith("/preparation"));
  undoable("Changed how all graphs are prepared.", changes.set("setting/preparation", preparation));
}

export async function forgetEverything(): Promise<void> {
  leaveLink();
  messages.value = [];
  forgetSteps();
  release([...own.held]);
  await Promise.all([forgetStored(), forgetFetched()]);
  location.hash = "#/compare";
}
