// Files and arrays of edges, as graphs of the core.
import * as core from "../www/wasm/netsimile";
import { listOf, nodeName } from "./checks";
import type { Own } from "./core";
import type { EdgeList, Graph } from "./types";

/** The core frees a graph once nothing holds it. */
const held = new WeakMap<object, core.Graph>();

export function coreGraph(graph: unknown, own: Own): core.Graph {
  const read = held.get(graph as object);
  if (read) return read;
  const isList = typeof graph === "object" && graph !== null && !(Symbol.iterator in graph);
  const { edges, nodes = [], directed } = (isList ? graph : { edges: graph }) as EdgeList;
  if (directed !== undefined && typeof directed !== "boolean") throw new TypeError("directed must be true or false");
  const [ends, weights]: [string[], number[]] = [[], []];
  for (const edge of listOf(edges, "a graph: [source, target] pairs, { edges }, or what read() gave")) {
    if (!Array.isArray(edge) || !(edge.length === 2 || (edge.length === 3 && typeof edge[2] === "number"))) {
      throw new TypeError(`edge ${ends.length / 2 + 1} is neither [source, target] nor [source, target, weight]`);
    }
    ends.push(nodeName(edge[0]), nodeName(edge[1]));
    if (edge.length === 3) weights.push(edge[2]);
  }
  if (weights.length && weights.length < ends.length / 2) throw new TypeError("only some of the edges have a weight");
  const names = listOf(nodes, "a list of nodes").map(nodeName);
  return own(core.Graph.ofEdges(names, ends, Float64Array.from(weights), directed));
}

export function nameOf(graph: unknown): string | undefined {
  return held.has(graph as object) ? (graph as Graph).name : undefined;
}

export type NamedBytes = { name: string; bytes: Uint8Array };
type Node = { getBuiltinModule?(id: "node:fs/promises"): { readFile(path: string | URL): Promise<Uint8Array> } };

export async function bytesOf(source: unknown, name = "graph"): Promise<NamedBytes> {
  if (source instanceof ArrayBuffer) return { name, bytes: new Uint8Array(source) };
  if (ArrayBuffer.isView(source))
    return { name, bytes: new Uint8Array(source.buffer, source.byteOffset, source.byteLength) };
  if (source instanceof Blob) return bytesOf(await source.arrayBuffer(), (source as File).name);
  if (typeof source === "string" || source instanceof URL) {
    // An import of it would trip bundlers.
    const files = (globalThis as { process?: Node }).process?.getBuiltinModule?.("node:fs/promises");
    if (!files) throw new TypeError("only Node can read a path: pass a File, or the bytes");
    const path = typeof source === "string" ? source : decodeURIComponent(source.pathname);
    return bytesOf(await files.readFile(source), path.split(/[/\\]/).at(-1));
  }
  const named = Object(source) as Partial<NamedBytes>;
  if (typeof named.name === "string" && typeof named.bytes === "object") return bytesOf(named.bytes, named.name);
  throw new TypeError("expected a file: a path, a File, bytes, or { name, bytes }");
}

export const badFile = (message: string): Error => Object.assign(new Error(message), { kind: "BadFile" });

export function graphsOf(files: NamedBytes[], options: core.ReadOptions): Graph[] {
  const found: [core.Found, core.Graph | undefined][] = [];
  for (const bundle of core.bundles(files.map(({ name }) => name))) {
    const together = bundle.map((index) => files[index] as NamedBytes);
    const [names, bytes] = [together.map(({ name }) => name), together.map(({ bytes }) => bytes)];
    core.readFiles(
      names,
      bytes,
      () => ({ ifGraph: options }),
      (item, graph) => found.push([item, graph]),
    );
  }
  const graphs: Graph[] = [];
  let report: core.Report | undefined;
  for (const [item, edges] of found) {
    if (item.kind === "failed") throw badFile(`${item.name}: ${item.message}`);
    if (item.kind === "described") throw badFile("a signature file has no edges");
    if (item.kind !== "graph" || !edges) continue;
    report = item.report ?? report;
    const remarks = (report?.notices ?? []).map(({ level, message }) => ({ level, text: message }));
    const graph = Object.freeze({ name: item.name, group: item.group, format: report?.format ?? "", remarks });
    held.set(graph, edges);
    graphs.push(graph);
  }
  const [[first] = []] = found;
  if (!graphs.length && first?.kind === "passedOver") throw badFile(`${first.name}: ${first.message}`);
  return graphs;
}
