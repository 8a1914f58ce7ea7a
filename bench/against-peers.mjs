// The page against the native libraries, on the same files and with the same answers.
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import {
  best,
  button,
  download,
  drop,
  findReal,
  INPUTS,
  input,
  measured,
  peer,
  printTable,
  rowsOf,
  settle,
  show,
  timeFrom,
  withPage,
} from "./support.mjs";

const REAL = ["MIT8", "git_edges", "squirrel_edges", "dblp", "web-NotreDame"];
const MODELS = ["barabasi-albert", "erdos-renyi", "watts-strogatz", "power-law"];
const MILLION = 1_000_000;

const realGraphs = (real, names) =>
  names.flatMap((name) => (findReal(real, name) ? [[name, () => input(findReal(real, name))]] : []));
const generated = (names, edges) => names.map((name) => [name, () => input(name, edges)]);
const allGraphs = (real) => [...realGraphs(real, REAL), ...generated(MODELS, MILLION)];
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

async function topK(page, file) {
  await drop(page, file);
  await settle(page);
  await show(page, "nodes");
  const lines = readFileSync(await download(page, button(page, "Download top matches")), "latin1")
    .trimEnd()
    .split("\n")
    .slice(1);
  const total = lines.reduce((sum, line) => sum + Number(line.slice(line.lastIndexOf(",") + 1)), 0);
  return { ms: await measured(page, "top-k"), answer: [lines.length, total] };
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

const TABLE = join(INPUTS, "signatures.csv");

async function cluster(page, file) {
  // Another view, so that the clustering runs once, when all graphs are there.
  await show(page, "graph/reading");
  await drop(page, file);
  await settle(page);
  await show(page, "compare");
  copyFileSync(await download(page, button(page, "Download signatures")), TABLE);
  const figure = page.locator("section.card").first();
  await button(figure, "Table").click();
  await button(figure, "merge").click();
  // The table's first page now has the last merges, to three digits.
  const heights = await figure.locator("tbody td:nth-child(4)").allTextContents();
  return { ms: await measured(page, "overview"), answer: heights.map(Number).reverse() };
}

async function attributes(page, file) {
  await drop(page, file);
  await show(page, "graph");
  // The name and the seven features come first.
  const ages = rowsOf(await download(page, button(page, "Download with attributes"))).map((row) => Number(row[8]));
  return { ms: await measured(page, "parse"), answer: [ages.reduce((sum, age) => sum + age)] };
}

async function given(page, file) {
  const choose = () => page.locator("input[type=file]").first().setInputFiles(file);
  const ms = await timeFrom(page, "change", choose, () => !!document.querySelector("canvas[data-drawn]"));
  return { ms, answer: rowsOf(await download(page, button(page, "Download merges"))).map((row) => Number(row[2])) };
}

/** `alike` picks what both sides compute in the same way. */
export const JOBS = {
  signature: {
    title: "Drop to signature",
    against: "NetworKit + igraph + NumPy",
    target: 10,
    floor: 4,
    graphs: allGraphs,
    page: signature,
    within: 1e-9,
  },
  "top-k": {
    title: "Every node's top 10 by cosine",
    against: "sparse_dot_topn",
    target: 2,
    floor: 1,
    graphs: allGraphs,
    page: topK,
    within: 1e-6,
  },
  eig: {
    title: "Ten eigenvalues",
    against: "SciPy eigsh",
    target: 2,
    graphs: (real) => orStandIn(realGraphs(real, REAL), 300_000),
    page: eig,
    within: 1e-6,
  },
  cluster: {
    title: "Distances and dendrogram for 5,000 graphs",
    against: "SciPy pdist + linkage",
    target: 2,
    graphs: () => [["four models", () => input("collection", 5000, "g6")]],
    page: cluster,
    peerFile: TABLE,
    alike: (heights) => heights.slice(-10),
    within: 1e-3,
  },
  attributes: {
    title: "Reading GraphML with four node attributes",
    against: "igraph",
    target: 2,
    graphs: () => [["100,000 nodes", () => input("attributed", 300_000, "graphml")]],
    page: attributes,
    within: 0,
  },
  given: {
    title: "A table of distances, from drop to dendrogram",
    against: "NumPy + SciPy linkage",
    target: 2,
    graphs: () => [["2,000 graphs", () => input("distances", 2000, "csv")]],
    page: given,
    within: 1e-9,
  },
  netrd: {
    title: "Signature of a small graph",
    against: "netrd",
    target: 200,
    graphs: (real) => orStandIn(realGraphs(real, ["ca-GrQc"]), 15_000),
    page: signature,
    within: 1e-9,
  },
};

function agree(ours, theirs, within) {
  return (
    ours.length === theirs.length &&
    ours.every((value, index) => Math.abs(value - theirs[index]) <= within * Math.max(1, Math.abs(value)))
  );
}

export async function againstPeers(ids, { real, graph }) {
  const summary = [];
  for (const id of ids) {
    const { title, against, target, floor = 0, graphs, page, within, peerFile, alike = (all) => all } = JOBS[id];
    const rows = [];
    for (const [name, make] of graphs(real).filter(([name]) => !graph || graph.split(",").includes(name))) {
      const file = make();
      const ours = await best((opened) => page(opened, file));
      const theirs = peer(id, peerFile ?? file);
      const same = agree(alike(ours.answer), alike(theirs.answer), within);
      if (!same) {
        console.error(`error: the answers differ on ${name}`, alike(ours.answer), alike(theirs.answer));
        process.exitCode = 1;
      }
      rows.push([name, ours.ms, theirs.ms, theirs.ms / ours.ms, same ? "yes" : "NO"]);
    }
    if (!rows.length) continue;
    printTable([title, "Page, ms", `${against}, ms`, "Times as fast", "Same answer"], rows);
    const ratios = rows.map((row) => row[3]);
    const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
    const met = mean >= target && Math.min(...ratios) >= floor;
    summary.push([
      title,
      against,
      `${target}×${floor ? `, none under ${floor}×` : ""}`,
      mean,
      Math.min(...ratios),
      met ? "met" : "missed",
    ]);
  }
  if (summary.length) printTable(["Job", "Against", "Target", "Geometric mean", "Worst", "Verdict"], summary);
  if (ids.includes("signature") && !graph) {
    const star = input("star", MILLION);
    console.log(
      `A star of a million nodes: ${Math.round(await withPage((page) => drop(page, star)))} ms from drop to signature.\n`,
    );
  }
}
