// What the benchmarks share: the Python side, the inputs, and a page to time.
import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  closeSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { readFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "@playwright/test";
import { parse } from "csv-parse/sync";
import { launchOptions, serve } from "../scripts/browser.mjs";
import { CACHE, output, ROOT, run } from "../scripts/toolchain.mjs";

export const INPUTS = join(CACHE, "bench");
const COMMAND = join(ROOT, "target/release/netsimile");
export const PYTHON = join(CACHE, "python", process.platform === "win32" ? "Scripts" : "bin", "python");
/** A user takes longer than this to pick a file. */
const SETTLE_MS = 1500;
const ROUNDS = 5;
/** No round begins after this long, so a slow job runs fewer times. */
const ROUNDS_MS = 20_000;
const GIVE_UP_MS = 240_000;

export function installPeers() {
  if (output(PYTHON, ["-c", "import igraph, networkit, networkx, sparse_dot_topn, netrd, pandas"]) !== undefined)
    return;
  run("python3", ["-m", "venv", join(CACHE, "python")]);
  run(PYTHON, ["-m", "pip", "install", "-q", "-r", "bench/requirements.txt"]);
}

/** A Python process that does the job each time `run` is called. */
export function startPeer(job, file) {
  // These pin OpenBLAS to an old, slow kernel.
  const { OPENBLAS_CORETYPE: _core, OPENBLAS_L2_SIZE: _cache, ...env } = process.env;
  const child = spawn(PYTHON, [join(ROOT, "bench/peers.py"), job, file], { env, stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  async function run() {
    child.stdin.write("\n");
    return JSON.parse((await lines.next()).value);
  }
  return { run, stop: () => child.stdin.end() };
}

let isBuilt = false;

/** Adds to the result of `work` the most memory, in MB, that the processes with this text in their arguments held at once. Only Linux says. */
async function weighed(text, work) {
  const read = (process, file) => readFile(`/proc/${process}/${file}`, "latin1").catch(() => "");
  let [mb, isDone] = [0, false];
  const working = work().finally(() => {
    isDone = true;
  });
  working.catch(() => {});
  while (!isDone && existsSync("/proc")) {
    let total = 0;
    for (const process of readdirSync("/proc").filter(Number))
      if ((await read(process, "cmdline")).includes(text))
        for (const [, size] of (await read(process, "status")).matchAll(/Rss(?:Anon|Shmem):\s*(\d+)/g))
          total += size / 1000;
    mb = Math.max(mb, total);
    await sleep(250);
  }
  return { ...(await working), mb };
}

/** Runs the command, and gives its time and the file that holds what it printed. */
export function command(...args) {
  if (!isBuilt) run("cargo", ["build", "--release", "--quiet"]);
  isBuilt = true;
  const printed = join(INPUTS, "printed.csv");
  rmSync(printed, { force: true });
  return weighed(COMMAND, async () => {
    const [out, start] = [openSync(printed, "w"), performance.now()];
    const [status] = await once(spawn(COMMAND, args, { stdio: ["ignore", out, "ignore"] }), "exit");
    closeSync(out);
    if (status !== 0) throw new Error(`netsimile ${args.join(" ")} failed`);
    return { ms: performance.now() - start, printed };
  });
}

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Runs the sides in turn, so that a slow spell of the machine falls on all. Gives each one's last result, with the medians of its numbers. */
export async function inTurns(...sides) {
  const [results, start] = [sides.map(() => []), performance.now()];
  while (results[0].length < ROUNDS && performance.now() - start < ROUNDS_MS)
    for (const [side, work] of sides.entries()) results[side].push(await work());
  const settled = (all, key) =>
    typeof all[0][key] === "number" ? median(all.map((one) => one[key])) : all.at(-1)[key];
  return results.map((all) => Object.fromEntries(Object.keys(all[0]).map((key) => [key, settled(all, key)])));
}

export const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .flatMap((entry) => (entry.isFile() ? join(entry.parentPath, entry.name) : []))
    .sort();

/** The path of an input, which is made once. `kind` is a model or the path of a real file. A folder has no extension. */
export function input(kind, size, extension = "txt") {
  const path = join(INPUTS, `${basename(kind).split(".")[0]}${size ? `-${size}` : ""}${extension && `.${extension}`}`);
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
      new RegExp(`^${name}\\.(txt|csv|edgelist|zip)(\\.gz)?$`).test(basename(path)),
    );
  return found && join(folder, found);
}

/** Runs `work` on a new page with an empty profile on disk, as on a first visit. */
export async function withPage(work, options = {}) {
  const [server, profile] = [
    await serve({ folder: process.env.BENCH_SITE }),
    mkdtempSync(join(tmpdir(), "netsimile-")),
  ];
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
    return await (options.weighed ? weighed(profile, () => work(page)) : work(page, server.url));
  } finally {
    await browser.close();
    server.close();
    rmSync(profile, { recursive: true, force: true });
  }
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

/** From choosing the files until the list has no graph left to work on. */
export async function drop(page, ...files) {
  const before = await page.locator("[data-graph]").count();
  const finished = (before) =>
    document.querySelectorAll("[data-graph]").length > before &&
    !document.querySelector("[data-state=working]") &&
    ![...document.querySelectorAll("aside button")].some((button) => button.textContent === "Stop loading");
  const ms = await timeFrom(page, "change", () => choose(page, files), finished, before);
  const failed = page.locator("[data-state=failed]");
  if (await failed.count()) throw new Error(await failed.first().textContent());
  return ms;
}

/** Files, or one folder. */
export function choose(page, files) {
  const isFolder = typeof files[0] === "string" && statSync(files[0]).isDirectory();
  return page
    .locator(isFolder ? "input[webkitdirectory]" : "input[type=file]")
    .first()
    .setInputFiles(files);
}

/** The page's clock, and when its last job ended. */
export const now = (page) => page.evaluate(() => performance.now());
export const lastJobEnd = (page) =>
  page.evaluate(() =>
    performance.getEntriesByType("measure").reduce((last, job) => Math.max(last, job.startTime + job.duration), 0),
  );

/** From going to a view until its last job has ended. */
export async function timeView(page, address) {
  const start = await page.evaluate((hash) => {
    window.longestTask = 0;
    location.assign(hash);
    return performance.now();
  }, `#/${address}`);
  await settle(page);
  return Math.max(0, (await lastJobEnd(page)) - start);
}

export const longestTask = async (page) => (await page.evaluate(() => window.longestTask)) || "under 50";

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
  await button.waitFor({ timeout: 10_000 });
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
