// A dropped table may be about other graphs, and no graph itself. The core says when it surely is; it is then read as
// that, in a step that can be undone.
import { effect, signal, untracked } from "@preact/signals";
import { groupBy } from "../collections";
import { catalog, engine } from "../engine";
import { plain } from "../engine/refs";
import { type Holds, rowsOfNames } from "../wasm/netsimile";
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
const MOST_ALIKE = 3;

/** The sources of each drop of this visit. A table of nodes may come before its graph, so they stay on the list. */
const drops = signal<Set<string>[]>([]);
/** By item and kind: the graphs that it was last tried against. One that was taken is not tried again, since an Undo must stand. */
const tried = new Map<string, string>();
const taken = new Set<string>();

export const TABLE_KINDS = {
  nodes: "attributes of nodes",
  metadata: "columns about the graphs",
  distances: "distances between graphs",
};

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
  if (item.first || taken.has(id) || tried.get(id + holds) === key) return;
  tried.set(id + holds, key);
  if (!(await fits(item, holds, itself[0], others)) || taken.has(id) || guest.peek()) return;
  taken.add(id);
  await readAsTable(item, holds);
}

async function fits(item: Item, holds: Holds, itself: Entry | undefined, others: Entry[]): Promise<boolean> {
  const [files, file, names] = [filesOf(own, item.sourceId), item.file ?? "", others.map(({ name }) => name)];
  if (holds === "distances") return !!itself?.study && engine().isSurelyDistances(file, itself.study.graph, names);
  // The numbers of nodes can pass for those of numbered graphs.
  if (holds === "metadata")
    return (
      names.length > 1 &&
      (await engine().fitsAsMetadata(files, file, names)) &&
      !(await fits(item, "nodes", itself, others))
    );
  const whole = others.filter(isWhole);
  const sample = [...whole.filter((entry) => entry.id === selected.peek()?.id), ...whole.slice(-MOST_TRIED)];
  return (
    sample.length > 0 &&
    engine().fitsAsNodes(
      files,
      file,
      sample.map(({ study }) => study),
    )
  );
}

/** A table about graphs may have passed for an edge list, or for none. Its header is rare, and its length or first rows fit. */
function mayNameGraphs(dropped: Entry[], list: Entry[]): Item[] {
  const headers = groupBy(dropped, ({ report }) => JSON.stringify(report?.columns));
  const rare = [...headers.values()]
    .filter(({ length }) => length <= MOST_ALIKE)
    .flat()
    .slice(0, MOST_TRIED);
  const names = list.map(({ name }) => name);
  const isLikely = ({ report, state, records = 0 }: Entry): boolean => {
    if (!report) return state === "failed";
    const namesSome = (): boolean => rowsOfNames(report.preview.flat(), names).some((row) => row !== undefined);
    return !report.couldHold && !!report.header && (records <= 2 * names.length || namesSome());
  };
  return rare
    .filter((entry) => (entry.records ?? 0) <= catalog.maxGraphs && isLikely(entry))
    .flatMap(({ item }) => item ?? []);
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
        if (!items.length) return;
        const others = list.filter(
          (entry) => !entry.item || !(items.includes(entry.item) || entry.report?.couldHold === "nodes"),
        );
        for (const item of items) untracked(() => adopt(item, holds, others).catch(complain));
      };
      const tables = ofNodes.length <= MOST_TRIED ? ofNodes : [];
      tryAll(
        [
          ...tables,
          ...mayNameGraphs(
            list.filter(({ sourceId }) => drop.has(sourceId)),
            list,
          ),
        ],
        "metadata",
      );
      tryAll(tables, "nodes");
      // Several matrices of that shape are weighted graphs, whatever they are called.
      if (ofDistances.length === 1) tryAll(ofDistances, "distances");
    }
  });
}
