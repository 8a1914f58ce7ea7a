// Makes a link: the records that the view needs, cut down to what may be shown to others.
import { gzip, toBase64 } from "../bytes";
import { engine, type Task } from "../engine";
import type { StudyRef } from "../engine/refs";
import { type Entry, entries, type ReadyEntry } from "../state/entries";
import { DRAWINGS, type Records } from "../state/records";
import { href, type Params, route } from "../state/route";
import { choice, OF_ONE_GRAPH, selected } from "../state/selection";
import { measuredOf, methodOf } from "../state/vectors";
import { active, type Workspace } from "../state/workspace";
import { writeContainer } from "./container";
import { type Disclosure, disclosureOf, formOf } from "./disclosure";
import { needsOfView } from "./needs";
import { rebuilt } from "./rebuilt";

export interface Link {
  url: string;
  /** For another place than the one on screen, such as one figure of a lesson. */
  embedUrl: (place?: string) => string;
  reveals: Disclosure;
  /** The graphs whose edges the view needs, and the link lacks. */
  lacks: string[];
}

/** In edge records and nodes: for the graphs of a file whose edges the view can do without, and for all. */
const SMALL = 3000;
const ROOM = 12_000;

export async function packLink(records: Records): Promise<string> {
  return toBase64(await gzip(await writeContainer(records)));
}

export async function makeLink(signaturesOnly: boolean, task: Task): Promise<Link> {
  const [workspace, needs] = [active.peek(), needsOfView()];
  const records = await settingsOfView(workspace);
  const bySource = new Map<string, ReadyEntry[]>();
  for (const entry of needs.used) bySource.get(entry.sourceId)?.push(entry) ?? bySource.set(entry.sourceId, [entry]);

  const method = methodOf(choice());
  const vectors = [...new Set(["signature", method.revealsEdges ? "signature" : method.embedding])];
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
      records.push([`source/${id}`, source.kind === "files" ? { ...source, files: [] } : source]);
      for (const record of choicesAbout(id, workspace)) records.push(record);
      continue;
    }
    const size = list.reduce(
      (sum, entry) => sum + (entry.records ?? Number.POSITIVE_INFINITY) + entry.summary.nodes,
      0,
    );
    const fits = size <= (wantedWhole.has(id) ? room : Math.min(SMALL, room));
    const edges = !signaturesOnly && fits && list.every((entry) => entry.study);
    if (edges) room -= size;
    else withheld.add(id);
    const embeddings = edges ? [] : vectors;
    for (const embedding of embeddings) await measuredOf(list, embedding, task);
    for (const record of await rebuilt(workspace, list, { edges, embeddings }, task)) records.push(record);
  }

  const link = records.length ? await packLink(records) : undefined;
  const shown = needs.used.find((entry) => entry.id === selected.peek()?.id && !withheld.has(entry.sourceId));
  const params = { ...(await paramsOfGraph(shown?.study, task)), url: undefined, link };
  const address = (place?: string, embed?: string): string =>
    location.href.replace(/#.*/s, "") + href(place, { ...params, embed });
  return {
    url: address(),
    embedUrl: (place) => address(place, "1"),
    reveals: disclosureOf(records, fetched),
    lacks: needs.whole.filter((entry) => withheld.has(entry.sourceId)).map((entry) => entry.name),
  };
}

async function settingsOfView(workspace: Workspace): Promise<Records> {
  const { view, path } = route.peek();
  if (view !== "learn") {
    const keys = ["setting/preparation", ...(view === "compare" ? ["setting/order"] : [])];
    return [...workspace.records].filter(([key]) => keys.includes(key));
  }
  if (path[0] !== "playground") return [];
  // Both, also if untouched: a visitor would see their own in the place of one that is left out.
  const { STARTS } = await import("../lessons/playground/starts");
  return Object.entries(STARTS).map(([side, start]) => [DRAWINGS + side, workspace.get(DRAWINGS + side) ?? start]);
}

/** How a source is read, and the edits of its graphs. Of one that was removed, only that it was. */
function choicesAbout(id: string, workspace: Workspace): Records {
  const isShown = (key: string): boolean =>
    key.endsWith("/removed") || !workspace.get(key.replace(/[^/]*$/, "removed"));
  return [...workspace.records].filter(
    ([key]) => key.startsWith(`reading/${id}`) || (key.startsWith(`edit/${id}/`) && isShown(key)),
  );
}

/** The address may name nodes and times of a graph that the link withholds, so only those of this one stay. */
async function paramsOfGraph(study: StudyRef | undefined, task: Task): Promise<Params> {
  if (!study) return Object.fromEntries(OF_ONE_GRAPH.map((name) => [name, undefined]));
  const kept: Params = {};
  for (const key of ["node", "with", "among"]) {
    const value = route.peek().params.get(key);
    const names = value === null ? [] : key === "among" ? value.split(",").map((name) => name.trim()) : [value];
    kept[key] = (await engine(task).knownNodes(study, names)).join() || undefined;
  }
  return kept;
}
