// Work that was under way when a tab died may be what killed it, so at the next visit it waits to be asked.
//
// Each tab notes what it is working on, and withdraws the note when it closes in order. The note goes to
// localStorage, which is written at once.
import { counted } from "../format";
import { entriesOf } from "./entries";
import { dismissTopic, tell } from "./messages";
import { newId } from "./records";
import { own } from "./workspace";

const PREFIX = "netsimile-working/";
const ownNote = PREFIX + newId();
const TOPIC = "crash";
let working: string[] = [];

function write(sourceIds: string[]): void {
  try {
    if (sourceIds.length) localStorage.setItem(ownNote, sourceIds.join());
    else localStorage.removeItem(ownNote);
  } catch {
    // With no storage there is nothing to take up again either.
  }
}

export function noteWork(sourceIds: string[]): void {
  if (sourceIds.join() !== working.join()) write(sourceIds);
  working = sourceIds;
}

/** A living tab holds a lock with the name of its note. */
async function notesOfDeadTabs(): Promise<string[]> {
  const living = new Set((await navigator.locks?.query())?.held?.map((lock) => lock.name));
  return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX) && !living.has(key));
}

export async function holdWhatCrashed(): Promise<void> {
  navigator.locks?.request(ownNote, () => new Promise(() => {})).catch(() => {});
  addEventListener("pagehide", () => write([]));
  addEventListener("pageshow", () => write(working));
  const notes = await notesOfDeadTabs().catch(() => []);
  if (!notes.length) return;
  const noted = new Set(notes.flatMap((note) => localStorage.getItem(note)?.split(",") ?? []));
  for (const { sourceId, state } of entriesOf(own))
    if (state === "working" && noted.has(sourceId)) own.held.add(sourceId);
  if (!own.held.size) return forgetNotes(notes);
  own.showSoon();
  tell({
    topic: TOPIC,
    problem: true,
    text: `The tab closed while it was loading ${counted(own.held.size, "file")}, perhaps for lack of memory.`,
    action: { label: "Go on loading", run: () => release([...own.held]) },
  });
}

function forgetNotes(notes: string[]): void {
  for (const note of notes) localStorage.removeItem(note);
}

export function release(sourceIds: string[]): void {
  for (const id of sourceIds) own.held.delete(id);
  own.showSoon();
  if (own.held.size) return;
  dismissTopic(TOPIC);
  notesOfDeadTabs().then(forgetNotes, () => {});
}
