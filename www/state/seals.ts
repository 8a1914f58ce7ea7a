// A record as it is stored, in the browser or in a file: JSON and Blobs, each with its checksum.
import { MOST_LOOSE_BYTES } from "../engine/protocol";
import type { NamedBlob } from "../engine/read";
import { listed } from "../format";
import { isOf, keys, partsOf, sourceOfKey } from "./keys";
import { type Changes, isSound, type Outcome, type Source } from "./records";
import { upgraded } from "./upgrade";

export interface Part {
  bytes: Blob | ArrayBuffer;
  sum: number;
}

export interface Sealed {
  /** With `{"$blob": N}` for the Nth part. */
  json: string;
  /** Of the key and the JSON. */
  sum: number;
  parts: Part[];
}

/** `value` is undefined if nothing of it could be trusted. With `isWhole` false, it is what could. */
export interface Opened {
  key: string;
  value: unknown;
  isWhole: boolean;
}

const SLICE_BYTES = 1 << 22;

type Held = NamedBlob["blob"];

/** FNV-1a over the UTF-16 code units. */
export function checksum(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x1000193);
  return hash >>> 0;
}

/** Each step can be undone, so no change within one word goes unseen. */
function mixed(start: number, buffer: ArrayBuffer): number {
  const words = new Int32Array(buffer, 0, buffer.byteLength >>> 2);
  let hash = start;
  for (let at = 0; at < words.length; at++)
    hash = Math.imul(((hash << 13) | (hash >>> 19)) ^ (words[at] as number), 0x9e3779b1);
  for (const byte of new Uint8Array(buffer, words.byteLength)) hash = Math.imul(hash ^ byte, 0x9e3779b1);
  return hash >>> 0;
}

/** Rejects if the bytes cannot be read. */
async function partOf(bytes: Held | ArrayBuffer): Promise<Part> {
  if (bytes instanceof Uint8Array) return partOf(bytes.buffer);
  if (bytes instanceof ArrayBuffer) return { bytes, sum: mixed(bytes.byteLength, bytes) };
  // A browser gives each stored Blob a file of its own, which is slow for thousands of small ones.
  if (bytes.size <= MOST_LOOSE_BYTES) return partOf(bytes.size ? await bytes.arrayBuffer() : new ArrayBuffer(0));
  let sum = bytes.size;
  for (let at = 0; at < bytes.size; at += SLICE_BYTES)
    sum = mixed(sum, await bytes.slice(at, at + SLICE_BYTES).arrayBuffer());
  return { bytes, sum };
}

/** `undefined` in `blobs` stands for one that is lost. Its pack is then empty, and its source has no files. */
export function revived(key: string, json: string, blobs: (Held | undefined)[]): Opened {
  const stored = JSON.parse(json, (_, value) =>
    typeof value?.$blob === "number" ? (blobs[value.$blob] ?? new Blob()) : value,
  );
  const value = upgraded(key, stored);
  if (!isSound(key, value)) return { key, value: undefined, isWhole: false };
  const isWhole = !blobs.includes(undefined);
  return { key, value: isWhole || !isOf("source", key) ? value : { ...(value as Source), files: [] }, isWhole };
}

/** If one of the value's Blobs can no longer be read, `left` is what there is without it, and that is what was sealed. */
export async function seal(key: string, value: unknown): Promise<{ sealed: Sealed; left?: Opened }> {
  const blobs: Held[] = [];
  const json = JSON.stringify(value, (_, value) => {
    if (value instanceof Blob || value instanceof Uint8Array) return { $blob: blobs.push(value as Held) - 1 };
    return value instanceof Float64Array ? [...value] : value;
  });
  const parts = await Promise.all(blobs.map((blob) => partOf(blob).catch(() => undefined)));
  if (!parts.includes(undefined)) return { sealed: { json, sum: checksum(key + json), parts: parts as Part[] } };
  const left = revived(
    key,
    json,
    blobs.map((blob, index) => parts[index] && blob),
  );
  return { sealed: (await seal(key, left.value)).sealed, left };
}

/** A part as the record of this key holds it. Files come by the thousand, and a Blob is slow to make. */
export function held(key: string, { bytes }: Part): Held {
  if (bytes instanceof Blob) return bytes;
  return isOf("source", key) ? new Uint8Array(bytes) : new Blob([bytes]);
}

export async function unseal(key: string, { json, sum, parts }: Sealed): Promise<Opened> {
  const checked = async (part: Part): Promise<Held | undefined> => {
    const found = await partOf(part.bytes).catch(() => undefined);
    return found?.sum === part.sum ? held(key, found) : undefined;
  };
  try {
    if (checksum(key + json) === sum) return revived(key, json, await Promise.all(parts.map(checked)));
  } catch {
    // Its checksum was right, but it is no record.
  }
  return { key, value: undefined, isWhole: false };
}

/** The records that can be used. Graphs outlive the record of their source, though without its files. */
export function usable(opened: Opened[]): Changes {
  const records: Changes = new Map(opened.flatMap(({ key, value }) => (value === undefined ? [] : [[key, value]])));
  for (const { key } of opened.filter(({ key, value }) => value === undefined && isOf("source", key))) {
    const [first] = (records.get(keys.outcome(sourceOfKey(key) ?? "")) as Outcome | undefined)?.graphs ?? [];
    if (first) records.set(key, { kind: "files", name: first.name, files: [] });
  }
  return records;
}

/** Names what is lost, such as "the stored graphs of a.csv". Undefined if nothing is. */
export function losses(opened: Opened[], records: Changes): string | undefined {
  const words = ({ key }: Opened): string => {
    const { kind, field, rest } = partsOf(key);
    const name = (records.get(keys.source(sourceOfKey(key) ?? "")) as Source | undefined)?.name;
    const what = {
      source: "the original file of",
      reading: "the read options of",
      outcome: "the stored graphs of",
      results: "the stored results of",
      edit: `a graph’s ${field === "removed" ? "removal" : field} in`,
    }[kind];
    if (what && name) return `${what} ${name}`;
    return kind === "setting" ? `the setting “${rest.slice(0, 52)}”` : "a part whose name is lost too";
  };
  const lost = [...new Set(opened.filter(({ isWhole }) => !isWhole).map(words))];
  return lost.length ? listed(lost, 5) : undefined;
}
