// Which nodes and edges each of the seven features counts.
import { figure } from "../../format";
import { type Drawing, neighborsOf } from "../drawing/drawing";
import type { Lighting, Tone } from "../drawing/Picture";
import { FEATURE } from "../numbers";

/** `rows` are every node's features, for those that average over the neighbors. */
export function featureLight(drawing: Drawing, ego: number, feature: number, rows: number[][] = []): Lighting {
  const neighbors = neighborsOf(drawing, ego);
  const beyond = new Set(neighbors.flatMap((neighbor) => neighborsOf(drawing, neighbor)));
  const stepsTo = (node: number): number =>
    node === ego ? 0 : neighbors.includes(node) ? 1 : beyond.has(node) ? 2 : 3;
  // Tones by a node's steps from the ego, and by the steps of an edge's ends, the nearer first.
  const looks: [nodes: Tone[], edges: Record<string, Tone>, averaged?: number][] = [
    [["second"], { "01": "second" }],
    [["soft"], { "01": "first", 11: "second" }],
    [["second"], { "01": "first", 11: "first", 12: "first" }, FEATURE.degree],
    [["second"], { "01": "first" }, FEATURE.clustering],
    [["soft"], { "01": "second", 11: "second" }],
    [["soft", undefined], { "01": "first", 11: "first", 12: "second" }],
    [["soft", "second"], { "01": "first", 12: "first" }],
  ];
  const [nodes = [], edges = {}, averaged] = looks[feature] ?? [];
  const tones: Tone[] = ["first", ...nodes, "faint", "faint"];
  return {
    node: (node) => tones[stepsTo(node)],
    edge: (source, target) => edges[[source, target].map(stepsTo).sort().join("")] ?? "faint",
    badge: (node) => (averaged !== undefined && stepsTo(node) === 1 ? figure(rows[node]?.[averaged]) : undefined),
  };
}

/** The egonet itself. */
export function egonetLight(drawing: Drawing, ego: number): Lighting {
  const { node, edge } = featureLight(drawing, ego, FEATURE.inside);
  return { node, edge: (source, target) => (edge?.(source, target) === "faint" ? "faint" : "first") };
}
