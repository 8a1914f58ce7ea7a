// Similarity between nodes, from the file to the explanation and the downloads.
import { TAIL } from "./data.js";
import { add, button, card, cells, downloadedRows, expect, headline, link, pick, test, visit } from "./support.js";

// Rows over (x, y, z): a = (3, 4, 0), b = (4, 3, 0), c = (0, 1, 2).
const CITATIONS =
  "Source,Target,Type,Weight\na,x,Directed,3\na,y,Directed,4\nb,x,Directed,4\nb,y,Directed,3\nc,y,Directed,1\nc,z,Directed,2\n";

test("a directed, weighted file, to the explanation of a pair and the table", async ({ page }) => {
  await add(page, { "citations.csv": CITATIONS });
  await link(page, "Nodes").click();
  await expect(page.getByLabel("Nodes are alike if they")).toHaveValue("in");
  await pick(page, "Node", "x");
  // x is pointed to by {a, b} and y by {a, b, c}: 2 / √6.
  await expect(headline(page)).toHaveText("x is most like y (0.816).");
  await pick(page, "Node", "a");
  await expect(headline(page)).toHaveText("a has no score with any node.");

  await page.getByLabel("Nodes are alike if they").selectOption("out");
  await expect(headline(page)).toHaveText("a is most like b (1).");
  await page.getByLabel("Use weights").check();
  await expect
    .poll(() => cells(card(page, "Most like a")))
    .toEqual([
      ["b", "0.960", "2", "2", "no"],
      ["c", "0.358", "2", "1", "no"],
    ]);

  await link(headline(page), "0.960").click();
  await expect(card(page, "The formula").locator("mn")).toHaveText(["24", "5", "5", "0.960"]);
  expect(await cells(card(page, "The two vectors"))).toEqual([
    ["x", "3", "4", "12"],
    ["y", "4", "3", "12"],
  ]);

  // Both sum to 7 over 6 nodes: (24 − 49/6) / (25 − 49/6) = 95/101.
  await page.getByLabel("Measure").selectOption("pearson");
  await expect(headline(page)).toHaveText("a and b share 2 neighbors, and score 0.941.");
  await expect(card(page, "The formula")).toContainText("where chance would give 8.17");
  const rows = await downloadedRows(page, button(page, "Download top matches"));
  expect(rows[0]).toEqual({ node: "a", other: "b", score: expect.anything() });
  expect(Number(rows[0].score)).toBeCloseTo(95 / 101, 12);
  expect(await page.evaluate(() => performance.getEntriesByName("top-k").length)).toBe(1);
});

test("the whole graph: its matrix, its blocks, suggested links and roles", async ({ page }) => {
  await add(page, { "tail.txt": `${TAIL}4 4\n`, "copy.txt": "p q\nq r\nr p\nr s\n" });
  await visit(page, "nodes/all");
  const matrix = await downloadedRows(page, button(page, "Download full matrix"));
  expect(matrix[0]).toMatchObject({ node: "0", 0: "1", 1: "0.5", 4: "" });
  expect(Number(matrix[0][3])).toBeCloseTo(Math.SQRT1_2, 12);

  await visit(page, "nodes/all", { blocks: 0.45, shared: 1, unlinked: 1 });
  const blocks = Object.fromEntries(
    (await downloadedRows(page, button(page, "Download blocks"))).map(({ node, block }) => [node, block]),
  );
  expect(new Set([blocks[0], blocks[1], blocks[3]]).size).toBe(1);
  expect(blocks[2]).not.toBe(blocks[0]);
  expect(await cells(card(page, "Most similar pairs"))).toEqual([
    ["0", "3", "0.707", "1"],
    ["1", "3", "0.707", "1"],
  ]);

  await visit(page, "nodes/role", { node: "3" });
  await pick(page, "Look in", "copy");
  await expect(headline(page)).toHaveText("s in copy has the role nearest to that of node 3 (0).");
});

test("a node is picked in the picture, and stays picked in the other views", async ({ page }) => {
  await add(page, { "star.txt": ["a", "b", "c", "d", "e", "f"].map((leaf) => `hub ${leaf}`).join("\n") });
  await visit(page, "graph");
  const canvas = page.locator("[data-settled=true] canvas");
  const { width, height } = await canvas.boundingBox();
  await canvas.click({ position: { x: width / 2, y: height / 2 } });
  await link(page, "Find the nodes most like hub").click();
  await expect(page.getByRole("combobox", { name: "Node", exact: true })).toHaveValue("hub");
  await page.goBack();
  expect((await cells(card(page, "Nodes and their features")))[0]).toEqual(["hub", "6", "0", "1", "0", "6", "0", "0"]);
});
