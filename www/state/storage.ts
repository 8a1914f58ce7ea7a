// Keeps the visitor's workspace in IndexedDB, and in step with other tabs.
import { signal } from "@preact/signals";
import { type IDBPDatabase, openDB } from "idb";
import { isOf, type Key, keys, sourceOfKey, valuesOf } from "./keys";
import { tell } from "./messages";
import { type Changes, isSound, type Outcome, type Source } from "./records";
import { param } from "./route";
import { held, losses, type Opened, revived, type Sealed, seal, unseal, usable } from "./seals";
import { upgraded } from "./upgrade";
import { own } from "./workspace";

const NAME = "netsimile";
const VERSION = 3;
const STORE = "records";
/** A transaction fails as a whole, and each record in it is cloned in one task of the page. */
const BATCH_RECORDS = 200;
const BATCH_BYTES = 4e6;
const HEAD_START_BYTES = 1e5;
const HEAD_START_MS = 250;

export const storage = signal<"saved" | "saving" | "incomplete">("saved");

/** Of the source that a record belongs to. */
const sourceKey = (key: string): Key<Source> => keys.source(sourceOfKey(key) ?? "");

const queued: Changes = new Map();
/** With the last batch that holds each key. */
const writing = new Map<string, Changes>();
/** Changed here while another tab's changes were being read. */
const touched = new Set<string>();
const notKept = new Set<string>();
const otherTabs = new BroadcastChannel(NAME);
let askedToPersist = false;
let database: IDBPDatabase | undefined;
let refusal = "this browser does not allow storage";

export async function openStorage(): Promise<void> {
  try {
    database = await openDB(NAME, VERSION, {
      upgrade: (opened, from) => void (from || opened.createObjectStore(STORE)),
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
    for (const [key, value] of changes) {
      queued.set(key, value);
      touched.add(key);
    }
    storage.value = "saving";
    if (!askedToPersist && valuesOf("source", changes).length) {
      askedToPersist = true;
      // Or else the browser may clear it to make room. A refusal changes nothing.
      navigator.storage?.persist?.().catch(() => {});
    }
    // Copying a large file competes with reading it, so that gets a head start.
    if ([...changes].some(([key, value]) => isOf("source", key) && weight(key, value) > HEAD_START_BYTES))
      setTimeout(flush, HEAD_START_MS);
    else queueMicrotask(flush);
  };
  // One after the other, or a large record could overtake its own removal.
  let refreshed = Promise.resolve();
  otherTabs.onmessage = ({ data }: MessageEvent<string[]>): void => {
    refreshed = refreshed.then(() => refresh(data)).catch(() => {});
  };
  addEventListener("beforeunload", (event) => {
    if (storage.peek() !== "saved" && !param("embed")) event.preventDefault();
  });
}

/** Resolves when nothing more is being written, whether or not all was kept. */
export function settled(): Promise<void> {
  return new Promise((resolve) => {
    const stop = storage.subscribe((state) => state !== "saving" && queueMicrotask(() => resolve(stop())));
  });
}

function close(reason: string): void {
  database?.close();
  database = undefined;
  refusal = reason;
}

async function storedRecords(from: IDBPDatabase): Promise<[string, unknown][]> {
  const { store, done } = from.transaction(STORE);
  try {
    const [all, values] = await Promise.all([store.getAllKeys(), store.getAll(), done]);
    return all.map((key, index) => [String(key), values[index]]);
  } catch {
    // One record that cannot be read fails the request for all, and the transaction with it.
    const all = await from.getAllKeys(STORE);
    return Promise.all(all.map(async (key) => [String(key), await from.get(STORE, key).catch(() => null)]));
  }
}

const isSealed = (value: unknown): value is Sealed => value instanceof Object && "parts" in value && "sum" in value;

/** Version 1 stored each value as it is. */
async function opened([key, value]: [string, unknown]): Promise<Opened> {
  if (isSealed(value)) return unseal(key, value);
  const today = upgraded(key, value);
  const isWhole = value !== null && isSound(key, today);
  return { key, value: isWhole ? today : undefined, isWhole };
}

async function load(from: IDBPDatabase): Promise<void> {
  const stored = await storedRecords(from);
  const found = await Promise.all(stored.map(opened));
  const sound = [...usable(found)];
  own.receive(new Map(sound));
  const lost = losses(found, own.records);
  if (lost) {
    const text = `Part of the stored workspace is damaged: ${lost}. It was left as it is, and the rest has been opened.`;
    tell({ topic: "damage", text, problem: true });
  }
  // A tab can finish a job for a source that another tab has just removed.
  const present = new Set(stored.map(([key]) => key));
  const orphans = sound.filter(([key]) => sourceOfKey(key) && !present.has(sourceKey(key)));
  for (const [key] of orphans) queued.set(key, undefined);
  own.receive(queued);
  found.forEach(({ key, value, isWhole }, index) => {
    if (isWhole && !isSealed(stored[index]?.[1]) && !queued.has(key)) queued.set(key, value);
  });
  void flush();
}

async function refresh(changed: string[]): Promise<void> {
  const store = database?.transaction(STORE).store;
  if (!store) return;
  touched.clear();
  const values = await Promise.all(changed.map((key) => store.get(key)));
  const found = await Promise.all(
    changed.map((key, index) =>
      values[index] === undefined ? { key, value: undefined, isWhole: true } : opened([key, values[index]]),
    ),
  );
  const fresh = found.filter(
    ({ key, isWhole }) => isWhole && !queued.has(key) && !writing.has(key) && !touched.has(key),
  );
  own.receive(new Map(fresh.map(({ key, value }) => [key, value])));
}

function weight(key: string, value: unknown): number {
  if (value === undefined) return 0;
  if (isOf("results", key)) return (value as unknown[]).length * 4000;
  if (isOf("outcome", key)) return (value as Outcome).packs.reduce((sum, pack) => sum + pack.size, 0);
  const files = isOf("source", key) && "files" in (value as Source) ? (value as Source & { kind: "files" }).files : [];
  return files.reduce((sum, file) => sum + (file.blob instanceof Blob ? file.blob.size : file.blob.length), 0);
}

function nextBatch(): Changes {
  const batch: Changes = new Map();
  let bytes = 0;
  for (const [key, value] of queued) {
    // A record that is stored before its source would be cleared away as left over.
    const source = isOf("source", key) ? undefined : writing.get(sourceKey(key));
    if (source && source !== batch) continue;
    bytes += weight(key, value);
    if (batch.size >= BATCH_RECORDS || (batch.size > 0 && bytes > BATCH_BYTES)) break;
    batch.set(key, value);
    queued.delete(key);
    writing.set(key, batch);
  }
  return batch;
}

/** Batches overlap, up to a point: a large file must not hold back a rename. */
async function flush(): Promise<void> {
  if (!queued.size || writing.size >= BATCH_RECORDS) return;
  const batch = nextBatch();
  if (!batch.size) return;
  setTimeout(flush);
  try {
    await put(batch);
    for (const key of batch.keys()) notKept.delete(key);
    otherTabs.postMessage([...batch.keys()]);
  } catch (error) {
    report(batch, error);
  }
  for (const key of batch.keys()) if (writing.get(key) === batch) writing.delete(key);
  if (queued.size) void flush();
  else if (!writing.size) storage.value = notKept.size ? "incomplete" : "saved";
}

async function put(batch: Changes): Promise<void> {
  if (!database) throw new Error(refusal);
  const all = await Promise.all(
    [...batch].map(async ([key, value]) => ({
      key,
      value,
      ...(value === undefined ? undefined : await seal(key, value)),
    })),
  );
  const latest = all.filter(({ key }) => writing.get(key) === batch);
  const replace = (key: string, value: unknown): void => {
    if (own.records.get(key) === batch.get(key)) own.receive(new Map([[key, value]]));
  };
  const unreadable = latest.flatMap(({ left }) => left ?? []);
  for (const { key, value } of unreadable) replace(key, value);
  const lost = losses(unreadable, own.records);
  if (lost) {
    const text = `The browser can no longer read ${lost}. It may be out of room, or a file may have changed on disk.`;
    tell({ topic: "damage", text, problem: true });
  }

  const { store, done } = database.transaction(STORE, "readwrite");
  await Promise.all([
    done,
    ...latest.map(async ({ key, sealed }) => (sealed ? store.put(sealed, key) : store.delete(key))),
  ]);
  // A dropped File turns unreadable once it is edited on disk, and a Blob takes up room that is scarce. Stored copies do neither.
  for (const { key, sealed } of latest) {
    const hasBlobs = sealed?.parts.some(({ bytes }) => bytes instanceof Blob);
    if (!sealed?.parts.length || !(hasBlobs || isOf("source", key))) continue;
    const copy: Sealed | undefined = hasBlobs ? await database.get(STORE, key) : sealed;
    if (copy?.sum === sealed.sum)
      replace(
        key,
        revived(
          key,
          copy.json,
          copy.parts.map((part) => held(key, part)),
        ).value,
      );
  }
}

function report(batch: Changes, error: unknown): void {
  for (const [key, value] of batch) {
    if (value === undefined && !database) notKept.delete(key);
    else notKept.add(key);
  }
  // An embed promises to keep nothing, and has no Save.
  if (!notKept.size || param("embed")) return;
  const nameOf = (key: string): string => own.get(sourceKey(key))?.name ?? "settings and drawings";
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
