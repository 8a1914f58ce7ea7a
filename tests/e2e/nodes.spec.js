// Similarity between nodes, from the file to the explanation and the downloads.
import { TAIL } from "./data.js";
import {
  add,
  asStranger,
  button,
  card,
  cells,
  downloadedRows,
  expect,
  headline,
  idle,
  link,
  pick,
  shareLink,
  test,
  visit,
} from "./support.js";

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
    .poll(() => cells(card(page, "Most like a (Cosine, weighted)")))
    .toEqual([
      ["b", "0.960", "2", "2", "no"],
      ["c", "0.358", "2", "1", "no"],
    ]);
  await expect(page.locator(".lede")).toContainText("multiply and add up to 24, of which “x” gives 12.");

  await link(headline(page), "0.960").click();
  await expect(card(page, "The formula").locator("mn")).toHaveText(["24", "5", "5", "0.960"]);
  expect(await cells(card(page, "The two vectors"))).toEqual([
    ["x", "3", "4", "12"],
    ["y", "4", "3", "12"],
  ]);

  // Both sum to 7 over 6 nodes: (24 − 49/6) / (25 − 49/6) = 95/101.
  await page.getByLabel("Measure").selectOption("pearson");
  await expect(headline(page)).toHaveText("a and b score 0.941.");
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
    (await downloadedRows(page, button(page, "Download blocks (4 of 5 nodes)"))).map(({ node, block }) => [
      node,
      block,
    ]),
  );
  expect(new Set([blocks[0], blocks[1], blocks[3]]).size).toBe(1);
  expect(blocks[2]).not.toBe(blocks[0]);
  expect(await cells(card(page, "Most similar pairs (Cosine)"))).toEqual([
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

async function fileName(page, control) {
  const [download] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return download.suggestedFilename();
}

test("a negative cosine is in the stated range, and on the picture's scale", async ({ page }) => {
  await add(page, { "signed.csv": "source,target,weight\na,x,3\na,y,4\nb,x,-3\nb,y,-4\nc,x,1\n" });
  await visit(page, "nodes/node", { node: "a", weighted: 1 });
  await expect(headline(page)).toHaveText("a is most like c (0.600).");
  await expect(page.locator(".lede")).toContainText("down to −1");
  await expect(page.locator(".legend.ramp")).toHaveText("Cosine−11");
});

test("a filter acts only where it is shown, and only on its own graph", async ({ page }) => {
  await add(page, { "tail.txt": TAIL, "path.txt": "p q\nq r\n" });
  const matches = async () => (await downloadedRows(page, button(page, "Download top matches"))).length;
  await idle(page);
  await page.locator('[data-graph="tail"]').getByRole("button").first().click();
  await visit(page, "nodes/all", { least: 2, k: 1 });
  expect(await matches()).toBe(0);
  // Every pair but 2 and 3 shares a neighbor, and is listed both ways.
  await visit(page, "nodes/pair");
  expect(await matches()).toBe(10);
  await visit(page, "nodes/node");
  await page.locator('[data-graph="path"]').getByRole("button").first().click();
  await expect(page.getByLabel("Least score")).toHaveValue("");
  expect(await matches()).toBe(2);
});

test("the matrix takes a name with a comma, also in a link, and refuses an unknown one", async ({ page, browser }) => {
  await add(page, { "star.csv": 'source,target\nhub,"Li, J."\nhub,Ng\nhub,Roy\n' });
  await visit(page, "nodes/all", { among: 'Ng, "Li, J."' });
  for (const reader of [page, await asStranger(browser, await shareLink(page))]) {
    const rows = await downloadedRows(reader, button(reader, "Download blocks (2 of 4 nodes)"));
    expect(rows.map(({ node }) => node)).toEqual(["Li, J.", "Ng"]);
  }
  await visit(page, "nodes/all", { among: "Ng, Roy, oak" });
  await expect(page.getByRole("alert")).toContainText("There is no node called oak.");
});

test("a file is named by its measure, its side and its share of the nodes", async ({ page }) => {
  await add(page, { "visits.csv": ",bee,fly\nrose,1,0\niris,1,1\nlily,0,1\n" });
  await visit(page, "nodes/all", { measure: "jaccard" });
  const blocks = page.getByRole("button", { name: "Download blocks" });
  expect(await fileName(page, blocks)).toBe("visits-blocks-side-1-3-of-5-nodes-Jaccard.csv");
  await visit(page, "nodes/all", { side: 2 });
  expect(await fileName(page, blocks)).toBe("visits-blocks-side-2-2-of-5-nodes-Jaccard.csv");
  for (const tab of ["all", "node", "pair"]) {
    await visit(page, `nodes/${tab}`);
    for (const control of await page.getByRole("button", { name: /^(CSV|Download (top|full))/ }).all())
      expect(await fileName(page, control)).toContain("Jaccard");
  }
});
