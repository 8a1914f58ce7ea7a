// A dropped table may be about other graphs, and no graph itself. The core says when it surely is; it is then read as
// that, in a step that can be undone.
import { effect, signal, untracked } from "@preact/signals";
import { engine } from "../engine";
import { plain } from "../engine/refs";
import type { Holds } from "../wasm/netsimile";
import { type Entry, entries, isWhole, passedOver, workingCount } from "./entries";
import type { Item } from "./items";
import { graphIdOf } from "./keys";
import { complain } from "./messages";
import { fileName, filesOf, readAgain } from "./rereading";
import { go } from "./route";
import { keyOfAll, selected } from "./selection";
import { guest, own } from "./workspace";

/** More tables than this in one drop are the graphs themselves. Nor is one tried against more graphs. */
const MOST_TRIED = 20;

/** The sources of each drop of this visit. A table of nodes may come before its graph, so they stay on the list. */
const drops = signal<Set<string>[]>([]);
/** By item: the graphs that it was last tried against, or that it was taken, since an Undo must stand. */
const tried = new Map<string, string>();
const TAKEN = "taken";

export const TABLE_KINDS = { nodes: "attributes of nodes", distances: "distances between graphs" };

export function noteDrop(sourceIds: string[]): void {
  drops.value = [...drops.peek(), new Set(sourceIds)];
}

export async function readAsTable(item: Item, holds: Holds): Promise<void> {
  await readAgain(
    [item],
    plain({ ...item.reading.options, format: undefined, holds }),
    `Took ${fileName(item)} as ${TABLE_KINDS[holds]}.`,
  );
  if (holds === "distances") go("compare", { table: graphIdOf(item.sourceId, item.id) });
}

async function adopt(item: Item, holds: Holds, others: Entry[]): Promise<void> {
  const id = graphIdOf(item.sourceId, item.id);
  const itself = entries.peek().filter((entry) => entry.id === id);
  // A large graph is listed before its edges can be had, and its key then changes.
  const key = keyOfAll([...itself, ...others]);
  if (item.first || [key, TAKEN].includes(tried.get(id) ?? "")) return;
  tried.set(id, key);
  const whole = others.filter(isWhole);
  const sample = [...whole.filter((entry) => entry.id === selected.peek()?.id), ...whole.slice(-MOST_TRIED)];
  const matrix = itself[0]?.study?.graph;
  const fits =
    holds === "nodes"
      ? sample.length > 0 &&
        (await engine().fitsAsNodes(
          filesOf(own, item.sourceId),
          item.file ?? "",
          sample.map(({ study }) => study),
        ))
      : matrix &&
        (await engine().isSurelyDistances(
          item.file ?? "",
          matrix,
          others.map(({ name }) => name),
        ));
  if (!fits || tried.get(id) === TAKEN || guest.peek()) return;
  tried.set(id, TAKEN);
  await readAsTable(item, holds);
}

export function adoptTables(): void {
  effect(() => {
    if (!drops.value.length || workingCount.value || guest.value) return;
    const [list, aside] = [entries.value, passedOver.value];
    const could = (holds: Holds): Item[] =>
      list.flatMap(({ item, report }) => (item && report?.couldHold === holds ? item : []));
    const [nodes, distances] = [
      [...could("nodes"), ...aside.filter((item) => item.problem?.isAboutNodes)],
      could("distances"),
    ];
    for (const drop of drops.value) {
      const [ofNodes, ofDistances] = [nodes, distances].map((items) =>
        items.filter((item) => drop.has(item.sourceId)),
      ) as [Item[], Item[]];
      const tryAll = (items: Item[], holds: Holds): void => {
        const others = list.filter(
          (entry) => !entry.item || !(items.includes(entry.item) || entry.report?.couldHold === "nodes"),
        );
        for (const item of items) untracked(() => adopt(item, holds, others).catch(complain));
      };
      if (ofNodes.length && ofNodes.length <= MOST_TRIED) tryAll(ofNodes, "nodes");
      // Several matrices of that shape are weighted graphs, whatever they are called.
      if (ofDistances.length === 1) tryAll(ofDistances, "distances");
    }
  });
}
