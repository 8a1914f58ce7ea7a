// Which dropped files make one source.
//
// Each source costs a job and three stored records, and each Blob a call to another process. So where small files come
// by the hundred, they are fetched many at once, kept as bytes, and share sources, much as the files of an archive do.
import { engine } from "../engine";
import { MOST_LOOSE_BYTES } from "../engine/protocol";
import type { NamedBlob, NamedFile } from "../engine/read";
import { bundles, isSignatureFile } from "../wasm/netsimile";
import type { Source } from "./records";

const LOTS_FROM = 100;
const LOT_FILES = 250;
const MOST_FETCHED_BYTES = 3e8;

/** The small files as bytes. Those that cannot be read stay as they are, to fail one by one. */
async function withBytes(files: NamedFile[]): Promise<NamedBlob[]> {
  const all: NamedBlob[] = [...files];
  const fetching: Promise<void>[] = [];
  let room = files.length < LOTS_FROM ? 0 : MOST_FETCHED_BYTES;
  for (let first = 0; first < files.length && room > 0; first += LOT_FILES) {
    const small = [...files.slice(first, first + LOT_FILES).entries()].filter(
      ([, { blob }]) => blob.size <= MOST_LOOSE_BYTES,
    );
    const joined = new Blob(small.map(([, { blob }]) => blob));
    const split = (bytes: ArrayBuffer): void => {
      let end = 0;
      for (const [place, { path, blob }] of small) {
        all[first + place] = { path, blob: new Uint8Array(bytes.slice(end, end + blob.size)) };
        end += blob.size;
      }
    };
    room -= joined.size;
    fetching.push(joined.arrayBuffer().then(split, () => {}));
    // Asking a file for its size blocks the page, so it gets a turn in between.
    await new Promise((resolve) => setTimeout(resolve));
  }
  await Promise.all(fetching);
  return all;
}

function sourceOf(files: NamedBlob[], isLot = false): Source {
  const name = files[0]?.path.split("/").at(-1) ?? "";
  return isLot
    ? { kind: "files", name: `${name} and ${files.length - 1} more`, files, isLot }
    : { kind: "files", name, files };
}

function sourcesOfLot(files: NamedBlob[]): Source[] {
  // Apart from the others, some files could pass for a dataset. And a file is known by its path.
  const isLot = files.length > 1 && bundles([...new Set(files.map(({ path }) => path))]).length === files.length;
  return isLot ? [sourceOf(files, true)] : files.map((file) => sourceOf([file]));
}

export async function sourcesOfFiles(dropped: NamedFile[]): Promise<Source[]> {
  if (dropped.length === 1) return [sourceOf(dropped)];
  const [bundled, files] = await Promise.all([engine().bundles(dropped.map(({ path }) => path)), withBytes(dropped)]);
  const sources: Source[] = [];
  const lot: NamedBlob[] = [];
  for (const places of bundled) {
    const own = places.map((place) => files[place] as NamedBlob);
    const isLoose =
      own.length === 1 && own.every(({ path, blob }) => !(blob instanceof Blob || isSignatureFile(path, blob)));
    if (!isLoose || lot.length === LOT_FILES) sources.push(...sourcesOfLot(lot.splice(0)));
    if (isLoose) lot.push(...own);
    else sources.push(sourceOf(own));
  }
  return [...sources, ...sourcesOfLot(lot)];
}
