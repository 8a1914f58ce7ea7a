// What a source's files gave: its first reading, with each later one laid over it.
//
// Nothing is ever read again in place. So a graph keeps its id, its edits stay with it, and taking a reading
// back shows the one below at once.

import { groupBy } from "../collections";
import type { GraphFacts, Problem } from "../engine/read";
import { type GraphRef, packedGraph, settingsKey } from "../engine/refs";
import type { Preparation, Report } from "../wasm/netsimile";
import { isOf, keys, partsOf, sourceOfLayer } from "./keys";
import { FIRST_READING, type Outcome, type Reading, type Source } from "./records";
import type { Workspace } from "./workspace";

/** A graph, a failure, a file that was passed over, or what is still to come. */
export interface Item {
  /** Within its source. */
  id: string;
  sourceId: string;
  name: string;
  /** The path of its file, through any archives. */
  file?: string;
  /** `ID` or `ID/LAYER`. */
  layer: string;
  reading: Reading;
  outcome?: Outcome;
  facts?: GraphFacts;
  /** Its place among the outcome's graphs. */
  place?: number;
  problem?: Problem;
  /** The reading that it waits for. */
  awaits?: string;
  /** What its file gave at the first reading, if this is from a later one. */
  first?: Item;
}

/** What has been read so far of the readings under way, by layer. */
export const drafts = new WeakMap<Workspace, Map<string, Outcome>>();

/** Each source's id with its layers, all in the order in which they were made. */
export function sourcesOf(workspace: Workspace): Map<string, string[]> {
  const [ids, later]: [string[], string[]] = [[], []];
  for (const key of workspace.records.keys()) {
    if (isOf("source", key)) ids.push(partsOf(key).rest);
    else if (isOf("reading", key)) later.push(partsOf(key).rest);
  }
  const sources = new Map(ids.sort().map((id) => [id, [id]]));
  for (const layer of later.sort()) if (!sources.has(layer)) sources.get(sourceOfLayer(layer))?.push(layer);
  return sources;
}

export function readingOf(workspace: Workspace, layer: string): Reading {
  return workspace.get(keys.reading(layer)) ?? FIRST_READING;
}

export function outcomeOf(workspace: Workspace, layer: string): Outcome | undefined {
  const outcome = workspace.get(keys.outcome(layer));
  return outcome?.revision === readingOf(workspace, layer).revision ? outcome : undefined;
}

/** What the keys of an outcome's packs and graphs start with. */
export const keyStart = (sourceId: string, outcome: Outcome): string =>
  `${sourceId}:${outcome.stamp ?? outcome.revision}`;

type Placed = Pick<Item, "sourceId" | "outcome" | "facts" | "place">;

/** It names the graph's contents, before any preparation. */
export function contentKey({ sourceId, outcome, facts, place }: Placed): string {
  const { key, stored } = facts as GraphFacts;
  return (
    key ?? `${keyStart(sourceId, outcome as Outcome)}/${stored ? `${stored.pack}/${stored.index}` : `signed/${place}`}`
  );
}

/** A graph's results are kept under this. */
export function keyOf(item: Placed, preparation: Preparation): string {
  return item.facts?.stored ? `${contentKey(item)}|${settingsKey(preparation)}` : contentKey(item);
}

export function packOf({ outcome, facts }: Placed): Blob | undefined {
  return facts?.stored && outcome?.packs[facts.stored.pack];
}

export function graphOf(item: Placed): GraphRef | undefined {
  const [pack, stored] = [packOf(item), item.facts?.stored];
  if (!pack || !stored) return undefined;
  return packedGraph(
    `${keyStart(item.sourceId, item.outcome as Outcome)}/${stored.pack}`,
    pack,
    stored.index,
    contentKey(item),
  );
}

export function reportOf({ outcome, facts }: Item): Report | undefined {
  return facts?.stored && outcome?.reports[facts.stored.report];
}

function itemsIn(outcome: Outcome, sourceId: string, layer: string, reading: Reading): Item[] {
  const graphs = outcome.graphs.map((facts, place): Item => {
    const { id = String(place), name, file } = facts;
    return { id, sourceId, name, file, layer, reading, outcome, facts, place };
  });
  const problems = outcome.problems.map((problem, index): Item => {
    const { id = String(graphs.length + index), name } = problem;
    return { id, sourceId, name, file: name, layer, reading, outcome, problem };
  });
  return graphs.concat(problems);
}

export function itemsOf(workspace: Workspace, sourceId: string, layers: string[]): Item[] {
  const finished = outcomeOf(workspace, sourceId);
  const [reading, outcome] = [readingOf(workspace, sourceId), finished ?? drafts.get(workspace)?.get(sourceId)];
  let items = outcome ? itemsIn(outcome, sourceId, sourceId, reading) : [];
  const source = workspace.get(keys.source(sourceId)) as Source;
  const addPlaceholder = (id: string, name: string): number =>
    items.push({ id: items.length ? id : "0", sourceId, name, layer: sourceId, reading, awaits: sourceId });
  // Placeholders stand for what is still to come. A lone graph that is not packed yet is the last, so it needs none.
  if (!finished && "isLot" in source) {
    const read = new Set(items.map(({ file }) => file));
    for (const [place, { path }] of source.files.entries())
      if (!read.has(path)) addPlaceholder(`rest${place}`, path.slice(path.lastIndexOf("/") + 1));
  } else if (!finished && (items.length !== 1 || outcome?.packs.length || outcome?.problems.length))
    addPlaceholder("rest", source.name);
  for (const layer of layers.slice(1)) items = overlaid(items, workspace, layer);
  return items;
}

/** The graphs of a file stand where its earlier ones did. */
function overlaid(below: Item[], workspace: Workspace, layer: string): Item[] {
  const [reading, outcome] = [readingOf(workspace, layer), outcomeOf(workspace, layer)];
  const hidden = new Set(reading.hides);
  if (!outcome) return below.map((item) => (hidden.has(item.id) ? { ...item, reading, awaits: layer } : item));
  const above = itemsIn(outcome, sourceOfLayer(layer), layer, reading);
  const [byId, byFile] = [new Map(above.map((item) => [item.id, item])), groupBy(above, (item) => item.file)];
  const items = new Map<string, Item>();
  for (const item of below) {
    const same = byId.get(item.id);
    if (!same && !hidden.has(item.id)) items.set(item.id, item);
    else {
      const file = same?.file ?? item.file;
      const first = item.first ?? item;
      for (const next of hidden.has(item.id) ? (byFile.get(file) ?? []) : []) items.set(next.id, { ...next, first });
      if (hidden.has(item.id)) byFile.delete(file);
      if (same) items.set(same.id, { ...same, first });
    }
  }
  for (const item of above) if (!items.has(item.id)) items.set(item.id, item);
  return [...items.values()];
}
