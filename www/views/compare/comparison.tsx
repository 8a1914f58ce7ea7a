// A list of graphs under one method, which is what every analysis starts from.
import type { JSX } from "preact";
import type { CollectionRef } from "../../engine/refs";
import { counted, figure, listed } from "../../format";
import { type Entry, groups, type ReadyEntry, resultOf } from "../../state/entries";
import { keyOfAll } from "../../state/selection";
import { collect, methodOf } from "../../state/vectors";
import { type Job, useJob } from "../../ui/job";
import { groupColor, type Theme } from "../../ui/theme";
import type { Choice, Coverage } from "../../wasm/netsimile";
import { colorOf, short } from "../parts";

export interface Comparison {
  list: ReadyEntry[];
  graphs: CollectionRef;
}

export function useComparison(list: ReadyEntry[], choice: Choice): Job<Pick<Comparison, "graphs">> {
  // It is a second copy of the vectors, which can be large.
  const isSmall = list.length < 500 && !methodOf(choice).revealsEdges;
  return useJob(
    ["collect", keyOfAll(list), choice],
    async (task) => ({ graphs: await collect(list, choice, task) }),
    isSmall,
  );
}

/** Names the graphs that an analysis could not take, and says if it took a subset. */
export function CoverageNote({
  list,
  choice,
  coverage: { graphs, leftOut, subsetOf },
  of,
}: {
  list: Entry[];
  choice: Choice;
  coverage: Coverage;
  of: string;
}): JSX.Element {
  const byReason = new Map<string, string[]>();
  for (const entry of leftOut.map((index) => list[index] as Entry)) {
    const reason =
      resultOf(entry, methodOf(choice).embedding)?.error ??
      (entry.signatureOnly
        ? "only a signature is here, and this method needs the edges"
        : "this method gives no distance to the others");
    if (!byReason.has(reason)) byReason.set(reason, []);
    byReason.get(reason)?.push(short(entry.name));
  }
  return (
    <>
      {[...byReason].slice(0, 5).map(([reason, names]) => (
        <p key={reason} class="callout warning">
          Left out of {of}: {listed(names, 6)} ({reason}).
        </p>
      ))}
      {subsetOf !== undefined && (
        <p class="callout">
          For {of}, an evenly spread {figure(graphs.length)} of the {counted(subsetOf, "graph")} are taken.
        </p>
      )}
    </>
  );
}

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
