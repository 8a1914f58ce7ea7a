// Recipes for the objects that live in a worker's wasm memory. A worker builds one when a job needs it,
// and keeps it under its key; so any worker can take any job, and ending a worker loses nothing.
import type { Choice, Preparation, Recipe, Sketch, Vectors } from "../wasm/netsimile";

export type GraphRef = { ref: "graph"; key: string } & (
  | { pack: PackRef; index: number }
  | { recipe: Recipe }
  | { sketch: Sketch }
);
export type PackRef = { ref: "pack"; key: string; blob: Blob };
export type StudyRef = { ref: "study"; key: string; graph: GraphRef; preparation: Preparation };
export type SpaceRef = { ref: "space"; key: string; study: StudyRef; measure: string; vectors: Vectors };
export type CollectionRef = { ref: "collection"; key: string; choice: Choice } & Joined;
export type Ref = PackRef | GraphRef | StudyRef | SpaceRef | CollectionRef;

/** Many vectors end to end, which cross to a worker far faster than one by one. */
export type Joined = { values: Float64Array; lengths: Uint32Array };

export function isRef(value: unknown): value is Ref {
  return typeof value === "object" && value !== null && "ref" in value;
}

/** Whether building it takes long enough to be worth waiting for a worker that has it. */
export function isLarge(ref: Ref): boolean {
  if (ref.ref === "space") return isLarge(ref.study);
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

let collections = 0;

export function collectionOf(
  choice: Choice,
  vectors: ArrayLike<number>[],
  of: string = `${++collections}`,
): CollectionRef {
  return { ref: "collection", key: `collection ${of} ${settingsKey(choice)};`, choice, ...joined(vectors) };
}

export function joined(vectors: ArrayLike<number>[]): Joined {
  const lengths = Uint32Array.from(vectors, (vector) => vector.length);
  const values = new Float64Array(lengths.reduce((sum, length) => sum + length, 0));
  let start = 0;
  for (const vector of vectors) {
    values.set(vector, start);
    start += vector.length;
  }
  return { values, lengths };
}
