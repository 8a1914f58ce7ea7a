// The lines that a drawing's edges follow.
import type { SketchEdge } from "../../wasm/netsimile";
import { type Drawing, type Place, placeOf } from "./drawing";

export interface Course {
  edge: SketchEdge;
  /** SVG paths. The head is empty in an undirected drawing. */
  line: string;
  head: string;
  label: Place;
  gapTo(place: Place): number;
}

/** Past this many nodes, bends and long names would only add to the tangle. */
export const CROWDED = 24;

const text = ([x, y]: Place): string => `${Math.round(x * 10) / 10},${Math.round(y * 10) / 10}`;

/**
 * An arrow that has an opposite keeps to one side, and an edge bends around a node in its way,
 * or it would look like two edges that meet there.
 */
function course(drawing: Drawing, edge: SketchEdge, radius: number, hasOpposite: boolean): Course {
  const [[x, y], [toX, toY]] = [placeOf(drawing, edge.source), placeOf(drawing, edge.target)];
  const length = Math.hypot(toX - x, toY - y) || 1;
  const [dx, dy] = [(toX - x) / length, (toY - y) / length];
  const at = (along: number, across: number): Place => [x + dx * along - dy * across, y + dy * along + dx * across];
  const seen = ([otherX, otherY]: Place): Place => [
    (otherX - x) * dx + (otherY - y) * dy,
    (otherY - y) * dx - (otherX - x) * dy,
  ];
  const obstacle = (drawing.places.length > CROWDED ? [] : drawing.places)
    .map(seen)
    .find(([along, across]) => along > radius && along < length - radius && Math.abs(across) < radius + 2);
  const side = obstacle && obstacle[1] > 1 && !hasOpposite ? -1 : 1;
  const bend = obstacle ? side * 2 * radius : hasOpposite ? 10 : 0;
  /** The curve, at a distance along the straight line. */
  const on = (along: number): Place => at(along, 4 * bend * (along / length) * (1 - along / length));
  const size = Math.min(13, radius);
  const reach = length - radius / Math.hypot(1, (4 * bend) / length) - 1;
  const [tip, base] = [on(reach), on(reach - size)];
  const wing = (sign: number): Place => [base[0] + sign * (base[1] - tip[1]), base[1] - sign * (base[0] - tip[0])];
  const end = drawing.directed ? reach - size + 1 : length;
  return {
    edge,
    line: `M${x},${y}${bend ? `Q${text(at(end / 2, (2 * bend * end) / length))} ` : "L"}${text(on(end))}`,
    head: drawing.directed ? `M${text(tip)}L${text(wing(0.45))}L${text(wing(-0.45))}Z` : "",
    label: on(length * 0.42),
    gapTo(place) {
      const [nearX, nearY] = on(Math.min(length, Math.max(0, seen(place)[0])));
      return Math.hypot(nearX - place[0], nearY - place[1]);
    },
  };
}

export function coursesOf(drawing: Drawing, radius: number): Course[] {
  const arrows = new Set(drawing.directed ? drawing.edges.map(({ source, target }) => `${source} ${target}`) : []);
  return drawing.edges.map((edge) => course(drawing, edge, radius, arrows.has(`${edge.target} ${edge.source}`)));
}

/** How near a tap must be. */
const REACH = 9;

export function edgeAt(drawing: Drawing, radius: number, place: Place): SketchEdge | undefined {
  const courses = coursesOf(drawing, radius);
  const gaps = courses.map((course) => course.gapTo(place));
  return courses[gaps.indexOf(Math.min(REACH, ...gaps))]?.edge;
}
