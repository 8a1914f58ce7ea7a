// A small graph with a place for each node, and the edits that can be made to it. An edit returns a new drawing.
import * as v from "valibot";
import { sketchShape } from "../../state/records";
import type { Sketch, SketchEdge } from "../../wasm/netsimile";

export type Place = [x: number, y: number];
/** This is also the stored form. Places are within WIDTH × HEIGHT. */
export type Drawing = Sketch & { places: Place[] };

export const WIDTH = 400;
export const HEIGHT = 300;
export const MOST_NODES = 100;
export const MOST_WEIGHT = 1e9;
const MARGIN = 20;

export const upTo = (count: number): number[] => Array.from({ length: count }, (_, index) => index);
export const nameOf = (drawing: Drawing, node: number): string => drawing.names[node] ?? "";
export const placeOf = (drawing: Drawing, node: number): Place => drawing.places[node] ?? [0, 0];

/** Of a node with its name in it, or of a plain dot. */
export function radiusOf(count: number, plain?: boolean): number {
  if (plain) return count > 30 ? 4.5 : count > 12 ? 7 : 11;
  return count > 50 ? 8 : count > 24 ? 10 : count > 12 ? 13 : 17;
}

export function within([x, y]: Place): Place {
  const clamp = (value: number, size: number): number => Math.round(Math.min(size - MARGIN, Math.max(MARGIN, value)));
  return [clamp(x, WIDTH), clamp(y, HEIGHT)];
}

export function sketchOf({ names, edges, directed, weighted }: Sketch): Sketch {
  return { names, edges, directed, weighted };
}

function pairKey({ source, target }: SketchEdge, directed: boolean): string {
  return directed || source < target ? `${source} ${target}` : `${target} ${source}`;
}

const drawingShape = v.object({
  ...sketchShape.entries,
  places: v.array(v.tuple([v.pipe(v.number(), v.finite()), v.pipe(v.number(), v.finite())])),
});

/** What was stored may come from a stranger's link. Undefined unless it is a drawing that could be made here. */
export function readDrawing(stored: unknown): Drawing | undefined {
  const { success, output: drawing } = v.safeParse(drawingShape, stored, { abortEarly: true });
  if (!success) return undefined;
  const { names, edges, places, directed } = drawing;
  const count = names.length;
  const isSound = ({ source, target, weight }: SketchEdge): boolean =>
    source < count && target < count && source !== target && Number.isFinite(weight);
  const sound =
    count >= 1 &&
    count <= MOST_NODES &&
    places.length === count &&
    new Set(names).size === count &&
    edges.every(isSound) &&
    new Set(edges.map((edge) => pairKey(edge, directed))).size === edges.length;
  return sound ? { ...drawing, places: places.map(within) } : undefined;
}

export function edgeBetween({ edges, directed }: Drawing, from: number, to: number): SketchEdge | undefined {
  return edges.find(
    ({ source, target }) => (source === from && target === to) || (!directed && source === to && target === from),
  );
}

/** Whatever the direction. */
export function neighborsOf({ edges }: Drawing, node: number): number[] {
  const ends = edges.flatMap(({ source, target }) => (source === node ? [target] : target === node ? [source] : []));
  return [...new Set(ends)].sort((a, b) => a - b);
}

/** The adjacency matrix, with undefined where there is no edge. */
export function rowsOf({ names, edges, directed, weighted }: Sketch): (number | undefined)[][] {
  const rows = names.map(() => names.map((): number | undefined => undefined));
  for (const { source, target, weight } of edges) {
    (rows[source] as number[])[target] = weighted ? weight : 1;
    if (!directed) (rows[target] as number[])[source] = weighted ? weight : 1;
  }
  return rows;
}

export function toggleEdge(drawing: Drawing, source: number, target: number): Drawing {
  const old = edgeBetween(drawing, source, target);
  const edges = old ? drawing.edges.filter((edge) => edge !== old) : [...drawing.edges, { source, target, weight: 1 }];
  return { ...drawing, edges };
}

/** A weight of 0 is no edge, as in the matrix. */
export function setWeight(drawing: Drawing, source: number, target: number, weight: number): Drawing {
  if (!weight) return toggleEdge(drawing, source, target);
  const old = edgeBetween(drawing, source, target);
  return { ...drawing, edges: drawing.edges.map((edge) => (edge === old ? { ...edge, weight } : edge)) };
}

export function reverseEdge(drawing: Drawing, from: number, to: number): Drawing {
  const both = [edgeBetween(drawing, from, to), edgeBetween(drawing, to, from)];
  const turned = (edge: SketchEdge): SketchEdge => ({ ...edge, source: edge.target, target: edge.source });
  return { ...drawing, edges: drawing.edges.map((edge) => (both.includes(edge) ? turned(edge) : edge)) };
}

/** Two opposite arrows become one edge, with their weights added. */
export function setDirected(drawing: Drawing, directed: boolean): Drawing {
  const merged = new Map<string, SketchEdge>();
  for (const edge of drawing.edges) {
    const twin = merged.get(pairKey(edge, directed));
    const weight = twin && drawing.weighted ? twin.weight + edge.weight : edge.weight;
    merged.set(pairKey(edge, directed), { ...(twin ?? edge), weight });
  }
  return { ...drawing, directed, edges: [...merged.values()] };
}

export function moveNode(drawing: Drawing, node: number, place: Place): Drawing {
  return { ...drawing, places: drawing.places.with(node, within(place)) };
}

/** A to Z, then numbers. */
export const nthName = (index: number): string => (index < 26 ? String.fromCharCode(65 + index) : String(index + 1));

function emptiestPlace({ places }: Drawing): Place {
  const room = ([x, y]: Place): number => Math.min(...places.map((place) => Math.hypot(place[0] - x, place[1] - y)));
  const candidates = upTo(12 * 9).map((cell): Place => [35 + (cell % 12) * 30, 30 + Math.floor(cell / 12) * 30]);
  return candidates.reduce((best, place) => (room(place) > room(best) ? place : best));
}

export function addNode(drawing: Drawing, place: Place = emptiestPlace(drawing)): Drawing {
  const numbered = drawing.names.every((name) => /^\d+$/.test(name));
  const candidates = upTo(drawing.names.length + 1).map((index) => (numbered ? String(index + 1) : nthName(index)));
  const name = candidates.find((candidate) => !drawing.names.includes(candidate)) as string;
  return { ...drawing, names: [...drawing.names, name], places: [...drawing.places, within(place)] };
}

export function removeNode(drawing: Drawing, node: number): Drawing {
  const shifted = (other: number): number => (other > node ? other - 1 : other);
  return {
    ...drawing,
    names: drawing.names.toSpliced(node, 1),
    places: drawing.places.toSpliced(node, 1),
    edges: drawing.edges
      .filter(({ source, target }) => source !== node && target !== node)
      .map(({ source, target, weight }) => ({ source: shifted(source), target: shifted(target), weight })),
  };
}
