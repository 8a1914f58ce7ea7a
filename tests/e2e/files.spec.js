// From files to signatures.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { launchOptions } from "../../scripts/browser.mjs";
import { FORMATS } from "../../scripts/format-samples.mjs";
import { hubs, listOf, naiveSignature, PATH, range, STAR, TAIL } from "./data.js";
import {
  add,
  asStranger,
  button,
  card,
  cells,
  downloaded,
  downloadedRows,
  entry,
  expect,
  headline,
  idle,
  link,
  test,
  visit,
} from "./support.js";

async function expectSignature(page, name, edges) {
  const row = (await downloadedRows(page, button(page, "Download signatures"))).find(({ graph }) => graph === name);
  expect(Object.values(row).slice(4).map(Number)).toEqual(naiveSignature(edges).map((term) => expect.closeTo(term, 8)));
}

test("two files give their distance, a heat map and their signatures", async ({ page }) => {
  const edges = hubs(300, 1);
  await add(page, { "path.txt": PATH, "star.txt.gz": gzipSync(STAR), "hubs.txt": listOf(edges) });
  await expect(headline(page)).toHaveText("Of three graphs, path and star are the nearest two, 0.386 apart.");
  await expect(entry(page, "hubs")).toHaveAttribute("data-edges", String(edges.length));
  await expect(card(page, "Distances and dendrogram").locator("canvas[data-drawn]")).toBeVisible();
  await expectSignature(page, "hubs", edges);
  const distances = await downloadedRows(page, button(card(page, "Distances and dendrogram"), "CSV"));
  expect(Number(distances[0].star) * 35).toBeCloseTo(13.494175, 6);
});

test("a graph that workers share among them gives the signature of its definition", async ({ page }) => {
  // Two overlapping hubs make enough two-hop work to be worth sharing.
  const edges = [
    ...hubs(3000, 2),
    ...range(2600).flatMap((node) => [
      [3000, node],
      [3001, node + 400],
    ]),
  ];
  await add(page, { "shared.txt": listOf(edges) });
  await idle(page);
  await expectSignature(page, "shared", edges);
});

test("every format is read", async ({ page }) => {
  const edges = [
    [0, 1],
    [0, 2],
    [1, 2],
    [2, 3],
    [3, 4],
    [4, 5],
    [2, 5],
  ];
  await add(page, Object.fromEntries(Object.entries(FORMATS).map(([name, write]) => [name, write(6, edges)])));
  await expect(page.locator("[data-state=ready][data-nodes='6'][data-edges='7']")).toHaveCount(
    Object.keys(FORMATS).length,
  );
});

test("UTF-16 and a chosen legacy encoding are decoded", async ({ page }) => {
  // It is longer than the decoder's chunks.
  const long = `\uFEFF${range(9000)
    .map((node) => `𝒩${node}\tZoë\r\n`)
    .join("")}`;
  await add(page, {
    "old.txt": Buffer.from("Zoë José\nJosé Ana\n", "latin1"),
    "wide.txt": Buffer.from(long, "utf16le"),
  });
  await expect(entry(page, "wide")).toHaveAttribute("data-nodes", "9001");
  await visit(page, "graph/reading");
  await page.getByLabel("Encoding").selectOption("windows-1252");
  await visit(page, "graph/features");
  expect((await downloadedRows(page, button(page, "Download features"))).map((row) => row.node)).toEqual([
    "Zoë",
    "José",
    "Ana",
  ]);
  await entry(page, "wide").getByRole("button").first().click();
  await expect(headline(page)).toContainText("wide has");
  const names = (await downloadedRows(page, button(page, "Download features"))).map((row) => row.node);
  expect(names.filter((name) => !/^𝒩\d+$/u.test(name))).toEqual(["Zoë"]);
});

test("a bad file names its cause, and the others stay", async ({ page }) => {
  const cutOff = gzipSync(listOf(hubs(5000, 1))).subarray(0, 9000);
  await add(page, {
    "good.txt": TAIL,
    "empty.txt": "",
    "picture.png": Buffer.from("89504e470d0a1a0a0000000d49484452", "hex"),
    "cut.txt.gz": cutOff,
  });
  await expect(page.locator("[data-state=failed]")).toHaveText([/empty/i, /PNG/, /gzip/]);
  await expect(entry(page, "good")).toHaveAttribute("data-state", "ready");
});

test("cancel stops one graph, and a removal can be undone", async ({ page }) => {
  await add(page, { "small.txt": TAIL });
  await button(page, "Make").click();
  await page.getByLabel("Nodes", { exact: true }).fill("6000000");
  await page.keyboard.press("Tab");
  await button(page, "Add 1 graph").click();
  await page.getByRole("button", { name: /^Cancel Erd/ }).click();
  await expect(page.locator("[data-state=failed]")).toContainText("Cancelled");
  await button(page, "Remove small").click();
  await expect(entry(page, "small")).toHaveCount(0);
  await button(page, "Undo").click();
  await expect(entry(page, "small")).toHaveAttribute("data-nodes", "4");
});

test("running out of memory fails that graph alone, and points to the command", async ({ playwright, site }) => {
  const options = launchOptions();
  const browser = await playwright.chromium.launch({
    ...options,
    args: [...options.args, "--js-flags=--wasm-max-mem-pages=1500"],
  });
  const page = await asStranger(browser, site);
  await add(page, { "path.txt": PATH, "huge.net": "*Vertices 9000000\n*Edges\n1 2\n", "star.txt": STAR });
  await expect(page.locator("[data-state=failed]")).toContainText(/huge.*more memory.*netsimile command/);
  await expect(headline(page)).toContainText("path and star are 0.386 apart");
  await browser.close();
});

test("dropped and pasted text is read", async ({ page }) => {
  await page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "dropped.txt"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "ash\telm\nelm\toak\n");
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, TAIL);
  await expect(entry(page, "dropped")).toHaveAttribute("data-edges", "4");
  await expect(entry(page, "Pasted")).toHaveAttribute("data-edges", "2");
});

test("a file can be read another way, and so can the files like it", async ({ page }) => {
  const table = (extra) => `from,to,via,year\na,b,x,2001\nb,c,x,2001\nc,d,y,2002\n${extra}`;
  await add(page, { "one.csv": table(""), "two.csv": table("d,e,y,2002\n") });
  await expect(entry(page, "two")).toHaveAttribute("data-nodes", "5");
  await visit(page, "graph/reading");
  expect((await cells(page.getByRole("table", { name: "The first rows" })))[1]).toEqual(["a", "b", "x", "2001"]);
  await page.getByLabel("Target").selectOption("via");
  await expect(entry(page, "one")).toHaveAttribute("data-nodes", "5");
  await button(page, "Apply to 1 file like it").click();
  await expect(entry(page, "two")).toHaveAttribute("data-nodes", "6");
  await page.getByLabel("One graph for each").selectOption("year");
  await expect(page.locator("[data-state=ready]")).toHaveCount(3);
});

test("a seed gives the same graph in wasm as natively", async ({ page }) => {
  for (const { recipe, hash } of JSON.parse(readFileSync("tests/pinned-generators.json"))) {
    await page.evaluate(
      (recipe) =>
        new Promise((resolve) => {
          indexedDB.open("netsimile").onsuccess = ({ target: { result } }) => {
            const store = result.transaction("records", "readwrite").objectStore("records");
            store.clear();
            store.put({ kind: "recipe", name: "pinned", recipe }, "source/pinned");
            store.transaction.oncomplete = resolve;
          };
        }),
      recipe,
    );
    await page.reload();
    await visit(page, "graph");
    // The hash is that of bare `u v` lines.
    const rows = String(await downloaded(page, button(page, "Download edge list"))).matchAll(/^(\d+)[ ,](\d+)/gm);
    const text = [...rows].map(([, source, target]) => `${source} ${target}\n`).join("");
    expect([...Buffer.from(text)].reduce((sum, byte) => Math.imul(sum ^ byte, 0x1000193), 0x811c9dc5) >>> 0).toBe(hash);
  }
});

test("the classic networks give the published distance and the paper's labeler is right", async ({ page }) => {
  await page.getByRole("button", { name: /^Classic networks/ }).click();
  await expect(entry(page, "Southern women")).toHaveAttribute("data-edges", "89");
  await idle(page);
  const [karate] = await downloadedRows(page, button(card(page, "Distances and dendrogram"), "CSV"));
  expect(Number(karate["Krackhardt kite"]) * 35).toBeCloseTo(19.684245, 6);

  await button(page, "Remove all").click();
  await page.getByRole("button", { name: /^The paper’s labeler/ }).click();
  await expect(card(page, "Right on the 50 unseen graphs").locator("dd")).toHaveText(["100%", /\d+%/]);
  await link(page, "Overview").click();
  await expect(card(page, "Map")).toBeVisible();
});
