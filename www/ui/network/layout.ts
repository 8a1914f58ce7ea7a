// Where the nodes of a picture go. The simulation runs in slices, so the page never waits for it.
import { type Signal, signal } from "@preact/signals";
import { forceLink, forceManyBody, forceSimulation, forceX, forceY, type Simulation } from "d3-force";

export type Position = { x: number; y: number };

export interface Layout {
  positions: Position[];
  /** It changes as the positions do. */
  moves: Signal<number>;
  simulation: Simulation<Position, undefined>;
}

const SLICE_MS = 25;
const SHOW_EVERY_MS = 250;
const KEPT = 12;
/** By the picture's structure, so a graph keeps its shape from view to view. */
const layouts = new Map<string, Layout>();

export function layoutOf(count: number, ends: number[]): Layout {
  const key = `${count}:${ends.join()}`;
  const layout = layouts.get(key) ?? start(count, ends);
  layouts.delete(key);
  layouts.set(key, layout);
  if (layouts.size > KEPT) layouts.delete(layouts.keys().next().value as string);
  return layout;
}

function start(count: number, ends: number[]): Layout {
  const positions = Array.from({ length: count }, () => ({}) as Position);
  const links = Array.from({ length: ends.length / 2 }, (_, edge) => ({
    source: ends[2 * edge] as number,
    target: ends[2 * edge + 1] as number,
  }));
  const simulation = forceSimulation(positions)
    .force("link", forceLink(links).distance(30))
    .force("charge", forceManyBody().strength(-60).theta(1.1))
    .force("x", forceX().strength(0.04))
    .force("y", forceY().strength(0.06))
    .alphaDecay(count > 400 ? 0.04 : 0.0228)
    .stop();
  return { positions, moves: signal(0), simulation };
}

export function isSettled({ simulation }: Layout): boolean {
  return simulation.alpha() < 0.004;
}

/** Runs until the layout is at rest. Returns the function that pauses it. */
export function settle(layout: Layout): () => void {
  const animated = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  let shownAt = performance.now();
  let timer = setTimeout(function slice(): void {
    const until = performance.now() + SLICE_MS;
    while (!isSettled(layout) && performance.now() < until) layout.simulation.tick();
    if (isSettled(layout) || (animated && until > shownAt + SHOW_EVERY_MS)) {
      shownAt = until;
      layout.moves.value++;
    }
    if (!isSettled(layout)) timer = setTimeout(slice);
  });
  return () => clearTimeout(timer);
}
