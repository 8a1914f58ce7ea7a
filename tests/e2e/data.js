// Small seeded graphs for the browser tests, and a naive twin of the signature to check the page against.

export function random(seed) {
  let state = seed * 2654435761 + 1;
  return () => {
    state = (Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) + 0x9e3779b9) >>> 0;
    return (Math.imul(state ^ (state >>> 13), 0x297a2d39) >>> 0) / 2 ** 32;
  };
}

export const range = (count) => Array.from({ length: count }, (_, index) => index);
export const listOf = (edges) => `${edges.map((edge) => edge.join(" ")).join("\n")}\n`;

export const PATH = "a b\nb c\nc d\n";
export const STAR = "a b\na c\na d\n";
export const TAIL = "0 1\n0 2\n1 2\n2 3\n";

/** New nodes link to `links` earlier ones, in proportion to their degrees. */
export function hubs(nodes, seed, links = 2) {
  const next = random(seed);
  const edges = [[0, 1]];
  for (let node = 2; node < nodes; node++) {
    for (const other of new Set(
      range(links).map(() => edges[Math.floor(next() * edges.length)][Math.floor(next() * 2)]),
    ))
      edges.push([node, other]);
  }
  return edges;
}

/** A ring lattice of degree 6 with a few shortcuts. */
export function ring(nodes, seed) {
  const next = random(seed);
  return range(nodes).flatMap((node) =>
    [1, 2, 3].map((step) => [node, next() < 0.08 ? Math.floor(next() * nodes) : (node + step) % nodes]),
  );
}

/** Correlations among 40 regions in four modules. With `swapped`, eight regions have changed module. */
export function correlations(seed, swapped) {
  const next = random(seed);
  const module = (region) => (swapped && region % 10 < 2 ? Math.floor(region / 10) ^ 1 : Math.floor(region / 10));
  const upper = range(40).map((a) => range(40).map((b) => (module(a) === module(b) ? 0.5 : 0) + 0.4 * (next() - 0.5)));
  const rows = range(40).map((a) => [
    `R${a}`,
    ...range(40).map((b) => (a === b ? 1 : upper[Math.min(a, b)][Math.max(a, b)].toFixed(5))),
  ]);
  return [["", ...range(40).map((region) => `R${region}`)], ...rows].map((row) => row.join(",")).join("\n");
}

export function naiveSignature(edges) {
  const around = new Map(edges.flat().map((node) => [node, new Set()]));
  for (const [a, b] of edges.filter(([a, b]) => a !== b)) {
    around.get(a).add(b);
    around.get(b).add(a);
  }
  const mean = (values) => values.reduce((sum, value) => sum + value, 0) / (values.length || 1);
  const inside = (nodes) => nodes.flatMap((a) => nodes.filter((b) => around.get(a).has(b))).length / 2;
  const degree = (node) => around.get(node).size;
  const clustering = new Map(
    [...around].map(([node, set]) => [node, set.size < 2 ? 0 : inside([...set]) / ((set.size * (set.size - 1)) / 2)]),
  );
  const rows = [...around].map(([node, set]) => {
    const [neighbors, ego] = [[...set], [node, ...set]];
    const leaving = ego.flatMap((member) =>
      [...around.get(member)].filter((other) => other !== node && !set.has(other)),
    );
    return [
      set.size,
      clustering.get(node),
      mean(neighbors.map(degree)),
      mean(neighbors.map((other) => clustering.get(other))),
      inside(ego),
      leaving.length,
      new Set(leaving).size,
    ];
  });
  return range(7).flatMap((feature) => {
    const values = rows.map((row) => row[feature]).sort((a, b) => a - b);
    const centre = mean(values);
    const moment = (power) => mean(values.map((value) => (value - centre) ** power));
    const shape =
      moment(2) < 1e-20
        ? [0, 0, 0]
        : [Math.sqrt(moment(2)), moment(3) / moment(2) ** 1.5, moment(4) / moment(2) ** 2 - 3];
    return [
      (values[(values.length - 1) >> 1] + values[values.length >> 1]) / 2,
      centre,
      ...shape.map((value) => (Math.abs(value) < 1e-9 ? 0 : value)),
    ];
  });
}

export function naiveDistance(p, q, method = "canberra") {
  const dot = (a, b) => a.reduce((sum, value, index) => sum + value * b[index], 0);
  if (method === "cosine") return 1 - dot(p, q) / Math.sqrt(dot(p, p) * dot(q, q));
  return (
    p.reduce(
      (sum, value, index) => sum + (Math.abs(value - q[index]) / (Math.abs(value) + Math.abs(q[index])) || 0),
      0,
    ) / p.length
  );
}

/** A tar of these paths and contents. */
export function tar(files) {
  const blocks = Object.entries(files).flatMap(([path, content]) => {
    const [header, bytes] = [Buffer.alloc(512), Buffer.from(content)];
    header.write(path);
    header.write(
      `0000644\0${"0000000\0".repeat(2)}${bytes.length.toString(8).padStart(11, "0")}\0${"0".repeat(11)}\0        0`,
      100,
    );
    header.write("ustar\u000000", 257);
    header.write(
      `${header
        .reduce((sum, byte) => sum + byte, 0)
        .toString(8)
        .padStart(6, "0")}\0`,
      148,
    );
    return [header, bytes, Buffer.alloc(-bytes.length & 511)];
  });
  return Buffer.concat([...blocks, Buffer.alloc(1024)]);
}

function brain(subject) {
  const next = random(subject);
  const pairs = range(14).flatMap((a) => range(a).map((b) => [a, b]));
  const weightOf = ([a, b]) => 1 + Math.floor(20 * next()) + (subject % 3 === 0 && (a === 5 || b === 5) ? 40 : 0);
  return `source,target,weight\n${pairs.flatMap((pair) => (pair.includes(5) || next() < 0.5 ? `${pair},${weightOf(pair)}\n` : [])).join("")}`;
}

/** 24 graphs on the same nodes, a table about them, and one about the nodes. On the diet “fat”, node 5 has heavier edges. */
export const STUDY = {
  ...Object.fromEntries(range(24).map((subject) => [`nets/sub-${subject}_dti.csv`, brain(subject)])),
  "about.csv": `participant_id,diet,site,age\n${range(24)
    .map(
      (subject) =>
        `sub-${subject},${["fat", "lean", "mixed"][subject % 3]},${subject < 12 ? "Oslo" : "Lima"},${(subject * 7) % 24}.5\n`,
    )
    .join("")}`,
  "regions.csv": `node,structure,side\n${range(14)
    .map((node) => `${node},area ${"ABCDEFGHIJKLMN"[node]},${node % 2 ? "left" : "right"}\n`)
    .join("")}`,
};
