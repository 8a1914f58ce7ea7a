// What the benchmarks share: the Python side, the inputs, and a page to time.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { chromium } from "@playwright/test";
import { parse } from "csv-parse/sync";
import { launchOptions, serve } from "../scripts/browser.mjs";
import { CACHE, output, ROOT, run } from "../scripts/toolchain.mjs";

export const INPUTS = join(CACHE, "bench");
export const PYTHON = join(CACHE, "python", process.platform === "win32" ? "Scripts" : "bin", "python");
/** A user takes longer than this to pick a file. */
const SETTLE_MS = 1500;
const SLOW_MS = 3000;
const GIVE_UP_MS = 90_000;

export function installPeers() {
  if (output(PYTHON, ["-c", "import igraph, networkit, networkx, sparse_dot_topn, netrd"]) !== undefined) return;
  run("python3", ["-m", "venv", join(CACHE, "python")]);
  run(PYTHON, ["-m", "pip", "install", "-q", "-r", "bench/requirements.txt"]);
}

export function peer(job, file) {
  // These pin OpenBLAS to an old, slow kernel.
  const { OPENBLAS_CORETYPE: _core, OPENBLAS_L2_SIZE: _cache, ...env } = process.env;
  const { ms, answer } = JSON.parse(
    execFileSync(PYTHON, [join(ROOT, "bench/peers.py"), job, file], { env, maxBuffer: 1e8 }),
  );
  return { ms: Object.values(ms).reduce((sum, stage) => sum + stage), answer };
}

/** The path of an input, which is made once. `kind` is a model or the path of a real file. */
export function input(kind, size, extension = "txt") {
  const path = join(INPUTS, `${basename(kind).split(".")[0]}${size ? `-${size}` : ""}.${extension}`);
  if (!existsSync(path)) {
    mkdirSync(INPUTS, { recursive: true });
    run(PYTHON, ["bench/inputs.py", kind, `${path}.part`, String(size ?? "")]);
    renameSync(`${path}.part`, path);
  }
  return path;
}

export function findReal(folder, name) {
  const found =
    folder &&
    readdirSync(folder, { recursive: true }).find((path) =>
      new RegExp(`^${name}\\.(txt|csv|edgelist)(\\.gz)?$`).test(basename(path)),
    );
  return found && join(folder, found);
}

/** Runs `work` on a new page with an empty profile on disk, as on a first visit. */
export async function withPage(work) {
  const [server, profile] = [await serve(), mkdtempSync(join(tmpdir(), "netsimile-"))];
  const browser = await chromium.launchPersistentContext(profile, {
    ...launchOptions(),
    viewport: { width: 1440, height: 900 },
  });
  try {
    const page = browser.pages()[0];
    page.setDefaultTimeout(GIVE_UP_MS);
    await page.addInitScript(() => {
      window.longestTask = 0;
      new PerformanceObserver((list) => {
        window.longestTask = Math.max(window.longestTask, ...list.getEntries().map((task) => task.duration));
      }).observe({ type: "longtask" });
    });
    await page.goto(server.url);
    await page.locator("main").waitFor();
    await page.waitForTimeout(SETTLE_MS);
    await page.evaluate(() => {
      window.longestTask = 0;
    });
    return await work(page, server.url);
  } finally {
    await browser.close();
    server.close();
    rmSync(profile, { recursive: true, force: true });
  }
}

/** The best of three runs, as on the other side, or one run if it is slow. */
export async function best(work) {
  const results = [];
  while (results.length < 3 && !(results[0]?.ms > SLOW_MS)) results.push(await withPage(work));
  return results.sort((a, b) => a.ms - b.ms)[0];
}

/** Milliseconds, in the page, from the next event of this type until `until()` holds after a change to the page. */
export async function timeFrom(page, event, act, until, argument) {
  await page.evaluate(
    `window.timing = new Promise((resolve, reject) => addEventListener(${JSON.stringify(event)}, () => {
      setTimeout(reject, ${GIVE_UP_MS}, new Error("the page never got there"));
      const start = performance.now();
      const observer = new MutationObserver(() => {
        if (!(${until})(${JSON.stringify(argument)})) return;
        resolve(performance.now() - start);
        observer.disconnect();
      });
      observer.observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
    }, { capture: true, once: true })); undefined`,
  );
  await act();
  return page.evaluate(() => window.timing);
}

/** From choosing the file until the list has no graph left to work on. */
export async function drop(page, ...files) {
  const before = await page.locator("[data-graph]").count();
  const finished = (before) =>
    document.querySelectorAll("[data-graph]").length > before && !document.querySelector("[data-state=working]");
  const ms = await timeFrom(
    page,
    "change",
    () => page.locator("input[type=file]").first().setInputFiles(files),
    finished,
    before,
  );
  const failed = page.locator("[data-state=failed]");
  if (await failed.count()) throw new Error(await failed.first().textContent());
  return ms;
}

export async function settle(page) {
  // In a long list, the graph that is loading may not be among the rows that are drawn.
  await button(page, "Stop loading").waitFor({ state: "hidden" });
  await page.waitForTimeout(200);
  await page.waitForFunction(
    () => !document.querySelector("[data-working], [data-state=working], [data-storage=saving], [data-settled=false]"),
    null,
    { polling: 200 },
  );
  await page.waitForTimeout(200);
}

export async function show(page, address) {
  await page.evaluate((hash) => location.assign(hash), `#/${address}`);
  await settle(page);
}

/** The path of what a button downloads. */
export async function download(page, button) {
  const [file] = await Promise.all([page.waitForEvent("download"), button.click()]);
  return file.path();
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const rowsOf = (path) => parse(readFileSync(path), { from_line: 2 });

/** The longest engine job of this name. */
export function measured(page, name) {
  return page.evaluate((name) => Math.max(...performance.getEntriesByName(name).map((job) => job.duration)), name);
}

export function printTable(header, rows) {
  const shown = (cell) =>
    typeof cell === "number" ? cell.toLocaleString("en", { maximumFractionDigits: cell < 100 ? 1 : 0 }) : cell;
  const lines = [header, header.map(() => "---"), ...rows].map((row) => `| ${row.map(shown).join(" | ")} |`);
  console.log(`${lines.join("\n")}\n`);
}
