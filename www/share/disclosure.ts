// What a link's records give away, read off the records themselves.
import { catalog } from "../engine";
import { settingsKey } from "../engine/refs";
import { listed } from "../format";
import { type Entry, entriesOf } from "../state/entries";
import { descriptorOfResult, isDrawing, isOf, keys, partsOf, valuesOf } from "../state/keys";
import type { Cells, Records } from "../state/records";
import { Workspace } from "../state/workspace";

/** How a graph travels. */
export type Form = "recipe" | "address" | "whole" | "signature" | "row";

export interface Disclosure {
  /** The names of the graphs of each form. */
  names: Record<Form, string[]>;
  /** What is there of each graph that is only a signature. */
  measures: string[];
  /** Those among them that are so small that their signature may give them away. */
  tiny: string[];
  others: string[];
}

const TINY_NODES = 10;
/** A field that is not named here is listed under its own name. */
const SUMMARY_FIELDS: Record<string, string> = {
  nodes: "number of nodes",
  edges: "number of edges",
  triangles: "number of triangles",
  steps: "steps of preparation",
  cutByDefault: "steps of preparation",
};

export function formOf({ source, signatureOnly, rowOf }: Entry): Form {
  if (rowOf) return "row";
  if (source.kind === "recipe" || (source.kind === "files" && source.example)) return "recipe";
  if (source.kind === "files" && source.url) return "address";
  return signatureOnly ? "signature" : "whole";
}

/** `fetched` has the graphs that the visitor will get from an example or an address, of which the records hold no list. */
export function disclosureOf(records: Records, fetched: Entry[], attribute?: string): Disclosure {
  const workspace = new Workspace();
  workspace.receive(new Map(records));
  const isFetched = new Set(fetched.map((entry) => entry.sourceId));
  const all = entriesOf(workspace).filter((entry) => !isFetched.has(entry.sourceId));
  const held = all.filter((entry) => !entry.table);
  const names: Disclosure["names"] = { whole: [], signature: [], recipe: [], address: [], row: [] };
  for (const entry of [...held, ...fetched]) names[formOf(entry)].push(entry.name);

  const measures = new Set<string>();
  for (const [key, { summary }] of valuesOf("results", records).flat()) {
    for (const [field, value] of Object.entries(summary ?? {}))
      if (value !== false && (!Array.isArray(value) || value.length)) measures.add(SUMMARY_FIELDS[field] ?? field);
    const id = descriptorOfResult(key);
    measures.add(catalog.descriptors.find((descriptor) => descriptor.id === id)?.label ?? id);
  }

  const has = (test: (key: string, value: unknown) => boolean): boolean =>
    records.some(([key, value]) => test(key, value));
  const cells = records.flatMap(([key, value]) => (partsOf(key).field === "columns" ? (value as Cells) : []));
  const columns = [...new Set(cells.map(([column]) => column))];
  const others = {
    [`Each node’s “${attribute}”, and no other attribute`]: attribute !== undefined,
    ...Object.fromEntries(
      all.flatMap(({ table, name }) => (table ? [[`The distances that ${name} gives among these graphs`, true]] : [])),
    ),
    [`Each graph’s ${listed(
      columns.map((name) => `“${name}”`),
      columns.length,
    )}`]: columns.length > 0,
    "Your drawings": has(isDrawing),
    "How you prepared the graphs": has(
      (key, value) =>
        (key === keys.setting("preparation") || partsOf(key).field === "preparation") && !!settingsKey(value as object),
    ),
    "How their files are read": valuesOf("reading", records).some(({ options }) => settingsKey(options)),
    "The order of the timeline": has((key) => key === keys.setting("order")),
    // An id starts with its time.
    "When you added each graph, and this view’s settings": has((key) => isOf("source", key)),
  };
  const isTiny = (entry: Entry): boolean => !!entry.signatureOnly && (entry.summary?.nodes ?? 0) <= TINY_NODES;
  return {
    names,
    measures: [...measures],
    tiny: held.filter(isTiny).map((entry) => entry.name),
    others: Object.entries(others).flatMap(([text, isThere]) => (isThere ? text : [])),
  };
}
