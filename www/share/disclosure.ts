// What a link's records give away, read off the records themselves.
import { catalog } from "../engine";
import { settingsKey } from "../engine/refs";
import { type Entry, entriesOf } from "../state/entries";
import type { Results } from "../state/records";
import { DRAWINGS, type Records } from "../state/records";
import { Workspace } from "../state/workspace";

/** How a graph travels. */
export type Form = "recipe" | "address" | "whole" | "signature";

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
const VECTORS: Record<string, string> = { eig: "largest eigenvalues", fsm: "supports of small subgraphs" };

export function formOf({ source, signatureOnly }: Entry): Form {
  if (source.kind === "recipe" || (source.kind === "files" && source.example)) return "recipe";
  if (source.kind === "files" && source.url) return "address";
  return signatureOnly ? "signature" : "whole";
}

/** `fetched` has the graphs that the visitor will get from an example or an address, of which the records hold no list. */
export function disclosureOf(records: Records, fetched: Entry[]): Disclosure {
  const workspace = new Workspace();
  workspace.receive(new Map(records));
  const isFetched = new Set(fetched.map((entry) => entry.sourceId));
  const held = entriesOf(workspace).filter((entry) => !isFetched.has(entry.sourceId));
  const names: Disclosure["names"] = { whole: [], signature: [], recipe: [], address: [] };
  for (const entry of [...held, ...fetched]) names[formOf(entry)].push(entry.name);

  const measures = new Set<string>();
  const results = records.flatMap(([key, value]) => (key.startsWith("results/") ? (value as Results) : []));
  for (const [key, { summary }] of results) {
    for (const [field, value] of Object.entries(summary ?? {}))
      if (value !== false && (!Array.isArray(value) || value.length)) measures.add(SUMMARY_FIELDS[field] ?? field);
    const embedding = key.slice(key.lastIndexOf("#") + 1);
    const method = catalog.methods.find((method) => method.embedding === embedding);
    measures.add(
      embedding === "signature" ? embedding : (VECTORS[embedding] ?? `${method?.label ?? embedding} vector`),
    );
  }

  const has = (test: (key: string, value: unknown) => boolean): boolean =>
    records.some(([key, value]) => test(key, value));
  const others = {
    "Your drawings": has((key) => key.startsWith(DRAWINGS)),
    "How you prepared the graphs": has((key, value) => key.endsWith("/preparation") && !!settingsKey(value as object)),
    "How their files are read": has(
      (key, value) => key.startsWith("reading/") && !!settingsKey((value as { options: object }).options),
    ),
    "The order of the timeline": has((key) => key === "setting/order"),
    // An id starts with its time.
    "When you added each graph, and this view’s settings": has((key) => key.startsWith("source/")),
  };
  const isTiny = (entry: Entry): boolean => !!entry.signatureOnly && (entry.summary?.nodes ?? 0) <= TINY_NODES;
  return {
    names,
    measures: [...measures],
    tiny: held.filter(isTiny).map((entry) => entry.name),
    others: Object.entries(others).flatMap(([text, isThere]) => (isThere ? text : [])),
  };
}
