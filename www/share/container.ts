// The workspace file, version 1. A link holds the same bytes, gzipped.
//
//   netsimile-workspace VERSION INDEX_BYTES CHECKSUM \n
//   the index: the JSON array of the Blobs' sizes, a line end, and the records as JSON
//   the Blobs, end to end
import type { Workspace } from "../state/workspace";
import { checksum, decode, encode, type Records } from "./encoding";

const MAGIC = "netsimile-workspace";
const VERSION = 1;

export function writeContainer(records: Records): Blob {
  const { json, blobs } = encode(records);
  const text = `${JSON.stringify(blobs.map((blob) => blob.size))}\n${json}`;
  const index = new Blob([text]);
  return new Blob([`${MAGIC} ${VERSION} ${index.size} ${checksum(text)}\n`, index, ...blobs]);
}

/** `what` names the file or link in an error. */
export async function readContainer(file: Blob, what: string): Promise<Workspace> {
  const [header = ""] = (await file.slice(0, 100).text()).split("\n");
  const [magic, version, indexBytes, sum] = header.split(" ");
  if (magic !== MAGIC) throw new Error(`${what} is not a NetSimile workspace`);
  if (Number(version) > VERSION)
    throw new Error(`${what} is from a newer NetSimile; update to open it. Nothing was changed`);
  try {
    let end = header.length + 1;
    const take = (size: number): Blob => {
      end += size;
      return file.slice(end - size, end);
    };
    const text = await take(Number(indexBytes)).text();
    const lineEnd = text.indexOf("\n");
    const parts = (JSON.parse(text.slice(0, lineEnd)) as number[]).map(take);
    if (checksum(text) !== Number(sum) || end !== file.size) throw new Error("the sizes or the checksum differ");
    // Slices would turn unreadable if the file were saved over.
    const blobs: Blob[] = [];
    for (const part of parts) blobs.push(await new Response(part.stream()).blob());
    return decode(text.slice(lineEnd + 1), blobs);
  } catch (cause) {
    throw new Error(`${what} is damaged or cut short. Nothing was changed`, { cause });
  }
}
