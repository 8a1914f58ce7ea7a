// Every view, through the page: how long until it is complete, and the longest task on the way.
import { join } from "node:path";
import { playgroundEditMs } from "./playground.mjs";
import { drop, findReal, input, printTable, settle, timeFrom, withPage } from "./support.mjs";

const OF_ONE = ["graph/features", "nodes/node", "nodes/pair", "nodes/all", "nodes/role"];
const OF_ALL = ["overview", "pair", "timeline", "label", "methods"].map((tab) => `compare/${tab}`);

async function timeView(page, address) {
  const start = await page.evaluate((hash) => {
    window.longestTask = 0;
    location.assign(hash);
    return performance.now();
  }, `#/${address}`);
  await settle(page);
  return page.evaluate(
    (start) => [
      Math.max(start, ...performance.getEntriesByType("measure").map((job) => job.startTime + job.duration)) - start,
      window.longestTask || "under 50",
    ],
    start,
  );
}

const drawn = () =>
  !!document.querySelector("canvas[data-drawn]") && !document.querySelector("[data-working], [data-state=working]");

export async function views() {
  const cases = [
    [
      "two small graphs",
      [input("forest-fire", 15_000), input("barabasi-albert", 15_000)],
      [...OF_ONE, "graph/fit", ...OF_ALL],
    ],
    ["two of a million edges", [input("barabasi-albert", 1e6), input("watts-strogatz", 1e6)], [...OF_ONE, ...OF_ALL]],
    ["5,000 small graphs", [input("collection", 5000, "g6")], OF_ALL],
  ];
  const rows = [];
  for (const [name, files, views] of cases) {
    await withPage(async (page) => {
      await timeView(page, "graph/reading");
      rows.push([
        name,
        "load",
        await drop(page, ...files),
        (await page.evaluate(() => window.longestTask)) || "under 50",
      ]);
      await settle(page);
      for (const view of views) rows.push([name, view, ...(await timeView(page, view))]);
    });
  }
  printTable(["Graphs", "View", "All results, ms", "Longest task, ms"], rows);
}

export async function moments({ real }) {
  const rows = [];
  rows.push([
    "Click on an example to its heat map",
    await withPage((page) =>
      timeFrom(page, "click", () => page.getByRole("button", { name: /^Four models/ }).click(), drawn),
    ),
  ]);
  const large = findReal(real, "dblp") ? input(findReal(real, "dblp")) : input("barabasi-albert", 1e6);
  await withPage(async (page) => {
    await drop(page, large);
    await timeView(page, "nodes");
    const times = [];
    for (const node of ["17", "4021", "150000", "99999", "7"]) {
      const listed = (node) => !!document.querySelector(`table[aria-label="Most like node ${node}"]`);
      times.push(
        await timeFrom(
          page,
          "hashchange",
          () => page.evaluate((node) => location.assign(`#/nodes?node=${node}`), node),
          listed,
          node,
        ),
      );
      await settle(page);
    }
    rows.push(["Picking a node in a graph of a million edges, worst of five", Math.max(...times)]);
  });
  if (findReal(real, "ca-GrQc")) {
    await withPage(async (page) => {
      await drop(page, findReal(real, "ca-GrQc"));
      rows.push(["Model fit of ca-GrQc", (await timeView(page, "graph/fit"))[0]]);
    });
    const collection = join(real, "..", "tu", "IMDB-BINARY.zip");
    rows.push([
      "IMDB-BINARY, drop to overview",
      await withPage((page) =>
        timeFrom(page, "change", () => page.locator("input[type=file]").first().setInputFiles(collection), drawn),
      ),
    ]);
  }
  const { median, worst } = await withPage(playgroundEditMs);
  rows.push(["An edit of a 50-node drawing, median of 40", median], ["The same, worst", worst]);
  printTable(["Moment", "ms"], rows);
}
