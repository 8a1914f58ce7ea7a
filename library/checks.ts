// The shapes of arguments. The core judges their values, but it would take a wrong type for memory, and pass over a
// misspelt option.
import * as v from "valibot";
import type * as Public from "./types";

type Shape<Options> = { [Key in keyof Required<Options>]: v.GenericSchema<Options[Key]> };

const [text, flag, number] = [v.optional(v.string()), v.optional(v.boolean()), v.optional(v.number())];
const count = v.optional(v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(2 ** 32 - 1)));

const preparation = {
  window: v.optional(v.strictTuple([v.number(), v.number()])),
  negatives: v.optional(v.picklist(["keep", "drop", "absolute"])),
  minWeight: number,
  density: number,
  largestComponent: flag,
  noIsolated: flag,
} satisfies Shape<Public.Preparation>;

const similarity = {
  ...preparation,
  measure: text,
  direction: v.optional(v.picklist(["undirected", "out", "in"])),
  weighted: flag,
  ownNeighbor: flag,
} satisfies Shape<Public.SimilarityOptions>;

export const PREPARATION = v.strictObject(preparation);
export const SIMILARITY = v.strictObject(similarity);

export const DISTANCE = v.strictObject({
  ...preparation,
  method: text,
  parameters: v.optional(v.record(v.string(), v.number())),
} satisfies Shape<Public.DistanceOptions>);

export const MATCHES = v.strictObject({
  ...similarity,
  top: count,
  minScore: number,
  minDegree: count,
  minShared: count,
  unlinked: flag,
} satisfies Shape<Public.MatchOptions>);

export const READING = v.strictObject({
  format: text,
  separator: text,
  header: flag,
  rowLabels: flag,
  encoding: text,
  direction: v.optional(v.picklist(["directed", "undirected"])),
  source: text,
  target: text,
  weight: text,
  time: text,
  split: text,
  keepZeros: flag,
  twoMode: flag,
  skipRows: count,
  dayFirst: flag,
  decimalComma: flag,
  naNames: flag,
  hashNames: flag,
  nodeTable: flag,
} satisfies Shape<Public.ReadOptions>);

/** The options that are set. To the core, an undefined field is a wrong value rather than an absent one. */
export function checked<Options extends object>(schema: v.GenericSchema<Options>, options: unknown): Options {
  const { success, output, issues } = v.safeParse(schema, options, { abortEarly: true });
  if (success) return Object.fromEntries(Object.entries(output).filter(([, value]) => value !== undefined)) as Options;
  const [issue] = issues;
  const key = v.getDotPath(issue);
  if (!key) throw new TypeError("the options must be an object");
  throw new TypeError(issue.expected === "never" ? `there is no option "${key}"` : `${key}: ${issue.message}`);
}

export function nodeName(name: unknown): string {
  if (typeof name === "string" || Number.isFinite(name)) return String(name);
  throw new TypeError(
    `a node is named by a string or a finite number, and this is ${name === null ? name : typeof name}`,
  );
}

export function listOf(items: unknown, what: string): unknown[] {
  if (typeof items === "object" && items !== null && Symbol.iterator in items) return [...(items as Iterable<unknown>)];
  throw new TypeError(`expected ${what}`);
}
