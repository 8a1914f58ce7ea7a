// Recipes for the objects that live in a worker's wasm memory. A worker builds one when a job needs it,
// and keeps it under its key; so any worker can take any job, and ending a worker loses nothing.

import type { MethodChoice, Preparation, Recipe, Sketch, Step, Summary, Vectors } from "../wasm/netsimile";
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
};
export type ComparisonRef = { ref: "comparison"; key: string; graphs: DatasetRef } & (
  | { choice: MethodChoice }
  | { table: GraphRef; label: string; rows: Int32Array }
);
export type Ref = PackRef | GraphRef | StudyRef | SpaceRef | AttributesRef | DatasetRef | ComparisonRef;

/** Those of one kind, end to end: so they cross to a worker far faster than one by one. */
type Descriptors = { id: string; bytes: Uint8Array; lengths: Uint32Array; problems: [graph: number, string][] };

export function isRef(value: unknown): value is Ref {
  return typeof value === "object" && value !== null && "ref" in value;
}

/** Whether building it takes long enough to be worth waiting for a worker that has it. */
export function isLarge(ref: Ref): boolean {
  if (ref.ref === "space" || ref.ref === "attributes") return isLarge(ref.study);
  if (ref.ref === "study") return isLarge(ref.graph);
  return "pack" in ref ? ref.pack.blob.size > 2e6 : "recipe" in ref && ref.recipe.nodes > 50_000;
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
  const lengths = Uint32Array.from(list, (measured) => {
    const descriptor = measured?.descriptor ?? [];
    return descriptor.length * (descriptor instanceof Uint8Array ? 1 : Float64Array.BYTES_PER_ELEMENT);
  });
  const bytes = new Uint8Array(lengths.reduce((sum, length) => sum + length, 0));
  const numbers = new Float64Array(bytes.buffer, 0, Math.floor(bytes.length / Float64Array.BYTES_PER_ELEMENT));
  const problems: Descriptors["problems"] = [];
  let start = 0;
  list.forEach(({ descriptor, error } = { ms: 0 }, graph) => {
    if (descriptor instanceof Uint8Array) bytes.set(descriptor, start);
    else if (descriptor) numbers.set(descriptor, start / Float64Array.BYTES_PER_ELEMENT);
    else if (error) problems.push([graph, error]);
    start += lengths[graph] as number;
  });
  return { id, bytes, lengths, problems };
}

export function comparisonOf(graphs: DatasetRef, choice: MethodChoice): ComparisonRef {
  return { ref: "comparison", key: `${graphs.key}${choice.id}${settingsKey(choice.parameters)};`, graphs, choice };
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
