// A seeded random walk through everything that changes a workspace, against a model of what should be there.
import { listOf, random, range, tar } from "./data.js";
import { add, button, entry, expect, idle, open, rename, saved, test, visit, watch } from "./support.js";

const SEEDS = (process.env.WALK_SEEDS ?? "1").split(",").map(Number);
const STEPS = 45;

const pathOf = (nodes) => listOf(range(nodes - 1).map((node) => [node, node + 1]));
const shown = (page) =>
  page
    .locator("[data-graph]")
    .evaluateAll((rows) => rows.map(({ dataset }) => `${dataset.graph} ${dataset.nodes}`).sort());

for (const seed of SEEDS)
  test(`nothing that was called saved is lost on a random walk, seed ${seed}`, async ({ browser, site }) => {
    test.setTimeout(240_000);
    const draw = random(seed);
    const any = (items) => items[Math.floor(draw() * items.length)];
    const [problems, trail] = [[], []];
    let made = 2;

    async function newTab(context) {
      const page = await context.newPage();
      problems.push(watch(page));
      await open(page, site);
      return page;
    }
    // A graph is known by its number of nodes. `names` has those that are there; `removed`, those of archives that are not.
    async function newDevice(tabCount) {
      const context = await browser.newContext({ serviceWorkers: "block" });
      const tabs = [];
      for (const _tab of range(tabCount)) tabs.push(await newTab(context));
      return { context, tabs, names: new Map() };
    }
    const devices = [await newDevice(2), await newDevice(1)];

    async function addGraphs({ names }, page, count) {
      const sizes = range(count).map(() => ++made);
      const files = Object.fromEntries(sizes.map((size) => [`g${size}.txt`, pathOf(size)]));
      await add(page, count > 1 ? { [`set${made}.tar`]: tar(files) } : files);
      for (const size of sizes) names.set(size, `g${size}`);
    }
    async function replaceTab(device, page, end) {
      await end();
      await page.close();
      device.tabs[device.tabs.indexOf(page)] = await newTab(device.context);
    }
    const steps = {
      add: (device, page) => addGraphs(device, page, 1),
      addArchive: (device, page) => addGraphs(device, page, 3),
      async addInBothTabs(device) {
        await Promise.all(device.tabs.map((page) => addGraphs(device, page, 1)));
      },
      async rename({ names }, page, size) {
        await rename(page, names.get(size), `n${++made}`);
        names.set(size, `n${made}`);
      },
      async remove({ names }, page, size) {
        await button(page, `Remove ${names.get(size)}`).click();
        names.delete(size);
      },
      async removeAndTakeBack({ names }, page, size) {
        await button(page, `Remove ${names.get(size)}`).click();
        await button(page, "Take back").click();
      },
      reload: (_, page) => page.reload(),
      kill: (device, page) =>
        replaceTab(device, page, async () => {
          const crashed = page.waitForEvent("crash");
          (await device.context.newCDPSession(page)).send("Page.crash").catch(() => {});
          await crashed;
        }),
      // All that the file has is taken, so the other device then has each of these graphs, under one of its names or both.
      async exchange(device, page) {
        const other = devices.find((other) => other !== device);
        const [target, before] = [other.tabs[0], new Map(other.names)];
        await target.bringToFront();
        await add(target, { "w.netsimile": await saved(page, "Save workspace") });
        await expect(target.getByText(/from w.netsimile|w.netsimile are already/i).first()).toBeVisible();
        await idle(target);
        for (const box of await target.getByRole("checkbox", { name: /(?<!removed) there$/ }).all()) await box.check();
        const take = target.getByRole("button", { name: /^Take \d+ changes?$/ });
        if (await take.count()) await ((await take.isEnabled()) ? take : button(target, "Keep mine")).click();
        await idle(target);
        for (const [size, name] of device.names) other.names.set(size, name);
        // Where neither copy of an archive has all of the other's graphs, the two stand side by side. The user drops the spare.
        for (const [size, name] of other.names) {
          const twins = target.locator(`[data-graph][data-nodes="${size}"]`);
          while ((await twins.count()) > 1) {
            expect(before.has(size)).toBe(true);
            await twins
              .last()
              .getByRole("button", { name: /^Remove/ })
              .click();
          }
          await expect(twins).toHaveCount(1);
          if (!(await entry(target, name).count())) throw new Error(`${name} did not arrive`);
        }
        for (const message of await target.getByRole("button", { name: "Dismiss" }).all())
          await message.click({ timeout: 500 }).catch(() => {});
      },
    };

    for (const _step of range(STEPS)) {
      const device = any(devices);
      const [page, size] = [any(device.tabs), any([...device.names.keys()])];
      const name = size ? any(Object.keys(steps)) : "addArchive";
      trail.push(`${name} ${size} on ${devices.indexOf(device)}`);
      await page.bringToFront();
      await steps[name](device, page, size);
      for (const { tabs, names } of devices) {
        const wanted = [...names].map(([size, name]) => `${name} ${size}`).sort();
        for (const tab of tabs) await expect.poll(() => shown(tab), { message: trail.join("; ") }).toEqual(wanted);
        for (const tab of tabs) await expect(tab.locator("[data-storage=saved]")).toBeVisible();
      }
    }
    for (const { tabs, names } of devices) {
      await tabs[0].bringToFront();
      await tabs[0].reload();
      for (const [size, name] of names) {
        await entry(tabs[0], name).getByRole("button").first().click();
        await visit(tabs[0], "graph");
        await expect(tabs[0].locator("main h1")).toContainText(`${size} nodes, ${size - 1} edges`);
      }
    }
    expect(problems.flat()).toEqual([]);
    for (const { context } of devices) await context.close();
  });
