// Keeps the visitor's workspace in IndexedDB, and in step with other tabs.
import { signal } from "@preact/signals";
import { type IDBPDatabase, openDB } from "idb";
import { tell } from "./messages";
import { type Changes, isSound, type Outcome, type Source, sourceOfKey } from "./records";
import { own } from "./workspace";

const NAME = "netsimile";
const VERSION = 1;
const STORE = "records";
/** A transaction fails as a whole, and each record in it is cloned in one task of the page. */
const BATCH_RECORDS = 200;
const BATCH_BYTES = 4e6;
const HEAD_START_BYTES = 1e5;
const HEAD_START_MS = 250;

export const storage = signal<"saved" | "saving" | "incomplete">("saved");

const queued: Changes = new Map();
const writing = new Set<string>();
const notKept = new Set<string>();
const otherTabs = new BroadcastChannel(NAME);
let database: IDBPDatabase | undefined;
let refusal = "this browser does not allow storage";

export async function openStorage(): Promise<void> {
  try {
    database = await openDB(NAME, VERSION, {
      upgrade: (opened) => void opened.createObjectStore(STORE),
      blocking: () => close("a newer NetSimile has opened in another tab"),
      terminated: () => close("the browser closed its storage"),
    });
    await load(database);
  } catch (error) {
    const newer = error instanceof DOMException && error.name === "VersionError";
    close(newer ? "what is stored here is from a newer NetSimile, and was left as it is" : refusal);
    if (newer) tell({ topic: "storage", text: `Your workspace was not opened: ${refusal}.`, problem: true });
  }
  own.onWrite = (changes): void => {
    for (const [key, value] of changes) queued.set(key, value);
    storage.value = "saving";
    // Copying a large file competes with reading it, so that gets a head start.
    if ([...changes].some(([key, value]) => key.startsWith("source/") && weight(key, value) > HEAD_START_BYTES))
      setTimeout(flush, HEAD_START_MS);
    else queueMicrotask(flush);
  };
  otherTabs.onmessage = ({ data }: MessageEvent<string[]>): void => void refresh(data);
}

function close(reason: string): void {
  database?.close();
  database = undefined;
  refusal = reason;
}

async function load(from: IDBPDatabase): Promise<void> {
  const { store } = from.transaction(STORE);
  const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()]);
  const stored = keys.map((key, index): [string, unknown] => [String(key), values[index]]);
  const sound = stored.filter(([key, value]) => isSound(key, value));
  own.receive(new Map(sound));
  if (sound.length < stored.length) {
    tell({
      topic: "damage",
      text: "Part of the stored workspace is damaged. It was left as it is, and the rest has been opened.",
      problem: true,
    });
  }
  // A tab can finish a job for a source that another tab has just removed.
  const present = new Set(keys);
  const orphans = sound.filter(([key]) => sourceOfKey(key) && !present.has(`source/${sourceOfKey(key)}`));
  for (const [key] of orphans) queued.set(key, undefined);
  own.receive(queued);
  void flush();
}

async function refresh(keys: string[]): Promise<void> {
  const store = database?.transaction(STORE).store;
  if (!store) return;
  const values = await Promise.all(keys.map((key) => store.get(key)));
  const stored = keys.map((key, index): [string, unknown] => [key, values[index]]);
  own.receive(
    new Map(
      stored.filter(
        ([key, value]) => !queued.has(key) && !writing.has(key) && (value === undefined || isSound(key, value)),
      ),
    ),
  );
}

function weight(key: string, value: unknown): number {
  if (value === undefined) return 0;
  if (key.startsWith("results/")) return (value as unknown[]).length * 4000;
  if (key.startsWith("outcome/")) return (value as Outcome).packs.reduce((sum, pack) => sum + pack.size, 0);
  const files =
    key.startsWith("source/") && "files" in (value as Source) ? (value as Source & { kind: "files" }).files : [];
  return files.reduce((sum, file) => sum + file.blob.size, 0);
}

function nextBatch(): Changes {
  const batch: Changes = new Map();
  let bytes = 0;
  for (const [key, value] of queued) {
    bytes += weight(key, value);
    if (batch.size >= BATCH_RECORDS || (batch.size > 0 && bytes > BATCH_BYTES)) break;
    batch.set(key, value);
    queued.delete(key);
    writing.add(key);
  }
  return batch;
}

/** Batches overlap, up to a point: a large file must not hold back a rename. */
async function flush(): Promise<void> {
  if (!queued.size || writing.size >= BATCH_RECORDS) return;
  const batch = nextBatch();
  setTimeout(flush);
  try {
    await put(batch);
    for (const key of batch.keys()) notKept.delete(key);
    otherTabs.postMessage([...batch.keys()]);
  } catch (error) {
    report(batch, error);
  }
  for (const key of batch.keys()) writing.delete(key);
  if (queued.size) void flush();
  else if (!writing.size) storage.value = notKept.size ? "incomplete" : "saved";
}

async function put(batch: Changes): Promise<void> {
  if (!database) throw new Error(refusal);
  const { store, done } = database.transaction(STORE, "readwrite");
  await Promise.all([
    done,
    ...[...batch].map(async ([key, value]) => (value === undefined ? store.delete(key) : store.put(value, key))),
  ]);
  // A dropped File turns unreadable once it is edited on disk. The stored copy does not.
  for (const key of [...batch.keys()].filter((key) => key.startsWith("source/") && weight(key, batch.get(key)) > 0)) {
    const copy = await database.get(STORE, key);
    if (copy && own.records.get(key) === batch.get(key)) own.records.set(key, copy);
  }
}

function report(batch: Changes, error: unknown): void {
  for (const [key, value] of batch) {
    if (value === undefined && !database) notKept.delete(key);
    else notKept.add(key);
  }
  if (!notKept.size) return;
  const nameOf = (key: string): string =>
    own.get<Source>(`source/${sourceOfKey(key)}`)?.name ?? "settings and drawings";
  const names = [...new Set([...notKept].map(nameOf))];
  const what = names.slice(0, 3).join(", ") + (names.length > 3 ? ` and ${names.length - 3} more` : "");
  const full = error instanceof DOMException && error.name === "QuotaExceededError";
  const why = full ? "the browser’s storage is full" : database ? "the browser refused to store it" : refusal;
  tell({
    topic: "storage",
    problem: true,
    text: `Not kept for your next visit: ${what} (${why}). All of it works until you close this tab, and Save writes it to a file.`,
  });
}

/** Also what could not be opened. */
export async function forgetStored(): Promise<void> {
  const stored = ((await database?.getAllKeys(STORE)) ?? []).map(String);
  own.results.clear();
  own.write(new Map([...stored, ...own.records.keys()].map((key) => [key, undefined])));
}
