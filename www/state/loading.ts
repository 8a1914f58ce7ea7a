// Starts whatever work the records call for, and stops work that they no longer do.
import { effect, untracked } from "@preact/signals";
import { engine } from "../engine";
import { release } from "../engine/pool";
import { SIGNATURE } from "../engine/protocol";
import type { StudyRef } from "../engine/refs";
import { noteWork } from "./crashes";
import { chunks, keepResults } from "./descriptors";
import { type Entry, entries } from "./entries";
import { outcomeOf, readingOf, sourcesOf } from "./items";
import { keys, resultKey, sourceOfResult } from "./keys";
import { describe } from "./messages";
import { setProgress } from "./progress";
import { read } from "./reader";
import { active, own, type Workspace } from "./workspace";

/** By the key of a reading, or of a graph. Graphs in one job share their controller. */
const running = new Map<string, AbortController>();

export function startLoading(): void {
  let known = new Set<string>();
  let served = active.peek();
  effect(() => {
    const [workspace, list] = [active.value, entries.value];
    untracked(() => {
      // A link and the visitor's workspace may have a source in common, but a job reports to one of them.
      if (workspace !== served) {
        for (const controller of running.values()) controller.abort();
        running.clear();
        served = workspace;
      }
      const sources = sourcesOf(workspace);
      const unfinished = workspace === own ? list.filter((entry) => entry.state === "working") : [];
      noteWork([...new Set(unfinished.map((entry) => entry.sourceId))]);
      const wanted = new Set([...startReadings(workspace, sources), ...startSignatures(workspace, list)]);
      const stillUsed = new Set([...wanted].map((key) => running.get(key)));
      for (const [key, controller] of running) {
        if (stillUsed.has(controller)) continue;
        controller.abort();
        running.delete(key);
      }
      const present = new Set(sources.keys());
      const gone = new Set([...known].filter((id) => !present.has(id)));
      for (const id of gone) release(id);
      if (gone.size)
        for (const key of workspace.results.keys()) if (gone.has(sourceOfResult(key))) workspace.results.delete(key);
      known = present;
    });
  });
}

function startReadings(workspace: Workspace, sources: Map<string, string[]>): string[] {
  const wanted: string[] = [];
  for (const [id, layers] of sources) {
    if (workspace.get(keys.source(id))?.kind !== "files" || workspace.held.has(id)) continue;
    for (const layer of layers.filter((layer) => !outcomeOf(workspace, layer))) {
      const key = `${layer}:${readingOf(workspace, layer).revision}`;
      wanted.push(key);
      if (running.has(key)) continue;
      const controller = new AbortController();
      running.set(key, controller);
      void read(workspace, layer, controller.signal).then(() => controller.signal.aborted || running.delete(key));
    }
  }
  return wanted;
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
      SIGNATURE,
      await engine(task).describeAll(
        chunk.map((entry) => entry.study as StudyRef),
        SIGNATURE,
      ),
    );
  } catch (error) {
    if (!controller.signal.aborted) failForNow(chunk, describe(error), workspace);
  }
  setProgress(first);
}

/** Marks graphs as failed without storing it, so that the next visit tries again. */
export function failForNow(list: Entry[], error: string, workspace: Workspace = active.peek()): void {
  for (const entry of list) workspace.results.set(resultKey(entry.key, SIGNATURE), { ms: 0, error });
  workspace.showSoon();
}
