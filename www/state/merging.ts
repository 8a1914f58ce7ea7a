// Brings another workspace into the visitor's own. What is new is added; where the two differ, the user chooses.
import { signal } from "@preact/signals";
import type { NamedBlob } from "../engine/read";
import { settingsKey } from "../engine/refs";
import { counted } from "../format";
import type { Preparation } from "../wasm/netsimile";
import { ownCells } from "./columns";
import { type Entry, entriesOf, preparationOf } from "./entries";
import { undoable } from "./history";
import { packOf, sourcesOf } from "./items";
import { isDrawing, isOf, isRemoval, keys, movedKey, sourceOfKey } from "./keys";
import { tell } from "./messages";
import { type Changes, type Edits, isSound, newId, type Results, type Source } from "./records";
import { own, type Workspace } from "./workspace";

export interface Difference {
  /** The graph or file, under the name that it has here. */
  subject: string;
  here: string;
  there: string;
  /** What taking the other copy's side does. */
  changes: Changes;
  /** False where that would take work away. */
  suggested: boolean;
}

export interface Question {
  from: string;
  differences: Difference[];
}

const PREPARATION = keys.setting("preparation");

/** Those that the user has yet to answer. */
export const questions = signal<Question[]>([]);

/** The changes that add what `into` lacks. */
export function additions(other: Workspace, into: Workspace): Changes {
  const isNew = (key: string): boolean =>
    !into.records.has(sourceOfKey(key) ? keys.source(sourceOfKey(key) ?? "") : key);
  const changes: Changes = new Map(
    [...other.records]
      .filter(([key]) => isNew(key) && !isRemoval(key))
      .sort(([a], [b]) => Number(isOf("source", b)) - Number(isOf("source", a))),
  );
  const [theirs, ours] = [other, into].map((workspace) => workspace.get(PREPARATION) ?? {}) as [
    Preparation,
    Preparation,
  ];
  if (settingsKey(theirs) === settingsKey(ours) || !sourcesOf(other).size) changes.delete(PREPARATION);
  else if (!sourcesOf(into).size) changes.set(PREPARATION, theirs);
  else {
    changes.delete(PREPARATION);
    for (const { id, sourceId, table, rowOf } of entriesOf(other))
      if (!table && !rowOf && changes.has(keys.source(sourceId)))
        changes.set(keys.edit(id, "preparation"), preparationOf(other, id));
  }
  // The playground has room for one drawing on each side, so the one that gives way joins the list.
  for (const [key, drawing] of other.records) {
    const sketch = into.records.get(key);
    if (!isDrawing(key) || !sketch || JSON.stringify(sketch) === JSON.stringify(drawing)) continue;
    const source = { kind: "sketch", name: `Your earlier drawing (${key.split(".").at(-1)})`, sketch };
    if (isSound(keys.source(""), source)) changes.set(keys.source(newId()), source);
    changes.set(key, drawing);
  }
  return changes;
}

/** One source as one workspace has it. */
interface Copy {
  workspace: Workspace;
  source: Source;
  records: [string, unknown][];
  entries: Map<string, Entry>;
}

function copiesIn(workspace: Workspace): Map<string, Copy> {
  const copies = new Map<string, Copy>();
  for (const id of sourcesOf(workspace).keys())
    copies.set(id, { workspace, source: workspace.get(keys.source(id)) as Source, records: [], entries: new Map() });
  for (const record of workspace.records) copies.get(sourceOfKey(record[0]) ?? "")?.records.push(record);
  for (const entry of entriesOf(workspace)) copies.get(entry.sourceId)?.entries.set(entry.id, entry);
  return copies;
}

const filesOf = ({ source }: Copy): NamedBlob[] => (source.kind === "files" ? source.files : []);
const isRemoved = ({ workspace }: Copy, id: string): boolean => !!workspace.get(keys.edit(id, "removed"));

/** Only what is behind an address can change under one id. */
async function isUpdated(ours: Copy, theirs: Copy): Promise<boolean> {
  const [[here], [there]] = [filesOf(ours), filesOf(theirs)];
  if (!here || !there || !("url" in theirs.source)) return false;
  const bytesOf = async ({ blob }: NamedBlob): Promise<Uint8Array> =>
    new Uint8Array(await new Response(blob).arrayBuffer());
  const [a, b] = [await bytesOf(here), await bytesOf(there)];
  return a.length !== b.length || a.some((byte, at) => byte !== b[at]);
}

/** How the graphs themselves differ, if the other copy has something that ours does not. */
async function contentWords(ours: Copy, theirs: Copy): Promise<[here: string, there: string] | undefined> {
  if (await isUpdated(ours, theirs)) return ["an earlier or later file", "a file with other contents"];
  const isLost = (entry?: Entry): boolean => !!entry?.item && packOf(entry.item)?.size === 0;
  if ([...theirs.entries.values()].some((entry) => entry.study && isLost(ours.entries.get(entry.id))))
    return ["damaged", "whole"];
  const readings = ({ records }: Copy): string =>
    JSON.stringify(records.filter(([key]) => isOf("reading", key)).sort(([a], [b]) => (a < b ? -1 : 1)));
  if (filesOf(ours).length && filesOf(theirs).length)
    return readings(ours) === readings(theirs) ? undefined : ["read one way", "read another way"];
  const graphs = [...theirs.entries.values()].filter((entry) => entry.key && !isRemoved(ours, entry.id));
  const more = graphs.filter((entry) => !ours.entries.has(entry.id)).length;
  if (more) return [counted(ours.entries.size, "graph"), `${counted(more, "graph")} that you lack`];
  if (graphs.some((entry) => entry.study && ours.entries.get(entry.id)?.signatureOnly))
    return ["only the signature", "the nodes and edges too"];
  return filesOf(theirs).length ? ["no original file", "the original file"] : undefined;
}

/** Their graphs take the place of ours where that loses none, and otherwise come beside them. */
function takeContent(id: string, ours: Copy, theirs: Copy): Changes {
  const isEdit = ([key]: [string, unknown]): boolean => isOf("edit", key);
  const covers = ({ id, study }: Entry): boolean =>
    theirs.entries.has(id) && (!study || !theirs.entries.get(id)?.signatureOnly);
  if (filesOf(theirs).length || (!filesOf(ours).length && [...ours.entries.values()].every(covers))) {
    const changes: Changes = new Map(ours.records.filter((record) => !isEdit(record)).map(([key]) => [key, undefined]));
    for (const [key, value] of theirs.records.filter((record) => !isEdit(record))) changes.set(key, value);
    // A copy without its file has its names in the records that go.
    for (const entry of ours.entries.values())
      for (const field of ["name", "group"] as const)
        if (!filesOf(ours).length) changes.set(keys.edit(entry.id, field), entry[field] ?? "");
    return changes;
  }
  const fresh = newId();
  const moved = (key: string, value: unknown): unknown =>
    isOf("results", key) ? (value as Results).map(([of, measured]) => [movedKey(of, id, fresh), measured]) : value;
  return new Map(theirs.records.map(([key, value]) => [movedKey(key, id, fresh), moved(key, value)]));
}

function editDifferences(ours: Copy, theirs: Copy): Difference[] {
  const found: Difference[] = [];
  const add = (entry: Entry, field: keyof Edits, here: string, there: string, value: unknown): void => {
    const changes = new Map([[keys.edit(entry.id, field), value]]);
    const isUsersOwn = field === "removed" ? value === true : ours.workspace.records.has(keys.edit(entry.id, field));
    if (here !== there) found.push({ subject: entry.name, here, there, changes, suggested: !isUsersOwn });
  };
  const grouped = ({ group }: Entry): string => (group ? `in the group ${group}` : "in no group");
  const prepared = (preparation: Preparation): string =>
    settingsKey(preparation)
      ? `prepared with ${JSON.stringify(preparation).replace(/[{}"]/g, "").replace(/[:,]/g, "$& ")}`
      : "not prepared";
  for (const entry of ours.entries.values())
    if (isRemoved(theirs, entry.id)) add(entry, "removed", "in the list", "removed", true);
  for (const other of theirs.entries.values()) {
    const entry = ours.entries.get(other.id);
    if (isRemoved(ours, other.id)) add(other, "removed", "removed", "in the list", undefined);
    if (!entry?.key || !other.key) continue;
    add(entry, "name", `named ${entry.name}`, `named ${other.name}`, other.name);
    add(entry, "group", grouped(entry), grouped(other), other.group ?? "");
    // A link holds only some columns, so the other copy adds to ours.
    const [ourCells, theirCells] = [ownCells(entry, ours.workspace), ownCells(other, theirs.workspace)];
    const changed = [...new Map(theirCells)].filter(([column, value]) => entry.cells?.get(column) !== value);
    const cellWords = (cells?: Map<string, string>): string =>
      changed.map(([column]) => `${column}: ${cells?.get(column) || "empty"}`).join(", ");
    add(entry, "columns", cellWords(entry.cells), cellWords(new Map(changed)), [...new Map([...ourCells, ...changed])]);
    const [here, there] = [preparationOf(ours.workspace, entry.id), preparationOf(theirs.workspace, entry.id)];
    if (other.study && settingsKey(here) !== settingsKey(there))
      add(entry, "preparation", prepared(here), prepared(there), there);
  }
  return found;
}

async function differences(other: Workspace): Promise<Difference[]> {
  const [here, found] = [copiesIn(own), [] as Difference[]];
  for (const [id, { source, records }] of here) {
    if (!other.get(keys.removal(id)) || other.get(keys.source(id))) continue;
    const changes: Changes = new Map(records.map(([key]) => [key, undefined]));
    found.push({
      subject: source.name,
      here: "in the list",
      there: "removed",
      changes: changes.set(keys.removal(id), true),
      suggested: false,
    });
  }
  for (const [id, theirs] of copiesIn(other)) {
    const ours = here.get(id);
    if (!ours) continue;
    const words = await contentWords(ours, theirs);
    if (words)
      found.push({
        subject: ours.source.name,
        here: words[0],
        there: words[1],
        changes: takeContent(id, ours, theirs),
        suggested: true,
      });
    for (const difference of editDifferences(ours, theirs)) found.push(difference);
  }
  return found;
}

/** Takes the sources that the user has removed out of `changes`, to be asked about. */
function restorations(changes: Changes): Difference[] {
  const found = new Map<string, Difference>();
  for (const [key, value] of changes) {
    const id = sourceOfKey(key) ?? "";
    if (!own.get(keys.removal(id))) continue;
    if (isOf("source", key)) {
      const restoring: Changes = new Map([[keys.removal(id), undefined]]);
      found.set(id, {
        subject: (value as Source).name,
        here: "removed",
        there: "in the list",
        changes: restoring,
        suggested: true,
      });
    }
    found.get(id)?.changes.set(key, value);
    changes.delete(key);
  }
  return [...found.values()];
}

/** `from` names the file or link. What is new is there when this returns, before the promise is kept. */
export async function merge(other: Workspace, from: string): Promise<void> {
  const comparing = differences(other);
  const changes = additions(other, own);
  const restorable = restorations(changes);
  const added = entriesOf(other).filter((entry) => !entry.table && changes.has(keys.source(entry.sourceId))).length;
  if (changes.size)
    undoable(`Added ${added ? counted(added, "graph") : "drawings or settings"} from ${from}.`, changes, own);
  const found = [...restorable, ...(await comparing)];
  if (found.length) questions.value = [...questions.peek(), { from, differences: found }];
  else if (!changes.size) tell({ topic: "open", text: `All graphs of ${from} are already here.` });
}

export function answer(question: Question, taken: Difference[]): void {
  questions.value = questions.peek().filter((other) => other !== question);
  const changes: Changes = new Map(taken.flatMap((difference) => [...difference.changes]));
  if (changes.size) undoable(`Took ${counted(taken.length, "change")} from ${question.from}.`, changes, own);
}
