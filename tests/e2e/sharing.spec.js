// A link holds what its view needs and what the dialog says, and an exercise can be set and handed in.
import { gunzipSync } from "node:zlib";
import { serve } from "../../scripts/browser.mjs";
import { correlations, hubs, listOf, PATH, range, STAR, TAIL, tar } from "./data.js";
import { toggle } from "./learn-support.js";
import {
  add,
  asStranger,
  button,
  entry,
  expect,
  headline,
  idle,
  listed,
  open,
  saved,
  shareLink,
  test,
  visit,
} from "./support.js";

const linkField = (page) => page.getByRole("textbox", { name: "Link", exact: true });
const bytesOf = (url) => gunzipSync(Buffer.from(new URLSearchParams(url.split("?")[1]).get("link"), "base64url"));

/** Reads a workspace file with no help from the page. */
function decoded(bytes) {
  const start = bytes.indexOf("\n") + 1;
  const end = start + Number(bytes.toString("utf8", 0, start).split(" ")[2]);
  const lines = bytes
    .toString("utf8", start, end)
    .trimEnd()
    .split("\n")
    .map((line) => line.split("\t"));
  const inParts = lines.flatMap(([, , parts]) => JSON.parse(parts)).reduce((sum, [, size]) => sum + size, 0);
  expect(end + inParts).toBe(bytes.length);
  return { records: lines.map(([key, , , json]) => [key, JSON.parse(json)]), partBytes: inParts };
}

/** The path of each value that holds something, such as "results.summary.nodes". */
function fieldsOf(value, path) {
  if (Array.isArray(value)) return value.flatMap((item) => fieldsOf(item, path));
  if (value instanceof Object)
    return Object.entries(value).flatMap(([name, item]) => fieldsOf(item, `${path}.${name}`));
  return value ? [path] : [];
}

/** The words of the dialog that own up to each field. */
const LISTED_AS = {
  "source.kind": "Only the name",
  "source.name": "name",
  "reading.revision": "When you added",
  "outcome.revision": "When you added",
  "outcome.graphs.id": "When you added",
  "outcome.graphs.name": "name",
  "outcome.graphs.group": "group",
  results: "signature",
  "results.descriptor": "signature",
  "results.summary.nodes": "number of nodes",
  "results.summary.edges": "number of edges",
  "results.summary.triangles": "number of triangles",
  "results.summary.steps": "steps of preparation",
  "results.summary.cutByDefault": "steps of preparation",
};

test("a private link holds nothing that the dialog does not list, and stays private", async ({ page }) => {
  await add(page, { "brain.csv": correlations(1), "tail.txt": "ann bo\nann cy\nbo cy\ncy di\ndi di\n" });
  await idle(page);
  await button(page, "Share").click();
  await page.getByLabel(/share only signatures/).check();
  await button(page, "Close").click();
  for (const [method, vectors] of [
    ["canberra", {}],
    ["eig", { eig: "eigenvalues" }],
    ["fsm", { fsm: "subgraphs" }],
  ]) {
    await visit(page, "compare", { method, node: "ann", from: "1999" });
    await button(page, "Share").click();
    const [url, said] = [await linkField(page).inputValue(), await page.locator(".reveals").textContent()];
    await expect(page.getByText(/as small as tail can often be worked out/)).toBeVisible();
    const { records, partBytes } = decoded(bytesOf(url));
    expect([partBytes, /node=|from=/.test(url)]).toEqual([0, false]);
    for (const [key, value] of records) {
      for (const field of fieldsOf(value, key.split("/")[0]))
        expect(said, field).toContain(LISTED_AS[field.replace(/(?<=\.steps)\..*/, "")] ?? field);
      if (key.startsWith("results/")) expect(said).toContain(vectors[key.split("/")[2]] ?? key.split("/")[2]);
      for (const { name } of value.graphs ?? []) expect(said).toContain(name);
    }
    await button(page, "Close").click();
  }
});

test("a workspace file holds the kinds of thing that the dialog lists", async ({ page }) => {
  await add(page, { "path.txt": PATH, "star.txt": STAR });
  await idle(page);
  await button(page, "Remove star").click();
  const file = await saved(page, "Save workspace");
  await button(page, "Save").click();
  const said = await page.getByRole("dialog").textContent();
  const words = {
    source: "original files",
    reading: "read options",
    outcome: "graphs",
    results: "results",
    setting: "settings",
  };
  for (const [key] of decoded(file).records) expect(said).toContain(words[key.split("/")[0]] ?? key);
  expect(String(file)).not.toContain("star");
});

test("a link holds the graph on screen and no other, or says that its view will not open", async ({
  page,
  browser,
}) => {
  const crowd = Object.fromEntries(range(6).map((index) => [`other${index}.txt`, listOf(hubs(900, index + 1))]));
  await add(page, { ...crowd, "shown.txt": listOf(hubs(1500, 9)), "vast.txt": listOf(hubs(9000, 1)) });
  await entry(page, "shown").getByRole("button").first().click();
  await visit(page, "nodes");
  const visitor = await asStranger(browser, await shareLink(page));
  await expect(headline(visitor)).toHaveText(await headline(page).textContent());
  expect(await listed(visitor)).toEqual([expect.stringMatching(/^shown 1500/)]);

  await visit(page, "compare/pair");
  const reader = await asStranger(browser, await shareLink(page));
  await expect(reader.locator("[data-graph]")).toHaveCount(2);

  await visit(page, "nodes");
  await entry(page, "vast").getByRole("button").first().click();
  await button(page, "Share").click();
  await expect(page.getByText(/will not open for them: it needs the edges of vast/)).toBeVisible();
});

test("a link that Firefox would refuse is not offered", async ({ page }) => {
  const files = range(3500).map((seed) => [`${seed}.txt`, listOf(hubs(40, seed + 1))]);
  await add(page, { "many.tar": tar(Object.fromEntries(files)) });
  await idle(page);
  await button(page, "Share").click();
  await expect(page.getByText(/too many for a link/)).toBeVisible();
});

test("the address works without URLSearchParams.size, and a long drag blocks no change of view", async ({
  page,
  site,
}) => {
  await page.addInitScript(() => delete URLSearchParams.prototype.size);
  await open(page, `${site}?again`);
  await add(page, { "path.txt": PATH, "star.txt": STAR, "tail.txt": TAIL });
  await idle(page);
  await page.getByLabel("Cut", { exact: true }).evaluate((slider) => {
    for (let step = 0; step <= 400; step++) {
      slider.value = (slider.max * step) / 800;
      slider.dispatchEvent(new Event("input", { bubbles: true }));
    }
  });
  const cut = Number(await page.getByLabel("Cut", { exact: true }).getAttribute("max")) / 2;
  await expect.poll(() => Number(/cut=([\d.]+)/.exec(page.url())?.[1])).toBeCloseTo(cut, 2);
  await page.getByRole("link", { name: "Graph", exact: true }).click();
  await expect(headline(page)).toContainText("4 nodes");
});

test("each address fails alone and says why, opens offline, and can bring an update", async ({ page }) => {
  let text = PATH;
  const course = await serve({
    routes: {
      "/100%25.txt": (_, response) => response.end(text),
      "/cut.txt": (_, response) =>
        response.writeHead(200, { "content-length": 999 }).write("a b\n", () => response.destroy()),
    },
  });
  const address = `${course.url}#/compare?url=100%25.txt&url=gone.txt&url=cut.txt`;
  const reopen = async () => {
    await page.evaluate((address) => location.assign(address), address);
    await expect(page.getByText(/You are looking at a shared link/)).toBeVisible();
    await idle(page);
  };
  try {
    await open(page, address);
    await expect.poll(() => listed(page)).toEqual(["100% 4/3"]);
    await expect(page.locator(".message.problem")).toContainText(/gone.txt: the server answered 404/);
    await expect(page.locator(".message.problem")).toContainText(/cut.txt: the connection broke/);
    await button(page, "Add to my workspace").click();
    text = TAIL;
    await reopen();
    await button(page, "Add to my workspace").click();
    await button(page, "Take 1 change").click();
    await expect.poll(() => listed(page)).toEqual(["100% 4/4"]);
  } finally {
    course.close();
  }
  await reopen();
  await expect(page.getByText(/the files are from your last visit/)).toBeVisible();
  await expect.poll(() => listed(page)).toEqual(["100% 4/4"]);
});

test("an exercise holds both drawings, and the answer outlasts a reload and is what is handed in", async ({
  page,
  browser,
  site,
}) => {
  const first = (page) => page.getByRole("region", { name: "Graph 1", exact: true });
  const expectEdges = (page, count) =>
    expect(first(page).locator(".picture")).toHaveAccessibleName(new RegExp(` ${count} edges$`));
  await visit(page, "learn/playground");
  const exercise = await shareLink(page);
  const student = await asStranger(browser, `${site}#/learn/playground`);
  await first(student).getByLabel("Start from").selectOption({ label: "Grid" });
  await open(student, exercise);
  await expectEdges(student, 5);
  await toggle(first(student), "AF");
  await expect.poll(() => student.url()).not.toBe(exercise);
  await student.reload();
  await expectEdges(student, 6);
  await open(page, await shareLink(student));
  await expectEdges(page, 6);

  await button(student, "Add to my workspace").click();
  await expectEdges(student, 6);
  await visit(student, "compare");
  expect(await listed(student)).toEqual(["Your earlier drawing (first) 12/17"]);
});

test("an embed is the figure on screen, fits its frame, and leaves the focus with its host", async ({
  page,
  context,
}) => {
  await visit(page, "learn");
  const lessons = await page.locator(".contents ol a").evaluateAll((links) => links.map((link) => link.hash.slice(2)));
  const codes = [];
  for (const lesson of lessons) {
    await visit(page, lesson.split("?")[0]);
    const heights = await page.locator(".step").evaluateAll((steps) => steps.map((step) => step.offsetHeight));
    const tallest = page.locator(".step").nth(heights.indexOf(Math.max(...heights)));
    await tallest.evaluate((step) => step.scrollIntoView());
    await button(page, "Share").dispatchEvent("click");
    codes.push([
      await page.getByRole("textbox", { name: "Embed code" }).inputValue(),
      await tallest.locator("figure").first().getAttribute("aria-label"),
    ]);
    await button(page, "Close").click();
  }
  const blog = await serve({
    routes: Object.fromEntries(
      codes.map(([code], index) => [
        `/${index}`,
        (_, response) =>
          response.writeHead(200, { "content-type": "text/html; charset=utf-8" }).end(`<input autofocus>${code}`),
      ]),
    ),
  });
  const host = await context.newPage();
  try {
    for (const [index, [, title]] of codes.entries()) {
      await host.goto(`${blog.url}${index}`);
      await expect(headline(host.frameLocator("iframe"))).toHaveText(title);
      await idle(host.frames()[1]);
      expect(await host.frames()[1].evaluate(() => document.documentElement.scrollHeight - innerHeight), title).toBe(0);
      await expect(host.locator("input").first()).toBeFocused();
    }
  } finally {
    blog.close();
  }
});
