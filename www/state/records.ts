// A workspace is a map of small records. Each field that a user can change is a record of its own,
// so two tabs never write over each other. `keys.ts` says which record holds which of these types.
//
// A later release may add kinds under a source's id, fields of an edit, and settings, with no new version of any
// format: a record of an unknown kind is kept, saved and removed with its source.
import * as v from "valibot";
import type { Measured } from "../engine/describe";
import type { Batch, NamedBlob, Request } from "../engine/read";
import type { Preparation, Recipe, Sketch, TakenAs } from "../wasm/netsimile";
import { keys, partsOf } from "./keys";

export type Source = { name: string; group?: string } /** In a lot, each file stands by itself. */ & (
  | { kind: "files"; files: NamedBlob[]; isLot?: boolean; example?: string; url?: string }
  /** `truth` is the group that the labeler should find. */
  | { kind: "recipe"; recipe: Recipe; truth?: string }
  | { kind: "sketch"; sketch: Sketch }
);
/** `hides` has the ids of the graphs and failures that it replaces. */
export type Reading = Omit<Request, "after"> & { revision: string; hides?: string[] };
/** `stamp` tells two attempts at one reading apart, such as those of two tabs. */
export type Outcome = Pick<Batch, "graphs" | "reports" | "packs" | "problems"> & { revision: string; stamp?: string };
export type Results = [key: string, Measured][];
export type Cells = [column: string, value: string][];
export type Edits = { name: string; group: string; columns: Cells; preparation: Preparation; removed: boolean };
/** Drawings and the progress of lessons are checked by their own modules when they are read. */
export type Settings = {
  preparation: Preparation;
  order: string[];
  signaturesOnly: boolean;
  /** Parameters of the address. */
  study: string;
  takenAs: [column: string, TakenAs][];
} & Record<`drawing.${string}` | `progress.${string}`, unknown>;

/** Undefined deletes the record. */
export type Changes = Map<string, unknown>;

export type Records = [key: string, value: unknown][];

export const FIRST_READING: Reading = { options: {}, revision: "0" };

let made = 0;

/** Ids sort in the order in which they were made. */
export function newId(): string {
  const digits = (value: number, length: number): string => Math.floor(value).toString(36).padStart(length, "0");
  return digits(Date.now(), 9) + digits(made++ % 36 ** 4, 4) + digits(Math.random() * 36 ** 3, 3);
}

/** A short id that is the same for the same text. It never is a number, as the id of a first reading's graph is. */
export function hashOf(text: string): string {
  let [low, high] = [0x811c9dc5, 0x1000193];
  for (let at = 0; at < text.length; at++) {
    low = Math.imul(low ^ text.charCodeAt(at), 0x1000193);
    high = Math.imul(high ^ (low >>> 13), 0x5bd1e995);
  }
  return `h${(low >>> 0).toString(36)}${(high >>> 0).toString(36)}`;
}

// The core checks recipes, options and preparations in full when it uses them.
const settings = v.looseObject({});
const text = v.optional(v.string());
const texts = v.optional(v.array(v.string()));
const cells = v.array(v.tuple([v.string(), v.string()]));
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
  descriptor: v.optional(v.custom((numbers) => Array.isArray(numbers) || numbers instanceof Float64Array)),
  ms: v.number(),
  edition: v.optional(v.literal(2)),
  error: v.optional(v.string()),
  summary: v.optional(
    v.looseObject({
      nodes: count,
      edges: count,
      triangles: count,
      steps: v.array(v.union([v.string(), settings])),
      notes: v.array(v.string()),
    }),
  ),
});

const SHAPES: Record<string, v.GenericSchema> = {
  source: v.variant("kind", [
    v.object({
      ...named,
      kind: v.literal("files"),
      files: v.array(v.object({ path: v.string(), blob: v.union([v.blob(), v.instance(Uint8Array)]) })),
    }),
    v.object({ ...named, kind: v.literal("recipe"), recipe: recipeShape }),
    v.object({ ...named, kind: v.literal("sketch"), sketch: sketchShape }),
  ]),
  reading: v.object({ options: settings, revision: v.string(), files: texts, skip: texts, hides: texts }),
  outcome: v.object({
    revision: v.string(),
    graphs: v.array(
      v.object({
        ...named,
        file: text,
        id: text,
        key: text,
        holds: text,
        rows: texts,
        metadata: v.optional(v.array(v.tuple([v.string(), v.array(v.string())]))),
        columns: v.optional(cells),
        stored: v.optional(storedShape),
      }),
    ),
    reports: v.array(
      v.object({ preview: v.array(v.array(v.string())), columns: v.array(v.string()), notices: v.array(settings) }),
    ),
    packs: v.array(v.blob()),
    problems: v.array(v.object({ name: v.string(), message: v.string(), id: text })),
  }),
  results: v.array(v.tuple([v.string(), measuredShape])),
  name: v.string(),
  group: v.string(),
  columns: cells,
  preparation: settings,
  removed: v.boolean(),
  setting: v.unknown(),
};

export function isSound(key: string, value: unknown): boolean {
  if (key === keys.setting("takenAs"))
    return v.is(v.array(v.tuple([v.string(), v.picklist(["categories", "numbers"])])), value);
  const { kind, field = "" } = partsOf(key);
  const shape = Object.hasOwn(SHAPES, kind === "edit" ? field : kind) && SHAPES[kind === "edit" ? field : kind];
  return !shape || v.is(shape, value);
}
