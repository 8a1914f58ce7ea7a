// Moments at which a user waits, each against its limit.
import { load } from "./collections.mjs";
import { playgroundEditMs } from "./playground.mjs";
import {
  choose,
  findReal,
  input,
  inTurns,
  lastJobEnd,
  now,
  printTable,
  settle,
  show,
  timeFrom,
  withPage,
} from "./support.mjs";

const drawn = () =>
  !!document.querySelector("canvas[data-drawn]") && !document.querySelector("[data-working], [data-state=working]");

const go = (page, address) => () => page.evaluate((hash) => location.assign(hash), `#/${address}`);

/** Until the view's sentence has a verdict, and until its last job has ended. */
const refinedView = (files, address, verdict) => async (page) => {
  await load(page, ...files);
  const start = await now(page);
  const hasVerdict = (verdict) => new RegExp(verdict).test(document.querySelector("main .answer")?.textContent);
  const first = await timeFrom(page, "hashchange", go(page, address), hasVerdict, verdict);
  await settle(page);
  return { first, all: (await lastJobEnd(page)) - start };
};

const pickNodes = (file) => async (page) => {
  await load(page, file);
  await show(page, "nodes");
  const times = [];
  for (const node of ["17", "4021", "150000", "99999", "7"]) {
    const listed = (node) => !!document.querySelector(`table[aria-label="Most like node ${node} (Cosine)"]`);
    times.push(await timeFrom(page, "hashchange", go(page, `nodes?node=${node}`), listed, node));
    await settle(page);
  }
  return { worst: Math.max(...times) };
};

const untilDrawn = (event, act) => async (page) => ({ all: await timeFrom(page, event, () => act(page), drawn) });

export async function moments({ real }) {
  const large = findReal(real, "dblp") ? input(findReal(real, "dblp")) : input("watts-strogatz", 1e6);
  const two = [large, input("barabasi-albert", 1e6)];
  const limits = { first: 2000, all: 6000 };
  const all = [
    ["Pair's scale, two graphs of a million edges", refinedView(two, "compare/pair", "rewired"), limits],
    ["Model fit at a million edges", refinedView([large], "graph/fit", "counts as a fit"), limits],
    ["An edit of a 50-node drawing, of 40", playgroundEditMs, { worst: 50 }],
    ["Picking a node at a million edges, of five", pickNodes(large), {}],
    [
      "An example, from click to heat map",
      untilDrawn("click", (page) => page.getByRole("button", { name: /^Four models/ }).click()),
      {},
    ],
  ];
  const collection = findReal(real, "IMDB-BINARY");
  if (collection) {
    all.push(["IMDB-BINARY, from drop to overview", untilDrawn("change", (page) => choose(page, [collection])), {}]);
  }
  const rows = [];
  for (const [title, work, most] of all) {
    const [found] = await inTurns(() => withPage(work));
    for (const [part, ms] of Object.entries(found))
      rows.push([title, part, ms, most[part] ?? "", most[part] ? (ms <= most[part] ? "met" : "missed") : ""]);
  }
  printTable(["Moment", "Part", "ms", "Limit", "Verdict"], rows);
}
