// Makes a link: the records that the view needs, cut down to what may be shown to others.
import { gzip, toBase64 } from "../bytes";
import { groupBy } from "../collections";
import { engine, type Task } from "../engine";
import { SIGNATURE } from "../engine/protocol";
import { attributesOf, type StudyRef, studyOf } from "../engine/refs";
import { MEASURED } from "../state/columns";
import { FILTER } from "../state/compared";
import { attributesFor, measuredOf, statistics } from "../state/descriptors";
import { columns, type Entry, entries, groupedBy, isWhole } from "../state/entries";
import { keys, partsOf, record, sourceOfKey } from "../state/keys";
import type { Cells, Records } from "../state/records";
import { href, type Params, param, route } from "../state/route";
import { choice, methodOf, OF_ONE_GRAPH, selected } from "../state/selection";
import { active, type Workspace } from "../state/workspace";
import { namesIn } from "../wasm/netsimile";
import { writeContainer } from "./container";
import { type Disclosure, disclosureOf, formOf } from "./disclosure";
import { needsOfView } from "./needs";
import { cellRecords, type Parts, rebuilt } from "./rebuilt";

export interface Link {
  url: string;
  /** For another place than the one on screen, such as one figure of a lesson. */
  embedUrl: (place?: string) => string;
  reveals: Disclosure;
  /** The graphs whose edges the view needs, and the link lacks. */
  lacks: string[];
  /** The same of columns. */
  unticked: string[];
}

/** In edge records and nodes: for the graphs of a file whose edges the view can do without, and for all. */
const SMALL = 3000;
const ROOM = 12_000;

export async function packLink(records: Records): Promise<string> {
  return toBase64(await gzip(await writeContainer(records)));
}

export async function makeLink(signaturesOnly: boolean, ticked: string[], task: Task): Promise<Link> {
  const [workspace, needs] = [active.peek(), needsOfView()];
  const records = await settingsOfView(workspace);
  const cells = (entry: Entry): Cells => [...(entry.cells ?? [])].filter(([column]) => ticked.includes(column));
  const takenAs = [...columns.peek().takenAs].filter(([column]) => ticked.includes(column));
  if (takenAs.length && needs.used.length) records.push(record(keys.setting("takenAs"), takenAs));
  // A row goes with its table.
  const bySource = groupBy(
    [...needs.used.filter((entry) => !entry.rowOf), ...(needs.table ? [needs.table] : [])],
    (entry) => entry.sourceId,
  );
  const numbers = statistics().filter(
    (id) => id === SIGNATURE || (!needs.table && id === methodOf(choice()).descriptor.id),
  );
  const colored = await coloredBy(task);
  // Attributes can be as private as anything about a person, so only the one on screen goes.
  const attribute: Parts["attribute"] = ({ id, study }) => {
    const asRead = studyOf((study as StudyRef).graph, { density: 1 });
    return id === selected.peek()?.id && colored
      ? { of: attributesFor(asRead), name: colored }
      : { of: attributesOf(asRead) };
  };
  const [fetched, withheld]: [Entry[], Set<string>] = [[], new Set()];
  const wantedWhole = new Set(needs.whole.map((entry) => entry.sourceId));
  const places = new Map(entries.peek().map((entry, place) => [entry.id, place]));
  let room = ROOM;
  for (const [id, list] of bySource) {
    list.sort((a, b) => (places.get(a.id) ?? 0) - (places.get(b.id) ?? 0));
    const [{ source }, form] = [list[0] as Entry, formOf(list[0] as Entry)];
    if (form === "recipe" || (form === "address" && !signaturesOnly)) {
      const all = entries.peek().filter((entry) => entry.sourceId === id);
      fetched.push(...all);
      records.push(record(keys.source(id), source.kind === "files" ? { ...source, files: [] } : source));
      for (const choice of choicesAbout(id, workspace)) records.push(choice);
      for (const entry of all) records.push(...cellRecords(entry.id, cells(entry)));
      continue;
    }
    const graphs = list.filter((entry) => !entry.table);
    const size = graphs.reduce(
      (sum, entry) => sum + (entry.records ?? Number.POSITIVE_INFINITY) + (entry.summary?.nodes ?? 0),
      0,
    );
    const fits = size <= (wantedWhole.has(id) ? room : Math.min(SMALL, room));
    // What may be a table about people, and only passed for an edge list, goes whole only from a view of it.
    const isSafe = ({ report }: Entry): boolean => report?.couldHold !== "nodes" || route.peek().view !== "compare";
    const edges = !signaturesOnly && fits && graphs.every((entry) => entry.study && isSafe(entry));
    if (edges) room -= size;
    else withheld.add(id);
    const descriptors = edges ? [] : numbers;
    for (const descriptor of descriptors) await measuredOf(graphs, descriptor, task);
    for (const part of await rebuilt(
      workspace,
      list,
      { edges, attribute, cells, descriptors, rowsOf: needs.used },
      task,
    ))
      records.push(part);
  }

  const link = records.length ? await packLink(records) : undefined;
  const shown = needs.used.find((entry) => entry.id === selected.peek()?.id && !withheld.has(entry.sourceId));
  const shownAttribute = shown && !fetched.includes(shown) ? colored : undefined;
  const params = {
    ...(await paramsOfGraph(shown?.study, task)),
    ...paramsOfColumns(ticked),
    attribute: shown && formOf(shown) !== "recipe" ? colored : undefined,
    table: needs.table?.id,
    url: undefined,
    link,
  };
  const address = (place?: string, embed?: string): string =>
    location.href.replace(/#.*/s, "") + href(place, { ...params, embed });
  return {
    url: address(),
    embedUrl: (place) => address(place, "1"),
    reveals: disclosureOf(records, fetched, shownAttribute),
    lacks: needs.whole.filter((entry) => withheld.has(entry.sourceId)).map((entry) => entry.name),
    unticked: needs.columns.filter((column) => !ticked.includes(column)),
  };
}

async function settingsOfView(workspace: Workspace): Promise<Records> {
  const { view, path } = route.peek();
  if (view !== "learn") {
    const wanted: string[] = [keys.setting("preparation"), ...(view === "compare" ? [keys.setting("order")] : [])];
    return [...workspace.records].filter(([key]) => wanted.includes(key));
  }
  if (path[0] !== "playground") return [];
  // Both, also if untouched: a visitor would see their own in the place of one that is left out.
  const { STARTS } = await import("../lessons/playground/starts");
  return Object.entries(STARTS).map(([side, start]) =>
    record(keys.setting(`drawing.${side}`), workspace.get(keys.setting(`drawing.${side}`)) ?? start),
  );
}

/** How a source is read, and the edits of its graphs but for their columns. Of one that was removed, only that it was. */
function choicesAbout(id: string, workspace: Workspace): Records {
  return [...workspace.records].filter(([key]) => {
    const { kind, graphId = "", field } = partsOf(key);
    const isShown =
      kind === "edit" && field !== "columns" && (field === "removed" || !workspace.get(keys.edit(graphId, "removed")));
    return sourceOfKey(key) === id && (kind === "reading" || isShown);
  });
}

/** The attribute that colors the picture on screen, if one does. */
async function coloredBy(task: Task): Promise<string | undefined> {
  const [{ view, path }, entry, name] = [route.peek(), selected.peek(), param("attribute")];
  if (view !== "graph" || (path[0] ?? "features") !== "features" || !entry || !isWhole(entry) || name === undefined)
    return undefined;
  const { columns } = await engine(task).attributeList(attributesFor(entry.study));
  return columns.find(([column]) => column === name)?.[0];
}

/** The address names columns and their values, so only those of ticked ones stay. */
function paramsOfColumns(ticked: string[]): Params {
  const isShared = (name?: string): boolean => ["", "size", ...MEASURED, ...ticked].includes(name ?? "");
  const withheld = ["by", "within", "unit", "order"].filter((key) => !isShared(param(key)));
  const dropped = [...withheld, ...(isShared(param("only")) ? [] : FILTER), "blocksBy"];
  const by = groupedBy.peek();
  return {
    ...Object.fromEntries(dropped.map((key) => [key, undefined])),
    ...(by !== undefined && isShared(by) ? { by } : {}),
    adjust: param("adjust")?.split("\n").filter(isShared).join("\n") || undefined,
  };
}

/** The address may name nodes and times of a graph that the link withholds, so only those of this one stay. */
async function paramsOfGraph(study: StudyRef | undefined, task: Task): Promise<Params> {
  if (!study) return Object.fromEntries(OF_ONE_GRAPH.map((name) => [name, undefined]));
  const kept: Params = {};
  for (const key of ["node", "with", "among"]) {
    const value = route.peek().params.get(key);
    const names = value === null ? [] : key === "among" ? namesIn(value) : [value];
    const known = await engine(task).knownNodes(study, names);
    kept[key] = (key === "among" ? known.map((name) => `"${name.replaceAll('"', '""')}"`) : known).join() || undefined;
  }
  return kept;
}
