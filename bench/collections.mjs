// Jobs on many graphs.
import { copyFileSync, existsSync } from "node:fs";
import { join } from "node:path";
import {
  button,
  choose,
  command,
  download,
  drop,
  filesIn,
  INPUTS,
  input,
  lastJobEnd,
  measured,
  now,
  rowsOf,
  settle,
  show,
  timeFrom,
  timeView,
} from "./support.mjs";

/** The peers give the outlier scores of this many graphs. */
const CHECKED = 50;
/** No work on all graphs starts here while they load. */
export const QUIET_VIEW = "graph/reading";

export async function load(page, ...files) {
  await show(page, QUIET_VIEW);
  const ms = await drop(page, ...files);
  await settle(page);
  return ms;
}

const scoresOf = (path) =>
  rowsOf(path)
    .map((row) => [row.find((cell) => /^(g|subject)\d/.test(cell)), Number(row.find((cell) => cell.includes(".")))])
    .sort(([a], [b]) => order(a).localeCompare(order(b)))
    .slice(0, CHECKED)
    .map(([, score]) => score);
/** The graphs of the four models take turns, and the first model's folder comes first. */
const order = (name) => (name.startsWith("g") ? `${name.slice(1) % 4}${name}` : name);

const outliers = async (page) => scoresOf(await download(page, button(page, "Outliers")));
const outliersByCommand = (method) => async (folder) => {
  const { printed, ...rest } = await command("neighbors", folder, "--method", method, "--outliers");
  return { ...rest, answer: scoresOf(printed) };
};

async function matrices(page, folder) {
  await show(page, QUIET_VIEW);
  const loadMs = await drop(page, ...filesIn(folder));
  const start = await now(page);
  await show(page, "compare?method=weights");
  const viewMs = (await lastJobEnd(page)) - start;
  return { ms: loadMs + viewMs, loadMs, viewMs, answer: await outliers(page) };
}

const SMALL = () => [["20,000 small graphs", () => input("labelled", 20_000, "")]];
export const zipOf = (folder) => input(folder, undefined, "zip");

export async function signatureFileOf(folder) {
  const path = `${folder}.signatures.json`;
  if (!existsSync(path)) copyFileSync((await command("signatures", folder, "--json")).printed, path);
  return path;
}

const neighbors = (method, against) => ({
  title: `Neighbors by ${method}`,
  against,
  inputs: SMALL,
  async page(page, folder) {
    await load(page, zipOf(folder));
    const viewMs = await timeView(page, `compare?method=${method}`);
    return { ms: await measured(page, "neighbors"), viewMs, answer: await outliers(page) };
  },
  command: outliersByCommand(method),
  within: 1e-9,
});

const accuraciesOf = (path) =>
  rowsOf(path)
    .slice(0, 3)
    .map((row) => Number(row[8]));

async function methods(page, folder) {
  await load(page, zipOf(folder));
  const ms = await timeView(page, "compare/methods");
  return { ms, answer: accuraciesOf(await download(page, button(page.locator("section.card").first(), "CSV"))) };
}

const TABLE = join(INPUTS, "signatures.csv");
const heightsOf = async (page) =>
  rowsOf(await download(page, button(page, "Download merges"))).map((row) => Number(row[2]));

async function cluster(page, file) {
  await load(page, file);
  await show(page, "compare");
  copyFileSync(await download(page, button(page, "Download signatures")), TABLE);
  return { ms: await measured(page, "overview"), answer: await heightsOf(page) };
}

async function given(page, file) {
  const ms = await timeFrom(
    page,
    "change",
    () => choose(page, [file]),
    () => !!document.querySelector("canvas[data-drawn]"),
  );
  return { ms, answer: await heightsOf(page) };
}

/** Until all graphs are listed and stored. */
async function loadAndSave(page, ...files) {
  await show(page, QUIET_VIEW);
  const isSaved = (count) =>
    document.querySelector("aside h2")?.textContent === count &&
    !document.querySelector("[data-state=working], [data-storage=saving], aside .loading");
  const ms = await timeFrom(page, "change", () => choose(page, files), isSaved, "3,000 graphs");
  await show(page, "compare");
  const rows = rowsOf(await download(page, button(page, "Download signatures")));
  return { ms, answer: rows.sort(([a], [b]) => a.localeCompare(b)).flatMap((row) => row.slice(1).map(Number)) };
}

export const COLLECTION_JOBS = {
  matrices: {
    title: "From 500 matrices of 400 × 400 to their distances by weights",
    against: "pandas, NumPy",
    inputs: () => [["CSV files", () => input("matrices", 500, "")]],
    page: matrices,
    command: outliersByCommand("weights"),
    mostMb: 1500,
    within: 1e-9,
  },
  loose: {
    title: "3,000 loose files, listed and stored",
    against: "Their zip",
    target: 0.5,
    inputs: () => [["edge lists", () => input("labelled", 3000, "")]],
    page: (page, folder) => loadAndSave(page, ...filesIn(folder)),
    rival: (page, folder) => loadAndSave(page, zipOf(folder)),
    within: 0,
  },
  shape: { ...neighbors("shape", "SciPy cdist"), peerFile: signatureFileOf },
  edges: neighbors("edges", "SciPy sparse product"),
  weights: neighbors("weights", "SciPy sparse products"),
  methods: {
    title: "Eight methods side by side",
    against: "SciPy cdist, sparse products",
    inputs: SMALL,
    page: methods,
    command: async (folder) => {
      const { printed, ...rest } = await command("methods", folder);
      return { ...rest, answer: accuraciesOf(printed) };
    },
    peerFile: signatureFileOf,
    // A few graphs are equally near to two groups.
    within: 1e-3,
  },
  cluster: {
    title: "Distances and dendrogram; the page also makes the heat map and the map",
    against: "SciPy pdist, linkage",
    inputs: () => [["5,000 graphs", () => input("collection", 5000, "g6")]],
    page: cluster,
    peerFile: () => TABLE,
    within: 1e-9,
  },
  given: {
    title: "A table of distances, from drop to dendrogram",
    against: "NumPy, SciPy linkage",
    inputs: () => [["2,000 graphs", () => input("distances", 2000, "csv")]],
    page: given,
    within: 1e-9,
  },
};
