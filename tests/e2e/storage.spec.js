// Nothing is lost: reloads, two tabs, full storage, and files of this and earlier versions.
import { readFileSync } from "node:fs";
import { correlations, hubs, listOf, PATH, STAR, TAIL } from "./data.js";
import {
  add,
  asStranger,
  button,
  entry,
  expect,
  headline,
  idle,
  open,
  rename,
  saved,
  signatures,
  test,
  visit,
  watch,
} from "./support.js";

test("a reload keeps files, names, preparation and results, and computes nothing again", async ({ page }) => {
  await add(page, { "path.txt": PATH, "brain.csv": correlations(1) });
  await rename(page, "path", "a line");
  await button(page, "Prepare").click();
  await page.getByLabel("Strongest % of pairs").fill("20");
  await button(page, "Apply to all graphs").click();
  await expect(entry(page, "brain")).toHaveAttribute("data-edges", "156");
  await visit(page, "compare", { method: "eig" });
  const [before, sentence] = [await signatures(page), await headline(page).textContent()];

  await page.reload();
  await expect(headline(page)).toHaveText(sentence);
  expect(await signatures(page)).toBe(before);
  expect(await page.evaluate(() => performance.getEntriesByName("read").length)).toBe(0);
  await visit(page, "nodes");
  await expect(headline(page)).toContainText("b is most like d");
});

test("a reload in the middle of a load takes it up again", async ({ page }) => {
  // The first visit's workers never get the file.
  await page.evaluate(() => {
    Worker.prototype.postMessage = () => {};
  });
  await add(page, { "slow.txt": listOf(hubs(2000, 1)) });
  await expect(page.locator("[data-state=working]")).toHaveCount(1);
  await expect(page.locator("[data-storage=saved]")).toBeVisible();
  await page.reload();
  await expect(entry(page, "slow")).toHaveAttribute("data-nodes", "2000");
});

test("two tabs keep each other's work", async ({ page, context, site }) => {
  await add(page, { "path.txt": PATH });
  await idle(page);
  const other = await context.newPage();
  const problems = watch(other);
  await open(other, site);
  await Promise.all([add(page, { "star.txt": STAR }), add(other, { "tail.txt": TAIL })]);
  await visit(other, "graph");
  await Promise.all([
    rename(page, "path", "line"),
    other
      .getByLabel("Group", { exact: true })
      .fill("trees")
      .then(() => other.keyboard.press("Enter")),
  ]);
  for (const tab of [page, other]) await idle(tab);
  await page.reload();
  for (const tab of [page, other]) {
    await expect(tab.locator("[data-state=ready]")).toHaveCount(3);
    await expect(entry(tab, "line")).toContainText("trees");
  }
  expect(problems).toEqual([]);
});

test("with full storage the page says what was not kept, and carries on", async ({ page, context, site }) => {
  const devtools = await context.newCDPSession(page);
  await devtools.send("Storage.overrideQuotaForOrigin", { origin: new URL(site).origin, quotaSize: 300_000 });
  await add(page, { "path.txt": PATH });
  await idle(page);
  await add(page, { "large.txt": listOf(hubs(100_000, 1)) });
  await expect(
    page.getByText(/Not kept for your next visit: large.txt \(the browser’s storage is full\)/),
  ).toBeVisible();
  await expect(headline(page)).toContainText("path and large are");
  await page.reload();
  await expect(page.locator("[data-graph]")).toHaveText([/path/]);
});

test("with storage refused, or written by a newer version, the page works and overwrites nothing", async ({
  page,
  browser,
  site,
}) => {
  const refused = await (await browser.newContext()).newPage();
  await refused.addInitScript(() => {
    indexedDB.open = () => {
      throw new DOMException("denied", "SecurityError");
    };
  });
  await open(refused, site);
  await add(refused, { "path.txt": PATH, "star.txt": STAR });
  await expect(headline(refused)).toContainText("0.386");
  await expect(refused.getByText(/Not kept .* does not allow storage/)).toBeVisible();

  await add(page, { "tail.txt": TAIL });
  await idle(page);
  const storedKeys = () =>
    page.evaluate(
      () =>
        new Promise((resolve) => {
          indexedDB.open("netsimile", 4).onsuccess = ({ target: { result } }) => {
            result.transaction("records").objectStore("records").getAllKeys().onsuccess = ({ target }) =>
              resolve(target.result);
          };
        }),
    );
  const before = await storedKeys();
  await page.reload();
  await expect(page.getByText(/from a newer NetSimile/)).toBeVisible();
  await add(page, { "path.txt": PATH });
  await idle(page);
  expect(await storedKeys()).toEqual(before);
});

test("a saved workspace and a signature file open elsewhere, and a damaged or newer one changes nothing", async ({
  page,
  browser,
  site,
}) => {
  await add(page, { "path.txt": PATH, "hubs.txt": listOf(hubs(200, 1)) });
  await rename(page, "path", "line");
  const before = await signatures(page);
  const [workspace, signed] = [await saved(page, "Save workspace"), await saved(page, "Save signature file")];

  const colleague = await asStranger(browser, site);
  await add(colleague, { "work.netsimile": workspace });
  expect(await signatures(colleague)).toBe(before);
  await add(colleague, { "cut.netsimile": workspace.subarray(0, 99) });
  await expect(colleague.getByText(/cut.netsimile is damaged or cut short/i)).toBeVisible();
  await add(colleague, { "next.netsimile": Buffer.from(workspace.toString("latin1").replace(" 3 ", " 4 "), "latin1") });
  await expect(colleague.getByText(/from a newer NetSimile/)).toBeVisible();
  await colleague.reload();
  expect(await signatures(colleague)).toBe(before);

  const reader = await asStranger(browser, site);
  await add(reader, { "graphs.signatures.json": signed });
  expect(await signatures(reader)).toBe(before);
  await visit(reader, "compare", { method: "eig" });
  await expect(headline(reader)).toContainText("line and hubs are");
  await visit(reader, "nodes");
  await expect(headline(reader)).toHaveText("Only the signature of line is here");
});

test("forgetting leaves nothing", async ({ page }) => {
  await add(page, { "path.txt": PATH });
  await idle(page);
  await button(page, "Save").click();
  await button(page, "Forget everything").click();
  await button(page, "Yes, forget everything").click();
  await idle(page);
  const count = await page.evaluate(
    () =>
      new Promise((resolve) => {
        indexedDB.open("netsimile").onsuccess = ({ target: { result } }) => {
          result.transaction("records").objectStore("records").count().onsuccess = ({ target }) =>
            resolve(target.result);
        };
      }),
  );
  expect(count).toBe(0);
});

// The files in tests/stored are never regenerated: every later release must open them.
async function expectStoredGraphs(page, hasNodeTable) {
  await expect(page.locator("[data-state=ready]")).toHaveText([
    /line.*4 nodes · 3 edges.*trees/,
    /weighted.*3 nodes · 2 edges · prepared/,
    /Karate club.*34 nodes · 78 edges/,
    /Erdős–Rényi 50 #1.*50 nodes/,
  ]);
  await visit(page, "nodes/node", { node: "a" });
  await expect(headline(page)).toHaveText("a is most like c (0.707).");
  await visit(page, "graph/features");
  await expect(page.getByRole("cell", { name: "crimson" })).toHaveCount(hasNodeTable ? 2 : 0);
}

for (const version of [1, 2, 3])
  test(`version ${version} of the workspace file and of the link open whole`, async ({ page, browser, site }) => {
    await add(page, { "stored.netsimile": readFileSync(`tests/stored/v${version}.netsimile`) });
    await expectStoredGraphs(page, version >= 3);
    const link = readFileSync(`tests/stored/v${version}.link.txt`, "utf8").trim();
    await expectStoredGraphs(await asStranger(browser, site + link));
  });

for (const version of [2, 3])
  test(`version ${version} of the browser's storage opens whole`, async ({ page, site }) => {
    const bytes = readFileSync(`tests/stored/v${version}.netsimile`);
    const start = bytes.indexOf("\n") + 1;
    const end = start + Number(bytes.toString("utf8", 0, start).split(" ")[2]);
    await page.goto(`${site}icon.svg`);
    await page.evaluate(
      ([version, index, body]) =>
        new Promise((resolve) => {
          const partOf = ([start, size, sum]) => ({
            bytes: new Uint8Array(body.slice(start, start + size)).buffer,
            sum,
          });
          indexedDB.deleteDatabase("netsimile");
          const request = indexedDB.open("netsimile", version);
          request.onupgradeneeded = () => {
            const store = request.result.createObjectStore("records");
            for (const [key, sum, parts, json] of index
              .trimEnd()
              .split("\n")
              .map((line) => line.split("\t")))
              store.put({ json, sum: Number(sum), parts: JSON.parse(parts).map(partOf) }, key);
          };
          request.onsuccess = () => resolve(request.result.close());
        }),
      [version, bytes.toString("utf8", start, end), [...bytes.subarray(end)]],
    );
    await open(page, site);
    await expectStoredGraphs(page, version >= 3);
  });

test("version 1 of the browser's storage opens whole", async ({ page }) => {
  // The workspace file holds the same records as the database, so it can fill one without the page's help.
  const bytes = readFileSync("tests/stored/v1.netsimile");
  const [header, sizes, records] = bytes.toString("utf8").split("\n");
  const indexEnd = header.length + 1 + Number(header.split(" ")[2]);
  const json = bytes.subarray(header.length + sizes.length + 2, indexEnd).toString();
  expect(records.startsWith(json)).toBe(true);
  await page.goto(`${page.url().split("#")[0]}icon.svg`);
  await page.evaluate(
    ([sizes, json, rest]) =>
      new Promise((resolve) => {
        const blobs = JSON.parse(sizes).map((size) => new Blob([new Uint8Array(rest.splice(0, size))]));
        indexedDB.deleteDatabase("netsimile");
        const request = indexedDB.open("netsimile", 1);
        request.onupgradeneeded = () => {
          const store = request.result.createObjectStore("records");
          for (const [key, value] of JSON.parse(json, (_, value) => blobs[value?.$blob] ?? value))
            store.put(value, key);
        };
        request.onsuccess = () => resolve(request.result.close());
      }),
    [sizes, json, [...bytes.subarray(indexEnd)]],
  );
  await open(page, page.url().replace("icon.svg", ""));
  await expectStoredGraphs(page);
  await page.reload();
  await expectStoredGraphs(page);
});
