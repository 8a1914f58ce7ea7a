// Every analysis through the page and through the command, on the same files. The tables must be the same, byte for byte.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { ROOT } from "../../scripts/toolchain.mjs";
import { correlations, hubs, listOf, range, ring, STUDY } from "./data.js";
import { addFolder, button, card, downloaded, entry, expect, idle, pick, test, visit } from "./support.js";

const COMMAND = join(ROOT, "target", "debug", "netsimile");

function command(line) {
  const cwd = test.info().outputPath("data");
  return String(execFileSync(COMMAND, line.split(" "), { cwd, stdio: ["ignore", "pipe", "pipe"] }));
}

/** Each row has the title of a card (or none, for the whole view), a button in it, and the command's arguments. */
async function expectSameTables(page, rows) {
  for (const [title, name, line] of rows) {
    const within = title ? card(page, title) : page.locator("main");
    const table = String(await downloaded(page, button(within, name)));
    expect(table.split("\n").length, line).toBeGreaterThan(2);
    // Chromium drops any download after the tenth in a second.
    await page.waitForTimeout(120);
    expect.soft(table, line).toBe(command(line));
  }
}

/** So that a table cannot be added to a view and not to this test. */
async function expectAllTables(page, rows) {
  await expectSameTables(page, rows);
  // The CSV of a chart may be just its points.
  const tables = page.locator("section.card", { has: button(page, "CSV"), hasNot: button(page, "SVG") });
  const untested = (await tables.getByRole("heading").allTextContents()).filter((title) =>
    rows.every((row) => row[0] !== title),
  );
  expect(untested).toHaveLength(rows.filter(([title, name]) => !title && name === "CSV").length);
}

async function select(page, name, view, params) {
  await entry(page, name).getByRole("button").first().click();
  await visit(page, view, params);
}

const FAMILIES = Object.fromEntries(
  range(5).flatMap((seed) => [
    [`hubs/h${seed}.txt`, listOf(hubs(60 + 9 * seed, seed))],
    [`rings/r${seed}.txt`, listOf(ring(60 + 7 * seed, seed))],
  ]),
);

for (const method of ["canberra", "shape", "eig", "fsm", "edges"]) {
  test(`the analyses of many graphs, by ${method}`, async ({ page }) => {
    await addFolder(page, FAMILIES);
    await idle(page);
    const [all, two] = [`hubs rings --method ${method}`, `hubs/h0.txt rings/r1.txt --method ${method}`];
    await select(page, "h0", "compare/overview", { method, cut: 0.2 });
    await expectAllTables(page, [
      ["", "Download signatures", "signatures hubs rings"],
      ["Distances and dendrogram", "CSV", `distances ${all}`],
      ["Distances and dendrogram", "Download merges", `cluster ${all}`],
      ["Distances and dendrogram", "Download clusters", `cluster ${all} --cut 0.2`],
      ["Map", "CSV", `map ${all}`],
      ["Nearest neighbors and outliers", "CSV", `neighbors ${all}`],
      ["Nearest neighbors and outliers", "Outliers", `neighbors ${all} --outliers`],
    ]);
    await visit(page, "compare/label");
    await expectAllTables(page, [
      ["How well it labels", "CSV", `label ${all} --confusion`],
      ["Each graph, labelled by the others", "CSV", `label ${all}`],
    ]);
    await visit(page, "compare/timeline");
    await button(page, "Treat them as a series").click();
    await expectAllTables(page, [["Snapshots", "CSV", `timeline ${all} --ordered`]]);
    await visit(page, "compare/pair");
    await pick(page, "Beside", "r1");
    await idle(page);
    await expectAllTables(page, [
      ["Term by term", "CSV", `pair ${two}`],
      ["Beside rewired copies", "CSV", `pair ${two} --show scale`],
      ["Do the distributions differ?", "CSV", `pair ${two} --show tests`],
      ...(method === "edges"
        ? [
            ["Edges gained and lost", "CSV", `pair ${two} --show edges`],
            ["Nodes whose neighbors changed most", "CSV", `pair ${two} --show nodes`],
          ]
        : []),
    ]);
  });
}

test("the methods side by side, and one graph against the models", async ({ page }) => {
  await addFolder(page, FAMILIES);
  await idle(page);
  await visit(page, "compare/methods");
  await expectAllTables(page, [
    ["Methods side by side", "CSV", "methods hubs rings"],
    ["", "Download the fitted lines", "methods hubs rings --overlap"],
  ]);
  await select(page, "r2", "graph/features");
  await expectAllTables(page, [["", "Download features", "features rings/r2.txt"]]);
  await visit(page, "graph/fit");
  await expectAllTables(page, [
    ["Models, nearest first", "CSV", "fit rings/r2.txt"],
    ["What the degrees alone explain", "CSV", "fit rings/r2.txt --rewirings"],
  ]);
});

test("a study with its table, under a design and a filter", async ({ page }) => {
  await addFolder(page, STUDY);
  await expect(page.locator("[data-table]")).toHaveCount(2);
  await visit(page, "compare/groups", {
    method: "weights",
    by: "diet",
    adjust: "size\nage",
    within: "site",
    only: "age",
    above: 2,
  });
  const chosen = "nets --metadata about.csv --where age>=2";
  const tests = `${chosen} --by diet --adjust size,age --within site --node-attributes regions.csv`;
  await expectAllTables(page, [
    ["Variance explained", "CSV", `permanova ${tests} --method weights --show sizes`],
    ["Spread", "CSV", `permanova ${tests} --method weights --show spread`],
    ["Each two groups", "CSV", `permanova ${tests} --method weights --show contrasts`],
    ["Signature numbers", "CSV", `differences ${tests} --of features`],
    ["Nodes", "CSV", `differences ${tests} --of nodes`],
    ["Edges", "CSV", `differences ${tests} --of edges`],
    ["Connected sets of edges", "CSV", `differences ${tests} --of sets`],
  ]);
  await visit(page, "compare/label", { unit: "site" });
  await expectSameTables(page, [
    ["How well it labels", "CSV", `label ${chosen} --by diet --unit site --method weights --confusion`],
  ]);
  await visit(page, "compare/timeline", { order: "age" });
  await expectSameTables(page, [["Snapshots", "CSV", `timeline ${chosen} --by age --method weights`]]);
});

test("weighted graphs: the default cut, the sweeps, and the rule for nodes", async ({ page }) => {
  const matrices = range(4).flatMap((seed) => [
    [`a/a${seed}.csv`, correlations(seed, false)],
    [`b/b${seed}.csv`, correlations(50 + seed, true)],
  ]);
  await addFolder(page, Object.fromEntries(matrices));
  await idle(page);
  await select(page, "a0", "compare/groups", { method: "weights" });
  await expectSameTables(page, [["Spread", "CSV", "permanova a b --method weights --show spread"]]);
  await visit(page, "compare/groups", { method: "edges" });
  await page.getByText("Does it hold at other densities?").click();
  await expectSameTables(page, [["Separation against density", "CSV", "sweep a b --method edges"]]);
  await visit(page, "compare/pair", { method: "canberra" });
  await pick(page, "Beside", "b1");
  await page.getByText("Does it hold at other densities?").click();
  await expectSameTables(page, [["Distance against density", "CSV", "sweep a/a0.csv b/b1.csv"]]);
  await visit(page, "nodes/node", { node: "R3", measure: "pearson" });
  await expectSameTables(page, [
    ["", "Download top matches", "similar a/a0.csv --measure pearson"],
    ["Most like R3 (Pearson, weighted)", "CSV", "similar a/a0.csv --measure pearson --node R3 --top 100"],
    ["Least like R3 (Pearson, weighted)", "CSV", "similar a/a0.csv --measure pearson --node R3 --top 100 --least"],
  ]);
});

test("one graph cut into time windows", async ({ page }) => {
  const days = range(12).flatMap((day) =>
    (day < 6 ? hubs(40, day) : ring(40, day)).map(([a, b]) => `n${a},n${b},2024-03-${10 + day}`),
  );
  await addFolder(page, { "mail.csv": `from,to,date\n${days.join("\n")}\n` });
  await idle(page);
  await visit(page, "compare/timeline");
  await expectAllTables(page, [["Snapshots", "CSV", "timeline mail.csv --window auto"]]);
  await visit(page, "compare/timeline", { width: 2 * 86_400 });
  await expectAllTables(page, [["Snapshots", "CSV", "timeline mail.csv --window 2d"]]);
});

test("the nodes of a graph", async ({ page }) => {
  await addFolder(page, { "g.txt": listOf(hubs(50, 3, 3)) });
  await idle(page);
  for (const [measure, label] of Object.entries({ cosine: "Cosine", "adamic-adar": "Adamic–Adar" })) {
    const similar = `similar g.txt --measure ${measure}`;
    await visit(page, "nodes/node", { node: "7", with: "9", measure });
    await expectAllTables(page, [
      ["", "Download top matches", similar],
      [`Most like node 7 (${label})`, "CSV", `${similar} --node 7 --top 100`],
    ]);
    await visit(page, "nodes/pair");
    await expectAllTables(page, [["", "CSV", `${similar} --explain 7 9`]]);
    // Above every merge: one block.
    await visit(page, "nodes/all", { blocks: 1000 });
    await expectSameTables(page, [
      [`Most similar pairs (${label})`, "CSV", `${similar} --pairs --top 200`],
      ["", "Download full matrix", `${similar} --matrix`],
      ["", "Download blocks", `${similar} --blocks 1`],
    ]);
  }
  await visit(page, "nodes/role");
  await expectAllTables(page, [["", "CSV", "roles g.txt --node 7 --top 50"]]);
});

test("distances from another tool", async ({ page }) => {
  const names = Object.keys(FAMILIES).map((path) => path.match(/(\w+)\.txt/)[1]);
  const apart = (a, b) => (a === b ? 0 : (a[0] === b[0] ? 1 : 3) + (a[1] * b[1]) / 7);
  const table = [["", ...names], ...names.map((a) => [a, ...names.map((b) => apart(a, b))])].join("\n");
  await addFolder(page, { ...FAMILIES, "distances.csv": table });
  await expect(page.locator("[data-table]")).toHaveCount(1);
  await idle(page);
  const all = "hubs rings --distances distances.csv";
  await expectAllTables(page, [
    ["Distances and dendrogram", "CSV", `distances ${all}`],
    ["Distances and dendrogram", "Download merges", `cluster ${all}`],
    ["Map", "CSV", `map ${all}`],
    ["Nearest neighbors and outliers", "CSV", `neighbors ${all}`],
  ]);
  await visit(page, "compare/label");
  await expectAllTables(page, [
    ["How well it labels", "CSV", `label ${all} --confusion`],
    ["Each graph, labelled by the others", "CSV", `label ${all}`],
  ]);
});
