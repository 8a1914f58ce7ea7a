// A source with nothing of its files: only some of its graphs, under their present names, in their places.
import { engine, type Task } from "../engine";
import type { GraphFacts } from "../engine/read";
import { type Entry, preparationOf, resultOf } from "../state/entries";
import { keyOf } from "../state/items";
import type { Records } from "../state/records";
import { newId, type Outcome, type Results } from "../state/records";
import type { Workspace } from "../state/workspace";

export interface Parts {
  edges: boolean;
  /** Of those results that are there. */
  embeddings: string[];
}

/** `list` is of one source. */
export async function rebuilt(workspace: Workspace, list: Entry[], parts: Parts, task: Task): Promise<Records> {
  const [{ sourceId, name }, revision] = [list[0] as Entry, newId().slice(-9)];
  const records: Records = [];
  const whole = list.flatMap((entry) => (parts.edges && entry.study) || []);
  let index = 0;
  const graphs = list.map(({ id, name, group, traits, study, records: size = 0 }): GraphFacts => {
    const stored =
      parts.edges && study && traits ? { pack: 0, index: index++, report: -1, records: size, traits } : undefined;
    const preparation = workspace.get(`edit/${id}/preparation`);
    if (stored && preparation) records.push([`edit/${id}/preparation`, preparation]);
    return { id: id.split("/")[1], name, group, stored };
  });

  const packs = whole.length ? [await engine(task).pack(whole.map((study) => study.graph))] : [];
  const outcome: Outcome = { revision, graphs, reports: [], packs, problems: [] };
  for (const embedding of parts.embeddings) {
    const results = list.flatMap((entry, place): Results => {
      const key = keyOf({ sourceId, outcome, facts: graphs[place], place }, preparationOf(workspace, entry.id));
      const result = resultOf(entry, embedding, workspace);
      // Its notes count what was dropped from edges that are withheld.
      const summary = result?.summary && { ...result.summary, notes: parts.edges ? result.summary.notes : [] };
      return result ? [[`${key}#${embedding}`, { ...result, summary, ms: parts.edges ? result.ms : 0 }]] : [];
    });
    if (results.length) records.push([`results/${sourceId}/${embedding}`, results]);
  }
  return [
    [`source/${sourceId}`, { kind: "files", name, files: [] }],
    [`reading/${sourceId}`, { options: {}, revision }],
    [`outcome/${sourceId}`, outcome],
    ...records,
  ];
}
