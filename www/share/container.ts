// The workspace file, version 3. A link holds the same bytes, gzipped.
//
//   netsimile-workspace 2 INDEX_BYTES \n
//   the index, with a line for each record: KEY \t CHECKSUM \t PARTS \t JSON
//   the parts, end to end
//
// PARTS is a JSON array of [start, size, checksum], counted from the end of the index. Since each line and each part
// has its own checksum, damage to one costs no other. Version 2 differs only within its records (`state/upgrade.ts`).
import { tell } from "../state/messages";
import type { Records } from "../state/records";
import { checksum, losses, type Opened, revived, seal, unseal, usable } from "../state/seals";
import { Workspace } from "../state/workspace";

const MAGIC = "netsimile-workspace";
const VERSION = 3;
/** How many records are worked on at once. */
const STRIDE = 100;

async function inStrides<Item, Result>(items: Item[], work: (item: Item) => Promise<Result>): Promise<Result[]> {
  const results: Result[] = [];
  for (let at = 0; at < items.length; at += STRIDE)
    results.push(...(await Promise.all(items.slice(at, at + STRIDE).map(work))));
  return results;
}

export async function writeContainer(records: Records): Promise<Blob> {
  const found = await inStrides(records, async ([key, value]) => ({ key, ...(await seal(key, value)) }));
  const lost = losses(
    found.flatMap(({ left }) => left ?? []),
    new Map(records),
  );
  if (lost)
    tell({ topic: "damage", problem: true, text: `Left out, since the browser can no longer read it: ${lost}.` });
  const bodies: BlobPart[] = [];
  let end = 0;
  const lines = found.map(({ key, sealed: { json, sum, parts } }) => {
    const places = parts.map(({ bytes, sum }) => {
      const size = bytes instanceof Blob ? bytes.size : bytes.byteLength;
      bodies.push(bytes);
      end += size;
      return [end - size, size, sum];
    });
    return `${key}\t${sum}\t${JSON.stringify(places)}\t${json}\n`;
  });
  const index = new Blob(lines);
  return new Blob([`${MAGIC} ${VERSION} ${index.size}\n`, index, ...bodies]);
}

/** A slice would turn unreadable if the file were saved over. */
const copyOf = (slice: Blob): Promise<Blob> => new Response(slice.stream()).blob();

async function openLine(line: string, body: Blob): Promise<Opened> {
  const [key = "", sum, places = "", json = ""] = line.split("\t");
  try {
    const parts = await Promise.all(
      (JSON.parse(places) as [number, number, number][]).map(async ([start, size, sum]) => {
        return { bytes: await copyOf(body.slice(start, start + size)), sum };
      }),
    );
    return await unseal(key, { json, sum: Number(sum), parts });
  } catch {
    return { key, value: undefined, isWhole: false };
  }
}

/** Version 1 has one checksum, for an index of two lines: the sizes of the parts, and all records as one JSON array. */
async function openVersion1(index: string, sum: number, body: Blob): Promise<Opened[]> {
  const lineEnd = index.indexOf("\n");
  const blobs: Blob[] = [];
  let end = 0;
  for (const size of JSON.parse(index.slice(0, lineEnd)) as number[]) {
    blobs.push(await copyOf(body.slice(end, end + size)));
    end += size;
  }
  if (checksum(index) !== sum || end !== body.size) throw new Error("the sizes or the checksum differ");
  const records: Records = JSON.parse(index.slice(lineEnd + 1));
  return records.map(([key, value]) => revived(key, JSON.stringify(value), blobs));
}

/** `what` names the file or link in a message. */
export async function readContainer(file: Blob, what: string): Promise<Workspace> {
  const [header = ""] = (await file.slice(0, 100).text()).split("\n");
  const [magic, version, indexBytes, sum] = header.split(" ");
  if (magic !== MAGIC) throw new Error(`${what} is not a NetSimile workspace`);
  if (Number(version) > VERSION)
    throw new Error(`${what} is from a newer NetSimile; update to open it. Nothing was changed`);
  const indexEnd = header.length + 1 + Number(indexBytes);
  let opened: Opened[];
  try {
    if (!(indexEnd <= file.size)) throw new Error("the index is not all there");
    const [index, body] = [await file.slice(header.length + 1, indexEnd).text(), file.slice(indexEnd)];
    if (version === "1") opened = await openVersion1(index, Number(sum), body);
    else if (index && !index.endsWith("\n")) throw new Error("the index has another size");
    else opened = await inStrides(index.split("\n").slice(0, -1), (line) => openLine(line, body));
  } catch (cause) {
    throw new Error(`${what} is damaged or cut short. Nothing was changed`, { cause });
  }
  const workspace = new Workspace();
  workspace.receive(usable(opened));
  const lost = losses(opened, workspace.records);
  if (lost)
    tell({
      topic: "damage",
      problem: true,
      text: `Part of ${what} is damaged or cut short: ${lost}. The rest was opened.`,
    });
  return workspace;
}
