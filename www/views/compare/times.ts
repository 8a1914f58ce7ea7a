// Time windows in words.
import { figure } from "../../format";
import type { Entry } from "../../state/entries";

const [MINUTE, HOUR, DAY] = [60, 3600, 86_400];
export const UNITS: [name: string, seconds: number][] = [
  ["weeks", 7 * DAY],
  ["days", DAY],
  ["hours", HOUR],
  ["minutes", MINUTE],
  ["seconds", 1],
];

/** A graph from a link has no report, so its times are taken for dates if they look like Unix seconds. */
export function hasDates(entry: Entry, time: number): boolean {
  return (entry.report?.dates ?? time > 1e8) && Math.abs(time) < 8e12;
}

/** The window that starts here, in UTC. */
export function windowName(entry: Entry, from: number, width: number): string {
  if (!hasDates(entry, from)) return `from ${Number.isInteger(from) ? from : figure(from)}`;
  return new Date(from * 1000)
    .toISOString()
    .replace("T", " ")
    .slice(0, width >= DAY ? 10 : width >= MINUTE ? 16 : 19);
}
