// The library's public types. They are written out, so that the core's own may change.

/** A number names the same node as its digits do. */
export type NodeName = string | number;

/** `[source, target]`, or `[source, target, weight]`. */
export type Edge = readonly NodeName[];

/** Edges with what they alone cannot say. */
export interface EdgeList {
  edges: Iterable<Edge>;
  /** For those that have no edge. */
  nodes?: Iterable<NodeName>;
  directed?: boolean;
}

/** A graph that `read` or `readAll` gave. Its edges stay inside the core. */
export interface Graph {
  readonly name: string;
  /** Its folder, in an archive. */
  readonly group: string | undefined;
  readonly format: string;
  /** What was assumed in reading it. A warning means that another reading is possible. */
  readonly remarks: readonly Remark[];
}

export type GraphLike = Graph | Iterable<Edge> | EdgeList;

export interface Remark {
  level: "note" | "warning";
  text: string;
}

/** A path or `file:` URL (in Node), a `File`, or the bytes of a file. Names help to tell formats apart. */
export type Source = string | URL | Blob | Bytes | { name: string; bytes: Bytes };
export type Bytes = ArrayBuffer | ArrayBufferView;

/** Each overrules what the reader would work out. They are the command's options of the same names. */
export interface ReadOptions {
  format?: string;
  separator?: string;
  header?: boolean;
  rowLabels?: boolean;
  encoding?: string;
  direction?: "directed" | "undirected";
  /** A column's name, or its number from 1 as text. So are `target`, `weight`, `time` and `split`. */
  source?: string;
  target?: string;
  weight?: string;
  time?: string;
  split?: string;
  keepZeros?: boolean;
  twoMode?: boolean;
  skipRows?: number;
  dayFirst?: boolean;
  decimalComma?: boolean;
  naNames?: boolean;
  hashNames?: boolean;
  nodeTable?: boolean;
}

/** What is done to a graph first. By default, only a nearly complete weighted graph is cut to its strongest edges. */
export interface Preparation {
  /** Keep the edges from the first time up to, but not at, the second. */
  window?: [number, number];
  negatives?: "keep" | "drop" | "absolute";
  /** Keep the edges whose weight is above this. */
  minWeight?: number;
  /** Keep the strongest edges, up to this share of all pairs. 1 keeps a complete graph whole. */
  density?: number;
  largestComponent?: boolean;
  /** Leave out the nodes that have no edge. */
  noIsolated?: boolean;
}

export interface DistanceOptions extends Preparation {
  /** An id from `methods()`. The default is "canberra", NetSimile's own. */
  method?: string;
  /** By the keys that `methods()` lists. */
  parameters?: Record<string, number>;
}

export interface SimilarityOptions extends Preparation {
  /** An id from `measures()`. The default is "cosine". */
  measure?: string;
  /** Which of its edges describe a node of a directed graph. */
  direction?: "undirected" | "out" | "in";
  weighted?: boolean;
  /** Count each node among its own neighbors. */
  ownNeighbor?: boolean;
}

export interface MatchOptions extends SimilarityOptions {
  /** How many matches at most. The default is 10. */
  top?: number;
  minScore?: number;
  minDegree?: number;
  minShared?: number;
  /** Only nodes that it is not linked to. */
  unlinked?: boolean;
}

/** Of a graph as prepared, with directions ignored. */
export interface Summary {
  nodes: number;
  edges: number;
  triangles: number;
  /** What the preparation did, in words. */
  steps: string[];
}

export interface Match {
  name: string;
  score: number;
  /** How many neighbors the two nodes share. */
  shared: number;
  linked: boolean;
}

export interface Measure {
  id: string;
  label: string;
  summary: string;
}

export interface Method extends Measure {
  parameters: { key: string; label: string; default: number; min: number; max: number }[];
}
