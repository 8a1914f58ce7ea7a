// Carries out one reading of a source's files, and records what it gave.
import { engine } from "../engine";
import type { Batch, GraphFacts, NamedBlob, Request } from "../engine/read";
import { drafts, type Item, itemsOf, keyOf, keyStart, readingOf, sourcesOf } from "./items";
import { keys, record, resultKey, sourceOfLayer } from "./keys";
import { describe } from "./messages";
import { setProgress } from "./progress";
import { hashOf, newId, type Outcome, type Results, type Source } from "./records";
import type { Workspace } from "./workspace";

/** The results that go with each draft. */
const found = new WeakMap<Outcome, Results[]>();

const emptyOutcome = (revision: string): Outcome => {
  return { revision, stamp: newId().slice(-6), graphs: [], reports: [], packs: [], problems: [] };
};

/** A file that takes its worker down, as by running out of memory, fails alone: the others are taken up again. */
export async function read(workspace: Workspace, layer: string, signal: AbortSignal): Promise<void> {
  const sourceId = sourceOfLayer(layer);
  const source = workspace.get(keys.source(sourceId)) as Source & { files: NamedBlob[] };
  const { revision, options, files, skip = [] } = readingOf(workspace, layer);
  const preparation = workspace.get(keys.setting("preparation")) ?? {};
  const outcome = emptyOutcome(revision);
  const underWay = drafts.get(workspace) ?? new Map();
  drafts.set(workspace, underWay.set(layer, outcome));
  found.set(outcome, []);

  let failedIn: string | undefined;
  const onPartial = (value: unknown): void => {
    const batch = value as Batch;
    if (batch.parseMs) performance.measure("parse", { end: performance.now(), duration: batch.parseMs });
    const results = batch.graphs.flatMap((facts, index): Results => {
      const key = keyOf({ sourceId, outcome, facts, place: outcome.graphs.length + index }, preparation);
      return Object.entries(batch.results[index] ?? {}).map(([id, measured]) => [resultKey(key, id), measured]);
    });
    for (const [of, measured] of results) workspace.results.set(of, measured);
    found.get(outcome)?.push(results);
    outcome.graphs.push(...batch.graphs);
    outcome.reports.push(...batch.reports);
    outcome.packs.push(...batch.packs);
    outcome.problems = outcome.problems.concat(
      batch.problems.map((problem) => ({ ...problem, id: hashOf(problem.name) })),
    );
    failedIn = batch.failedIn;
    workspace.showSoon();
  };
  const task = { signal, bulk: true, onPartial, onProgress: (done: number) => setProgress(sourceId, done) };

  let request: Request | undefined = { options, files, skip };
  let stopped: string | undefined;
  while (request && !signal.aborted) {
    try {
      await engine(task).read(keyStart(sourceId, outcome), source.files, request, preparation);
      request = undefined;
    } catch (error) {
      const name: string | undefined = failedIn;
      const isNew: boolean = name !== undefined && !request?.skip?.includes(name);
      if (name !== undefined && isNew)
        outcome.problems.push({ name, message: describe(error), passedOver: false, id: hashOf(name) });
      else stopped = describe(error);
      request = isNew ? resumed({ options, files, skip }, outcome) : undefined;
      failedIn = undefined;
    }
  }
  setProgress(sourceId);
  if (underWay.get(layer) !== outcome) return;
  if (signal.aborted) underWay.delete(layer);
  else finish(workspace, layer, outcome, stopped);
}

function dropUnpacked(outcome: Outcome): void {
  outcome.graphs = outcome.graphs.filter(({ stored }) => !stored || stored.pack < outcome.packs.length);
}

/** The last file that gave graphs may have more to give. */
function resumed(request: Request, outcome: Outcome): Request {
  dropUnpacked(outcome);
  const { graphs, problems, packs, reports } = outcome;
  const file = graphs.at(-1)?.file;
  const done = graphs.flatMap((graph) => (graph.file === file ? [] : (graph.file ?? [])));
  const after = { packs: packs.length, reports: reports.length, file, graphs: graphs.length - done.length };
  return { ...request, after, skip: [...new Set([request.skip ?? [], done, problems.map(({ name }) => name)].flat())] };
}

/** Ends a first reading where it is, unless it has given no graph yet. True if it was ended. */
export function stopReading(workspace: Workspace, layer: string, why: string): boolean {
  const outcome = drafts.get(workspace)?.get(layer);
  if (layer !== sourceOfLayer(layer) || !outcome?.packs.length) return false;
  finish(workspace, layer, outcome, why);
  return true;
}

function finish(workspace: Workspace, layer: string, outcome: Outcome, stopped?: string): void {
  drafts.get(workspace)?.delete(layer);
  const sourceId = sourceOfLayer(layer);
  const source = workspace.get(keys.source(sourceId));
  const isBase = layer === sourceId;
  if (!source || readingOf(workspace, layer).revision !== outcome.revision) return;
  dropUnpacked(outcome);
  if (stopped) {
    const name = outcome.graphs.length ? `The rest of ${source.name}` : source.name;
    outcome.problems.push({ name, message: stopped, passedOver: false, stopped: true, id: "rest" });
  }
  const [only, ...others] = outcome.problems;
  // A file that gave no graph has the id of its first, so it stays selected while its options are mended.
  if (isBase && only && !others.length && !outcome.graphs.length) only.id = "0";
  if (!isBase) inherit(outcome, workspace, layer);
  const batches = (found.get(outcome) ?? []).filter((results) => results.length);
  const stored = batches.map((results) => record(keys.results(sourceId, newId()), results));
  // The outcome is stored last, so that whoever finds it also finds its results.
  workspace.writeQuietly(new Map([...stored, record(keys.outcome(layer), { ...outcome })]));
}

/** Gives each graph of a later reading the id that it had before, so that its name, group and selection stay with it. */
function inherit(outcome: Outcome, workspace: Workspace, layer: string): void {
  const sourceId = sourceOfLayer(layer);
  const layers = (sourcesOf(workspace).get(sourceId) ?? []).filter((other) => other < layer);
  const { hides, files = [] } = readingOf(workspace, layer);
  const hidden = new Set(hides);
  const replaced = itemsOf(workspace, sourceId, layers).filter((item) => hidden.has(item.id));
  const firsts = new Set(replaced.map((item) => (item.first ?? item).file));
  const original = itemsOf(workspace, sourceId, [sourceId]).filter(
    (item) => hidden.has(item.id) || (item.file && firsts.has(item.file)),
  );

  // Version 1 kept no file with a graph; it is then the one that was asked for.
  const [byName, onlyOf] = [new Map<string, Item>(), new Map<string | undefined, Item | undefined>()];
  const fileOf = (item: { file?: string }): string | undefined =>
    files.length === 1 && original.some(({ file }) => !file) ? files[0] : item.file;
  for (const item of original) {
    byName.set(`${fileOf(item)}\n${item.name}`, item);
    onlyOf.set(fileOf(item), onlyOf.has(fileOf(item)) ? undefined : item);
  }
  const counts = new Map<string | undefined, number>();
  for (const graph of outcome.graphs) counts.set(fileOf(graph), (counts.get(fileOf(graph)) ?? 0) + 1);
  outcome.graphs = outcome.graphs.map((facts): GraphFacts => {
    const label = `${fileOf(facts)}\n${facts.name}`;
    const before = byName.get(label) ?? (counts.get(fileOf(facts)) === 1 ? onlyOf.get(fileOf(facts)) : undefined);
    const { name, group } = before?.facts ?? facts;
    return { ...facts, name, group, id: before?.id ?? hashOf(label) };
  });
  for (const problem of outcome.problems) {
    const file = fileOf({ file: problem.name });
    if (!counts.has(file)) problem.id = onlyOf.get(file)?.id ?? problem.id;
  }
}
