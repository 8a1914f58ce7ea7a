// The address holds the view: #/VIEW/TAB?graph=…&method=…
import { signal } from "@preact/signals";

export const VIEWS = ["compare", "graph", "nodes", "learn"] as const;
export type View = (typeof VIEWS)[number];

/** Undefined removes a parameter. Parameters outlive a change of view, which is what links the views. */
export type Params = Record<string, string | undefined>;

export interface Route {
  view: View;
  /** What follows the view: a tab, or a lesson and a figure. */
  path: string[];
  params: URLSearchParams;
}

/** What links up to version 2 called a parameter. */
const RENAMED = new Map([["support", "minSupport"]]);

/** The time windows that Pair was opened on. They end with the next move, or Pair would come back to them. */
const OF_ONE_VISIT = ["from", "middle", "to"];

function parse(hash: string = location.hash): Route {
  const [, where = "", query] = /^#?\/?([^?]*)\??(.*)$/s.exec(hash) ?? [];
  const [first, ...path] = where.split("/").filter(Boolean);
  const params = [...new URLSearchParams(query)].map(([name, value]) => [RENAMED.get(name) ?? name, value]);
  return { view: VIEWS.find((view) => view === first) ?? "compare", path, params: new URLSearchParams(params) };
}

export const route = signal(parse());

/** Browsers ignore or refuse a flood of changes to the address: Safari, more than 100 in 30 seconds. */
const PACE_MS = 500;
const BURST = 30;
let paidUntil = 0;
let unwritten: ReturnType<typeof setTimeout> | undefined;

addEventListener("hashchange", () => {
  clearTimeout(unwritten);
  route.value = parse();
});

export function param(name: string): string | undefined {
  return route.value.params.get(name) ?? undefined;
}

export function numberParam(name: string): number | undefined {
  const value = Number.parseFloat(param(name) ?? "");
  return Number.isFinite(value) ? value : undefined;
}

/** `to` is like "compare/pair"; undefined stays where it is. */
export function href(to?: string, changes: Params = {}): string {
  const { view, path, params } = route.value;
  const next = new URLSearchParams(params);
  const here = [view, ...path].join("/");
  if ((to ?? here) !== here) for (const name of OF_ONE_VISIT) next.delete(name);
  for (const [name, value] of Object.entries(changes)) {
    if (value === undefined) next.delete(name);
    else next.set(name, value);
  }
  const query = String(next);
  return `#/${to ?? here}${query && `?${query}`}`;
}

export function go(to?: string, changes: Params = {}): void {
  clearTimeout(unwritten);
  location.hash = href(to, changes);
  route.value = parse();
}

/** Changes parameters without a step for Back: for sliders and fields. */
export function adjust(changes: Params): void {
  const [hash, before] = [href(undefined, changes), location.hash];
  const write = (): void => {
    // A link changes the address some time before the page is told, and a late write must not undo that.
    if (location.hash !== before) return;
    paidUntil = Math.max(paidUntil, performance.now()) + PACE_MS;
    history.replaceState(null, "", hash);
  };
  clearTimeout(unwritten);
  const wait = paidUntil - BURST * PACE_MS - performance.now();
  if (wait > 0) unwritten = setTimeout(write, wait);
  else write();
  route.value = parse(hash);
}
