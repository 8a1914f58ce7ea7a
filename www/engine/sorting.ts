// Inside a worker: which dropped files make one source.
//
// Each source costs a job and three stored records, and each Blob a call to another process. So where small files come
// by the hundred, they are fetched at once, kept as bytes, and share sources, much as the files of an archive do.
import * as core from "../wasm/netsimile";
import { MOST_LOOSE_BYTES } from "./protocol";

const SOURCE_FILES = 250;

/** The places of a source's files, and their bytes if those were fetched. */
export type Sorted = { places: number[]; bytes?: Uint8Array<ArrayBuffer>[] };

/** `small` has the files of up to `MOST_LOOSE_BYTES` end to end, so that they cross to the worker as one Blob. */
export async function sortIntoSources(paths: string[], sizes: number[], small: Blob): Promise<Sorted[]> {
  const fetched = await fetchSmall(sizes, small);
  const sources: Sorted[] = [];
  for (const places of core.bundles(paths)) {
    const [place = 0, last] = [places[0], sources.at(-1)];
    const bytes = places.length === 1 ? fetched.get(place) : undefined;
    if (!bytes || core.isSignatureFile(paths[place] as string, bytes)) sources.push({ places });
    else if (last?.bytes && last.places.length < SOURCE_FILES) {
      last.places.push(place);
      last.bytes.push(bytes);
    } else sources.push({ places, bytes: [bytes] });
  }
  // Apart from the others, some files could pass for a dataset. And a file is known by its path.
  const isLoose = ({ places }: Sorted): boolean =>
    core.bundles([...new Set(places.map((place) => paths[place] as string))]).length === places.length;
  return sources.flatMap((source) =>
    !source.bytes || isLoose(source) ? source : source.places.map((place) => ({ places: [place] })),
  );
}

/** By the files' places. Those that cannot be read are left to fail one by one. */
async function fetchSmall(sizes: number[], small: Blob): Promise<Map<number, Uint8Array<ArrayBuffer>>> {
  const fetched = new Map<number, Uint8Array<ArrayBuffer>>();
  const bytes = await small.arrayBuffer().catch(() => undefined);
  let end = 0;
  for (const [place, size] of sizes.entries()) {
    if (!bytes?.byteLength || size > MOST_LOOSE_BYTES) continue;
    fetched.set(place, new Uint8Array(bytes.slice(end, end + size)));
    end += size;
  }
  return fetched;
}
