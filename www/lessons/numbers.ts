// What the lessons and the playground ask of the engine.
import { catalog, engine, type Task } from "../engine";
import {
  type CollectionRef,
  collectionOf,
  drawnGraph,
  generatedGraph,
  type StudyRef,
  spaceOf,
  studyOf,
} from "../engine/refs";
import { useJob, useLatest } from "../ui/job";
import type { Explanation, PairOfNodes, Recipe, Sketch, Vectors } from "../wasm/netsimile";
import { MOST_NODES } from "./drawing/drawing";

export type Subject = Sketch | Recipe;

export const FEATURE = {
  degree: 0,
  clustering: 1,
  neighborDegree: 2,
  neighborClustering: 3,
  inside: 4,
  leaving: 5,
  twoSteps: 6,
};
export const SUMMARY = { median: 0, mean: 1, sd: 2, skewness: 3, kurtosis: 4 };
export const SUMMARIES = 5;

/** A drawing is measured as drawn: a complete weighted graph is not cut to its strongest edges. */
const AS_DRAWN = { density: 1 };

/** A study's key is the whole drawing as text, so it is made once. */
const studies = new WeakMap<Sketch, StudyRef>();

export function study(subject: Subject): StudyRef {
  if ("model" in subject) return studyOf(generatedGraph(subject));
  const made = studies.get(subject) ?? studyOf(drawnGraph(subject), subject.weighted ? AS_DRAWN : {});
  studies.set(subject, made);
  return made;
}

export const keyOf = (...subjects: Subject[]): string[] => subjects.map((subject) => study(subject).key);

/** The engine's answer, or the last one while the next is on its way. A failure goes to the view's guard. */
export function useAnswer<T>(key: unknown[], work: (task: Task) => Promise<T>): T | undefined {
  const job = useJob(["learn", ...key], work, false);
  const latest = useLatest(job);
  if (job.error) throw new Error(job.error);
  return latest;
}

export const isNear = (value: number | undefined, wanted: number): boolean =>
  value !== undefined && Math.abs(value - wanted) < 1e-9;

export function nodePair(
  sketch: Sketch,
  [a, b]: number[],
  measure: string,
  vectors: Vectors = {},
  task?: Task,
): Promise<PairOfNodes> {
  const [first = "", second = ""] = [a, b].map((node) => sketch.names[node ?? 0]);
  return engine(task).explainNodes(spaceOf(study(sketch), measure, vectors), first, second, MOST_NODES);
}

export function useNodePair(
  sketch: Sketch,
  pair: number[],
  measure: string,
  vectors: Vectors = {},
): PairOfNodes | undefined {
  return useAnswer(["pair", keyOf(sketch), pair, measure, vectors], (task) =>
    nodePair(sketch, pair, measure, vectors, task),
  );
}

/** The seven features of each node, in the drawing's order. */
export async function features(sketch: Sketch, task?: Task): Promise<number[][]> {
  const rows = await engine(task).nodeRows(study(sketch), FEATURE.degree, false, 0, sketch.names.length);
  return rows.sort((a, b) => a.node - b.node).map((row) => row.features);
}

export function useFeatures(sketch: Sketch): number[][] | undefined {
  return useAnswer(["features", keyOf(sketch)], (task) => features(sketch, task));
}

export async function vector(subject: Subject, embedding = "signature", task?: Task): Promise<number[]> {
  return [...(await engine(task).vector(study(subject), embedding))];
}

export function useSignature(subject: Subject): number[] | undefined {
  return useAnswer(["signature", keyOf(subject)], (task) => vector(subject, "signature", task));
}

export function collection(vectors: number[][], method = "canberra"): CollectionRef {
  return collectionOf({ method, minSupport: 0.1 }, vectors);
}

export async function measured(subjects: Subject[], method = "canberra", task?: Task): Promise<CollectionRef> {
  const embedding = catalog.methods.find(({ id }) => id === method)?.embedding;
  return collection(await Promise.all(subjects.map((subject) => vector(subject, embedding, task))), method);
}

/** For the methods under which any two graphs have a distance. */
export async function compare(a: Subject, b: Subject, method = "canberra", task?: Task): Promise<Explanation> {
  const graphs = await measured([a, b], method, task);
  return (await engine(task).explainGraphs(graphs, 0, 1, "the first", "the second")) as Explanation;
}

export function useComparison(a: Subject, b: Subject, method = "canberra"): Explanation | undefined {
  return useAnswer(["compare", keyOf(a, b), method], (task) => compare(a, b, method, task));
}
