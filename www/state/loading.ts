// Starts whatever work the records call for, and stops work that they no longer do.
import { effect, signal, untracked } from "@preact/signals";
import { engine } from "../engine";
import { release } from "../engine/pool";
import type { Batch } from "../engine/read";
import type { StudyRef } from "../engine/refs";
import type { Preparation } from "../wasm/netsimile";
import { drafts, type Entry, entries, keyOf, outcomeOf, packKey, readingOf, sourceIds } from "./entries";
import { describe } from "./messages";
import { type Changes, newId, type Outcome, type Reading, type Results, type Source } from "./records";
import { chunks, keepResults } from "./vectors";
import { active, type Workspace } from "./workspace";

/** From 0 to 1, by source id while reading and by graph id afterwards. */
export const progress = signal<ReadonlyMap<string, number>>(new Map());

/** By the key of a reading, or of a graph. Graphs in one job share their controller. */
const running = new Map<string, AbortController>();

function setProgress(id: string, done?: number): void {
  if (done === undefined && !progress.peek().has(id)) return;
  const next = new Map(progress.peek());
  if (done === undefined) next.delete(id);
  else next.set(id, done);
  progress.value = next;
}

export function startLoading(): void {
  let known = new Set<string>();
  effect(() => {
    const [workspace, list] = [active.value, entries.value];
    untracked(() => {
      const ids = sourceIds(workspace);
      const wanted = new Set([...startReadings(workspace, ids), ...startSignatures(workspace, list)]);
      const stillUsed = new Set([...wanted].map((key) => running.get(key)));
      for (const [key, controller] of running) {
        if (stillUsed.has(controller)) continue;
        controller.abort();
        running.delete(key);
      }
      const present = new Set(ids);
      const gone = new Set([...known].filter((id) => !present.has(id)));
      for (const id of gone) release(id);
      if (gone.size)
        for (const key of workspace.results.keys())
          if (gone.has(key.split(/[:|]/)[0] ?? "")) workspace.results.delete(key);
      known = present;
    });
  });
}

function startReadings(workspace: Workspace, ids: string[]): string[] {
  return ids.flatMap((id) => {
    const source = workspace.get<Source>(`source/${id}`);
    if (source?.kind !== "files" || outcomeOf(workspace, id)) return [];
    const reading = readingOf(workspace, id);
    const key = packKey(id, reading.revision);
    if (!running.has(key)) void read(workspace, id, source, reading);
    return key;
  });
}

async function read(
  workspace: Workspace,
  id: string,
  source: Source & { kind: "files" },
  { options, revision }: Reading,
): Promise<void> {
  const key = packKey(id, revision);
  const controller = new AbortController();
  const preparation = workspace.get<Preparation>("setting/preparation") ?? {};
  const outcome: Outcome = { revision, graphs: [], reports: [], packs: [], problems: [] };
  const changes: Changes = new Map();
  running.set(key, controller);
  drafts.set(key, outcome);

  const onPartial = (value: unknown): void => {
    const batch = value as Batch;
    if (batch.parseMs) performance.measure("parse", { end: performance.now(), duration: batch.parseMs });
    const results: Results = batch.graphs.flatMap((facts, index) => {
      const graphKey = keyOf(id, revision, facts, outcome.graphs.length + index, preparation);
      return Object.entries(batch.results[index] ?? {}).map(([embedding, measured]): Results[number] => [
        `${graphKey}#${embedding}`,
        measured,
      ]);
    });
    for (const [of, measured] of results) workspace.results.set(of, measured);
    if (results.length) changes.set(`results/${id}/${newId()}`, results);
    outcome.graphs.push(...batch.graphs);
    outcome.reports.push(...batch.reports);
    outcome.packs.push(...batch.packs);
    outcome.problems = outcome.problems.concat(batch.problems);
    workspace.showSoon();
  };
  try {
    const task = {
      signal: controller.signal,
      bulk: true,
      onPartial,
      onProgress: (done: number) => setProgress(id, done),
    };
    await engine(task).read(key, source.files, options, preparation);
  } catch (error) {
    outcome.graphs = outcome.graphs.filter(({ stored }) => !stored || stored.pack < outcome.packs.length);
    outcome.problems.push({ name: source.name, message: describe(error), passedOver: false });
  }
  setProgress(id);
  if (drafts.get(key) === outcome) drafts.delete(key);
  if (controller.signal.aborted) return;
  running.delete(key);
  // The outcome is stored last, so that whoever finds it also finds its results.
  if (workspace.records.has(`source/${id}`) && readingOf(workspace, id).revision === revision)
    workspace.writeQuietly(changes.set(`outcome/${id}`, outcome));
}

function startSignatures(workspace: Workspace, list: Entry[]): string[] {
  const waiting = list.filter((entry) => entry.state === "working" && entry.study);
  for (const chunk of chunks(waiting.filter((entry) => !running.has(entry.key as string)))) void sign(workspace, chunk);
  return waiting.map((entry) => entry.key as string);
}

async function sign(workspace: Workspace, chunk: Entry[]): Promise<void> {
  const controller = new AbortController();
  const first = (chunk[0] as Entry).id;
  for (const entry of chunk) running.set(entry.key as string, controller);
  try {
    const task = { signal: controller.signal, bulk: true, onProgress: (done: number) => setProgress(first, done) };
    keepResults(
      workspace,
      chunk,
      "signature",
      await engine(task).vectors(
        chunk.map((entry) => entry.study as StudyRef),
        "signature",
      ),
    );
  } catch (error) {
    if (!controller.signal.aborted) failForNow(chunk, describe(error), workspace);
  }
  setProgress(first);
}

/** Marks graphs as failed without storing it, so that the next visit tries again. */
export function failForNow(list: Entry[], error: string, workspace: Workspace = active.peek()): void {
  for (const entry of list) workspace.results.set(`${entry.key}#signature`, { vector: [], ms: 0, error });
  workspace.showSoon();
}
