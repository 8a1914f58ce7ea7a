// What every browser test starts from: the built site under a sub-path, and a page that must not throw.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { parse } from "csv-parse/sync";
import { serve } from "../../scripts/browser.mjs";

export { expect };

export const test = base.extend({
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the fixtures that it needs from the pattern.
    async ({}, use) => {
      const server = await serve({ base: "/some/sub-path/" });
      await use(server.url);
      server.close();
    },
    { scope: "worker" },
  ],
  page: async ({ page, site }, use) => {
    const problems = watch(page);
    await open(page, site);
    await use(page);
    expect(problems).toEqual([]);
  },
});

/** The uncaught errors and logged errors of a page, as they come. */
export function watch(page) {
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.stack ?? error.message));
  page.on("console", (message) => {
    if (message.type() === "error" && !/Failed to load resource|CORS policy/.test(message.text()))
      problems.push(message.text());
  });
  return problems;
}

export async function open(page, url) {
  await page.goto(url);
  await page.locator("main").waitFor();
}

/** `files` maps names to contents. */
export async function add(page, files) {
  const list = Object.entries(files).map(([name, content]) => ({
    name,
    mimeType: "application/octet-stream",
    buffer: Buffer.from(content),
  }));
  await page.locator("input[type=file]").first().setInputFiles(list);
}

export const entry = (page, name) => page.locator(`[data-graph=${JSON.stringify(name)}]`);
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const link = (page, name) => page.getByRole("link", { name, exact: true });
export const headline = (page) => page.locator("main h1");
export const nearest = (page) => page.locator("[data-nearest]");
export const card = (page, title) =>
  page.locator("section.card").filter({ has: page.getByRole("heading", { name: title, exact: true }) });

/** Waits until nothing has been loading or computing for a few frames. */
export async function idle(page) {
  await page.waitForFunction(
    () => {
      const busy = document.querySelector("[data-working], [data-state=working], [data-storage=saving]");
      window.quietFrames = busy ? 0 : (window.quietFrames ?? 0) + 1;
      if (window.quietFrames < 6) return false;
      window.quietFrames = 0;
      return true;
    },
    null,
    { timeout: 100_000 },
  );
}

/** Goes to a view and keeps the rest of the address. */
export async function visit(page, path, params = {}) {
  await page.evaluate(
    ([path, params]) => {
      const kept = Object.fromEntries(new URLSearchParams(location.hash.split("?")[1]));
      location.hash = `#/${path}?${new URLSearchParams({ ...kept, ...params })}`;
    },
    [path, params],
  );
  await idle(page);
}

export async function downloaded(page, control) {
  const [download] = await Promise.all([page.waitForEvent("download", { timeout: 100_000 }), control.click()]);
  return readFileSync(await download.path());
}

/** Rows as objects, by the header's names. */
export async function downloadedRows(page, control) {
  return parse(await downloaded(page, control), { columns: true });
}

/** The text of each cell of a table's body, row by row. */
export function cells(table) {
  return table
    .locator("tbody tr")
    .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent.trim())));
}

export async function expectAccessible(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(
    violations.map(({ id, nodes }) => `${id}: ${nodes.slice(0, 3).map((node) => node.html.slice(0, 200))}`),
  ).toEqual([]);
}

/** Types into a search field and takes its best suggestion. */
export async function pick(page, label, text) {
  await page.getByRole("combobox", { name: label, exact: true }).fill(text);
  await page.getByRole("listbox").getByRole("option", { name: text }).first().click();
}

/** Adds a folder, whose `files` have paths such as "group/name.txt". */
export async function addFolder(page, files) {
  const folder = test.info().outputPath("data");
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  await page.locator("input[webkitdirectory]").setInputFiles(folder);
}

export async function shareLink(page) {
  await button(page, "Share").click();
  const url = await page.getByRole("textbox", { name: "Link", exact: true }).inputValue();
  await button(page, "Close").click();
  return url;
}

/** Opens an address in a browser profile that has never seen the site. */
export async function asStranger(browser, url, options = {}) {
  const page = await (await browser.newContext({ serviceWorkers: "block", ...options })).newPage();
  await open(page, url);
  return page;
}

export async function signatures(page) {
  await visit(page, "compare");
  return String(await downloaded(page, button(page, "Download signatures")));
}

export const VIEWS = [
  ...["overview", "pair", "timeline", "groups", "label", "methods"].map((tab) => `compare/${tab}`),
  ...["features", "fit", "reading"].map((tab) => `graph/${tab}`),
  ...["node", "pair", "all", "role"].map((tab) => `nodes/${tab}`),
];

export async function rename(page, from, to) {
  await entry(page, from).getByRole("button").first().click();
  await visit(page, "graph");
  await page.getByLabel("Name", { exact: true }).fill(to);
  await page.keyboard.press("Enter");
  await idle(page);
}

/** What a button of the Save dialog writes. */
export async function saved(page, name) {
  await button(page, "Save").click();
  const bytes = await downloaded(page, button(page, name));
  await button(page, "Close").click();
  return bytes;
}

/** Each graph of the list as "name nodes/edges". */
export function listed(page) {
  return page
    .locator("[data-graph]")
    .evaluateAll((rows) =>
      rows.map(({ dataset }) => `${dataset.graph} ${dataset.nodes ?? dataset.state}/${dataset.edges ?? ""}`),
    );
}

/** The browser confirms no write until the function that this gives is called. */
export async function stallStorage(page) {
  await page.evaluate(() => {
    const listen = IDBTransaction.prototype.addEventListener;
    const released = new Promise((release) => Object.assign(window, { release }));
    IDBTransaction.prototype.addEventListener = function (type, listener) {
      listen.call(this, type, type === "complete" ? () => released.then(listener) : listener);
    };
  });
  return () => page.evaluate(() => window.release());
}
