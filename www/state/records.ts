// A workspace is a map of small records. Each field that a user can change is a record of its own,
// so two tabs never write over each other. This is version 1 of the stored form.
//
//   source/ID            where graphs came from; never changes
//   reading/ID           the read options, and a revision that changes with them
//   outcome/ID           what reading gave
//   edit/ID/INDEX/FIELD  one graph's name, group, preparation, or that it was removed
//   results/ID/BATCH     vectors, by keys that say what they were computed from
//   setting/NAME         whatever is not about one source
import * as v from "valibot";
import type { Measured } from "../engine/measure";
import type { Batch, NamedBlob } from "../engine/read";
import type { Preparation, ReadOptions, Recipe, Sketch } from "../wasm/netsimile";

export type Source = { name: string; group?: string } & (
  | { kind: "files"; files: NamedBlob[]; example?: string; url?: string }
  /** `truth` is the group that the labeler should find. */
  | { kind: "recipe"; recipe: Recipe; truth?: string }
  | { kind: "sketch"; sketch: Sketch }
);
export type Reading = { options: ReadOptions; revision: string };
export type Outcome = Omit<Batch, "results" | "parseMs"> & { revision: string };
export type Results = [key: string, Measured][];
export type Edits = { name: string; group: string; preparation: Preparation; removed: boolean };

/** Undefined deletes the record. */
export type Changes = Map<string, unknown>;

export const FIRST_READING: Reading = { options: {}, revision: "0" };

export function sourceOfKey(key: string): string | undefined {
  const [kind, id] = key.split("/");
  return kind === "setting" ? undefined : id;
}

let made = 0;

/** Ids sort in the order in which they were made. */
export function newId(): string {
  const digits = (value: number, length: number): string => Math.floor(value).toString(36).padStart(length, "0");
  return digits(Date.now(), 9) + digits(made++ % 36 ** 4, 4) + digits(Math.random() * 36 ** 3, 3);
}

// The core checks recipes, options and preparations in full when it uses them.
const settings = v.looseObject({});
const named = { name: v.string(), group: v.optional(v.string()) };
const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));

export const recipeShape = v.object({ model: v.looseObject({ kind: v.string() }), nodes: count, seed: count });
export const sketchShape = v.looseObject({
  names: v.array(v.string()),
  edges: v.array(v.object({ source: count, target: count, weight: v.number() })),
  directed: v.boolean(),
  weighted: v.boolean(),
});
export const storedShape = v.object({
  pack: count,
  index: count,
  report: v.number(),
  records: count,
  traits: settings,
});
export const measuredShape = v.object({
  vector: v.custom((vector) => Array.isArray(vector) || vector instanceof Float64Array),
  ms: v.number(),
  error: v.optional(v.string()),
  summary: v.optional(
    v.looseObject({
      nodes: count,
      edges: count,
      triangles: count,
      steps: v.array(v.string()),
      notes: v.array(v.string()),
    }),
  ),
});

const SHAPES: Record<string, v.GenericSchema> = {
  source: v.variant("kind", [
    v.object({ ...named, kind: v.literal("files"), files: v.array(v.object({ path: v.string(), blob: v.blob() })) }),
    v.object({ ...named, kind: v.literal("recipe"), recipe: recipeShape }),
    v.object({ ...named, kind: v.literal("sketch"), sketch: sketchShape }),
  ]),
  reading: v.object({ options: settings, revision: v.string() }),
  outcome: v.object({
    revision: v.string(),
    graphs: v.array(v.object({ ...named, stored: v.optional(storedShape) })),
    reports: v.array(
      v.object({ preview: v.array(v.array(v.string())), columns: v.array(v.string()), notices: v.array(settings) }),
    ),
    packs: v.array(v.blob()),
    problems: v.array(v.object({ name: v.string(), message: v.string() })),
  }),
  results: v.array(v.tuple([v.string(), measuredShape])),
  name: v.string(),
  group: v.string(),
  preparation: settings,
  removed: v.boolean(),
  setting: v.unknown(),
};

export function isSound(key: string, value: unknown): boolean {
  const [kind = "", , , field = ""] = key.split("/");
  const shape = Object.hasOwn(SHAPES, kind === "edit" ? field : kind) && SHAPES[kind === "edit" ? field : kind];
  return !!shape && v.is(shape, value);
}
