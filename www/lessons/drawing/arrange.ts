// Places for the nodes of a graph that has none. One that is small enough to draw settles in a moment.
import { forceCollide, forceSimulation } from "d3-force";
import { isSettled, layoutOf, type Position } from "../../ui/network/layout";
import type { Sketch } from "../../wasm/netsimile";
import { type Drawing, HEIGHT, radiusOf, sketchOf, WIDTH, within } from "./drawing";

const BORDER = 24;
const NUDGES = 40;

function stretched(positions: Position[]): Position[] {
  const along = (axis: keyof Position, size: number) => {
    const values = positions.map((position) => position[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return (value: number) => (high > low ? BORDER + ((value - low) / (high - low)) * (size - 2 * BORDER) : size / 2);
  };
  const [across, down] = [along("x", WIDTH), along("y", HEIGHT)];
  return positions.map(({ x, y }) => ({ x: across(x), y: down(y) }));
}

/** The shape that the other views give it, with its nodes nudged apart so that each can be tapped. */
export function arranged(sketch: Sketch): Drawing {
  const ends = sketch.edges.flatMap(({ source, target }) => [source, target]);
  const layout = layoutOf(sketch.names.length, ends);
  if (!isSettled(layout)) {
    while (!isSettled(layout)) layout.simulation.tick();
    layout.moves.value = layout.moves.peek() + 1;
  }
  const positions = stretched(layout.positions);
  const apart = forceSimulation(positions)
    .force("apart", forceCollide(radiusOf(positions.length) + 2))
    .stop();
  for (let nudge = 0; nudge < NUDGES; nudge++) {
    apart.tick();
    for (const position of positions) [position.x, position.y] = within([position.x, position.y]);
  }
  return { ...sketchOf(sketch), places: positions.map(({ x, y }) => [x, y]) };
}
