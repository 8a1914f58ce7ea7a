// What the address asks about nodes.
import { catalog } from "../../engine";
import { type SpaceRef, spaceOf } from "../../engine/refs";
import type { WholeEntry } from "../../state/entries";
import { numberParam, param } from "../../state/route";
import { type Direction, type Filter, type MeasureInfo, type NodeRules, nodeRules } from "../../wasm/netsimile";

export interface Question extends NodeRules {
  entry: WholeEntry;
  measure: MeasureInfo;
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
  const rules = nodeRules(summary.cutByDefault, measure.id, traits, {
    direction: (Object.keys(DIRECTIONS) as Direction[]).find((id) => id === param("direction")),
    weighted: !!param("weighted"),
    ownNeighbor: !!param("own"),
  });
  const { direction, weighted, ownNeighbor } = rules;
  const filter = { minScore: numberParam("least"), minDegree: countParam("degree"), unlinked: !!param("unlinked") };
  return { ...rules, entry, measure, filter, space: spaceOf(study, measure.id, { direction, weighted, ownNeighbor }) };
}
