// The list of graphs, derived from the records.
import { computed, effect, signal } from "@preact/signals";
import type { Measured } from "../engine/measure";
import type { GraphFacts } from "../engine/read";
import {
  drawnGraph,
  type GraphRef,
  generatedGraph,
  packedGraph,
  type StudyRef,
  settingsKey,
  studyOf,
} from "../engine/refs";
import type { Preparation, Report, Summary, Traits } from "../wasm/netsimile";
import { type Edits, FIRST_READING, type Outcome, type Reading, type Source } from "./records";
import { active, type Workspace } from "./workspace";

export interface Entry {
  id: string;
  sourceId: string;
  source: Source;
  name: string;
  group?: string;
  state: "working" | "ready" | "failed";
  error?: string;
  /** It changes whenever the graph or its preparation does. Absent while there is no graph. */
  key?: string;
  /** Absent for a graph from a signature file, and for a moment after reading. */
  study?: StudyRef;
  signatureOnly?: boolean;
  /** About how much work the graph is. */
  records?: number;
  traits?: Traits;
  report?: Report;
  summary?: Summary;
}

export type ReadyEntry = Entry & { key: string; summary: Summary };
export type WholeEntry = ReadyEntry & { study: StudyRef; traits: Traits };

/** What has been read so far of the sources that are being read. */
export const drafts = new Map<string, Outcome>();

export const packKey = (sourceId: string, revision: string): string => `${sourceId}:${revision}`;

export function readingOf(workspace: Workspace, sourceId: string): Reading {
  return workspace.get<Reading>(`reading/${sourceId}`) ?? FIRST_READING;
}

export function outcomeOf(workspace: Workspace, sourceId: string): Outcome | undefined {
  const outcome = workspace.get<Outcome>(`outcome/${sourceId}`);
  return outcome?.revision === readingOf(workspace, sourceId).revision ? outcome : undefined;
}

/** The key of a graph from a file. Its results are under this, `#` and the embedding. */
export function keyOf(
  sourceId: string,
  revision: string,
  { stored }: GraphFacts,
  index: number,
  preparation: Preparation,
): string {
  const start = packKey(sourceId, revision);
  return stored ? `${start}/${stored.pack}/${stored.index}|${settingsKey(preparation)}` : `${start}/signed/${index}`;
}

export function resultOf(entry: Entry, embedding: string, workspace: Workspace = active.peek()): Measured | undefined {
  return workspace.results.get(`${entry.key}#${embedding}`);
}

export function sourceIds(workspace: Workspace): string[] {
  const ids: string[] = [];
  for (const key of workspace.records.keys()) if (key.startsWith("source/")) ids.push(key.slice("source/".length));
  return ids.sort();
}

function madeGraph(
  sourceId: string,
  source: Source & { kind: "recipe" | "sketch" },
): { graph: GraphRef; records: number; traits: Traits } {
  const { directed = false, weighted = false } = source.kind === "sketch" ? source.sketch : {};
  const traits: Traits = {
    directedness: directed ? "directed" : "undirected",
    defaultDirection: directed ? "in" : "undirected",
    weighted,
    timed: false,
    twoMode: false,
  };
  const graph = source.kind === "sketch" ? drawnGraph(source.sketch) : generatedGraph(source.recipe);
  return {
    graph: { ...graph, key: sourceId },
    records: source.kind === "sketch" ? source.sketch.edges.length : source.recipe.nodes * 5,
    traits,
  };
}

export function entriesOf(workspace: Workspace): Entry[] {
  const list: Entry[] = [];
  const forAll = workspace.get<Preparation>("setting/preparation") ?? {};
  for (const sourceId of sourceIds(workspace)) {
    const source = workspace.get<Source>(`source/${sourceId}`) as Source;
    const add = (index: number | string, describe: (preparation: Preparation) => Partial<Entry>): void => {
      const id = `${sourceId}/${index}`;
      const edit = <Field extends keyof Edits>(field: Field): Edits[Field] | undefined =>
        workspace.get(`edit/${id}/${field}`);
      if (edit("removed")) return;
      const entry: Entry = {
        id,
        sourceId,
        source,
        name: source.name,
        state: "working",
        ...describe(edit("preparation") ?? forAll),
      };
      const signature = entry.key ? resultOf(entry, "signature", workspace) : undefined;
      entry.name = edit("name") ?? entry.name;
      entry.group = (edit("group") ?? source.group ?? entry.group) || undefined;
      entry.summary = signature?.summary;
      entry.error ??= signature?.error;
      entry.state = entry.error ? "failed" : entry.summary ? "ready" : "working";
      list.push(entry);
    };
    if (source.kind !== "files") {
      const { graph, records, traits } = madeGraph(sourceId, source);
      add(0, (preparation) => ({
        key: studyOf(graph, preparation).key,
        study: studyOf(graph, preparation),
        records,
        traits,
      }));
      continue;
    }
    const finished = outcomeOf(workspace, sourceId);
    const outcome = finished ?? drafts.get(packKey(sourceId, readingOf(workspace, sourceId).revision));
    outcome?.graphs.forEach((facts, index) => {
      const { name, group, stored } = facts;
      const blob = stored && outcome.packs[stored.pack];
      const graph = blob && packedGraph(`${packKey(sourceId, outcome.revision)}/${stored.pack}`, blob, stored.index);
      add(index, (preparation) => ({
        name,
        group,
        key: keyOf(sourceId, outcome.revision, facts, index, preparation),
        study: graph && studyOf(graph, preparation),
        signatureOnly: !stored,
        records: stored?.records,
        traits: stored?.traits,
        report: stored && outcome.reports[stored.report],
      }));
    });
    outcome?.problems.forEach(({ name, message, passedOver }, index) => {
      // A file that gave no graph keeps the id of its first, so it stays selected while its options are mended.
      if (!passedOver) add(index + outcome.graphs.length, () => ({ name, error: message }));
    });
    // One graph with no pack yet is a whole file's; more may follow a closed pack.
    const moreToCome =
      !finished && (!outcome?.graphs.length || outcome.graphs.length > 1 || outcome.problems.length > 0);
    if (moreToCome) add(outcome?.graphs.length || outcome?.problems.length ? "rest" : 0, () => ({}));
  }
  return list;
}

export const entries = computed(() => {
  void active.value.version.value;
  return entriesOf(active.value);
});

export const isReady = (entry: Entry): entry is ReadyEntry => entry.state === "ready";
export const isWhole = (entry: Entry): entry is WholeEntry => isReady(entry) && !!entry.study;

export const workingCount = computed(() => entries.value.filter((entry) => entry.state === "working").length);

/** Files that were beside the data, and are no graphs. */
export const passedOver = computed(() => {
  const workspace = active.value;
  void workspace.version.value;
  return sourceIds(workspace).flatMap((sourceId) =>
    (outcomeOf(workspace, sourceId)?.problems ?? []).filter((problem) => problem.passedOver),
  );
});

/** The graphs that Compare is about. While more are loading, it takes in the newcomers once a second. */
export const compared = signal<ReadyEntry[]>([]);

const NEWCOMERS_EVERY_MS = 1000;
let comparedAt = 0;
let catchUp: ReturnType<typeof setTimeout> | undefined;

effect(() => {
  const ready = entries.value.filter(isReady);
  const same = (a: Entry, b?: Entry): boolean =>
    a.id === b?.id && a.key === b.key && a.name === b.name && a.group === b.group && !a.study === !b.study;
  const now = new Map(ready.map((entry) => [entry.id, entry]));
  const shown = compared.peek();
  const stillTrue = shown.every((entry) => same(entry, now.get(entry.id)));
  const show = (): void => {
    comparedAt = performance.now();
    compared.value = ready;
  };
  clearTimeout(catchUp);
  if (stillTrue && shown.length === ready.length) return;
  if (stillTrue && workingCount.value && shown.length > 1)
    catchUp = setTimeout(show, comparedAt + NEWCOMERS_EVERY_MS - performance.now());
  else show();
});

export const naturalOrder = new Intl.Collator("en", { numeric: true }).compare;

/** All groups, in the order of their colors. */
export const groups = computed(() =>
  [...new Set(entries.value.flatMap((entry) => entry.group ?? []))].sort(naturalOrder),
);
export const groupNumbers = computed(() => new Map(groups.value.map((group, index) => [group, index])));
