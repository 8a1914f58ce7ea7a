// The messages between the page and a worker.

/** The ids of the descriptors that analyses ask for, whatever the method. */
export const [SIGNATURE, NAMES, ROSTER, WEIGHTS] = ["signature", "names", "roster", "weights"];

/** Workers share no memory, so each that helps with a graph gets its own copy, up to this much in all. */
const MOST_COPIED_BYTES = 2e9;
export const mostCopies = (bytes: number): number => Math.floor(MOST_COPIED_BYTES / bytes);

/** Fewer bytes than this are faster to copy than to put in a Blob, which goes through another process. */
export const MOST_LOOSE_BYTES = 1 << 16;

/** Each report costs the page a frame, which takes a core from the work. */
export const PROGRESS_EVERY_MS = 250;

export type Call = { operation: string; args: unknown[] };

export type ToWorker =
  | { type: "start"; module: WebAssembly.Module }
  | { type: "forget"; keyStart: string }
  /** `helpers` is how many other workers had nothing to do when the job began. */
  | ({ type: "job"; helpers: number } & Call)
  /** Undefined where no worker was free, so that the one that asked does that part itself. */
  | { type: "helped"; results: unknown[] };

export type FromWorker =
  | { type: "progress"; done: number }
  | { type: "partial"; value: unknown }
  | { type: "help"; calls: Call[] }
  | { type: "done"; value: unknown; held: string[]; memory: number }
  /** After a trap, the worker's memory cannot be trusted. */
  | { type: "failed"; message: string; trapped: boolean };

/** The buffers of the typed arrays in a value or just under it. */
export function transferables(value: unknown): ArrayBuffer[] {
  const candidates = ArrayBuffer.isView(value) ? [value] : Object.values(value ?? {});
  return candidates.flatMap((item) => (ArrayBuffer.isView(item) ? [item.buffer as ArrayBuffer] : []));
}
