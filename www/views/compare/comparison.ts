// A list of graphs with a source of distances, which is what every analysis starts from.
import type { ComparisonRef } from "../../engine/refs";
import { compare } from "../../state/descriptors";
import { type Entry, groups, type ReadyEntry } from "../../state/entries";
import { type DistanceSource, keyOfAll, keyOfGroups, keyOfSource, methodOf } from "../../state/selection";
import { type Job, useJob } from "../../ui/job";
import { groupColor, type Theme } from "../../ui/theme";
import { colorOf } from "../parts";

export interface Comparison {
  list: ReadyEntry[];
  source: DistanceSource;
  graphs: ComparisonRef;
}

/** Without `grouped` the core is told of no groups, so that a change of groups computes nothing again. */
export function useComparison(list: ReadyEntry[], source: DistanceSource, grouped = false): Job<ComparisonRef> {
  // It is a second copy of the descriptors, which can be large.
  const isSmall = list.length < 500 && methodOf(source).descriptor.reveals === "statistics";
  return useJob(
    ["compare", keyOfAll(list), keyOfSource(source), grouped && keyOfGroups(list)],
    (task) => compare(grouped ? list : list.map((entry) => ({ ...entry, group: undefined })), source, task),
    isSmall,
  );
}

export const labelOf = (source: DistanceSource): string => ("table" in source ? source.name : methodOf(source).label);

/** The groups' colors for the strip beside a dendrogram. */
export function groupStrip(list: Entry[], colors: Theme): { colors: string[]; keys: [string, string][] } {
  const present = new Set(list.map((entry) => entry.group));
  return {
    colors: list.map((entry) => (entry.group ? colorOf(entry, colors) : "")),
    keys: groups.value.flatMap((group, number): [string, string][] =>
      present.has(group) ? [[group, groupColor(colors, number)]] : [],
    ),
  };
}
