// Makes a link: the records that the view needs, cut down to what may be shown to others.
import { gzip, toBase64 } from "../bytes";
import { engine, type Task } from "../engine";
import type { GraphFacts } from "../engine/read";
import type { StudyRef } from "../engine/refs";
import { entries, isReady, type ReadyEntry } from "../state/entries";
import { keyOf } from "../state/items";
import { newId, type Outcome, type Results } from "../state/records";
import { href, type Params, route } from "../state/route";
import { choice, selected } from "../state/selection";
import { measuredOf, methodOf } from "../state/vectors";
import { active } from "../state/workspace";
import { writeContainer } from "./container";
import type { Records } from "./encoding";

/** How a graph travels. */
export type Form = "recipe" | "address" | "whole" | "signature";

export interface Link {
  url: string;
  embedUrl: string;
  /** The names of the graphs of each form. */
  reveals: Record<Form, string[]>;
  drawings: boolean;
}

/** In edge records and nodes: for the graphs of one file, and for all. */
const SMALL = 3000;
const ROOM = 12_000;
/** Settings that belong to the Learn view's drawings start like this. */
const DRAWINGS = "setting/drawing.";

export async function makeLink(signaturesOnly: boolean, task: Task): Promise<Link> {
  const workspace = active.peek();
  const reveals: Link["reveals"] = { recipe: [], address: [], whole: [], signature: [] };
  const learning = route.peek().view === "learn";
  const belongs = (key: string): boolean =>
    learning
      ? key.startsWith(DRAWINGS) && route.peek().path[0] === "playground"
      : key === "setting/preparation" || key === "setting/order";
  const records: Records = [...workspace.records].filter(([key]) => belongs(key));
  const bySource = new Map<string, ReadyEntry[]>();
  for (const entry of learning ? [] : entries.peek().filter(isReady))
    bySource.set(entry.sourceId, (bySource.get(entry.sourceId) ?? []).concat(entry));

  let room = ROOM;
  const shownWhole = new Set<string>();
  for (const [id, list] of bySource) {
    const { source } = list[0] as ReadyEntry;
    const size = list.reduce(
      (sum, entry) => sum + (entry.records ?? Number.POSITIVE_INFINITY) + entry.summary.nodes,
      0,
    );
    const fits = !signaturesOnly && size <= Math.min(SMALL, room) && list.every((entry) => entry.study);
    const isPublic = source.kind === "recipe" || (source.kind === "files" && source.example);
    const form: Form = isPublic
      ? "recipe"
      : source.kind === "files" && source.url && !signaturesOnly
        ? "address"
        : fits
          ? "whole"
          : "signature";
    if (form === "whole") room -= size;
    if (form !== "signature") shownWhole.add(id);
    reveals[form] = reveals[form].concat(list.map((entry) => entry.name));
    if (form === "signature" || (form === "whole" && source.kind === "files")) {
      for (const record of await rebuilt(id, list, form, task)) records.push(record);
    } else {
      records.push([`source/${id}`, source.kind === "files" ? { ...source, files: [] } : source]);
      for (const record of workspace.records)
        if (record[0].startsWith(`edit/${id}/`) || record[0].startsWith(`reading/${id}`)) records.push(record);
    }
  }

  const link = records.length ? toBase64(await gzip(writeContainer(records))) : undefined;
  const nodes = await nodeParams(
    shownWhole.has(selected.peek()?.sourceId ?? "") ? selected.peek()?.study : undefined,
    task,
  );
  const address = (embed?: string): string =>
    location.href.replace(/#.*/s, "") + href(undefined, { ...nodes, url: undefined, embed, link });
  return { url: address(), embedUrl: address("1"), reveals, drawings: learning && !!link };
}

/** A source with nothing of its files: only the graphs in the list, under their present names, in their places. */
async function rebuilt(id: string, list: ReadyEntry[], form: "whole" | "signature", task: Task): Promise<Records> {
  const revision = newId().slice(-9);
  const records: Records = [];
  const graphs = list.map((entry, index): GraphFacts => {
    const { name, group, traits } = entry;
    const stored =
      form === "whole" && traits ? { pack: 0, index, report: -1, records: entry.records ?? 0, traits } : undefined;
    const preparation = active.peek().get(`edit/${entry.id}/preparation`);
    if (stored && preparation) records.push([`edit/${entry.id}/preparation`, preparation]);
    return { id: entry.id.split("/")[1], name, group, stored };
  });

  const packs = form === "whole" ? [await engine(task).pack(list.map((entry) => (entry.study as StudyRef).graph))] : [];
  const outcome: Outcome = { revision, graphs, reports: [], packs, problems: [] };
  const method = methodOf(choice());
  for (const embedding of form === "whole"
    ? []
    : new Set(["signature", method.revealsEdges ? "signature" : method.embedding])) {
    const measured = await measuredOf(list, embedding, task);
    const results = graphs.map((facts, index) => [
      `${keyOf({ sourceId: id, outcome, facts, place: index }, {})}#${embedding}`,
      { ...measured[index], ms: 0 },
    ]) as Results;
    records.push([`results/${id}/${embedding}`, results]);
  }
  return [
    [`source/${id}`, { kind: "files", name: list[0]?.name, files: [] }],
    [`reading/${id}`, { options: {}, revision }],
    [`outcome/${id}`, outcome],
    ...records,
  ];
}

/** The address may name nodes of a graph that the link withholds, so only those of this one stay. */
async function nodeParams(study: StudyRef | undefined, task: Task): Promise<Params> {
  const kept: Params = {};
  for (const key of ["node", "with", "among"]) {
    const value = route.peek().params.get(key);
    const names = value === null ? [] : key === "among" ? value.split(",").map((name) => name.trim()) : [value];
    kept[key] = (study && (await engine(task).knownNodes(study, names)).join()) || undefined;
  }
  return kept;
}
