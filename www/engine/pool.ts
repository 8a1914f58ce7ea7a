// The workers, and the queue of jobs for them.
import { startWorker } from "#platform";
import { type Call, type FromWorker, type ToWorker, transferables } from "./protocol";
import { isLarge, isRef } from "./refs";

export interface Task {
  signal?: AbortSignal;
  onProgress?: (done: number) => void;
  onPartial?: (value: unknown) => void;
  /** Bulk work, which always leaves one worker free for what the user is waiting on. */
  bulk?: boolean;
  /** The arguments' typed arrays move to the worker, since copying large ones would freeze the page. */
  handOver?: boolean;
}

interface Job extends Call {
  task: Task;
  keys: string[];
  large: boolean;
  resolve: (value: unknown) => void;
  reject: (reason: unknown) => void;
  helping?: AbortController;
}

interface Hand {
  worker: Worker;
  job?: Job;
  held: string[];
  memory: number;
}

export const CORES = Math.min(navigator.hardwareConcurrency || 2, 16);

/** A busy worker cannot hear a cancel, so it is ended; but a short job is cheaper to wait for. */
const GRACE_MS = 250;
/** Wasm memory never shrinks. A worker past this is ended once its graph is removed. */
const LARGE_BYTES = 128e6;
const OUT_OF_MEMORY =
  "this needs more memory than the browser gives a tab; the netsimile command has no such limit, and its signature file opens here";

function causeOfTrap(message: string): string {
  return message.startsWith("panicked")
    ? `NetSimile has a fault, and your file is not to blame: it ${message}`
    : OUT_OF_MEMORY;
}

const hands: Hand[] = [];
const waiting = { urgent: new Set<Job>(), bulk: new Set<Job>() };
let module: WebAssembly.Module;

export function startPool(compiled: WebAssembly.Module): void {
  module = compiled;
  while (hands.length < Math.min(CORES, 4)) hire();
}

export async function submit(call: Call, task: Task): Promise<unknown> {
  const { signal } = task;
  signal?.throwIfAborted();
  const refs = call.args.flat().filter(isRef);
  const queue = task.bulk ? waiting.bulk : waiting.urgent;
  let cancel = (): void => {};
  try {
    return await new Promise((resolve, reject) => {
      const job: Job = { ...call, task, resolve, reject, keys: refs.map((ref) => ref.key), large: refs.some(isLarge) };
      cancel = (): void => {
        queue.delete(job);
        job.helping?.abort();
        reject(signal?.reason);
        if (hands.some((hand) => hand.job === job)) setTimeout(() => dismiss((hand) => hand.job === job), GRACE_MS);
      };
      signal?.addEventListener("abort", cancel);
      queue.add(job);
      dispatch();
    });
  } finally {
    // The signal can outlive the job, and would keep its arguments alive.
    signal?.removeEventListener("abort", cancel);
  }
}

/** Frees every object whose key starts like this. An idle worker that has grown large is ended instead. */
export function release(keyStart: string): void {
  const holders = hands.filter((hand) => hand.held.some((key) => key.startsWith(keyStart)));
  for (const hand of holders) send(hand, { type: "forget", keyStart });
  if (holders.length) dismiss((hand) => holders.includes(hand) && !hand.job && hand.memory > LARGE_BYTES);
}

function hire(): Hand {
  const hand: Hand = { worker: startWorker(), held: [], memory: 0 };
  hand.worker.onmessage = ({ data }: MessageEvent<FromWorker>): void => receive(hand, data);
  hand.worker.onerror = (event): void => {
    event.preventDefault();
    hand.job?.reject(new Error("the worker that was computing this stopped"));
    dismiss((other) => other === hand);
  };
  send(hand, { type: "start", module });
  hands.push(hand);
  return hand;
}

function dismiss(chosen: (hand: Hand) => boolean): void {
  for (const hand of hands.filter(chosen)) {
    hand.worker.terminate();
    hand.job?.helping?.abort();
    hand.job = undefined;
    hands.splice(hands.indexOf(hand), 1);
  }
  dispatch();
}

function send(hand: Hand, message: ToWorker, transfer: ArrayBuffer[] = []): void {
  hand.worker.postMessage(message, transfer);
}

function spareCores(): number {
  return CORES - hands.filter((hand) => hand.job?.task.bulk).length;
}

function dispatch(): void {
  for (const job of waiting.urgent) start(job, waiting.urgent);
  for (const job of waiting.bulk) if (spareCores() <= 0 || !start(job, waiting.bulk)) break;
}

function start(job: Job, queue: Set<Job>): boolean {
  const closeness = (hand: Hand): number =>
    Math.max(0, ...hand.held.map((held) => (job.keys.some((key) => key.startsWith(held)) ? held.length : 0)));
  const idle = hands.filter((hand) => !hand.job);
  const best = idle.reduce<Hand | undefined>(
    (best, hand) => (best && closeness(best) >= closeness(hand) ? best : hand),
    undefined,
  );
  // Loading a large graph into a second worker takes longer than waiting for the one that has it.
  const worthWaiting = (hand: Hand): boolean =>
    !!hand.job && !hand.job.task.bulk && closeness(hand) > (best ? closeness(best) : 0);
  if (!job.task.bulk && job.large && hands.some(worthWaiting)) return false;
  const hand = best ?? (hands.length <= CORES ? hire() : undefined);
  if (!hand) return false;
  queue.delete(job);
  hand.job = job;
  hand.held = [...hand.held, ...job.keys];
  const helpers = waiting.bulk.size ? 0 : Math.max(0, spareCores());
  send(
    hand,
    { type: "job", operation: job.operation, args: job.args, helpers },
    job.task.handOver ? job.args.flat().flatMap(transferables) : [],
  );
  return true;
}

function receive(hand: Hand, message: FromWorker): void {
  const job = hand.job;
  if (!job) return;
  const wanted = !job.task.signal?.aborted;
  switch (message.type) {
    case "progress":
      if (wanted) job.task.onProgress?.(message.done);
      return;
    case "partial":
      if (wanted) job.task.onPartial?.(message.value);
      return;
    case "help":
      void help(hand, job, message.calls);
      return;
    case "done":
      Object.assign(hand, { job: undefined, held: message.held, memory: message.memory });
      job.resolve(message.value);
      break;
    case "failed":
      hand.job = undefined;
      job.helping?.abort();
      job.reject(new Error(message.trapped ? causeOfTrap(message.message) : message.message));
      if (message.trapped) dismiss((other) => other === hand);
  }
  dispatch();
}

async function help(hand: Hand, job: Job, calls: Call[]): Promise<void> {
  job.helping = new AbortController();
  const task = { signal: job.helping.signal, bulk: true, handOver: true };
  // A share that had to queue could wait for the very worker that waits for it.
  const isFree = (): boolean =>
    spareCores() > 0 && !waiting.bulk.size && hands.filter((other) => other.job).length <= CORES;
  const results = await Promise.all(
    calls.map((call) => (isFree() ? submit(call, task).catch(() => undefined) : undefined)),
  );
  if (hand.job === job) send(hand, { type: "helped", results }, transferables(results));
}
