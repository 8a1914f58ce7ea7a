// The page's side of the engine: `engine(task).ranking(space, …)` runs that function in a worker.
import { fetchCore } from "#platform";
import init, { type Catalog, catalog as readCatalog, type Share } from "../wasm/netsimile";
import type { Operations } from "./operations";
import { startPool, submit, type Task } from "./pool";
import { PROGRESS_EVERY_MS } from "./protocol";
import type { Ref } from "./refs";

export type { Task };

/** A wasm object is named by a reference. */
type Remote<Args> = { [Index in keyof Args]: Args[Index] extends { free(): void } ? Ref : Args[Index] };

export type Engine = {
  [Name in keyof Operations]: Operations[Name] extends (...args: infer Args) => infer Result
    ? (...args: Remote<Args>) => Promise<Awaited<Result>>
    : never;
};

/** What the core offers. It is set before anything is rendered. */
export let catalog: Catalog;

export async function startEngine(): Promise<void> {
  const module = await fetchCore(false);
  startPool(module);
  // The page's own instance draws the charts.
  await init({ module_or_path: module });
  catalog = readCatalog();
}

/** About what a graph of a million edges needs. */
const RESERVED_BYTES = 64e6;

/** Has the browser optimise the core while the visitor is still choosing a file. */
export async function warmUp(): Promise<void> {
  await submit({ operation: "warmUp", args: [] }, { bulk: true });
  // Phones, and browsers that do not say how much memory there is, go without.
  if (Reflect.get(navigator, "deviceMemory") >= 8) {
    await Promise.all([0, 1].map(() => submit({ operation: "reserve", args: [RESERVED_BYTES] }, { bulk: true })));
  }
}

/** The browser keeps every measure, so a long visit drops the old ones. */
const MOST_MEASURES = 5000;
let measures = 0;

/** Records some work with `performance.measure`, from request to result. */
export async function timed<T>(name: string, work: () => Promise<T>): Promise<T> {
  const start = performance.now();
  const result = await work();
  if (++measures % MOST_MEASURES === 0) performance.clearMeasures();
  performance.measure(name, { start });
  return result;
}

export function engine(task: Task = {}): Engine {
  const method =
    (_: unknown, operation: string) =>
    (...args: unknown[]): Promise<unknown> =>
      timed(operation, () => submit({ operation, args }, task));
  return new Proxy({}, { get: method }) as Engine;
}

export const sharesOf = (of: number): Share[] => Array.from({ length: of }, (_, index) => ({ index, of }));

/** Runs parts side by side as bulk work, with one progress for all. */
export function together<Part, Result>(
  task: Task,
  parts: Part[],
  run: (engine: Engine, part: Part) => Promise<Result>,
): Promise<Result[]> {
  let [total, reportedAt] = [0, 0];
  const results = parts.map(async (part) => {
    let last = 0;
    const onProgress = (done: number): void => {
      total += done - last;
      last = done;
      if (performance.now() - reportedAt < PROGRESS_EVERY_MS) return;
      reportedAt = performance.now();
      task.onProgress?.(total / parts.length);
    };
    const result = await run(engine({ signal: task.signal, onProgress, bulk: true }), part);
    onProgress(1);
    return result;
  });
  return Promise.all(results);
}

/** A quicker answer would only flicker. */
const FIRST_ANSWER_FROM_MS = 400;

/** As `together`, and then `combine`. Slow work also passes on what that makes of the parts that are in so far. */
export async function refined<Part, Result, Answer>(
  task: Task,
  parts: Part[],
  run: (engine: Engine, part: Part) => Promise<Result>,
  combine: (results: (Result | undefined)[]) => Promise<Answer>,
  isEnough: (results: (Result | undefined)[]) => boolean,
): Promise<Answer> {
  const [start, results] = [performance.now(), parts.map((): Result | undefined => undefined)];
  let [left, passedOn] = [parts.length, Promise.resolve()];
  await together(task, [...parts.entries()], async (bulk, [place, part]) => {
    results[place] = await run(bulk, part);
    if (--left === 0 || performance.now() - start < FIRST_ANSWER_FROM_MS || !isEnough(results)) return;
    passedOn = passedOn.then(() => combine(results).then(task.onPartial));
    await passedOn;
  });
  return combine(results);
}
