// What the page says that it did: the methods paragraph, the rule of model fit, and the account of a reading.
import { hubs, listOf, range, ring } from "./data.js";
import { add, addFolder, button, expect, headline, idle, test, visit } from "./support.js";

async function paragraph(page, path, params) {
  await visit(page, path, params);
  await button(page.getByRole("banner"), "Share").click();
  const text = await page.getByRole("textbox", { name: "Methods paragraph" }).inputValue();
  await button(page, "Close").click();
  return text;
}

test("the paragraph describes the view on screen, and no other", async ({ page }) => {
  const files = [0, 1].flatMap((seed) => [
    [`hubs/h${seed}.txt`, listOf(hubs(30, seed))],
    [`rings/r${seed}.txt`, listOf(ring(30, seed))],
  ]);
  await addFolder(page, Object.fromEntries(files));
  await idle(page);
  await visit(page, "compare/timeline");
  await button(page, "Treat them as a series").click();
  const views = [
    ["compare/overview", 4, "silhouette"],
    ["compare/pair", 2, "Mann-Whitney"],
    ["compare/timeline", 4, "binary segmentation"],
    ["compare/groups", 4, "999 permutations"],
    ["compare/methods", 4, "entropy"],
    ["graph/features", 1, "Each node was described"],
    ["graph/fit", 1, "1.25 times"],
    ["nodes/all", 1, "We clustered 30 nodes"],
    ["nodes/role", 1, "role was"],
  ];
  for (const [path, count, own] of views) {
    const text = await paragraph(page, path);
    expect(text).toMatch(new RegExp(`${count} graphs? \\(30 nodes\\)`));
    expect(views.map(([, , mark]) => mark).filter((mark) => text.includes(mark))).toEqual([own]);
  }
  expect(await paragraph(page, "nodes/node", { measure: "dice", least: 0.2 })).toMatch(/“Dice”.*at least 0\.2/);
  expect(await paragraph(page, "nodes/pair")).not.toMatch(/at least|Canberra/);
});

test("the paragraph of a graph cut by time counts its windows", async ({ page }) => {
  const rows = [0, 1, 2, 3, 4].flatMap((day) => hubs(20, day).map(([a, b]) => `n${a},n${b},2024-03-1${day}`));
  await add(page, { "mail.csv": `from,to,date\n${rows.join("\n")}\n` });
  await idle(page);
  expect(await paragraph(page, "compare/timeline")).toMatch(/5 time windows .*2024-03-10.*2024-03-14.*UTC/);
  await page.getByTitle("See why").first().click();
  expect(await paragraph(page, "compare/pair")).toMatch(/2 time windows .*2024-03-10.*2024-03-11.*rewired/);
});

test("model fit names a model that it could not try", async ({ page }) => {
  // A random graph of mean degree 2 has isolated nodes, so no pattern is at all of its nodes.
  await add(page, { "ring.txt": listOf(range(100).map((node) => [node, (node + 1) % 100])) });
  await idle(page);
  const text = await paragraph(page, "graph/fit", { method: "fsm", minSupport: 1 });
  await expect(headline(page)).toContainText("Erdős–Rényi could not be tried.");
  await expect(page.locator("main")).toContainText("at most 1.25 times");
  expect(text).toContain("Erdős–Rényi is left out");
});

test("a reading names the attributes that it did not keep", async ({ page }) => {
  const keys = '<key id="c" for="node" attr.name="club"/><key id="k" for="edge" attr.name="kind"/>';
  const nodes = '<node id="a"><data key="c">chess</data></node><node id="b"/>';
  const edge = '<edge source="a" target="b"><data key="k">friend</data></edge>';
  await add(page, { "g.graphml": `<graphml>${keys}<graph edgedefault="undirected">${nodes}${edge}</graph></graphml>` });
  await visit(page, "graph/reading");
  await expect(page.locator(".notes li")).toHaveText(['Edge attributes that were not kept: "kind".']);
});
