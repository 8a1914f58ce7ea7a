// Inside a worker: graphs to vectors, with the help of idle workers for a large graph.
import * as core from "../wasm/netsimile";
import { resolve, trim } from "./cache";
import { askForHelp, job, stage } from "./context";
import type { GraphRef, StudyRef } from "./refs";

/** A vector of one graph. It is empty, with the reason, where there is none. */
export interface Measured {
  vector: ArrayLike<number>;
  ms: number;
  error?: string;
  /** Comes with the signature. */
  summary?: core.Summary;
}

/** Each helper gets its own copy of the graph. */
const MOST_COPIED_BYTES = 2e9;
/** A helper's copy, with its working memory. */
const BYTES_PER_EDGE = 40;

/** Ordinary errors are the graph's own; a trap is the worker's. */
function failure(error: unknown): Measured {
  if (error instanceof WebAssembly.RuntimeError || !(error instanceof Error)) throw error;
  return { vector: [], ms: 0, error: error.message };
}

export function measure(prepare: () => core.Study, embedding: string, since = performance.now()): Measured {
  try {
    const study = prepare();
    const summary = embedding === "signature" ? core.summary(study) : undefined;
    const vector = embedding === "names" ? core.nameKeys(study) : core.vector(study, embedding);
    return { vector, summary, ms: performance.now() - since };
  } catch (error) {
    return failure(error);
  }
}

/** As `measure`, for a graph that nothing else will ask about. */
export function measureOnce(graph: core.Graph, preparation: core.Preparation, embedding: string): Measured {
  let study: core.Study | undefined;
  const measured = measure(() => {
    study = graph.prepare(preparation);
    return study;
  }, embedding);
  study?.free();
  return measured;
}

export async function signatureWithHelp(prepare: () => core.Study, records: number): Promise<Measured> {
  const since = performance.now();
  const helpers = Math.min(job.helpers, Math.floor(MOST_COPIED_BYTES / (records * BYTES_PER_EDGE)) - 1);
  try {
    const study = prepare();
    if (helpers > 0) await countWithHelp(study, helpers);
    return measure(() => study, "signature", since);
  } catch (error) {
    return failure(error);
  }
}

async function countWithHelp(study: core.Study, helpers: number): Promise<void> {
  const counting = new core.Counting(study);
  const of = counting.worthSharing() ? helpers + 1 : 1;
  const shares = Array.from({ length: of - 1 }, (_, helper) => ({ index: helper + 1, of }));
  const calls = shares.map((share) => ({
    operation: "countShare",
    args: [counting.starts(), counting.cells(), share],
  }));
  const helped = calls.length ? askForHelp(calls) : Promise.resolve([]);
  counting.count({ index: 0, of });
  for (const [helper, counts] of (await helped).entries()) {
    if (counts instanceof Uint32Array) counting.add(counts);
    else counting.count({ index: helper + 1, of });
  }
  counting.finish(study);
}

export function vectors(studies: StudyRef[], embedding: string): Measured[] {
  return studies.map((study, index) => {
    stage(index / studies.length, (index + 1) / studies.length);
    if (index > 0) trim();
    return measure(() => resolve(study), embedding);
  });
}

export interface Snapshot extends core.TimeWindow {
  measured?: Measured;
  summary?: core.Summary;
}

export function snapshots(
  graph: core.Graph,
  width: number,
  preparation: core.Preparation,
  embedding: string,
): Snapshot[] {
  const windows = new core.Windows(graph, width);
  const list = core.listWindows(windows).map((window, index, all) => {
    stage(index / all.length, (index + 1) / all.length);
    const part = windows.take(index);
    if (!part) return window;
    const signature = measureOnce(part, preparation, "signature");
    const measured = embedding === "signature" ? signature : measureOnce(part, preparation, embedding);
    part.free();
    return { ...window, measured, summary: signature.summary };
  });
  windows.free();
  return list;
}

/** These graphs as one pack, for a link. */
export function pack(graphs: GraphRef[]): Blob {
  const packed = new core.Pack();
  for (const graph of graphs) packed.add(resolve(graph));
  const blob = packed.blob();
  packed.free();
  return blob;
}
