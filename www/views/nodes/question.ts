// What the address asks about nodes.
import { catalog } from "../../engine";
import { type SpaceRef, spaceOf } from "../../engine/refs";
import type { WholeEntry } from "../../state/entries";
import { numberParam, param } from "../../state/route";
import type { Direction, Filter, MeasureInfo } from "../../wasm/netsimile";

export interface Question {
  entry: WholeEntry;
  measure: MeasureInfo;
  direction: Direction;
  /** Whether weights count, by choice or because the graph is nearly complete. */
  weighted: boolean;
  ownNeighbor: boolean;
  space: SpaceRef;
  filter: Filter;
}

export const DIRECTIONS: Record<Direction, string> = {
  undirected: "have the same neighbors",
  out: "point to the same nodes",
  in: "are pointed to by the same nodes",
};

export function countParam(name: string): number | undefined {
  const value = numberParam(name);
  return value === undefined ? undefined : Math.min(Math.max(0, Math.floor(value)), 1e9);
}

export function questionOf(entry: WholeEntry): Question {
  const { traits, summary, study } = entry;
  const measure = catalog.measures.find(({ id }) => id === param("measure")) ?? (catalog.measures[0] as MeasureInfo);
  const asked =
    traits.directedness === "undirected"
      ? undefined
      : (Object.keys(DIRECTIONS) as Direction[]).find((id) => id === param("direction"));
  const direction = asked ?? traits.defaultDirection;
  const weighted = measure.usesWeights && traits.weighted && (summary.cutByDefault || !!param("weighted"));
  const ownNeighbor = !!param("own") && !weighted && !traits.twoMode;
  const filter = { minScore: numberParam("least"), minDegree: countParam("degree"), unlinked: !!param("unlinked") };
  return {
    entry,
    measure,
    direction,
    weighted,
    ownNeighbor,
    filter,
    space: spaceOf(study, measure.id, { direction, weighted, ownNeighbor }),
  };
}
