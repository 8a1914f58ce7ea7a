// Recipes for the objects that live in a worker's wasm memory. A worker builds one when a job needs it,
// and keeps it under its key; so any worker can take any job, and ending a worker loses nothing.

import type {
  Design,
  GivenColumn,
  MethodChoice,
  Preparation,
  Recipe,
  Sketch,
  Step,
  Summary,
  Vectors,
} from "../wasm/netsimile";
import type { Measured } from "./describe";

export type GraphRef = { ref: "graph"; key: string } & (
  | { pack: PackRef; index: number }
  | { recipe: Recipe }
  | { sketch: Sketch }
);
export type PackRef = { ref: "pack"; key: string; blob: Blob };
export type StudyRef = { ref: "study"; key: string; graph: GraphRef; preparation: Preparation };
export type SpaceRef = { ref: "space"; key: string; study: StudyRef; measure: string; vectors: Vectors };
export type NodeTable = { graph: GraphRef; name: string };
export type AttributesRef = { ref: "attributes"; key: string; study: StudyRef; tables: NodeTable[] };
export type DatasetRef = {
  ref: "dataset";
  key: string;
  names: string[];
  groups: string[];
  sizes: Float64Array;
  steps: [graph: number, Step[]][];
  descriptors: Descriptors[];
  columns?: GivenColumn[];
  /** The column that gives the groups, in place of `groups`. */
  by?: string;
};
export type DifferencesRef = {
  ref: "differences";
  key: string;
  graphs: DatasetRef;
  design: Design;
  threshold?: number;
  tables: NodeTable[];
};
export type ComparisonRef = { ref: "comparison"; key: string; graphs: DatasetRef } & (
  | { choice: MethodChoice }
  | { table: GraphRef; label: string; rows: Int32Array }
);
export type Ref =
  PackRef | GraphRef | StudyRef | SpaceRef | AttributesRef | DatasetRef | ComparisonRef | DifferencesRef;

/** Those of one kind, end to end: so they cross to a worker far faster than one by one. */
type Descriptors = { id: string; bytes: Uint8Array | Blob; lengths: Uint32Array; problems: [graph: number, string][] };

export function isRef(value: unknown): value is Ref {
  return typeof value === "object" && value !== null && "ref" in value;
}

const LARGE_BYTES = 2e6;

/** Whether building it takes long enough to be worth waiting for a worker that has it. */
export function isLarge(ref: Ref): boolean {
  if (ref.ref === "comparison") return "table" in ref ? isLarge(ref.table) : isLarge(ref.graphs);
  if (ref.ref === "differences") return true;
  if (ref.ref === "dataset") return bytesOf(ref) > LARGE_BYTES;
  if (ref.ref === "space" || ref.ref === "attributes") return isLarge(ref.study);
  if (ref.ref === "study") return isLarge(ref.graph);
  return "pack" in ref ? ref.pack.blob.size > LARGE_BYTES : "recipe" in ref && ref.recipe.nodes > 50_000;
}

export function bytesOf({ descriptors }: DatasetRef): number {
  return descriptors.reduce((sum, { bytes }) => sum + (bytes instanceof Blob ? bytes.size : bytes.length), 0);
}

/** Without undefined fields, which the core takes for wrong values rather than absent ones. */
export function plain<T extends object>(value: T): T {
  return JSON.parse(JSON.stringify(value));
}

/** Equal for equal settings, whatever the order of their fields. */
export function settingsKey(settings: object): string {
  const given = Object.entries(settings).filter(([, value]) => value !== undefined && value !== false);
  return given.length ? JSON.stringify(given.sort(([a], [b]) => (a < b ? -1 : 1))) : "";
}

export function packedGraph(packKey: string, blob: Blob, index: number, key = `${packKey}/${index}`): GraphRef {
  return { ref: "graph", key, pack: { ref: "pack", key: packKey, blob }, index };
}

export function generatedGraph(recipe: Recipe): GraphRef {
  return { ref: "graph", key: JSON.stringify(recipe), recipe };
}

export function drawnGraph({ names, edges, directed, weighted }: Sketch): GraphRef {
  const sketch = { names, edges, directed, weighted };
  return { ref: "graph", key: JSON.stringify(sketch), sketch };
}

export function studyOf(graph: GraphRef, preparation: Preparation = {}): StudyRef {
  return { ref: "study", key: `${graph.key}|${settingsKey(preparation)}`, graph, preparation };
}

export function spaceOf(study: StudyRef, measure: string, vectors: Vectors = {}): SpaceRef {
  return { ref: "space", key: `${study.key}|${measure}${settingsKey(vectors)}`, study, measure, vectors };
}

export function attributesOf(study: StudyRef, tables: NodeTable[] = []): AttributesRef {
  const key = `${study.key}|attributes${JSON.stringify(tables.map(({ graph, name }) => [graph.key, name]))}`;
  return { ref: "attributes", key, study, tables };
}

export type Member = { name: string; group?: string; summary?: Summary };

/** `key` tells these graphs, with their names and groups, from all others. `measured` has a list for each kind of descriptor. */
export function datasetOf(
  key: string,
  members: Member[],
  measured: Record<string, (Measured | undefined)[]>,
): DatasetRef {
  const sizes = new Float64Array(3 * members.length).fill(Number.NaN);
  members.forEach(({ summary }, graph) => {
    if (summary) sizes.set([summary.nodes, summary.edges, summary.triangles], 3 * graph);
  });
  return {
    ref: "dataset",
    key: `dataset ${key} ${Object.keys(measured)};`,
    names: members.map(({ name }) => name),
    groups: members.map(({ group }) => group ?? ""),
    sizes,
    steps: members.flatMap(({ summary }, graph): DatasetRef["steps"] =>
      summary?.steps.length ? [[graph, summary.steps]] : [],
    ),
    descriptors: Object.entries(measured).map(([id, list]) => joined(id, list)),
  };
}

function joined(id: string, list: (Measured | undefined)[]): Descriptors {
  const lengths = Uint32Array.from(list, (measured) => measured?.within?.size ?? sizeOf(measured?.descriptor ?? []));
  const loose = new Uint8Array(list.reduce((sum, measured) => sum + sizeOf(measured?.descriptor ?? []), 0));
  const numbers = new Float64Array(loose.buffer, 0, Math.floor(loose.length / Float64Array.BYTES_PER_ELEMENT));
  const problems: Descriptors["problems"] = [];
  // Each run of descriptors that lie one after another, in `loose` or in a Blob.
  const runs: { blob?: Blob; start: number; size: number }[] = [];
  let start = 0;
  list.forEach(({ descriptor = [], within, error } = { ms: 0 }, graph) => {
    if (error) problems.push([graph, error]);
    if (descriptor instanceof Uint8Array) loose.set(descriptor, start);
    else if (descriptor.length) numbers.set(descriptor, start / Float64Array.BYTES_PER_ELEMENT);
    const [last, next] = [runs.at(-1), { start, size: sizeOf(descriptor), ...within }];
    if (last && last.blob === next.blob && last.start + last.size === next.start) last.size += next.size;
    else if (next.size) runs.push(next);
    start += sizeOf(descriptor);
  });
  if (loose.length <= LARGE_BYTES && !runs.some(({ blob }) => blob)) return { id, bytes: loose, lengths, problems };
  const parts = runs.map(({ blob, start, size }) =>
    size === blob?.size ? blob : (blob?.slice(start, start + size) ?? loose.subarray(start, start + size)),
  );
  return { id, bytes: new Blob(parts), lengths, problems };
}

function sizeOf(descriptor: NonNullable<Measured["descriptor"]>): number {
  return descriptor.length * (descriptor instanceof Uint8Array ? 1 : Float64Array.BYTES_PER_ELEMENT);
}

export function comparisonOf(graphs: DatasetRef, choice: MethodChoice): ComparisonRef {
  return { ref: "comparison", key: `${graphs.key}${choice.id}${settingsKey(choice.parameters)};`, graphs, choice };
}

export function differencesOf(
  graphs: DatasetRef,
  design: Design,
  threshold: number | undefined,
  tables: NodeTable[],
): DifferencesRef {
  const asked = JSON.stringify([design, threshold, tables.map(({ graph, name }) => [graph.key, name])]);
  return { ref: "differences", key: `${graphs.key}${asked};`, graphs, design, threshold, tables };
}

/** `rows` has each graph's row of the table. */
export function comparisonByTable(
  graphs: DatasetRef,
  table: GraphRef,
  label: string,
  rows: (number | undefined)[],
): ComparisonRef {
  const key = `${graphs.key}${table.key} ${label};`;
  return { ref: "comparison", key, graphs, table, label, rows: Int32Array.from(rows, (row) => row ?? -1) };
}
