// The tests of groups.
import { dirname, join } from "node:path";
import { load, signatureFileOf, zipOf } from "./collections.mjs";
import { button, choose, download, findReal, input, measured, rowsOf, settle, show } from "./support.mjs";

const CHECKED = 50;
/** A user takes longer than this from loading to the tab. */
const LOOKING_MS = 1500;
const csvOf = async (page, title) =>
  rowsOf(
    await download(
      page,
      button(page.locator("section.card", { has: page.getByRole("heading", { name: title, exact: true }) }), "CSV"),
    ),
  );

async function adjusted(page, folder) {
  await load(page, zipOf(folder));
  await page.waitForTimeout(LOOKING_MS);
  await show(page, "compare/groups");
  return {
    ms: await measured(page, "testGroups"),
    answer: (await csvOf(page, "Variance explained")).map((row) => Number(row[2])),
  };
}

async function edgeTests(page, zip) {
  await load(page, zip);
  await choose(page, [join(dirname(zip), "participants.csv")]);
  await page.locator("[data-table]").waitFor();
  await settle(page);
  await page.waitForTimeout(LOOKING_MS);
  await show(page, "compare/groups?by=genotype&method=weights");
  const [nodes, [set]] = [await csvOf(page, "Nodes"), await csvOf(page, "Connected sets of edges")];
  return {
    ms: await measured(page, "edgeSummary"),
    answer: [...nodes.slice(0, CHECKED).map((row) => row[1]), set[4]].map(Number),
  };
}

function connectomes(real) {
  const found = findReal(real, "connectomes");
  const generated = () => join(input("study", 32, ""), "connectomes.zip");
  return [["32 generated, on 332 nodes", generated], ...(found ? [["32 mice, on 332 nodes", () => found]] : [])];
}

export const STUDY_JOBS = {
  adjusted: {
    title: "From signatures to the test before and after size, and of spread",
    against: "SciPy, NumPy",
    inputs: () => [["1,000 graphs in four groups", () => input("labelled", 1000, "")]],
    page: adjusted,
    peerFile: signatureFileOf,
    within: 1e-9,
  },
  "edge-tests": {
    title: "The tests of edges, nodes and connected sets",
    against: "SciPy, NumPy",
    inputs: connectomes,
    page: edgeTests,
    within: 1e-9,
  },
};
