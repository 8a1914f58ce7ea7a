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

function parse(): Route {
  const [, where = "", query] = /^#?\/?([^?]*)\??(.*)$/s.exec(location.hash) ?? [];
  const [first, ...path] = where.split("/").filter(Boolean);
  return { view: VIEWS.find((view) => view === first) ?? "compare", path, params: new URLSearchParams(query) };
}

export const route = signal(parse());
addEventListener("hashchange", () => {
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
  for (const [name, value] of Object.entries(changes)) {
    if (value === undefined) next.delete(name);
    else next.set(name, value);
  }
  return `#/${to ?? [view, ...path].join("/")}${next.size ? `?${next}` : ""}`;
}

export function go(to?: string, changes: Params = {}): void {
  location.hash = href(to, changes);
  route.value = parse();
}

/** Changes parameters without a step for Back: for sliders and fields. */
export function adjust(changes: Params): void {
  location.replace(href(undefined, changes));
  route.value = parse();
}
