// One graph in each text format. Nodes are 0 to nodeCount - 1, and should each have an edge,
// since an edge list cannot name the others. The two matrix forms grow with the square of nodeCount.
import { gzipSync } from "node:zlib";

const range = (count) => Array.from({ length: count }, (_, index) => index);
const lines = (items, write) => `${items.map(write).join("\n")}\n`;

function neighbors(nodeCount, edges, bothWays) {
  const lists = range(nodeCount).map(() => []);
  for (const [a, b] of edges) {
    lists[a].push(b);
    if (bothWays) lists[b].push(a);
  }
  return lists;
}

function matrix(nodeCount, edges) {
  const row = (list, node) => {
    const cells = new Uint8Array(nodeCount);
    for (const other of list) cells[other] = 1;
    return `n${node},${cells.join(",")}`;
  };
  const header = range(nodeCount).map((node) => `,n${node}`);
  return `${header.join("")}\n${lines(neighbors(nodeCount, edges, true), row)}`;
}

const sixBitSize = (count) =>
  count < 63
    ? [count]
    : count < 258048
      ? [63, count >> 12, (count >> 6) & 63, count & 63]
      : [63, 63, 0, ...[24, 18, 12, 6, 0].map((shift) => (count >> shift) & 63)];

const sixBitLine = (start, nodeCount, groups) =>
  Buffer.concat([
    Buffer.from(start),
    ...[sixBitSize(nodeCount), groups].map((part) => Uint8Array.from(part, (group) => group + 63)),
    Buffer.from("\n"),
  ]);

function graph6(nodeCount, edges) {
  const groups = new Uint8Array(Math.ceil((nodeCount * (nodeCount - 1)) / 12));
  for (const [a, b] of edges) {
    const bit = (Math.max(a, b) * (Math.max(a, b) - 1)) / 2 + Math.min(a, b);
    if (a !== b) groups[Math.floor(bit / 6)] |= 32 >> (bit % 6);
  }
  return sixBitLine(">>graph6<<", nodeCount, groups);
}

function sparse6(nodeCount, edges) {
  const width = 32 - Math.clz32(nodeCount - 1);
  const groups = [];
  let bits = 0;
  const put = (value, length) => {
    for (let shift = length - 1; shift >= 0; shift--, bits++) {
      if (bits % 6 === 0) groups.push(0);
      groups[groups.length - 1] |= ((value >> shift) & 1) << (5 - (bits % 6));
    }
  };
  const ordered = edges.map(([a, b]) => [Math.min(a, b), Math.max(a, b)]);
  neighbors(
    nodeCount,
    ordered.map(([low, high]) => [high, low]),
    false,
  ).forEach((list, node) => {
    if (node > 0) put(node, width + 1);
    for (const other of list) put(other, width + 1);
  });
  while (bits % 6 !== 0) put(1, 1);
  return sixBitLine(">>sparse6<<:", nodeCount, groups);
}

const edgeList = (_, edges) => lines(edges, ([a, b]) => `${a} ${b}`);
const fromOne = (edges, start = "") => lines(edges, ([a, b]) => `${start}${a + 1} ${b + 1}`);
const xmlNodes = (nodeCount) => lines(range(nodeCount), (node) => `<node id="n${node}"/>`);
const xmlEdges = (edges) => lines(edges, ([a, b]) => `<edge source="n${a}" target="n${b}"/>`);

/** @type {Record<string, (nodeCount: number, edges: [number, number][]) => string | Buffer>} */
export const FORMATS = {
  "edges.txt": edgeList,
  "edges-gzip.txt.gz": (nodeCount, edges) => gzipSync(edgeList(nodeCount, edges)),
  "named.csv": (_, edges) =>
    `Source,Target,Weight\n${lines(edges, ([a, b], at) => `node-${a},node-${b},${1 + (at % 9)}.5`)}`,
  "matrix.csv": matrix,
  "neighbors.adjlist": (nodeCount, edges) =>
    lines(neighbors(nodeCount, edges, false), (list, node) => [node, ...list].join(" ")),
  "cytoscape.sif": (_, edges) => lines(edges, ([a, b]) => `n${a}\tpp\tn${b}`),
  "market.mtx": (nodeCount, edges) =>
    `%%MatrixMarket matrix coordinate pattern general\n${nodeCount} ${nodeCount} ${edges.length}\n${fromOne(edges)}`,
  "graphml.graphml": (nodeCount, edges) =>
    `<graphml><graph edgedefault="undirected">\n${xmlNodes(nodeCount)}${xmlEdges(edges)}</graph></graphml>\n`,
  "gexf.gexf": (nodeCount, edges) =>
    `<gexf><graph><nodes>\n${xmlNodes(nodeCount)}</nodes><edges>\n${xmlEdges(edges)}</edges></graph></gexf>\n`,
  "gml.gml": (nodeCount, edges) =>
    `graph [\n${lines(range(nodeCount), (node) => `  node [ id ${node} ]`)}${lines(edges, ([a, b]) => `  edge [ source ${a} target ${b} ]`)}]\n`,
  "pajek.net": (nodeCount, edges) => `*Vertices ${nodeCount}\n*Edges\n${fromOne(edges)}`,
  "graphviz.dot": (_, edges) => `graph {\n${lines(edges, ([a, b]) => `  n${a} -- n${b};`)}}\n`,
  "node-link.json": (nodeCount, edges) =>
    JSON.stringify({
      nodes: range(nodeCount).map((id) => ({ id })),
      links: edges.map(([source, target]) => ({ source, target })),
    }),
  "ucinet.dl": (nodeCount, edges) => `dl n=${nodeCount}\nformat=edgelist1\ndata:\n${fromOne(edges)}`,
  "dimacs.col": (nodeCount, edges) => `p edge ${nodeCount} ${edges.length}\n${fromOne(edges, "e ")}`,
  "metis.graph": (nodeCount, edges) =>
    `${nodeCount} ${edges.length}\n${lines(neighbors(nodeCount, edges, true), (list) => list.map((node) => node + 1).join(" "))}`,
  "graph6.g6": graph6,
  "sparse6.s6": sparse6,
};
