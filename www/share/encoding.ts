// Records as JSON, with their Blobs set aside. Workspace files and links both use it.
import { isSound } from "../state/records";
import { Workspace } from "../state/workspace";

export type Records = [key: string, value: unknown][];

export function encode(records: Records): { json: string; blobs: Blob[] } {
  const blobs: Blob[] = [];
  const json = JSON.stringify(records, (_, value) => {
    if (value instanceof Blob) return { $blob: blobs.push(value) - 1 };
    return value instanceof Float64Array ? [...value] : value;
  });
  return { json, blobs };
}

/** Throws unless every record is sound. */
export function decode(json: string, blobs: Blob[]): Workspace {
  const records: Records = JSON.parse(json, (_, value) =>
    typeof value?.$blob === "number" ? blobs[value.$blob] : value,
  );
  if (!records.every(([key, value]) => isSound(key, value))) throw new Error("a record is damaged");
  const workspace = new Workspace();
  workspace.receive(new Map(records));
  return workspace;
}

/** FNV-1a over the UTF-16 code units. */
export function checksum(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x1000193);
  return hash >>> 0;
}
