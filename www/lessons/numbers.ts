// What the lessons and the playground ask of the engine.
import { engine, type Task } from "../engine";
import { SIGNATURE } from "../engine/protocol";
import {
  attributesOf,
  type ComparisonRef,
  comparisonOf,
  datasetOf,
  drawnGraph,
  generatedGraph,
  type StudyRef,
  spaceOf,
  studyOf,
} from "../engine/refs";
import { newId } from "../state/records";
import { methodOf } from "../state/selection";
import { useJob, useLatest } from "../ui/job";
import type { Explanation, PairOfNodes, Recipe, Sketch, Vectors } from "../wasm/netsimile";
import { MOST_NODES } from "./drawing/drawing";

export type LessonGraph = Sketch | Recipe;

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

export function study(graph: LessonGraph): StudyRef {
  if ("model" in graph) return studyOf(generatedGraph(graph));
  const made = studies.get(graph) ?? studyOf(drawnGraph(graph), graph.weighted ? AS_DRAWN : {});
  studies.set(graph, made);
  return made;
}

export const keyOf = (...graphs: LessonGraph[]): string[] => graphs.map((graph) => study(graph).key);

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
  const rows = await engine(task).nodeRows(
    study(sketch),
    attributesOf(study(sketch)),
    0,
    false,
    0,
    sketch.names.length,
  );
  return rows.sort((a, b) => a.node - b.node).map((row) => row.features);
}

export function useFeatures(sketch: Sketch): number[][] | undefined {
  return useAnswer(["features", keyOf(sketch)], (task) => features(sketch, task));
}

async function numbersOf(graph: LessonGraph, descriptor: string, task?: Task): Promise<number[]> {
  return [...(await engine(task).describe(study(graph), descriptor))];
}

export const signatureOf = (graph: LessonGraph, task?: Task): Promise<number[]> => numbersOf(graph, SIGNATURE, task);

export function useSignature(graph: LessonGraph): number[] | undefined {
  return useAnswer(["signature", keyOf(graph)], (task) => signatureOf(graph, task));
}

/** Of graphs with these descriptors. The method is the default one unless it is named. */
export function comparison(descriptors: number[][], names = ["the first", "the second"], id?: string): ComparisonRef {
  const method = methodOf({ id });
  const members = descriptors.map((_, graph) => ({ name: names[graph] ?? "" }));
  const measured = { [method.descriptor.id]: descriptors.map((descriptor) => ({ descriptor, ms: 0 })) };
  return comparisonOf(datasetOf(newId(), members, measured), { id: method.id, parameters: {} });
}

export async function measured(graphs: LessonGraph[], id?: string, task?: Task): Promise<ComparisonRef> {
  const descriptors = await Promise.all(graphs.map((graph) => numbersOf(graph, methodOf({ id }).descriptor.id, task)));
  return comparison(descriptors, undefined, id);
}

export async function explain(pair: ComparisonRef, task?: Task): Promise<Explanation | undefined> {
  return (await engine(task).explainGraphs(pair))?.result;
}

/** For the methods under which any two graphs have a distance. */
export async function compare(a: LessonGraph, b: LessonGraph, method?: string, task?: Task): Promise<Explanation> {
  return (await explain(await measured([a, b], method, task), task)) as Explanation;
}

export function useComparison(a: LessonGraph, b: LessonGraph, method?: string): Explanation | undefined {
  return useAnswer(["compare", keyOf(a, b), method ?? ""], (task) => compare(a, b, method, task));
}
