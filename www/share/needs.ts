// Which graphs the view on screen uses.
import { entries, isReady, type ReadyEntry } from "../state/entries";
import { param, route } from "../state/route";
import { choice, partner, selected } from "../state/selection";
import { methodOf } from "../state/vectors";

export interface Needs {
  /** Those on screen come first. */
  used: ReadyEntry[];
  /** The view does not open without the edges of these. */
  whole: ReadyEntry[];
}

export function needsOfView(): Needs {
  const { view, path } = route.peek();
  if (view === "learn") return { used: [], whole: [] };
  const all = entries.peek().filter(isReady);
  const second =
    path[0] === "role" ? param("in") : path[0] === "pair" && view === "compare" ? partner.peek() : undefined;
  const shown = [...new Set([selected.peek()?.id, second])].flatMap((id) => all.find((entry) => entry.id === id) ?? []);
  if (view !== "compare") return { used: shown, whole: shown };
  const used = second && shown.length === 2 ? shown : [...new Set([...shown, ...all])];
  const isTimeWindows = (entry: ReadyEntry): boolean =>
    !!entry.traits?.timed && (path[0] === "timeline" || (path[0] === "pair" && !!param("from")));
  const needsAll = path[0] === "methods" || methodOf(choice()).revealsEdges;
  return { used, whole: needsAll ? used : shown.filter(isTimeWindows) };
}
