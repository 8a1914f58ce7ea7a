// Inside a worker: graphs to descriptors, with the help of idle workers for a large graph.
import * as core from "../wasm/netsimile";
import { resolve, trim } from "./cache";
import { askForHelp, job, stage } from "./context";
import { MOST_LOOSE_BYTES, mostCopies, SIGNATURE } from "./protocol";
import type { StudyRef } from "./refs";

/** What one graph gave for one kind of descriptor: the descriptor, or the reason why there is none. */
export interface Measured {
  /** Statistics are numbers, and anything else is bytes that only the core reads. */
  descriptor?: Float64Array | number[] | Uint8Array;
  /** In place of many bytes: where they lie in a Blob, which passes between workers without a copy. */
  within?: { blob: Blob; start: number; size: number };
  error?: string;
  ms: number;
  /** Of the rules by which it was made. Under the first, which has no number, no graph of under 30 nodes was cut. */
  edition?: 2;
  /** Comes with the signature. */
  summary?: core.Summary;
}

/** A helper's copy, with its working memory. */
const BYTES_PER_EDGE = 40;

/** Ordinary errors are the graph's own; a trap is the worker's. */
function failure(error: unknown): Measured {
  if (error instanceof WebAssembly.RuntimeError || !(error instanceof Error)) throw error;
  return { ms: 0, error: error.message };
}

function measure(prepare: () => core.Study, id: string, since = performance.now()): Measured {
  try {
    const study = prepare();
    const summary = id === SIGNATURE ? core.summary(study) : undefined;
    return { descriptor: core.describe(study, id), summary, ms: performance.now() - since, edition: 2 };
  } catch (error) {
    return failure(error);
  }
}

/** For a graph that nothing else will ask about. */
export function signatureOnce(graph: core.Graph, preparation: core.Preparation): Measured {
  let study: core.Study | undefined;
  const measured = measure(() => {
    study = graph.prepare(preparation);
    return study;
  }, SIGNATURE);
  study?.free();
  return measured;
}

export async function signatureWithHelp(prepare: () => core.Study, records: number): Promise<Measured> {
  const since = performance.now();
  const helpers = Math.min(job.helpers, mostCopies(records * BYTES_PER_EDGE) - 1);
  try {
    const study = prepare();
    if (helpers > 0) await countWithHelp(study, helpers);
    return measure(() => study, SIGNATURE, since);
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

export function describeAll(studies: StudyRef[], id: string): Measured[] {
  const all = studies.map((study, index) => {
    stage(index / studies.length, (index + 1) / studies.length);
    if (index > 0) trim();
    return measure(() => resolve(study), id);
  });
  const parts = all.flatMap(({ descriptor }) => (descriptor instanceof Uint8Array ? [descriptor] : []));
  if (parts.reduce((sum, part) => sum + part.length, 0) <= MOST_LOOSE_BYTES) return all;
  const blob = new Blob(parts as BlobPart[]);
  let end = 0;
  return all.map(({ descriptor, ...rest }) => {
    if (!descriptor) return rest;
    end += descriptor.length;
    return { ...rest, within: { blob, start: end - descriptor.length, size: descriptor.length } };
  });
}
