// Reading files again, each by itself: with other options, after a failure, or although it was passed over.

import { groupBy } from "../collections";
import { engine } from "../engine";
import type { NamedBlob } from "../engine/read";
import { settingsKey } from "../engine/refs";
import { listed } from "../format";
import type { ReadOptions } from "../wasm/netsimile";
import { undoable } from "./history";
import { type Item, itemsOf, readingOf, reportOf, sourcesOf } from "./items";
import { keys, layerOf, record } from "./keys";
import { newId, type Reading, type Records } from "./records";
import { active, type Workspace } from "./workspace";

export function filesOf(workspace: Workspace, sourceId: string): NamedBlob[] {
  const source = workspace.get(keys.source(sourceId));
  return source?.kind === "files" ? source.files : [];
}

/** The last parts of the path, which are enough to know the file by. */
export function fileName(item: Item): string {
  return (item.file ?? item.name).split("/").slice(-2).join("/");
}

export async function readAgain(items: Item[], options: ReadOptions, said?: string): Promise<void> {
  const workspace = active.peek();
  const [sources, bySource] = [sourcesOf(workspace), groupBy(items, (item) => item.sourceId)];
  const changes: Records = [];
  for (const [sourceId, chosen] of bySource) {
    if (!filesOf(workspace, sourceId).length)
      throw new Error(`the file of ${chosen[0]?.name} is not here; add it again`);
    const layers = sources.get(sourceId) ?? [];
    const all = itemsOf(workspace, sourceId, layers);
    const scope = await scopeOf(chosen, all, workspace);
    const hidden = new Set(scope.hides);
    // A reading of which nothing would show is of no more use; but what it hid must stay hidden.
    for (const layer of layers.slice(1)) {
      if (all.some((item) => (item.layer === layer || item.awaits === layer) && !hidden.has(item.id))) continue;
      for (const id of readingOf(workspace, layer).hides ?? []) hidden.add(id);
      changes.push(record(keys.reading(layer), undefined), record(keys.outcome(layer), undefined));
    }
    const id = newId();
    changes.push(
      record(keys.reading(layerOf(sourceId, id)), { ...scope, hides: [...hidden], options, revision: id.slice(-9) }),
    );
  }
  undoable(said ?? `Read ${listed(items.map(fileName), 3)} again.`, new Map(changes));
}

/** The files to read for these items, and the items that they gave before. */
async function scopeOf(
  chosen: Item[],
  all: Item[],
  workspace: Workspace,
): Promise<Pick<Reading, "files" | "skip" | "hides">> {
  const { sourceId, problem, reading, layer } = chosen[0] as Item;
  const ids = (items: Item[]): string[] => items.map((item) => item.id);
  if (problem?.stopped) {
    // The last file that gave graphs may have had more to give.
    const done = all.filter((item) => !item.problem?.stopped && (layer === sourceId || item.layer === layer));
    const last = done.filter((item) => item.facts && item.layer === layer).at(-1)?.file;
    const skip = [...new Set(done.flatMap((item) => (item.file === last ? [] : (item.file ?? []))))];
    return { files: reading.files, skip, hides: ids([...chosen, ...done.filter((item) => item.file === last)]) };
  }
  const fileOf = await locator(all, filesOf(workspace, sourceId), readingOf(workspace, sourceId).options);
  const files = new Set(chosen.map(fileOf));
  if (files.has(undefined)) throw new Error(`${chosen[0]?.name} is no longer found in its archive; add that again`);
  // The failure of an archive is about all that it did not give.
  const inside = all.flatMap((item) =>
    item.file && chosen.some(({ problem }) => problem && item.file?.startsWith(`${problem.name}/`)) ? item.file : [],
  );
  return {
    files: [...files] as string[],
    skip: [...new Set(inside)],
    hides: ids(all.filter((item) => files.has(fileOf(item)))),
  };
}

/** Version 1 did not keep the file of each graph, so those of an archive are looked up by name. */
async function locator(
  all: Item[],
  files: NamedBlob[],
  options: ReadOptions,
): Promise<(item: Item) => string | undefined> {
  if (all.every((item) => item.file || !item.facts)) return (item) => item.file;
  const label = ({ name, group }: { name: string; group?: string }): string => `${group}\n${name}`;
  const found = await engine().locate(files, options);
  const known = new Map(found.map((facts) => [label(facts), facts.file]));
  const only = new Set(found.map((facts) => facts.file)).size <= 1 ? (found[0]?.file ?? files[0]?.path) : undefined;
  return (item) => item.file ?? known.get(label(item.facts ?? item)) ?? only;
}

/** What a file's reading looks like, without the numbers and quotations that differ from file to file. */
function lookOf(item: Item, options: ReadOptions): string {
  const pattern = (text: string): string => text.replace(/"[^"]*"|[\d,]+|s\b|the first is /g, "");
  const report = reportOf(item);
  if (!report) return JSON.stringify([item.name.split(".").at(-1), pattern(item.problem?.message ?? "")]);
  const doubts = report.notices.filter(({ level }) => level === "warning").map(({ message }) => pattern(message));
  // With no doubt to go by, a header or a title is only like one with the same words.
  const top = !doubts.length && ("header" in options || "skipRows" in options) ? report.preview[0] : [];
  return JSON.stringify([report.format, report.separator, report.header, report.columns, doubts, top]);
}

/** One item for each other file that was first read as this one was, and is not yet read as it is now. */
export function filesLike(item: Item, among: Item[], workspace: Workspace): Item[] {
  const { options } = item.reading;
  if (!item.first && !settingsKey(options)) return [];
  const [look, wanted] = [lookOf(item.first ?? item, options), JSON.stringify(Object.entries(options).sort())];
  const identity = (other: Item): string => `${other.sourceId}/${other.file ?? other.facts?.stored?.report}`;
  const like = new Map<string, Item>();
  for (const other of among) {
    const differs =
      JSON.stringify(Object.entries(other.reading.options).sort()) !== wanted || !!other.problem?.passedOver;
    if (!like.has(identity(other)) && differs && !other.awaits && lookOf(other.first ?? other, options) === look)
      like.set(identity(other), other);
  }
  like.delete(identity(item));
  return [...like.values()].filter((other) => filesOf(workspace, other.sourceId).length);
}
