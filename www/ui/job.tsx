// A component's view of work in the engine. A job is known by its key, so a result is never shown for another question.
import { type Signal, signal } from "@preact/signals";
import type { ComponentChildren, ComponentType, JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Task } from "../engine";
import { complain, describe } from "../state/messages";
import { type CoreTable, downloadTable, useFileName } from "./download";

/** `first` is an answer that the work has passed to `task.onPartial`, and is still refining. */
type Outcome<T> =
  | { done?: false; error?: string; value?: undefined; first?: T; cancelled?: boolean }
  | { done: true; error?: undefined; value: T; first?: undefined; cancelled?: false };

export type Job<T> = Outcome<T> & { progress: Signal<number | undefined>; cancel(): void; retry(): void };

interface Shared {
  outcome: Signal<Outcome<unknown>>;
  progress: Signal<number | undefined>;
  controller?: AbortController;
  users: number;
}

/** Finished jobs stay for a while, so that Back is instant. */
const KEPT = 40;
const jobs = new Map<string, Shared>();

function run(shared: Shared, work: (task: Task) => Promise<unknown>): void {
  const controller = new AbortController();
  shared.controller = controller;
  shared.outcome.value = {};
  shared.progress.value = undefined;
  const onProgress = (done: number): void => {
    shared.progress.value = done;
  };
  const finish = (outcome: Outcome<unknown>): void => {
    if (!controller.signal.aborted) shared.outcome.value = outcome;
  };
  work({ signal: controller.signal, onProgress, onPartial: (first) => finish({ first }) }).then(
    (value) => finish({ done: true, value }),
    (error) => {
      finish({ error: describe(error) });
      controller.abort();
    },
  );
}

function stop(shared: Shared): void {
  shared.controller?.abort();
  shared.controller = undefined;
}

/**
 * Runs `work` whenever the key changes; the key must hold everything that the result depends on.
 * With an undefined part in the key, nothing runs. Components with equal keys share one job.
 */
export function useJob<T>(parts: unknown[], work: (task: Task) => Promise<T>, worthKeeping = true): Job<T> {
  const key = parts.includes(undefined) ? undefined : JSON.stringify(parts);
  const shared = useMemo((): Shared => {
    const found = jobs.get(key ?? "") ?? { outcome: signal({}), progress: signal(undefined), users: 0 };
    if (key) jobs.set(key, found);
    return found;
  }, [key]);
  useLayoutEffect(() => {
    if (!key) return;
    shared.users++;
    jobs.delete(key);
    jobs.set(key, shared);
    if (!shared.controller) run(shared, work);
    return () => {
      if (--shared.users === 0 && !shared.outcome.peek().done) stop(shared);
      if (!shared.users && !worthKeeping) jobs.delete(key);
      for (const [old, { users }] of jobs) if (jobs.size > KEPT && !users) jobs.delete(old);
    };
  }, [key]);
  const cancel = (): void => {
    stop(shared);
    shared.outcome.value = { error: "Cancelled.", cancelled: true, first: shared.outcome.peek().first };
  };
  return { ...(shared.outcome.value as Outcome<T>), progress: shared.progress, cancel, retry: () => run(shared, work) };
}

/** The job's value, or the last one while the next is on its way: for what follows a slider or a drawing. */
export function useLatest<T>(job: Job<T>): T | undefined {
  const latest = useRef<T | undefined>(undefined);
  if (job.done || job.error) latest.current = job.value;
  return latest.current;
}

function Working({
  doing,
  progress,
  cancel,
}: {
  doing: string;
  progress: Signal<number | undefined>;
  cancel: () => void;
}): JSX.Element {
  return (
    <div class="working" data-working>
      <span role="status">{doing}…</span>
      {progress.value === undefined ? (
        <progress aria-label={doing} />
      ) : (
        <progress aria-label={doing} value={progress.value} />
      )}
      <button type="button" onClick={cancel}>
        Cancel
      </button>
    </div>
  );
}

/** Progress while the job runs, its error if it fails, and its result as far as there is one. */
export function Await<T>({
  job,
  doing,
  children,
}: {
  job: Job<T>;
  doing: string;
  children: (value: T) => ComponentChildren;
}): JSX.Element {
  return (
    <>
      {job.error ? (
        <p class="callout problem" role="alert">
          {job.error}{" "}
          <button type="button" onClick={job.retry}>
            Try again
          </button>
        </p>
      ) : (
        !job.done && <Working doing={doing} progress={job.progress} cancel={job.cancel} />
      )}
      {job.done ? children(job.value) : job.first !== undefined && children(job.first)}
    </>
  );
}

/** A component whose code is fetched when it is first shown, so that the first result need not wait for it. */
export function onDemand<Props extends object>(
  what: string,
  load: () => Promise<ComponentType<Props>>,
): (props: Props) => JSX.Element {
  let Loaded: ComponentType<Props> | undefined;
  return (props) => {
    const job = useJob(["code", what], async () => {
      Loaded = await load();
    });
    if (Loaded) return <Loaded {...props} />;
    return (
      <Await job={job} doing={`Opening ${what}`}>
        {() => null}
      </Await>
    );
  };
}

/** A button whose work shows progress and can be cancelled. */
export function WorkButton({
  work,
  children,
  primary,
  disabled,
}: {
  work: (task: Task) => Promise<unknown>;
  children: string;
  primary?: boolean;
  disabled?: boolean;
}): JSX.Element {
  const [controller, setController] = useState<AbortController>();
  const progress = useMemo(() => signal<number | undefined>(undefined), []);
  useLayoutEffect(() => () => controller?.abort(), [controller]);
  async function start(): Promise<void> {
    if (controller) return;
    const started = new AbortController();
    setController(started);
    progress.value = undefined;
    const onProgress = (done: number): void => {
      progress.value = done;
    };
    await work({ signal: started.signal, onProgress }).catch((error) => started.signal.aborted || complain(error));
    setController(undefined);
  }
  return (
    <>
      <button
        type="button"
        class={primary ? "primary" : undefined}
        disabled={disabled}
        aria-disabled={!!controller}
        onClick={start}
      >
        {children}
      </button>
      {controller && <Working doing="Working" progress={progress} cancel={() => controller.abort()} />}
    </>
  );
}

/** Downloads one of the core's tables as a file of this name. */
export function CsvButton({
  name,
  table,
  children = "CSV",
}: {
  name: string;
  table: CoreTable;
  children?: string;
}): JSX.Element {
  const file = useFileName(name);
  return <WorkButton work={(task) => downloadTable(file, table, task)}>{children}</WorkButton>;
}
