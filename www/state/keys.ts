// The keys of a workspace's records, each with the type of its value. No other module puts one together or takes one apart.
//
//   source/ID             where graphs came from
//   reading/ID            how all of it is first read
//   reading/ID/LAYER      a later reading of some of its files, which lies over those before
//   outcome/ID[/LAYER]    what that reading gave
//   edit/ID/GRAPH/FIELD   one graph's name, group, columns, preparation, or that it was removed
//   results/ID/BATCH      descriptors, by keys that say what they were computed from
//   setting/NAME          whatever is not about one source
import type { Edits, Outcome, Reading, Results, Settings, Source } from "./records";

declare const holds: unique symbol;
export type Key<Value> = string & { readonly [holds]: Value };

const typed = <Value>(text: string): Key<Value> => text as Key<Value>;

/** A `layer` is `ID` or `ID/LAYER`, and a `graphId` is `ID/GRAPH`. */
export const keys = {
  source: (sourceId: string) => typed<Source>(`source/${sourceId}`),
  reading: (layer: string) => typed<Reading>(`reading/${layer}`),
  outcome: (layer: string) => typed<Outcome>(`outcome/${layer}`),
  edit: <Field extends keyof Edits>(graphId: string, field: Field) => typed<Edits[Field]>(`edit/${graphId}/${field}`),
  results: (sourceId: string, batch: string) => typed<Results>(`results/${sourceId}/${batch}`),
  setting: <Name extends keyof Settings>(name: Name) => typed<Settings[Name]>(`setting/${name}`),
  /** That a whole source was removed is kept, so that a copy which still has it is seen to differ. */
  removal: (sourceId: string) => typed<boolean>(`setting/removed.${sourceId}`),
};

/** A key with a value of its type. Undefined deletes the record. */
export function record<Value>(key: Key<Value>, value: NoInfer<Value> | undefined): [string, unknown] {
  return [key, value];
}

type Values = { source: Source; reading: Reading; outcome: Outcome; edit: unknown; results: Results; setting: unknown };

export function isOf<Kind extends keyof Values>(kind: Kind, key: string): key is Key<Values[Kind]> {
  return key.startsWith(kind) && key[kind.length] === "/";
}

/** The values of one kind among these records. */
export function valuesOf<Kind extends keyof Values>(kind: Kind, records: Iterable<[string, unknown]>): Values[Kind][] {
  return [...records].flatMap(([key, value]) =>
    value !== undefined && isOf(kind, key) ? [value as Values[Kind]] : [],
  );
}

export const isDrawing = (key: string): boolean => key.startsWith(keys.setting("drawing."));
export const isRemoval = (key: string): boolean => key.startsWith(keys.removal(""));

export interface KeyParts {
  /** It may be one that a later release added. */
  kind: string;
  /** All after the kind: a source's id, a layer, or a setting's name. */
  rest: string;
  /** Of an edit. */
  graphId?: string;
  field?: string;
}

export function partsOf(key: string): KeyParts {
  const [kind = "", sourceId, graph, field] = key.split("/");
  const rest = key.slice(kind.length + 1);
  return kind === "edit" ? { kind, rest, graphId: graphIdOf(sourceId ?? "", graph ?? ""), field } : { kind, rest };
}

export function sourceOfKey(key: string): string | undefined {
  return isOf("setting", key) ? undefined : key.split("/")[1];
}

/** The same key under another source. It serves for the keys of results too. */
export const movedKey = (key: string, from: string, to: string): string => key.replace(from, to);

export const graphIdOf = (sourceId: string, itemId: string): string => `${sourceId}/${itemId}`;
export const itemIdOf = (graphId: string): string => graphId.slice(graphId.indexOf("/") + 1);
export const layerOf = (sourceId: string, id: string): string => `${sourceId}/${id}`;
export const sourceOfGraph = (graphId: string): string => graphId.split("/")[0] as string;
export const sourceOfLayer = (layer: string): string => layer.split("/")[0] as string;

// Within a record of results, each has a key of its own: that of a prepared graph, which starts with its source's id,
// and the id of a descriptor.
export const resultKey = (graphKey: string | undefined, descriptor: string): string => `${graphKey}#${descriptor}`;
export const descriptorOfResult = (key: string): string => key.slice(key.lastIndexOf("#") + 1);
export const sourceOfResult = (key: string): string => key.split(/[:|]/)[0] as string;
