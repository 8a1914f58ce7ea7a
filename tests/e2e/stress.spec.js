// Every view on awkward input, and a long random walk.
import { hubs, listOf, naiveDistance, naiveSignature, PATH, random, range, ring, STAR } from "./data.js";
import { add, addFolder, button, expect, expectAccessible, headline, idle, test, VIEWS, visit } from "./support.js";

async function tour(page, params = {}, check = async () => {}) {
  for (const view of VIEWS) {
    await visit(page, view, params);
    await expect(headline(page), view).toHaveCount(1);
    const text = await page.locator("main").innerText();
    expect(text, view).not.toMatch(
      /NaN|undefined\b(?!\.)|Infinity|\[object|could not be shown|more memory|deserialize/,
    );
    expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth), view).toBeLessThanOrEqual(0);
    await check();
  }
}

const LONG = "a-very-long-name-".repeat(12);
const AWKWARD = {
  "no graphs": {},
  "one graph": { "path.txt": PATH },
  "two graphs": { "path.txt": PATH, "star.txt": STAR },
  "graphs with no edges": { "alone.txt": "a a\nb b\nc c\n", "single.txt": "a a\n", "path.txt": PATH },
  "identical graphs": Object.fromEntries(range(4).map((copy) => [`copy${copy}.txt`, listOf(hubs(30, 1))])),
  "very long names": Object.fromEntries(
    range(3).map((seed) => [
      `${LONG}${seed}.txt`,
      listOf(hubs(30, seed).map((edge) => edge.map((node) => LONG + node))),
    ]),
  ),
};

for (const [name, files] of Object.entries(AWKWARD)) {
  test(`every view copes with ${name}`, async ({ page }) => {
    await page.setViewportSize({ width: 360, height: 740 });
    if (Object.keys(files).length) await add(page, files);
    await tour(page);
    await tour(page, { method: "cosine", measure: "pearson" });
    for (const method of ["shape", "eig", "fsm", "edges", "weights"])
      for (const tab of ["overview", "pair", "timeline"]) await visit(page, `compare/${tab}`, { method });
  });
}

test("every view copes with 10,000 graphs", async ({ page }) => {
  test.slow();
  const next = random(1);
  // In graph6, G says eight nodes and five more letters hold their 28 pairs.
  const graph = () =>
    `G${String.fromCharCode(...range(5).map((letter) => 63 + (Math.floor(next() * 64) & (letter < 4 ? 63 : 60))))}`;
  await add(page, { "many.g6": `${range(10_000).map(graph).join("\n")}\n` });
  await expect(page.getByRole("heading", { name: "10,000 graphs", exact: true })).toBeVisible();
  await tour(page);
  await visit(page, "compare/overview");
  await expect(page.getByText(/an evenly spread 5,000 of the 10,000 graphs/)).toBeVisible();
  await page.locator(".rows").evaluate((rows) => rows.scrollTo(0, rows.scrollHeight));
  await expect(page.locator("[data-graph]").last()).toContainText("10000");
});

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds no violation in any view, ${colorScheme}`, async ({ page }) => {
    test.slow();
    await page.emulateMedia({ colorScheme });
    await expectAccessible(page);
    await addFolder(
      page,
      Object.fromEntries(
        range(3).flatMap((seed) => [
          [`hubs/h${seed}.txt`, listOf(hubs(40, seed))],
          [`rings/r${seed}.txt`, listOf(ring(40, seed))],
        ]),
      ),
    );
    await add(page, { "empty.txt": "" });
    await tour(page, {}, () => expectAccessible(page));
    for (const dialog of ["Make", "Paste", "Examples", "Prepare", "Group all", "Share", "Save"]) {
      await button(page, dialog).click();
      await idle(page);
      await expectAccessible(page);
      await page.keyboard.press("Escape");
    }
  });
}

test("a random walk shows no stale number, no endless spinner and no error", async ({ page }) => {
  test.setTimeout(600_000);
  const graphs = new Map(range(8).map((seed) => [`g${seed}`, (seed % 2 ? hubs : ring)(60 + 25 * seed, seed)]));
  const signatures = new Map([...graphs].map(([name, edges]) => [name, naiveSignature(edges)]));
  const next = random(7);
  const any = (items) => items[Math.floor(next() * items.length)];
  const go = (path, params) =>
    page.evaluate(
      ([path, params]) => {
        const [where, query] = location.hash.split("?");
        location.hash = `${path ? `#/${path}` : where || "#/"}?${new URLSearchParams({ ...Object.fromEntries(new URLSearchParams(query)), ...params })}`;
      },
      [path, params],
    );
  // In the page, so that nothing waits for the last action to finish.
  const press = (selector, text = "") =>
    page.evaluate(
      ([selector, text, place]) => {
        const found = [...document.querySelectorAll(selector)].filter((element) => element.textContent.includes(text));
        found[Math.floor(place * found.length)]?.click();
      },
      [selector, text, next()],
    );

  await page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (...args) {
      window.lastWorker = this;
      post.apply(this, args);
    };
  });
  await page.reload();
  const drop = () =>
    add(
      page,
      Object.fromEntries(
        range(2)
          .map(() => any([...graphs]))
          .map(([name, edges]) => [`${name}.txt`, listOf(edges)]),
      ),
    );
  const actions = [
    drop,
    drop,
    () => drop().then(() => press("button[aria-label^=Cancel], .working button")),
    () => press("button[aria-label^=Remove]"),
    () => press("button[aria-label^=Remove]"),
    () => press("button[aria-label^=Remove]"),
    () => press("button[aria-label^=Remove]"),
    () => press(".message button", "Undo"),
    () => press(".pick"),
    () => go(undefined, { method: any(["canberra", "cosine", "canberra", "shape", "eig"]) }),
    () => go(any(VIEWS)),
    () => go("compare/overview"),
    () => go("compare/pair", { method: any(["canberra", "cosine"]) }),
    () => (next() < 0.3 ? page.reload() : undefined),
    // A browser reports a worker's end as an error event.
    () =>
      drop().then(() =>
        page.evaluate(() => {
          window.lastWorker?.terminate();
          window.lastWorker?.dispatchEvent(new ErrorEvent("error"));
        }),
      ),
  ];

  let checked = 0;
  for (let step = 0; step < 300; step++) {
    await any(actions)();
    if (step % 3 === 0) await idle(page);
    const { sentence, method, ready } = await page.evaluate(async () => {
      await new Promise(requestAnimationFrame);
      // A file that is added again gets a number after its name.
      const bare = (text) => text.replace(/(g\d) \((?:[2-9]|\d\d+)\)/g, "$1");
      const rows = [...document.querySelectorAll("[data-state=ready]")];
      const ready = rows.map(({ dataset }) => ({ ...dataset, graph: bare(dataset.graph) }));
      return {
        sentence: bare(
          (document.querySelector("[data-nearest]") ?? document.querySelector("main h1"))?.textContent ?? "",
        ),
        method: document.querySelector(".toolbar select")?.value,
        ready,
      };
    });
    for (const { graph, nodes } of ready) expect(Number(nodes)).toBe(new Set(graphs.get(graph).flat()).size);
    const [, a, b, shown] =
      /^(g\d) (?:is most like|and) (g\d) .*?\(?(\d[\d.e−]*)\)?(?::|\.$| apart)/.exec(sentence) ?? [];
    if (a && (method === "canberra" || method === "cosine")) {
      const expected = naiveDistance(signatures.get(a), signatures.get(b), method);
      expect(Math.abs(Number(shown.replace("−", "-")) - expected), `step ${step}: ${sentence}`).toBeLessThanOrEqual(
        0.0051 * expected + 1e-12,
      );
      checked++;
    }
  }
  await idle(page);
  expect(checked).toBeGreaterThan(20);
});
