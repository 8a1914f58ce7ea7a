// Many files at once: each has its own reading, its own failure and its own identity.
import { readFileSync } from "node:fs";
import { launchOptions } from "../../scripts/browser.mjs";
import { hubs, listOf, PATH, range, STAR, TAIL, tar } from "./data.js";
import {
  add,
  addFolder,
  asStranger,
  button,
  card,
  downloadedRows,
  entry,
  expect,
  headline,
  idle,
  listed,
  rename,
  test,
  visit,
} from "./support.js";

const RING = "a b\nb c\nc d\nd a\n";

async function openReading(page, name) {
  await entry(page, name).getByRole("button").first().click();
  await visit(page, "graph/reading");
}

test("reading one member again leaves the others, and every name and group, as they were", async ({ page }) => {
  const years = "from,to,year\na,b,2001\nb,c,2001\nc,d,2002\n";
  await add(page, { "set.tar": tar({ "first.csv": years, "ring.txt": RING, "last.txt": RING }) });
  await rename(page, "last", "mine");
  await rename(page, "first", "early");
  await openReading(page, "ring");
  await page.getByLabel("Header row").selectOption("true");
  await expect.poll(() => listed(page)).toEqual(["early 4/3", "ring 4/3", "mine 4/4"]);
  await expect(headline(page)).toContainText("ring has");

  await openReading(page, "early");
  await page.getByLabel("One graph for each").selectOption("year");
  await expect.poll(() => listed(page)).toEqual(["first 2001 3/2", "first 2002 2/1", "ring 4/3", "mine 4/4"]);
  await button(page, "Undo").click();
  await expect.poll(() => listed(page)).toEqual(["early 4/3", "ring 4/3", "mine 4/4"]);

  await page.getByLabel("One graph for each").selectOption("year");
  await openReading(page, "first 2002");
  await button(page, "Back to automatic").click();
  await idle(page);
  await page.reload();
  await expect.poll(() => listed(page)).toEqual(["early 4/3", "ring 4/3", "mine 4/4"]);
});

test("after a member is split, its first part is the one shown", async ({ page }) => {
  await add(page, {
    "set.tar": tar({ "ring.txt": RING, "years.csv": "from,to,year\na,b,2001\nb,c,2001\nc,d,2002\n" }),
  });
  await openReading(page, "years");
  await page.getByLabel("One graph for each").selectOption("year");
  await expect(headline(page)).toContainText("years 2001 has");
});

test("a fix goes to the files that need it, which are named, and can be undone", async ({ page }) => {
  const headed = `wer wen\n${RING}`;
  await add(page, { "set.tar": tar({ "one.txt": headed, "two.txt": headed, "right.txt": RING }), "three.txt": headed });
  await openReading(page, "one");
  await button(page, "Read it as a header").click();
  const others = card(page, "Other files that were first read like this one");
  await expect(others.getByRole("listitem")).toHaveText(["set.tar/two.txt", "three.txt"]);
  await button(page, "Apply to 2 files like it").click();
  await expect.poll(() => listed(page)).toEqual(["one 4/4", "two 4/4", "right 4/4", "three 4/4"]);
  await button(page, "Undo").click();
  await expect.poll(() => listed(page)).toEqual(["one 4/4", "two 6/5", "right 4/4", "three 6/5"]);
  await others.getByLabel("three.txt").uncheck();
  await button(page, "Apply to 1 file like it").click();
  await expect.poll(() => listed(page)).toEqual(["one 4/4", "two 4/4", "right 4/4", "three 6/5"]);
});

test("a member that runs out of memory is named, and fails alone", async ({ playwright, site }) => {
  const options = launchOptions();
  const browser = await playwright.chromium.launch({
    ...options,
    args: [...options.args, "--js-flags=--wasm-max-mem-pages=1500"],
  });
  const page = await asStranger(browser, site);
  const [huge, many] = ["*Vertices 9000000\n*Edges\n1 2\n", "Bw\n".repeat(700)];
  await add(page, {
    "set.tar": tar({
      "path.txt": PATH,
      "many.g6": many,
      "huge.net": huge,
      "star.txt": STAR,
      "vast.net": huge.replace("9", "40"),
    }),
  });
  await expect(page.locator("[data-state=failed]")).toHaveText([
    /set.tar\/huge.net.*more memory/,
    /set.tar\/vast.net.*more memory/,
  ]);
  await idle(page);
  const names = await page.locator("[data-state=ready]").evaluateAll((rows) => rows.map((row) => row.dataset.graph));
  expect(names).toEqual(["path", ...range(700).map((at) => `many ${at + 1}`), "star"]);
  await browser.close();
});

test("stopping an archive keeps its finished graphs, and the rest can follow", async ({ page }) => {
  // The first batch comes, and then nothing more until the next worker.
  await page.addInitScript(() => {
    const { set } = Object.getOwnPropertyDescriptor(Worker.prototype, "onmessage");
    Object.defineProperty(Worker.prototype, "onmessage", {
      set(listener) {
        let muted = false;
        set.call(this, (event) => {
          if (!muted) listener(event);
          if (event.data.value?.packs?.length && !window.wasMuted) muted = window.wasMuted = true;
        });
      },
    });
  });
  await page.reload();
  await add(page, {
    "set.tar": tar({
      "path.txt": PATH,
      "star.txt": STAR,
      "large.txt": listOf(hubs(150_000, 1)).padEnd(4.1e6, "\n"),
      "tail.txt": TAIL,
    }),
  });
  await expect(entry(page, "star")).toHaveAttribute("data-state", "ready");
  await button(page, "Stop loading").click();
  await expect.poll(() => listed(page)).toEqual(["path 4/3", "star 4/3", "The rest of set.tar failed/"]);
  await rename(page, "star", "hub");
  await entry(page, "The rest of set.tar").getByRole("button").first().click();
  await button(page, "Try again").click();
  await expect(page.locator("[data-graph]")).toHaveText([/^path/, /^hub/, /^large150,000 nodes/, /^tail/]);
});

test("nodes join their edges, and a file that was passed over is read with one click", async ({ page }) => {
  await addFolder(page, {
    "got/edges.csv": "Source,Target\n1,2\n2,3\n",
    "got/nodes.csv": "Id,Label\n1,Ada\n2,Bo\n3,Cy\n4,Di\n",
    "more/AUTHORS": RING,
    "more/citation_network.txt": TAIL,
  });
  await expect.poll(() => listed(page)).toEqual(["edges 4/2", "citation_network 4/4"]);
  await visit(page, "graph");
  expect((await downloadedRows(page, button(page, "Download features"))).map((row) => row.node)).toEqual([
    "Ada",
    "Bo",
    "Cy",
    "Di",
  ]);
  await page.getByText("2 files passed over").click();
  await button(page, "Read more/AUTHORS").click();
  await expect(entry(page, "AUTHORS")).toHaveAttribute("data-edges", "4");
  await expect(page.getByText("1 file passed over")).toBeVisible();
});

test("a folder with no graph in it says so", async ({ page }) => {
  await addFolder(page, { "README.txt": RING });
  await expect(page.getByText("None of these files looks like a graph")).toBeVisible();
  await button(page, "Read data/README.txt").click();
  await expect(entry(page, "README")).toHaveAttribute("data-edges", "4");
});

test("equal names and folders stay apart, in the list and in downloads", async ({ page }) => {
  await addFolder(page, { "controls/graphs/sub1.txt": PATH, "patients/graphs/sub1.txt": STAR });
  await expect(page.locator("[data-state=ready]")).toHaveText([
    /^controls\/sub1.*controls/,
    /^patients\/sub1.*patients/,
  ]);
  const rows = await downloadedRows(page, button(page, "Download signatures"));
  expect(rows.map((row) => row.graph)).toEqual(["controls/sub1", "patients/sub1"]);
});

test("NumPy and MATLAB files are read", async ({ page }) => {
  const names = ["stack-first.npy", "csr.npz", "named.mat", "objects.npy"];
  await add(page, Object.fromEntries(names.map((name) => [name, readFileSync(`tests/read/fixtures/${name}`)])));
  await expect(page.locator("[data-state=ready][data-nodes='4'][data-edges='4']")).toHaveCount(5);
  await expect(page.locator("[data-state=failed]")).toContainText("save_npz");
});
