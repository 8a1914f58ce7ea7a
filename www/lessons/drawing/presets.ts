// Drawings to start from.
import { CLASSICS } from "../../examples";
import { isSettled, layoutOf } from "../../ui/network/layout";
import type { Sketch } from "../../wasm/netsimile";
import { type Drawing, HEIGHT, nthName, type Place, sketchOf, upTo, WIDTH, within } from "./drawing";

const CENTER: Place = [WIDTH / 2, HEIGHT / 2];

function made(places: Place[], pairs: number[][]): Drawing {
  return {
    names: upTo(places.length).map((node) => (places.length > 26 ? String(node + 1) : nthName(node))),
    places: places.map(within),
    edges: pairs.map(([source = 0, target = 0, weight = 1]) => ({ source, target, weight })),
    directed: false,
    weighted: false,
  };
}

/** Nodes A, B, C… at places like "90,110 310,110", with edges like "AB BC", or "AB3" for a weight. */
export function written(places: string, edges: string, traits: Partial<Sketch> = {}): Drawing {
  const ends = (edge: string): number[] => [edge.charCodeAt(0) - 65, edge.charCodeAt(1) - 65, +(edge.slice(2) || 1)];
  const spots = places.split(" ").map((place) => place.split(",").map(Number) as Place);
  return { ...made(spots, edges.split(" ").map(ends)), ...traits };
}

export function ring(count: number, radius = 125): Place[] {
  const angle = (node: number): number => (2 * Math.PI * node) / count;
  return upTo(count).map((node) => [
    CENTER[0] + radius * Math.sin(angle(node)),
    CENTER[1] - radius * Math.cos(angle(node)),
  ]);
}

const steps = (count: number, first = 0): number[][] => upTo(count - 1).map((node) => [first + node, first + node + 1]);
const loop = (count: number, first = 0, stride = 1): number[][] =>
  upTo(count).map((node) => [first + node, first + ((node + stride) % count)]);
const spokes = (count: number): number[][] => upTo(count - 1).map((leaf) => [0, leaf + 1]);

const zigzag = (count: number): Place[] =>
  upTo(count).map((node) => [40 + (320 * node) / (count - 1), node % 2 ? 90 : 210]);

export const path = (count: number, places = zigzag(count)): Drawing => made(places, steps(count));
export const cycle = (count: number): Drawing => made(ring(count), loop(count));
export const star = (count: number): Drawing => made([CENTER, ...ring(count - 1)], spokes(count));
export const wheel = (count: number): Drawing => made(star(count).places, [...spokes(count), ...loop(count - 1, 1)]);
export const fan = (count: number): Drawing => made(star(count).places, [...spokes(count), ...steps(count - 1, 1)]);

export function clique(count: number): Drawing {
  const pairs = upTo(count).flatMap((node) => upTo(node).map((other) => [other, node]));
  return made(ring(count), pairs);
}

export function grid(across: number, down: number): Drawing {
  const gap = Math.min(320 / (across - 1), 230 / (down - 1));
  const nodes = upTo(across * down);
  const place = (node: number): Place => [
    CENTER[0] + gap * ((node % across) - (across - 1) / 2),
    CENTER[1] + gap * (Math.floor(node / across) - (down - 1) / 2),
  ];
  const sideways = nodes.filter((node) => node % across).map((node) => [node - 1, node]);
  return made(nodes.map(place), [...sideways, ...nodes.slice(across).map((node) => [node - across, node])]);
}

/** An outer ring with a spoke from each node to an inner one, whose nodes are linked to the next but one. */
function doubleRing(count: number): Drawing {
  const between = upTo(count).map((node) => [node, node + count]);
  return made([...ring(count, 130), ...ring(count, 76)], [...loop(count), ...between, ...loop(count, count, 2)]);
}

export const PETERSEN = doubleRing(5);
export const DODECAHEDRON = doubleRing(10);
export const TREE = written("200,40 110,145 290,145 55,255 155,255 245,255 345,255", "AB AC BD BE CF CG");

/** Gives the nodes places. A graph that is small enough to draw settles in a moment. */
export function arranged(sketch: Sketch): Drawing {
  const ends = sketch.edges.flatMap(({ source, target }) => [source, target]);
  const layout = layoutOf(sketch.names.length, ends);
  if (!isSettled(layout)) {
    while (!isSettled(layout)) layout.simulation.tick();
    layout.moves.value = layout.moves.peek() + 1;
  }
  const stretched = (values: number[], size: number): number[] => {
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return values.map((value) => (high > low ? 24 + ((value - low) / (high - low)) * (size - 48) : size / 2));
  };
  const [xs, ys] = [layout.positions.map(({ x }) => x), layout.positions.map(({ y }) => y)];
  const down = stretched(ys, HEIGHT);
  return { ...sketchOf(sketch), places: stretched(xs, WIDTH).map((x, node) => within([x, down[node] ?? 0])) };
}

function karate(): Drawing {
  const rows = [...(CLASSICS.karate?.text ?? "").matchAll(/^(\d+),(\d+)/gm)];
  const pairs = rows.map(([, source, target]) => [Number(source) - 1, Number(target) - 1]);
  return arranged(made(ring(Math.max(...pairs.flat()) + 1), pairs));
}

export const PRESETS: Record<string, () => Drawing> = {
  Path: () => path(6),
  Star: () => star(6),
  Cycle: () => cycle(6),
  Clique: () => clique(6),
  Grid: () => grid(4, 3),
  "Karate club": karate,
  Petersen: () => PETERSEN,
  Dodecahedron: () => DODECAHEDRON,
  "One node": () => made([CENTER], []),
};

/** The graph of the first lessons. */
export const FRIENDS = written("85,110 315,110 200,40 200,165 55,245 345,245 200,265", "AC AD AE BC BD BF BG DE EG FG");
/** The graph of the lessons on features. */
export const VILLAGE = written(
  "170,150 90,75 210,50 270,150 130,245 35,170 345,65 345,230 245,268",
  "AB AC AD AE BC CD BF EF CG DG DH HI",
);
