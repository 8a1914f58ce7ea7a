// What a user can do to the list of graphs.
import { catalog } from "../engine";
import { SIGNATURE } from "../engine/protocol";
import { counted } from "../format";
import { forgetFetched } from "../share/fetching";
import type { Preparation } from "../wasm/netsimile";
import { release } from "./crashes";
import { type Entry, entries, everything, groupedBy } from "./entries";
import { forgetSteps, remember, undoable } from "./history";
import { graphIdOf, isOf, keys, partsOf, record, resultKey, sourceOfKey } from "./keys";
import { failForNow } from "./loading";
import { merge } from "./merging";
import { complain, messages } from "./messages";
import { stopReading } from "./reader";
import { type Changes, type Edits, newId, type Source } from "./records";
import { readAgain } from "./rereading";
import { adjust } from "./route";
import { forgetStored } from "./storage";
import { active, guest, own, type Workspace } from "./workspace";

/** New graphs always go to the visitor's own workspace, and bring those of an open link along. */
export function addSources(sources: Source[]): string[] {
  const added = sources.reduce((sum, source) => sum + ("isLot" in source ? source.files.length : 1), 0);
  if (entries.peek().length + added > catalog.maxGraphs) {
    complain(`a workspace holds at most ${counted(catalog.maxGraphs, "graph")}, so nothing was added`);
    return [];
  }
  keepLink();
  const ids = sources.map(newId);
  own.write(new Map(sources.map((source, index) => record(keys.source(ids[index] as string), source))));
  return ids.map((id) => graphIdOf(id, "0"));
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

const nameOrCount = (list: Entry[]): string =>
  list.length === 1 ? (list[0] as Entry).name : counted(list.length, "graph");

export function edits<Field extends keyof Edits>(
  list: Entry[],
  field: Field,
  value: (entry: Entry, index: number) => Edits[Field] | undefined,
): Changes {
  return new Map(list.map((entry, index) => record(keys.edit(entry.id, field), value(entry, index))));
}

/** The groups that the user makes are then the ones on show. */
export function regroup(
  said: string,
  list: Entry[],
  groupOf: (entry: Entry, index: number) => string | undefined,
): void {
  if (groupedBy.peek() !== undefined) adjust({ by: "" });
  undoable(said, edits(list, "group", groupOf));
}

export function edit<Field extends keyof Edits>(list: Entry[], field: Field, value: Edits[Field] | undefined): void {
  remember(
    `Changed the ${field} of ${nameOrCount(list)}.`,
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

/** A source goes with its last graph, and takes its stored files along. With the last graph of all go the tables too. */
export function remove(list: Entry[], verb = "Removed"): void {
  const workspace = active.peek();
  const ids = new Set(list.map((entry) => entry.id));
  const touched = new Set(list.map((entry) => entry.sourceId));
  const others = everything.peek().filter((entry) => !ids.has(entry.id) && !ids.has(entry.rowOf ?? ""));
  const isLast = list.some((entry) => !entry.table) && others.every((entry) => entry.table);
  const isEmptied = ({ id, table }: Entry): boolean =>
    !!table && list.some((row) => row.rowOf === id) && !others.some((row) => row.rowOf === id);
  const kept = new Set(others.flatMap((entry) => (isLast || isEmptied(entry) ? [] : entry.sourceId)));
  const changes = deletions(
    workspace,
    (_, sourceId) => !!sourceId && !kept.has(sourceId) && (touched.has(sourceId) || isLast),
  );
  for (const { id, sourceId } of list)
    changes.set(kept.has(sourceId) ? keys.edit(id, "removed") : keys.removal(sourceId), true);
  undoable(`${verb} ${nameOrCount(list)}.`, changes);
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
    (key, sourceId = "") => empty.has(sourceId) || (isOf("reading", key) && empty.has(partsOf(key).rest)),
  );
  const files = entries.peek().filter((entry) => empty.has(entry.item?.awaits ?? ""));
  if (changes.size)
    undoable(`Cancelled ${files.length === 1 ? files[0]?.name : counted(files.length, "file")}.`, changes);
}

export function tryAgain(entry: Entry): void {
  if (active.peek().held.has(entry.sourceId)) release([entry.sourceId]);
  else if (entry.key) {
    active.peek().results.delete(resultKey(entry.key, SIGNATURE));
    active.peek().showSoon();
  } else if (entry.item) readAgain([entry.item], entry.item.reading.options).catch(complain);
}

export function prepareAll(preparation: Preparation): void {
  const workspace = active.peek();
  const changes = deletions(workspace, (key) => partsOf(key).field === "preparation");
  undoable("Changed how all graphs are prepared.", changes.set(...record(keys.setting("preparation"), preparation)));
}

export async function forgetEverything(): Promise<void> {
  leaveLink();
  messages.value = [];
  forgetSteps();
  release([...own.held]);
  await Promise.all([forgetStored(), forgetFetched()]);
  location.hash = "#/compare";
}
