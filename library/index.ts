// The npm library: a front on the page's core that only checks and converts arguments.
import { SIGNATURE } from "../www/engine/protocol";
import * as core from "../www/wasm/netsimile";
import { checked, DISTANCE, listOf, MATCHES, nodeName, PREPARATION, READING, SIMILARITY } from "./checks";
import { inCore, type Own } from "./core";
import { badFile, bytesOf, coreGraph, graphsOf, nameOf } from "./graphs";
import type {
  DistanceOptions,
  Graph,
  GraphLike,
  Match,
  MatchOptions,
  Measure,
  Method,
  NodeName,
  Preparation,
  ReadOptions,
  SimilarityOptions,
  Source,
  Summary,
} from "./types.js";

export type * from "./types.js";

/** Every graph of a file, an archive, or several of them. A file that cannot be read is an error. */
export async function readAll(sources: Source | readonly Source[], options: ReadOptions = {}): Promise<Graph[]> {
  const reading = checked(READING, options);
  const files = await Promise.all([sources].flat().map((source) => bytesOf(source)));
  return inCore(() => graphsOf(files, reading));
}

/** The one graph of a file in any format, or of files that belong together, such as nodes and edges. */
export async function read(source: Source | readonly Source[], options: ReadOptions = {}): Promise<Graph> {
  const graphs = await readAll(source, options);
  if (graphs.length !== 1) throw badFile(`there are ${graphs.length} graphs here, and not one: use readAll()`);
  return graphs[0] as Graph;
}

function studyOf(graph: unknown, preparation: Preparation, own: Own): core.Study {
  return own(coreGraph(graph, own).prepare(preparation));
}

/** The graph's size once it is prepared, and what the preparation did. */
export function summary(graph: GraphLike, options: Preparation = {}): Promise<Summary> {
  return inCore((own) => {
    const { nodes, edges, triangles, steps } = core.summary(studyOf(graph, checked(PREPARATION, options), own));
    return { nodes, edges, triangles, steps: core.stepPhrases(steps) };
  });
}

/** The graph's 35 numbers, in the order of `signatureNames()`. */
export function signature(graph: GraphLike, options: Preparation = {}): Promise<number[]> {
  return inCore((own) => [...core.describe(studyOf(graph, checked(PREPARATION, options), own), SIGNATURE)]);
}

export function signatureNames(): Promise<string[]> {
  return inCore(() => core.catalog().signatureColumns);
}

function comparisonOf(graphs: unknown[], options: unknown, own: Own): core.Comparison {
  const { method, parameters = {}, ...preparation } = checked(DISTANCE, options);
  const dataset = own(new core.Dataset([], [], new Float64Array(), []));
  for (const [index, graph] of graphs.entries()) {
    dataset.add(nameOf(graph) ?? `graph ${index + 1}`, coreGraph(graph, own).prepare(preparation));
  }
  return own(core.Comparison.byMethod(dataset, { id: method, parameters }));
}

/** How far apart two graphs are: 0 for the same. It is an error if the method gives them no distance. */
export function distance(a: GraphLike, b: GraphLike, options: DistanceOptions = {}): Promise<number> {
  return inCore((own) => core.distance(comparisonOf([a, b], options, own), 0, 1));
}

/** The square table of distances, with null where the method gives none. Each graph is described once. */
export function distances(graphs: Iterable<GraphLike>, options: DistanceOptions = {}): Promise<(number | null)[][]> {
  return inCore((own) => {
    const list = listOf(graphs, "a list of graphs");
    const comparison = comparisonOf(list, options, own);
    return list.map((_, row) => core.distanceRow(comparison, row).map((distance) => distance ?? null));
  });
}

function spaceOf(graph: unknown, options: SimilarityOptions, own: Own): core.Space {
  // Each of these takes the fields that it knows.
  return own(new core.Space(studyOf(graph, options, own), options.measure, options));
}

/** How alike two nodes' neighbors are, or null if either has none to compare. */
export function similarity(
  graph: GraphLike,
  a: NodeName,
  b: NodeName,
  options: SimilarityOptions = {},
): Promise<number | null> {
  return inCore((own) => {
    const space = spaceOf(graph, checked(SIMILARITY, options), own);
    return core.explainNodes(space, nodeName(a), nodeName(b), 0).score ?? null;
  });
}

/** The nodes most like this one, best first. */
export function similarNodes(graph: GraphLike, node: NodeName, options: MatchOptions = {}): Promise<Match[]> {
  return inCore((own) => {
    const asked = checked(MATCHES, options);
    const { most } = core.ranking(spaceOf(graph, asked, own), nodeName(node), asked.top ?? 10, asked).result;
    return most.map(({ name, score, shared, linked }) => ({ name, score, shared, linked }));
  });
}

/** The distances between graphs. The first is the default. */
export function methods(): Promise<Method[]> {
  return inCore(() =>
    core.catalog().methods.map(({ id, label, summary, parameters }) => ({ id, label, summary, parameters })),
  );
}

/** The similarities between nodes. The first is the default. */
export function measures(): Promise<Measure[]> {
  return inCore(() => core.catalog().measures.map(({ id, label, summary }) => ({ id, label, summary })));
}
