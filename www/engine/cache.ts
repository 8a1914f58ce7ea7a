// Inside a worker: the wasm objects that recent jobs used.
import { Attributes, Comparison, Dataset, EdgeDifferences, Graph, Pack, Space, type Study } from "../wasm/netsimile";
import type { Ref } from "./refs";

type Built = {
  pack: Pack;
  graph: Graph;
  study: Study;
  space: Space;
  attributes: Attributes;
  dataset: Dataset;
  comparison: Comparison;
  differences: EdgeDifferences;
};

const KEPT = 16;
/** Past this much memory, only what the last job used is kept. */
const CROWDED_BYTES = 400e6;

/** The least recently used first. */
const objects = new Map<string, { free(): void }>();
const usedByJob = new Set<string>();

export function resolve<R extends Ref>(ref: R): Built[R["ref"]] {
  return keep(ref.key, objects.get(ref.key) ?? build(ref)) as Built[R["ref"]];
}

export function keep<T extends { free(): void }>(key: string, object: T): T {
  if (objects.get(key) !== object) objects.get(key)?.free();
  objects.delete(key);
  objects.set(key, object);
  usedByJob.add(key);
  return object;
}

function build(ref: Ref): Built[keyof Built] {
  switch (ref.ref) {
    case "pack":
      return Pack.read(ref.blob);
    case "graph":
      if ("pack" in ref) return resolve(ref.pack).get(ref.index);
      return "recipe" in ref ? Graph.generate(ref.recipe) : Graph.draw(ref.sketch);
    case "study":
      return resolve(ref.graph).prepare(ref.preparation);
    case "space":
      return new Space(resolve(ref.study), ref.measure, ref.vectors);
    case "attributes": {
      const attributes = new Attributes(resolve(ref.study));
      for (const { graph, name } of ref.tables) attributes.join(resolve(ref.study), resolve(graph), name);
      return attributes;
    }
    case "dataset": {
      const graphs = new Dataset(ref.names, ref.groups, ref.sizes, ref.steps);
      for (const { id, bytes, lengths, problems } of ref.descriptors) graphs.describe(id, bytes, lengths, problems);
      if (ref.columns) graphs.setColumns(ref.columns, ref.by);
      return graphs;
    }
    case "differences": {
      const found = new EdgeDifferences(resolve(ref.graphs), ref.design, ref.threshold);
      for (const { graph, name } of ref.tables) found.join(resolve(graph), name);
      return found;
    }
    case "comparison":
      if ("choice" in ref) return Comparison.byMethod(resolve(ref.graphs), ref.choice);
      return Comparison.byTable(resolve(ref.graphs), resolve(ref.table), ref.label, ref.rows);
  }
}

export function forget(keyStart: string): void {
  for (const [key, object] of objects) {
    if (!key.startsWith(keyStart)) continue;
    object.free();
    objects.delete(key);
  }
}

/** Frees what is least likely to be wanted again, and returns the keys of the rest. */
export function trim(memory = 0): string[] {
  const room = memory > CROWDED_BYTES ? Math.min(usedByJob.size, KEPT) : KEPT;
  for (const [key, object] of objects) {
    if (objects.size <= room) break;
    object.free();
    objects.delete(key);
  }
  usedByJob.clear();
  return [...objects.keys()];
}
