// Work is safe: the page knows what is stored, checks it, asks before it chooses between copies, and can take things back.
import { writeFileSync } from "node:fs";
import { hubs, listOf, PATH, range, STAR, TAIL, tar } from "./data.js";
import {
  add,
  addFolder,
  asStranger,
  button,
  entry,
  expect,
  expectAccessible,
  headline,
  idle,
  listed,
  open,
  rename,
  saved,
  shareLink,
  signatures,
  stallStorage,
  test,
  visit,
} from "./support.js";

const SET = { "set.tar": tar({ "ann.txt": PATH, "secret.txt": "mallory eve\neve trent\n", "cy.txt": TAIL }) };
const problem = (page) => page.locator(".message.problem");
const expectList = (page, wanted) => expect.poll(() => listed(page)).toEqual(wanted);

test("2,000 files are all there after a reload, and the page says when they are safe", async ({ page }) => {
  await addFolder(page, Object.fromEntries(range(2000).map((index) => [`g${index}.txt`, `${PATH}d ${index}\n`])));
  await expect(headline(page)).toContainText("2,000 graphs are all at distance 0");
  await idle(page);
  await expect(page.getByText("Kept in this browser")).toBeVisible();
  await page.reload();
  expect((await signatures(page)).trim().split("\n")).toHaveLength(2001);
});

test("saving shows, and leaving in the middle of it asks first", async ({ page }) => {
  const release = await stallStorage(page);
  await page.locator("main").click();
  await add(page, { "path.txt": PATH });
  await expect(page.getByText("Saving…")).toBeVisible();
  const asked = page.waitForEvent("dialog", { timeout: 10_000 });
  await page.evaluate(() => void setTimeout(() => location.reload()));
  expect((await asked).type()).toBe("beforeunload");
  await (await asked).dismiss();
  await release();
  await expect(page.getByText("Kept in this browser")).toBeVisible();
});

test("stored graphs of one name reopen, however late the core arrives", async ({ page }) => {
  for (const text of [PATH, TAIL]) await add(page, { "same.txt": text });
  await idle(page);
  await page.route("**/assets/*{wasm,gz}*", (route) => setTimeout(() => route.continue(), 500));
  await page.reload();
  await expectList(page, ["same 4/3", "same (2) 4/4"]);
});

test("the browser is asked to keep what is stored", async ({ page }) => {
  await page.evaluate(() => {
    navigator.storage.persist = async () => Object.assign(window, { asked: true });
  });
  await add(page, { "path.txt": PATH });
  await expect.poll(() => page.evaluate(() => window.asked)).toBe(true);
});

test("a flipped bit anywhere in a workspace file is named, and costs no other graph", async ({
  page,
  browser,
  site,
}) => {
  await add(page, { "path.txt": PATH, "star.txt": STAR });
  await idle(page);
  const file = await saved(page, "Save workspace");
  const places = [
    [file.indexOf("NSPACK") + 50, /the stored graphs of (path|star).txt/, 1],
    [file.indexOf(PATH), /the original file of path.txt/, 2],
    [file.indexOf('"descriptor":[') + 14, /the stored results of/, 2],
    [file.indexOf('"kind":"files"') + 3, /the original file of path/, 2],
  ];
  for (const [place, named, ready] of places) {
    const damaged = Buffer.from(file);
    damaged[place] ^= 1;
    const other = await asStranger(browser, site);
    await add(other, { "w.netsimile": damaged });
    await expect(problem(other)).toContainText(named);
    await idle(other);
    await expect(other.locator("[data-state=ready]")).toHaveCount(ready);
    if (ready === 1) {
      await other.locator("[data-state=failed]").getByRole("button").first().click();
      await visit(other, "graph");
      await button(other, "Try again").click();
      await idle(other);
    }
    expect(await signatures(other)).toBe(await signatures(page));
    await other.context().close();
  }
});

test("a damaged or unreadable record in the browser is named, and hides no other", async ({ page }) => {
  await add(page, { "path.txt": PATH, "star.txt": STAR, "tail.txt": TAIL });
  await idle(page);
  const unreadable = await page.evaluate(async () => {
    const done = (request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const store = (await done(indexedDB.open("netsimile"))).transaction("records", "readwrite").objectStore("records");
    const [first, second] = (await done(store.getAllKeys())).filter((key) => key.startsWith("outcome/"));
    const record = await done(store.get(first));
    if (record.parts) new Uint8Array(record.parts[0].bytes)[50] ^= 1;
    await done(store.put(record, first));
    return second;
  });
  await page.addInitScript((unreadable) => {
    const { get } = IDBObjectStore.prototype;
    const fail = () => {
      throw new DOMException("Failed to read large IndexedDB value", "NotReadableError");
    };
    IDBObjectStore.prototype.getAll = fail;
    IDBObjectStore.prototype.get = function (key) {
      return key === unreadable ? fail() : get.call(this, key);
    };
  }, unreadable);
  await page.reload();
  await expect(problem(page)).toContainText("the stored graphs of path.txt and the stored graphs of star.txt");
  await expectList(page, ["path failed/", "star 4/3", "tail 4/4"]);
});

test("a graph whose edges the browser could not hold is not shown as ready", async ({ page }) => {
  await page.evaluate(() => {
    const read = Blob.prototype.arrayBuffer;
    Blob.prototype.arrayBuffer = function () {
      return this instanceof File ? read.call(this) : Promise.reject(new DOMException("no room", "NotReadableError"));
    };
  });
  await add(page, { "path.txt": PATH });
  await expect(problem(page)).toContainText("can no longer read the stored graphs of path.txt. It may be out of room");
  await expectList(page, ["path failed/"]);
  await button(page, "Save").click();
  await button(page, "Save workspace").click();
  await expect(page.getByText(/Nothing was saved/)).toBeVisible();
});

test("Save names a file that changed on disk before it was stored, and keeps its graph", async ({ browser, site }) => {
  const page = await (await browser.newContext()).newPage();
  await page.addInitScript(() => delete window.indexedDB);
  await open(page, site);
  const path = test.info().outputPath("path.txt");
  writeFileSync(path, PATH);
  await page.locator("input[type=file]").first().setInputFiles(path);
  await idle(page);
  writeFileSync(path, STAR + STAR);
  const file = await saved(page, "Save workspace");
  await expect(page.getByText(/Left out.*the original file of path.txt/)).toBeVisible();
  const other = await asStranger(browser, site);
  await add(other, { "w.netsimile": file });
  await expectList(other, ["path 4/3"]);
});

test("a load that killed the tab waits to be asked", async ({ page, context, site }) => {
  const victim = await context.newPage();
  await page.goto("about:blank");
  await open(victim, site);
  await victim.evaluate(() => {
    Worker.prototype.postMessage = () => {};
  });
  await add(victim, { "heavy.txt": listOf(hubs(300, 1)) });
  await expect(victim.locator("[data-state=working]")).toHaveCount(1);
  await expect(victim.locator("[data-storage=saved]")).toBeVisible();
  const crashed = victim.waitForEvent("crash");
  (await context.newCDPSession(victim)).send("Page.crash").catch(() => {});
  await crashed;
  await victim.close();
  for (const _visit of range(2)) {
    await page.goto("about:blank");
    await open(page, site);
    await expect(problem(page)).toContainText("The tab closed while it was loading 1 file");
    await expectList(page, ["heavy.txt failed/"]);
  }
  await button(page, "Go on loading").click();
  await expect(entry(page, "heavy")).toHaveAttribute("data-nodes", "300");
});

test("a panic is not called a lack of memory", async ({ page }) => {
  await add(page, { "path.txt": PATH });
  await idle(page);
  // The core asserts that a copy has the length that it asked for.
  for (const worker of page.workers())
    await worker.evaluate(() => {
      const read = FileReaderSync.prototype.readAsArrayBuffer;
      FileReaderSync.prototype.readAsArrayBuffer = function (blob) {
        Uint8Array.prototype.subarray = function (from, to) {
          delete Uint8Array.prototype.subarray;
          return this.subarray(from, to - 1);
        };
        return read.call(this, blob);
      };
    });
  await add(page, { "star.txt": STAR });
  await page.locator("[data-state=failed]").getByRole("button").first().click();
  await visit(page, "graph");
  await expect(page.getByRole("alert")).toContainText("NetSimile has a fault");
});

test("a newer copy of a workspace shows how it differs, and gives what is ticked", async ({ page, browser, site }) => {
  await add(page, SET);
  await idle(page);
  const first = await saved(page, "Save workspace");
  const other = await asStranger(browser, site);
  await add(other, { "v1.netsimile": first });
  await rename(page, "ann", "Ann");
  await page.getByLabel("Group", { exact: true }).fill("trees");
  await page.keyboard.press("Enter");
  await rename(page, "cy", "Cy");
  await add(page, { "star.txt": STAR });
  await idle(page);

  await add(other, { "v2.netsimile": await saved(page, "Save workspace") });
  await expect(other.locator(".differences li")).toHaveText([
    "ann: named ann here, named Ann there",
    "ann: in no group here, in the group trees there",
    "cy: named cy here, named Cy there",
  ]);
  await expectAccessible(other);
  await other.getByLabel(/^cy:/).uncheck();
  await button(other, "Take 2 changes").click();
  await expectList(other, ["Ann 4/3", "secret 3/2", "cy 4/4", "star 4/3"]);
  await expect(entry(other, "Ann")).toContainText("trees");
  await button(other, "Take back").click();
  await button(other, "Take back").click();
  await expectList(other, ["ann 4/3", "secret 3/2", "cy 4/4"]);

  await button(other, "Remove secret").click();
  await add(other, { "v1.netsimile": first });
  await button(other, "Take 1 change").click();
  await expectList(other, ["ann 4/3", "secret 3/2", "cy 4/4"]);
});

test("a whole graph takes the place of its signature, and edits on a kept link arrive", async ({ page, browser }) => {
  await add(page, { "path.txt": PATH, "star.txt": STAR });
  await idle(page);
  const whole = await shareLink(page);
  await button(page, "Share").click();
  await page.getByLabel(/share only signatures/).check();
  await expect(page.locator(".reveals")).toContainText("Only the name");
  const other = await asStranger(browser, await page.getByRole("textbox", { name: "Link", exact: true }).inputValue());
  await button(other, "Add to my workspace").click();
  await open(other, whole);
  await rename(other, "star", "hub");
  await button(other, "Add to my workspace").click();
  await expect(other.locator(".differences li")).toHaveText([
    /path: .* the nodes and edges too/,
    /star: .* the nodes/,
    /star: .* named hub/,
  ]);
  await button(other, "Take 3 changes").click();
  await idle(other);
  await other.reload();
  await expectList(other, ["path 4/3", "hub 4/3"]);
  await visit(other, "nodes", { node: "b" });
  await expect(headline(other)).toContainText("b is most like c (1)");
});

test("removals are asked about in an exchange, and a sound file mends a damaged one", async ({
  page,
  browser,
  site,
}) => {
  await add(page, { "path.txt": PATH, "star.txt": STAR, "tail.txt": TAIL });
  await idle(page);
  const [file, other] = [await saved(page, "Save workspace"), await asStranger(browser, site)];
  await add(other, { "cut.netsimile": file.subarray(0, -9) });
  await expect(other.locator("[data-state=failed]")).toHaveCount(1);
  await add(other, { "whole.netsimile": file });
  await button(other, "Take 1 change").click();
  await expectList(other, ["path 4/3", "star 4/3", "tail 4/4"]);

  await button(page, "Remove path").click();
  await button(other, "Remove star").click();
  await add(other, { "w.netsimile": await saved(page, "Save workspace") });
  await other.getByLabel("star.txt: removed here, in the list there").uncheck();
  await other.getByLabel("path.txt: in the list here, removed there").check();
  await button(other, "Take 1 change").click();
  await expectList(other, ["tail 4/4"]);
});

test("with a link open, a saved workspace holds the user's own graphs too", async ({ page, browser, site }) => {
  await add(page, { "path.txt": PATH });
  await idle(page);
  const visitor = await asStranger(browser, site);
  await add(visitor, { "mine.txt": TAIL });
  await idle(visitor);
  await open(visitor, await shareLink(page));
  await expectList(visitor, ["path 4/3"]);
  const other = await asStranger(browser, site);
  await add(other, { "w.netsimile": await saved(visitor, "Save workspace") });
  await expectList(other, ["path 4/3", "mine 4/4"]);
});

test("a saved workspace holds nothing of a removed graph, and all of the others", async ({ page, browser, site }) => {
  await add(page, SET);
  await rename(page, "secret", "patient nine");
  await rename(page, "cy", "Cy");
  await button(page, "Remove patient nine").click();
  const file = await saved(page, "Save workspace");
  expect(file.toString("latin1")).not.toMatch(/secret|mallory|patient/);
  const other = await asStranger(browser, site);
  await add(other, { "w.netsimile": file });
  expect(await signatures(other)).toBe(await signatures(page));
  await visit(other, "nodes");
  await expect(headline(other)).toContainText("b is most like d");
});

test("a double click removes one graph and forgets nothing, and several removals can be taken back", async ({
  page,
}) => {
  await add(page, { "path.txt": PATH, "star.txt": STAR, "tail.txt": TAIL });
  await idle(page);
  await button(page, "Remove path").dblclick({ delay: 60 });
  await expectList(page, ["star 4/3", "tail 4/4"]);
  await button(page, "Save").click();
  await button(page, "Forget everything").dblclick({ delay: 60 });
  await button(page, "Close").click();
  await button(page, "Remove tail").click();
  await expectList(page, ["star 4/3"]);
  await button(page, "Undo").click();
  await page.keyboard.press("Control+z");
  await idle(page);
  await page.reload();
  await expectList(page, ["path 4/3", "star 4/3", "tail 4/4"]);
});
