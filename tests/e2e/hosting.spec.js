// Where the page runs, what it fetches, and that users' text stays text.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { serve } from "../../scripts/browser.mjs";
import { PATH, STAR } from "./data.js";
import {
  add,
  asStranger,
  button,
  card,
  downloaded,
  downloadedRows,
  expect,
  headline,
  idle,
  open,
  stallStorage,
  test,
  VIEWS,
  visit,
  watch,
} from "./support.js";

const TWO = { "path.txt": PATH, "star.txt": STAR };
const SENTENCE = "path and star are 0.386 apart";

async function expectPartsOnDemand(page) {
  for (const view of ["compare/pair", "graph", "nodes"]) {
    await visit(page, view);
    await expect(page.locator(".network canvas").first()).toBeVisible();
  }
  await button(page, "Save").click();
  await expect(page.getByRole("dialog")).toBeVisible();
}

test("it works offline after one visit, and updates without losing work", async ({ browser }) => {
  const folder = test.info().outputPath("site");
  cpSync("dist", folder, { recursive: true });
  const server = await serve({ base: "/course/", folder });
  const page = await asStranger(browser, server.url, { serviceWorkers: "allow" });
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await add(page, TWO);
  await idle(page);

  const edit = (name, change) => writeFileSync(join(folder, name), change(readFileSync(join(folder, name), "utf8")));
  edit("index.html", (html) => html.replace("<body>", '<body data-version="next">'));
  edit("sw.js", (code) => code.replace(/(index\.html.{1,3}revision:.)/, "$1next"));
  await page.reload();
  await page.evaluate(async () => (await navigator.serviceWorker.ready).update().then(() => {}));
  const release = await stallStorage(page);
  await add(page, { "late.txt": "a b\nb c\nc a\n" });
  await button(page, "Update").click();
  await page.waitForTimeout(1500);
  await expect(page.locator("body")).not.toHaveAttribute("data-version", "next");
  await release();
  await expect(page.locator("body")).toHaveAttribute("data-version", "next");

  server.close();
  await page.reload();
  await expect(headline(page)).toContainText("path and star are the nearest two");
  await add(page, { "more.txt": "a b\nb c\n" });
  await expect(page.locator("[data-state=ready]")).toHaveCount(4);
  await expectPartsOnDemand(page);
});

test("the single file runs from disk", async ({ page }) => {
  const copy = test.info().outputPath("alone.html");
  cpSync("dist/netsimile.html", copy);
  await open(page, pathToFileURL(copy).href);
  await add(page, TWO);
  await expect(headline(page)).toContainText(SENTENCE);
  await expect(page.locator("canvas[data-drawn]")).toHaveCount(2);
  await idle(page);
  await page.reload();
  await expect(headline(page)).toContainText(SENTENCE);
  await expectPartsOnDemand(page);
});

test("under 1.25 MB comes before the first result, and nothing leaves the origin", async ({ browser, site }) => {
  const context = await browser.newContext({ serviceWorkers: "block" });
  const requests = [];
  context.on("request", (request) => requests.push(request));
  const page = await context.newPage();
  const problems = watch(page);
  await open(page, site);
  await page.getByRole("button", { name: /^Four models/ }).click();
  await expect(page.locator("canvas[data-drawn]")).toHaveCount(2);
  const paths = new Set(requests.map((request) => request.url().slice(site.length) || "index.html"));
  const bytes = [...paths].reduce((sum, path) => sum + gzipSync(readFileSync(join("dist", path))).length, 0);
  console.log(`${bytes} bytes gzipped before the first result`);
  expect(bytes).toBeLessThanOrEqual(1.25e6);

  const graphml = `<!DOCTYPE graphml SYSTEM "${site}never.dtd"><graphml><graph><node id="a"/></graph></graphml>`;
  await add(page, { ...TWO, "dtd.graphml": graphml });
  for (const view of VIEWS) await visit(page, view);
  const foreign = (request) =>
    request.method() !== "GET" || !request.url().startsWith(site) || /never|\?/.test(request.url());
  expect(requests.filter(foreign).map((request) => request.url())).toEqual([]);
  expect(problems).toEqual([]);
});

test("names that look like markup or formulas stay text", async ({ page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  const edges = `source,target\n${markup},=1+1\n=1+1,@x\n@x,</text><script>\n${markup},@x\n`;
  await add(page, { [`${markup}.csv`]: edges, "=1+1.txt": PATH });
  for (const view of VIEWS) {
    await visit(page, view);
    await expect(page.locator("body img, body script")).toHaveCount(0);
  }
  const texts = (svg) =>
    page.evaluate((svg) => {
      const parsed = new DOMParser().parseFromString(svg, "image/svg+xml");
      return parsed.querySelector("img, script, parsererror")
        ? []
        : [...parsed.querySelectorAll("text")].map((text) => text.textContent.trim());
    }, String(svg));
  await visit(page, "compare/overview");
  expect(await texts(await downloaded(page, button(card(page, "Map"), "SVG")))).toContain(markup);
  expect((await downloadedRows(page, button(page, "Download signatures"))).map((row) => row.graph)).toEqual([
    markup,
    "'=1+1",
  ]);
  await visit(page, "graph/features");
  await expect(page.locator("[data-settled=true]")).toBeVisible();
  expect(await texts(await downloaded(page, button(page, "SVG").first()))).toContain("</text><script>");
  expect((await downloadedRows(page, button(page, "Download features"))).map((row) => row.node)).toEqual([
    markup,
    "'=1+1",
    "'@x",
    "</text><script>",
  ]);
});

test("a browser without SIMD is told so", async ({ page }) => {
  await page.addInitScript(() => {
    WebAssembly.validate = () => false;
  });
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("lacks WebAssembly SIMD");
});
