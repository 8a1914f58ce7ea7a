// A list of graphs with a source of distances, which is what every analysis starts from.
import { engine, sharesOf, timed, together } from "../../engine";
import { CORES } from "../../engine/pool";
import { mostCopies } from "../../engine/protocol";
import { bytesOf, type ComparisonRef } from "../../engine/refs";
import { compare } from "../../state/descriptors";
import { type Entry, groups, type ReadyEntry } from "../../state/entries";
import { hashOf } from "../../state/records";
import { numberParam, param } from "../../state/route";
import { type DistanceSource, keyOfAll, keyOfGroups, keyOfSource, methodOf } from "../../state/selection";
import { colorOfGroup } from "../../ui/groupColor";
import { type Job, useJob } from "../../ui/job";
import type { Theme } from "../../ui/theme";
import type { Merge, Neighbors, Place, Tabled } from "../../wasm/netsimile";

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

/** With fewer graphs, one worker is done before a second has its copy of them. */
const WORTH_SHARING_GRAPHS = 6000;
/** A worker's memory for each byte of the descriptors. */
const GROWTH = 8;

export function useNeighbors(graphs: ComparisonRef | undefined): Job<Tabled<Neighbors, "main" | "outliers">> {
  return useJob(["neighbors", graphs?.key], (task) =>
    timed("neighbors", async () => {
      const all = graphs as ComparisonRef;
      const most = all.graphs.names.length < WORTH_SHARING_GRAPHS ? 1 : mostCopies(GROWTH * bytesOf(all.graphs));
      const of = Math.max(1, Math.min(CORES, most));
      const shares =
        of === 1
          ? [await engine(task).nearestIn(all, { index: 0, of })]
          : await together(task, sharesOf(of), (bulk, share) => bulk.nearestIn(all, share));
      return engine(task).nearestGraphs(all, shares);
    }),
  );
}

/** Where a distance lies among all pairs of these graphs. */
export function usePlace(all: ComparisonRef | undefined, distance: number | undefined): Place | undefined {
  return useJob(["place", all?.key, distance], (task) => engine(task).place(all as ComparisonRef, distance ?? 0)).value;
}

export const treeKey = (merges: Merge[]): string => hashOf(merges.map(({ height }) => height.toPrecision(6)).join());

/** The user's cut, if it was made in this tree. Earlier links do not say in which. */
export function chosenCut(tree: string): number | undefined {
  return (param("tree") ?? tree) === tree ? numberParam("cut") : undefined;
}

export const labelOf = (source: DistanceSource): string => ("table" in source ? source.name : methodOf(source).label);

/** The groups' colors for the strip beside a dendrogram. */
export function groupStrip(list: Entry[], colors: Theme): { colors: string[]; keys: [string, string][] } {
  const present = new Set(list.map((entry) => entry.group));
  return {
    colors: list.map((entry) => (entry.group ? colorOfGroup(colors, entry.group) : "")),
    keys: groups.value.flatMap((group): [string, string][] =>
      present.has(group) ? [[group, colorOfGroup(colors, group)]] : [],
    ),
  };
}
