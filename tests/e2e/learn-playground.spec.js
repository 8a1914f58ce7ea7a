// Drawing in the playground. The distances are those of the reference implementation.
import { node, row, toggle, tool } from "./learn-support.js";
import {
  add,
  asStranger,
  button,
  downloadedRows,
  entry,
  expect,
  expectAccessible,
  idle,
  open,
  shareLink,
  test,
  visit,
} from "./support.js";

const side = (page, number) => page.getByRole("region", { name: `Graph ${number}`, exact: true });
const distance = (page) => page.locator("output");
const picture = (easel) => easel.locator(".picture");
const startFrom = (easel, label) => easel.getByLabel("Start from").selectOption({ label });
const expectSize = (easel, size) => expect(picture(easel)).toHaveAccessibleName(new RegExp(`: ${size}$`));
const words = (text) => text.split(" ");

test.beforeEach(({ page }) => visit(page, "learn/playground"));

test("every number follows an edit, and Undo takes it back", async ({ page }) => {
  const [first, second] = [side(page, 1), side(page, 2)];
  for (const easel of [first, second]) {
    for (const name of "FE") {
      await node(easel, name).click();
      await tool(easel, "Remove").click();
    }
  }
  await expect(distance(page)).toHaveText("0.386"); // A path and a star of four: 13.494175 / 35
  await row(first, "A").nth(2).click();
  await expectSize(first, "4 nodes and 4 edges");
  await expect(row(page.getByRole("table", { name: "Features of Graph 1" }), "C")).toHaveText(
    words("3 0.333 1.67 0.667 4 0 0"),
  );
  await expect(row(page.getByRole("table", { name: "Signature of Graph 1" }), "Degree")).toHaveText(
    words("2 2 0.707 0 −1"),
  );
  await toggle(second, "BC");
  await expect(distance(page)).toHaveText("0");
  await expectAccessible(page);
  await tool(first, "Undo").click();
  await tool(second, "Undo").click();
  await expect(distance(page)).toHaveText("0.386");
  await tool(first, "Redo").click();
  await expectSize(first, "4 nodes and 4 edges");
});

test("the mouse adds and drags nodes, and sets direction and weight", async ({ page }) => {
  const easel = side(page, 1);
  await startFrom(easel, "One node");
  await node(easel, "A").click();
  await expect(tool(easel, "Remove")).toBeDisabled();
  await node(easel, "A").click();
  await picture(easel).click({ position: { x: 40, y: 40 } });
  const before = await node(easel, "B").boundingBox();
  await node(easel, "B").dragTo(picture(easel), { targetPosition: { x: 40, y: 200 } });
  expect((await node(easel, "B").boundingBox()).y - before.y).toBeCloseTo(160, -0.6);

  await easel.getByLabel("Directed").check();
  await easel.getByLabel("Weighted").check();
  await toggle(easel, "AB");
  await easel.getByLabel("Weight", { exact: true }).fill("2.5");
  await page.keyboard.press("Enter");
  await expect(easel.locator("tbody td")).toHaveText(words("0 2.5 0 0"));
  await tool(easel, "Reverse").click();
  await toggle(easel, "AB");
  await expect(easel.locator("tbody td")).toHaveText(words("0 1 2.5 0"));
  await easel.getByLabel("Directed").uncheck();
  await expect(easel.locator("tbody td")).toHaveText(words("0 3.5 3.5 0"));
  expect(await downloadedRows(page, tool(easel, "Download edge list"))).toMatchObject([
    { source: "B", target: "A", weight: "3.5" },
  ]);
  const [a, b] = await Promise.all([..."AB"].map((name) => node(easel, name).boundingBox()));
  await page.mouse.click((a.x + b.x + a.width) / 2, (a.y + b.y + a.height) / 2);
  await tool(easel, "Remove").click();
  await expectSize(easel, "2 nodes and 0 edges");
});

test("the matrix shows a long weight whole", async ({ page }) => {
  const easel = side(page, 1);
  await easel.getByLabel("Weighted").check();
  const cell = easel.locator("tbody td").nth(1);
  await cell.click();
  for (const [weight, shown] of Object.entries({ 1000: "1,000", 0.005: "0.005", "-0.125": "−0.125" })) {
    await easel.getByLabel("Weight", { exact: true }).fill(weight);
    await page.keyboard.press("Enter");
    await expect(cell).toHaveText(shown);
    expect(await cell.evaluate((one) => one.scrollWidth - one.clientWidth)).toBe(0);
  }
});

test("the keyboard draws, in the picture and in the matrix", async ({ page }) => {
  const easel = side(page, 1);
  const press = async (keys) => {
    for (const key of words(keys)) await page.keyboard.press(key);
  };
  await tool(easel, "Add node").press("Enter");
  await press("Shift+Tab Enter");
  await expect(row(easel, "G")).toHaveText(words("1 0 0 0 0 0 0"));
  const before = await node(easel, "A").boundingBox();
  await press("Shift+ArrowRight");
  expect((await node(easel, "A").boundingBox()).x).toBeGreaterThan(before.x + 5);
  await press("Enter Delete");
  await expectSize(easel, "6 nodes and 4 edges");
  await expect(node(easel, "B")).toBeFocused();
  await press("Control+z");
  await expectSize(easel, "7 nodes and 6 edges");
  await tool(easel, "Redo").press("Tab");
  await press("ArrowRight ArrowRight ArrowDown Space");
  await expect(row(easel, "D")).toHaveText(words("0 1 1 0 1 0 0"));
});

test("it starts from presets and loaded graphs, and sends a drawing to the workspace", async ({ page }) => {
  const [first, second] = [side(page, 1), side(page, 2)];
  const sizes = { Cycle: [6, 6], Clique: [6, 15], Grid: [12, 17], "Karate club": [34, 78] };
  for (const [preset, [nodes, edges]] of Object.entries(sizes)) {
    await startFrom(first, preset);
    await expectSize(first, `${nodes} nodes and ${edges} edges`);
  }
  const squares = first.getByRole("application");
  const cell = (await squares.boundingBox()).width / 34;
  await squares.click({ position: { x: 33.5 * cell, y: 0.5 * cell } });
  await expect(first).toContainText("Row 1, column 34: 1");
  await expectSize(first, "34 nodes and 79 edges");
  await squares.press("Enter");
  await squares.press("ArrowLeft");
  await expect(first).toContainText("Row 1, column 33: 0");
  await add(page, {
    "kite.txt": words("01 02 03 05 13 14 16 23 25 34 35 36 46 56 57 67 78 89")
      .map((pair) => `<b>${pair[0]} <b>${pair[1]}`)
      .join("\n"),
  });
  await visit(page, "learn/playground");
  await startFrom(second, "Yours: kite");
  await expect(node(second, "<b>9")).toHaveText("<b>9");
  await expect(distance(page)).toHaveText("0.562"); // 19.684245 / 35
  await expectAccessible(page);
  await tool(first, "Send to workspace").click();
  await button(page, "Show it").click();
  await expect(entry(page, "Drawing 1")).toHaveAttribute("data-edges", "78");
});

test("drawings outlive a reload, and travel in a link without touching the visitor's own", async ({
  page,
  browser,
  site,
}) => {
  await toggle(side(page, 1), "AF");
  await idle(page);
  await page.reload();
  await expectSize(side(page, 1), "6 nodes and 6 edges");
  const url = await shareLink(page);

  const student = await asStranger(browser, `${site}#/learn/playground`, { viewport: { width: 360, height: 740 } });
  await startFrom(side(student, 1), "Grid");
  await open(student, url);
  await expectSize(side(student, 1), "6 nodes and 6 edges");
  await expect(distance(student)).toHaveText(await distance(page).textContent());
  await toggle(side(student, 1), "AD");
  await tool(side(student, 1), "Send to workspace").click();
  await expectSize(side(student, 1), "6 nodes and 7 edges");
  await button(student, "Back to my work").click();
  await expectSize(side(student, 1), "12 nodes and 17 edges");
  await visit(student, "graph");
  await expect(student.getByText("Drawing 1").last()).toBeVisible();
  await student.context().close();
});

async function storeAndReload(page, settings) {
  await page.evaluate(async (settings) => {
    const opening = indexedDB.open("netsimile");
    await new Promise((resolve) => opening.addEventListener("success", resolve));
    const transaction = opening.result.transaction("records", "readwrite");
    for (const [name, value] of Object.entries(settings))
      transaction.objectStore("records").put(value, `setting/${name}`);
    await new Promise((resolve) => transaction.addEventListener("complete", resolve));
  }, settings);
  await page.reload();
}

test("the first release's drawings and progress open, and damaged ones are passed over", async ({ page }) => {
  const edge = { source: 0, target: 1, weight: 2 };
  const sound = {
    names: ["x", "y"],
    edges: [edge],
    directed: true,
    weighted: true,
    places: [
      [50, 50],
      [300, 200],
    ],
  };
  const damaged = [
    "text",
    { ...sound, places: [] },
    { ...sound, names: ["x", "x"] },
    { ...sound, edges: [{ ...edge, target: 2 }] },
    { ...sound, edges: [edge, edge] },
    { ...sound, names: [], edges: [], places: [] },
  ];
  for (const drawing of damaged) {
    await storeAndReload(page, { "drawing.first": sound, "drawing.second": drawing });
    await expect(row(side(page, 1), "x")).toHaveText(words("0 2"));
    await expectSize(side(page, 2), "6 nodes and 5 edges");
    await expect(distance(page)).toHaveText(/^0\.\d+$/);
  }
  await storeAndReload(page, { "progress.rows": { answered: true, solved: true }, "progress.cosine": null });
  await visit(page, "learn");
  await expect(page.getByText("1 of 10 done")).toBeVisible();
});
