// Every subcommand and view, at a usual size and at ten times that, in edges and in graphs.
import { load } from "./collections.mjs";
import { command, input, longestTask, printTable, timeView, withPage } from "./support.mjs";

/** Beyond ten times for each power of the size, a larger input may cost this much more, as it outgrows the caches. */
const LEEWAY = 2.5;
/** A shorter time is mostly that of starting. */
const SHORTEST_MS = 20;

const BY_EDGES = {
  title: "Two graphs",
  sizes: [100_000, 1_000_000],
  unit: "edges each",
  files: (edges) => [input("weighted", edges, "csv"), input("barabasi-albert", edges)],
  commands: ([a, b]) => [
    ["signatures", a, b],
    ["features", a],
    ...["canberra", "shape", "eig", "fsm", "edges", "weights"].map((id) => ["distances", a, b, "--method", id]),
    ...["terms", "scale", "tests"].map((what) => ["pair", a, b, "--show", what]),
    ["pair", a, b, "--show", "edges", "--method", "edges"],
    ["timeline", a, "--window", "auto"],
    ["fit", b],
    ["fit", b, "--rewirings"],
    ["sweep", a, input("weighted", 100_000, "csv")],
    ["similar", b],
    ["similar", b, "--node", "7"],
    ["roles", b, "--node", "7"],
    ["convert", a],
  ],
  views: [
    ...["features", "fit"].map((tab) => `graph/${tab}`),
    ...["node", "pair", "all", "role"].map((tab) => `nodes/${tab}`),
    ...["overview", "pair", "timeline", "methods"].map((tab) => `compare/${tab}`),
  ],
};

const BY_GRAPHS = {
  title: "Small graphs",
  sizes: [300, 3000],
  unit: "graphs",
  files: (count) => [input(input("labelled", count, ""), undefined, "zip")],
  commands: ([all]) => [
    ...["signatures", "distances", "cluster", "map", "neighbors", "label", "permanova", "timeline", "methods"].map(
      (name) => [name, all],
    ),
    ...["edges", "weights"].map((id) => ["neighbors", all, "--method", id]),
    ["sweep", all],
    ...["features", "edges"].map((of) => ["differences", all, "--of", of]),
  ],
  views: ["overview", "overview?method=edges", "pair", "timeline?order=edges", "groups", "label", "methods"].map(
    (tab) => `compare/${tab}`,
  ),
  /** All else needs every pair. */
  linear: ["signatures", "load"],
};

async function timesAt(size, { files, commands, views }) {
  const [times, paths] = [new Map(), files(size)];
  const recipe = ["generate", "barabasi-albert", "--nodes", String(size / 5), "--edges", "5"];
  for (const args of [...commands(paths), ...(paths.length > 1 ? [recipe] : [])]) {
    const name = args.filter((arg) => !/[/\\]|^\d+$/.test(arg)).join(" ");
    times.set(name, [(await command(...args)).ms, ""]);
  }
  await withPage(async (page) => {
    times.set("load", [await load(page, ...paths), await longestTask(page)]);
    for (const view of views) times.set(`#/${view}`, [await timeView(page, view), await longestTask(page)]);
  });
  return times;
}

export async function growth() {
  for (const kind of [BY_EDGES, BY_GRAPHS]) {
    const [usual, large] = [await timesAt(kind.sizes[0], kind), await timesAt(kind.sizes[1], kind)];
    const rows = [...large].map(([name, [ms, task]]) => {
      const [before] = usual.get(name);
      const [factor, needed] = [ms / Math.max(before, SHORTEST_MS), kind.linear?.includes(name) === false ? 100 : 10];
      return [name, before, ms, factor, needed, factor <= LEEWAY * needed ? "met" : "missed", task];
    });
    const sizes = kind.sizes.map((size) => `${size.toLocaleString("en")} ${kind.unit}, ms`);
    printTable([kind.title, ...sizes, "Factor", "The job needs", "Verdict", "Longest task, ms"], rows);
  }
}
