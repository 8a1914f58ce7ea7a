// What the address asks about nodes.
import { catalog, engine, type Task } from "../../engine";
import { type SpaceRef, spaceOf } from "../../engine/refs";
import type { WholeEntry } from "../../state/entries";
import { numberParam, param } from "../../state/route";
import { currentTab, type Option } from "../../ui/controls";
import {
  type Blocks,
  type Direction,
  type Filter,
  type MeasureInfo,
  type NodeRules,
  namesIn,
  nodeRules,
} from "../../wasm/netsimile";

type Tab = "node" | "pair" | "all" | "role";

/** It holds only the settings that its tab shows. */
export interface Question extends NodeRules {
  entry: WholeEntry;
  tab: Tab;
  measure: MeasureInfo;
  space: SpaceRef;
  filter: Filter;
  /** How many top matches are downloaded for each node. */
  k: number;
  /** For the list of pairs. */
  minShared?: number;
  /** For the matrix: its side, and the names that were typed or else how many nodes it takes. */
  matrix: { side: number; among: string; limit: number };
}

export const TABS: Option<Tab>[] = [
  ["node", "One node"],
  ["pair", "One pair"],
  ["all", "Whole graph"],
  ["role", "Same role"],
];
const USUAL_K = 10;
const USUAL_SHARED = 2;
export const DRAWN = 300;

export const DIRECTIONS: Record<Direction, string> = {
  undirected: "have the same neighbors",
  out: "point to the same nodes",
  in: "are pointed to by the same nodes",
};

function countParam(name: string): number | undefined {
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
  const [tab, most] = [currentTab(TABS), catalog.maxBlockNodes];
  const filter = { minScore: numberParam("least"), minDegree: countParam("degree"), unlinked: !!param("unlinked") };
  return {
    ...rules,
    entry,
    tab,
    measure,
    space: spaceOf(study, measure.id, { direction, weighted, ownNeighbor }),
    filter: tab === "node" || tab === "all" ? filter : {},
    k: (tab === "all" && countParam("k")) || USUAL_K,
    minShared: tab === "all" ? (countParam("shared") ?? USUAL_SHARED) : undefined,
    matrix: {
      side: Number(traits.twoMode && param("side") === "2"),
      among: param("among") ?? "",
      limit: Math.min(countParam("most") ?? (summary.nodes > most ? DRAWN : most), most),
    },
  };
}

/** A title with its measure, which a download is then named by. */
export function titled({ measure, weighted }: Question, title: string): string {
  return `${title} (${measure.label}${weighted ? ", weighted" : ""})`;
}

export async function findBlocks({ space, filter, matrix }: Question, task: Task): Promise<[Blocks, string[]]> {
  const names = matrix.among
    ? namesIn(matrix.among)
    : await engine(task).bestConnected(space, matrix.side, filter.minDegree ?? 0, matrix.limit);
  return engine(task).blocks(space, names);
}

export const cutOf = (blocks: Blocks): number => numberParam("blocks") ?? blocks.suggestedCut;
