// The workers, and the queue of jobs for them.
import { fetchCore, startWorker } from "#platform";
import LATER from "./later.json";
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

interface PooledWorker {
  thread: Worker;
  job?: Job;
  /** The keys of the objects that it keeps. */
  held: string[];
  memory: number;
  /** Its core has the later operations too. */
  isWhole: boolean;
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

const workers: PooledWorker[] = [];
const waiting = { urgent: new Set<Job>(), bulk: new Set<Job>() };
let core: { module: WebAssembly.Module; isWhole: boolean };
let fetching: Promise<void> | undefined;

function takeCore(module: WebAssembly.Module): void {
  core = { module, isWhole: WebAssembly.Module.exports(module).some(({ name }) => LATER.includes(name)) };
}

/** Workers that start from now on have it. The others stay, since they are warm. */
function fetchWholeCore(): Promise<void> {
  fetching ??= fetchCore(true)
    .then(takeCore)
    .finally(() => {
      fetching = undefined;
    });
  return fetching;
}

export function startPool(module: WebAssembly.Module): void {
  takeCore(module);
  while (workers.length < Math.min(CORES, 4)) addWorker();
}

export async function submit(call: Call, task: Task): Promise<unknown> {
  const { signal } = task;
  if (!core.isWhole && LATER.includes(call.operation)) await fetchWholeCore();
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
        if (workers.some((worker) => worker.job === job))
          setTimeout(() => endWorkers((worker) => worker.job === job), GRACE_MS);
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
  const holders = workers.filter((worker) => worker.held.some((key) => key.startsWith(keyStart)));
  for (const worker of holders) send(worker, { type: "forget", keyStart });
  if (holders.length) endWorkers((worker) => holders.includes(worker) && !worker.job && worker.memory > LARGE_BYTES);
}

function addWorker(): PooledWorker {
  const worker: PooledWorker = { thread: startWorker(), held: [], memory: 0, isWhole: core.isWhole };
  worker.thread.onmessage = ({ data }: MessageEvent<FromWorker>): void => receive(worker, data);
  worker.thread.onerror = (event): void => {
    event.preventDefault();
    worker.job?.reject(new Error("the worker that was computing this stopped"));
    endWorkers((other) => other === worker);
  };
  send(worker, { type: "start", module: core.module });
  workers.push(worker);
  return worker;
}

function endWorkers(chosen: (worker: PooledWorker) => boolean): void {
  for (const worker of workers.filter(chosen)) end(worker);
  dispatch();
}

function end(worker: PooledWorker): void {
  worker.thread.terminate();
  worker.job?.helping?.abort();
  worker.job = undefined;
  workers.splice(workers.indexOf(worker), 1);
}

function send(worker: PooledWorker, message: ToWorker, transfer: ArrayBuffer[] = []): void {
  worker.thread.postMessage(message, transfer);
}

function spareCores(): number {
  return CORES - workers.filter((worker) => worker.job?.task.bulk).length;
}

function dispatch(): void {
  for (const job of waiting.urgent) start(job, waiting.urgent);
  for (const job of waiting.bulk) if (spareCores() <= 0 || !start(job, waiting.bulk)) break;
}

function start(job: Job, queue: Set<Job>): boolean {
  // How much of what the job needs a worker has built already: a longer key is a later step from the same graph.
  const reuse = (worker: PooledWorker): number =>
    Math.max(0, ...worker.held.map((held) => (job.keys.some((key) => key.startsWith(held)) ? held.length : 0)));
  const able = workers.filter(({ isWhole }) => isWhole || !LATER.includes(job.operation));
  const idle = able.filter((worker) => !worker.job);
  const best = idle.reduce<PooledWorker | undefined>(
    (best, worker) => (best && reuse(best) >= reuse(worker) ? best : worker),
    undefined,
  );
  // Loading a large graph into a second worker takes longer than waiting for the one that has it.
  const worthWaiting = (worker: PooledWorker): boolean =>
    !!worker.job && !worker.job.task.bulk && reuse(worker) > (best ? reuse(best) : 0);
  if (!job.task.bulk && job.large && able.some(worthWaiting)) return false;
  const unable = !best && workers.length > CORES && workers.find((worker) => !worker.job);
  if (unable) end(unable);
  const worker = best ?? (workers.length <= CORES ? addWorker() : undefined);
  if (!worker) return false;
  queue.delete(job);
  worker.job = job;
  worker.held = [...worker.held, ...job.keys];
  const helpers = waiting.bulk.size ? 0 : Math.max(0, spareCores());
  send(
    worker,
    { type: "job", operation: job.operation, args: job.args, helpers },
    job.task.handOver ? job.args.flat().flatMap(transferables) : [],
  );
  return true;
}

function receive(worker: PooledWorker, message: FromWorker): void {
  const job = worker.job;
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
      void help(worker, job, message.calls);
      return;
    case "done":
      Object.assign(worker, { job: undefined, held: message.held, memory: message.memory });
      job.resolve(message.value);
      break;
    case "failed":
      worker.job = undefined;
      job.helping?.abort();
      job.reject(new Error(message.trapped ? causeOfTrap(message.message) : message.message));
      if (message.trapped) endWorkers((other) => other === worker);
  }
  dispatch();
}

async function help(worker: PooledWorker, job: Job, calls: Call[]): Promise<void> {
  job.helping = new AbortController();
  const task = { signal: job.helping.signal, bulk: true, handOver: true };
  // Help is taken only from a worker that is free now. A call that queued could need the asking worker, which is blocked on it.
  const isFree = (): boolean =>
    spareCores() > 0 && !waiting.bulk.size && workers.filter((other) => other.job).length <= CORES;
  const results = await Promise.all(
    calls.map((call) => (isFree() ? submit(call, task).catch(() => undefined) : undefined)),
  );
  if (worker.job === job) send(worker, { type: "helped", results }, transferables(results));
}
