// Drawings to start from.
import { CLASSICS } from "../../examples";
import type { Sketch } from "../../wasm/netsimile";
import { arranged } from "./arrange";
import { type Drawing, HEIGHT, nthName, type Place, upTo, WIDTH, within } from "./drawing";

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

export function fan(count: number): Drawing {
  const angle = (leaf: number): number => 2.4 * (leaf / (count - 2) - 0.5);
  const rim = upTo(count - 1).map(
    (leaf): Place => [200 + 180 * Math.sin(angle(leaf)), 245 - 190 * Math.cos(angle(leaf))],
  );
  return made([[200, 255], ...rim], [...spokes(count), ...steps(count - 1, 1)]);
}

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

export const PETERSEN = made(
  [...ring(5, 130), ...ring(5, 72)],
  [...loop(5), ...upTo(5).map((node) => [node, node + 5]), ...loop(5, 5, 2)],
);

/** Seen through one face: a pentagon, a ring of ten, and a pentagon inside that. */
export const DODECAHEDRON = made(
  [...ring(5, 130), ...ring(10, 76), ...ring(10, 36).filter((_, node) => node % 2)],
  [
    ...loop(5),
    ...upTo(5).map((node) => [node, 5 + 2 * node]),
    ...loop(10, 5),
    ...upTo(5).map((node) => [6 + 2 * node, 15 + node]),
    ...loop(5, 15),
  ],
);

export const TREE = written("200,40 110,145 290,145 55,255 155,255 245,255 345,255", "AB AC BD BE CF CG");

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
