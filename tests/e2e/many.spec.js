// Hundreds of graphs: loose files that share sources, and descriptors that cross in Blobs.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { listOf, range } from "./data.js";
import {
  add,
  addFolder,
  asStranger,
  button,
  downloadedRows,
  entry,
  expect,
  idle,
  saved,
  signatures,
  test,
  visit,
} from "./support.js";

const rings = (count) =>
  Object.fromEntries(
    range(count).map((at) => [`ring${at}.txt`, listOf(range(at + 5).map((node) => [node, (node + 1) % (at + 5)]))]),
  );
const sizes = (csv) =>
  csv
    .trim()
    .split("\n")
    .slice(1)
    .map((row) => row.split(",", 3).join());

test("loose files keep their order, fail alone, and can each be removed, saved and read again", async ({
  page,
  browser,
  site,
}) => {
  await add(page, { ...rings(2), "secret.txt": "confidential other\nother third\n" });
  await idle(page);
  const signed = String(await saved(page, "Save signature file"));
  await button(page, "Remove all").click();
  await add(page, {
    "secret.txt": "confidential other\n",
    "broken.graphml": "<graphml><graph><node",
    ...rings(300),
    "earlier.json": signed.replaceAll(/"name":"/g, '"name":"old '),
  });
  await expect(page.getByRole("heading", { name: "305 graphs" })).toBeVisible();
  await idle(page);
  await expect(entry(page, "broken.graphml")).toHaveAttribute("data-state", "failed");
  const expected = range(300).map((at) => `ring${at},${at + 5},${at + 5}`);
  await button(page, "Remove secret").click();
  await idle(page);
  await page.reload();
  expect(sizes(await signatures(page))).toEqual([...expected, "old ring0,5,5", "old ring1,6,6", "old secret,3,2"]);

  const workspace = await saved(page, "Save workspace");
  expect(String(workspace)).not.toContain("confidential");
  const other = await asStranger(browser, site);
  await add(other, { "all.netsimile": workspace });
  await entry(other, "ring1").getByRole("button").first().click();
  await visit(other, "graph/reading");
  await expect(other.locator("main table").first()).toContainText("5");
  await expect(entry(other, "broken.graphml")).toHaveAttribute("data-state", "failed");
  await other.getByLabel("Format").selectOption({ label: "Adjacency list" });
  await idle(other);
  expect(sizes(await signatures(other)).slice(0, 300)).toEqual(expected);
});

test("small files in folders keep their groups, and two of a folder are not taken for a dataset", async ({ page }) => {
  const inFolder = (folder, files) => Object.entries(files).map(([name, text]) => [`${folder}/${folder}${name}`, text]);
  await addFolder(page, Object.fromEntries([...inFolder("a", rings(252)), ...inFolder("b", rings(40))]));
  await idle(page);
  await visit(page, "compare", { method: "edges" });
  const groups = await downloadedRows(
    page,
    page.locator("section.card", { hasText: /^Map/ }).getByRole("button", { name: "CSV" }),
  );
  expect(groups.map(({ graph, group }) => graph[0] === group)).toEqual(Array(292).fill(true));
  // Rings of n and n + 1 nodes share n − 1 of their n + 2 edges.
  const nearest = await downloadedRows(
    page,
    page.locator("section.card", { hasText: /^Nearest/ }).getByRole("button", { name: "CSV" }),
  );
  expect(Object.values(nearest.find(({ graph }) => graph === "aring200")).map(Number)).toContain(3 / 207);
});

test("files that wait in a lot are each counted, also when loading stops", async ({ page }) => {
  // The workers take no reading, so all files stay waiting.
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message, ...rest) {
      if (message.operation !== "read") post.call(this, message, ...rest);
    };
  });
  await add(page, rings(120));
  await expect(page.getByRole("heading", { name: "120 graphs", exact: true })).toBeVisible();
  await button(page, "Stop loading").click();
  await expect(page.getByText("Cancelled 120 files.")).toBeVisible();
});

test("an archive that failed midway is not saved once one of its graphs is removed", async ({ page }) => {
  const folder = test.info().outputPath("members");
  mkdirSync(folder, { recursive: true });
  const members = { "secret.txt": "confidential other\n", "kept.txt": "a b\n", "cut.txt": "c d\n".repeat(2000) };
  for (const [name, text] of Object.entries(members)) writeFileSync(join(folder, name), text);
  const whole = execFileSync("tar", ["-cf", "-", ...Object.keys(members)], { cwd: folder });
  await add(page, { "data.tar": whole.subarray(0, 4096) });
  await expect(entry(page, "data.tar")).toHaveAttribute("data-state", "failed");
  await button(page, "Remove secret").click();
  await idle(page);
  expect(String(await saved(page, "Save workspace"))).not.toContain("confidential");
});
