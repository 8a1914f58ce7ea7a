// Which graphs the view on screen uses.
import { passesFilter } from "../state/compared";
import { columns, entries, groupedBy, isReady, type ReadyEntry, type TableEntry } from "../state/entries";
import { param, route } from "../state/route";
import { distanceSource, methodOf, partner, selected } from "../state/selection";

export interface Needs {
  /** Those on screen come first. */
  used: ReadyEntry[];
  /** The view does not open without the edges of these. */
  whole: ReadyEntry[];
  /** The table that gives the distances. */
  table?: TableEntry;
  /** The user's columns that its result rests on. */
  columns: string[];
}

function columnsOf(tab: string | undefined): string[] {
  const [by, unit] = [groupedBy.peek(), param("unit")];
  const byTab = new Map([
    ["groups", [by, unit, param("within"), ...(param("adjust")?.split("\n") ?? [])]],
    ["label", [by, unit]],
    ["methods", [by]],
    ["timeline", [param("order")]],
  ]);
  return columns.peek().names.filter((name) => byTab.get(tab ?? "")?.includes(name));
}

export function needsOfView(): Needs {
  const { view, path } = route.peek();
  if (view === "learn") return { used: [], whole: [], columns: [] };
  const all = entries.peek().filter(isReady);
  const second =
    path[0] === "role" ? param("in") : path[0] === "pair" && view === "compare" ? partner.peek() : undefined;
  const shown = [...new Set([selected.peek()?.id, second])].flatMap((id) => all.find((entry) => entry.id === id) ?? []);
  if (view !== "compare") return { used: shown, whole: shown, columns: [] };
  const used = second && shown.length === 2 ? shown : [...new Set([...shown, ...all])].filter(passesFilter.peek());
  const isTimeWindows = (entry: ReadyEntry): boolean =>
    !!entry.traits?.timed && (path[0] === "timeline" || (path[0] === "pair" && !!param("from")));
  const source = distanceSource();
  const table = "table" in source ? source : undefined;
  const needsAll = path[0] === "methods" || (!table && methodOf(source).descriptor.reveals !== "statistics");
  return {
    used,
    whole: needsAll ? used.filter((entry) => !entry.rowOf) : shown.filter(isTimeWindows),
    table,
    columns: columnsOf(path[0]),
  };
}
