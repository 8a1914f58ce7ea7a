// Jobs on one large graph.
import { readFileSync } from "node:fs";
import { button, command, download, drop, findReal, input, measured, rowsOf, settle, show } from "./support.mjs";

const REAL = ["MIT8", "git_edges", "squirrel_edges", "dblp", "web-NotreDame"];
const MODELS = ["barabasi-albert", "erdos-renyi", "watts-strogatz", "power-law"];
const MILLION = 1_000_000;

const realGraphs = (real, names = REAL) =>
  names.flatMap((name) => (findReal(real, name) ? [[name, () => input(findReal(real, name))]] : []));
const generated = (names, edges) => names.map((name) => [name, () => input(name, edges)]);
const orStandIn = (graphs, edges) => (graphs.length ? graphs : generated(["forest-fire"], edges));

async function signature(page, file) {
  const ms = await drop(page, file);
  return {
    ms,
    answer: rowsOf(await download(page, button(page, "Download signatures")))[0]
      .slice(4)
      .map(Number),
  };
}

/** The number of matches, and the sum of their scores. */
function totals(path) {
  const lines = readFileSync(path, "latin1").trimEnd().split("\n").slice(1);
  return [lines.length, lines.reduce((sum, line) => sum + Number(line.slice(line.lastIndexOf(",") + 1)), 0)];
}

async function topK(page, file) {
  await drop(page, file);
  await settle(page);
  await show(page, "nodes");
  const answer = totals(await download(page, button(page, "Download top matches")));
  return { ms: await measured(page, "top-k"), answer };
}

async function eig(page, file) {
  await drop(page, file);
  await drop(page, { name: "pair.txt", mimeType: "text/plain", buffer: Buffer.from("a b\nb c\n") });
  await settle(page);
  await show(page, "compare?method=eig");
  const ms = await measured(page, "describeAll");
  await button(page, "Save").click();
  return {
    ms,
    answer: JSON.parse(readFileSync(await download(page, button(page, "Save signature file")))).graphs[0].vectors.eig,
  };
}

async function attributes(page, file) {
  await drop(page, file);
  await show(page, "graph");
  // The name and the seven features come first.
  const ages = rowsOf(await download(page, button(page, "Download with attributes"))).map((row) => Number(row[8]));
  return { ms: await measured(page, "parse"), answer: [ages.reduce((sum, age) => sum + age)] };
}

async function array(page, file) {
  await drop(page, file);
  return {
    ms: await measured(page, "parse"),
    answer: [Number(await page.locator("[data-edges]").getAttribute("data-edges"))],
  };
}

const SIGNATURE = { against: "NetworKit, igraph, NumPy", peer: "signature", floor: 5, page: signature, within: 1e-9 };

export const GRAPH_JOBS = {
  signature: { ...SIGNATURE, title: "Drop to signature, real graphs", target: 10, inputs: realGraphs },
  generated: {
    ...SIGNATURE,
    title: "Drop to signature, generated graphs",
    target: 7,
    inputs: () => generated(MODELS, MILLION),
  },
  "top-k": {
    title: "Every node's top 10 by cosine",
    against: "sparse_dot_topn",
    floor: 1,
    inputs: (real) => [...realGraphs(real), ...generated(MODELS, MILLION)],
    page: topK,
    within: 1e-6,
  },
  twins: {
    title: "Top 10 in a two-mode graph of 8 hubs and a million rows",
    mostMs: 2000,
    inputs: () => [["two-mode", () => input("two-mode", MILLION, "csv")]],
    page: topK,
    command: async (file) => {
      const { printed, ...rest } = await command("similar", file, "--top", "10");
      return { ...rest, answer: totals(printed) };
    },
    within: 1e-8,
  },
  eig: {
    title: "Ten eigenvalues",
    against: "SciPy eigsh",
    floor: 1,
    inputs: (real) => orStandIn(realGraphs(real), 300_000),
    page: eig,
    within: 1e-6,
  },
  attributes: {
    title: "Reading GraphML with four node attributes",
    against: "igraph",
    inputs: () => [["100,000 nodes", () => input("attributed", 300_000, "graphml")]],
    page: attributes,
    within: 0,
  },
  array: {
    title: "Reading a weighted array of a million edges",
    against: "NumPy, SciPy",
    inputs: () =>
      ["dense-npy", "sparse-npz", "sparse-mat"].map((kind) => [kind, () => input(kind, MILLION, kind.slice(-3))]),
    page: array,
    within: 0,
  },
  netrd: {
    title: "Signature of a small graph",
    against: "netrd",
    target: 10,
    inputs: (real) => orStandIn(realGraphs(real, ["ca-GrQc"]), 15_000),
    page: signature,
    within: 1e-9,
  },
};
