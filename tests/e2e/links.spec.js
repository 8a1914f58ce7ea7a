// Links: what they carry, what they reveal, and what they leave alone.
import { gunzipSync } from "node:zlib";
import { serve } from "../../scripts/browser.mjs";
import { correlations, hubs, listOf, PATH, STAR, TAIL } from "./data.js";
import {
  add,
  asStranger,
  button,
  entry,
  expect,
  headline,
  idle,
  open,
  shareLink,
  signatures,
  test,
  visit,
} from "./support.js";

const contents = (url) =>
  gunzipSync(Buffer.from(new URLSearchParams(url.split("?")[1]).get("link"), "base64url")).toString("latin1");

test("recipes, small graphs and large graphs reopen the same view in a clean profile", async ({ page, browser }) => {
  await page.getByRole("button", { name: /^Four models/ }).click();
  await button(page, "Examples").click();
  await page.getByRole("button", { name: /^Classic networks/ }).click();
  const large = listOf(hubs(3000, 1).map((edge) => edge.map((node) => `secret${node}`)));
  await add(page, { "brain.csv": correlations(1), "large.txt": large });
  await idle(page);
  await button(page, "Prepare").click();
  await page.getByLabel("Strongest % of pairs").fill("15");
  await button(page, "Apply to all graphs").click();
  await entry(page, "large").getByRole("button").first().click();
  await visit(page, "compare", { method: "shape", node: "secret7" });
  const sentence = await headline(page).textContent();

  await button(page, "Share").click();
  await expect(page.locator(".reveals li")).toHaveText([
    /^Everything.*brain/,
    /^Only the name.*large/,
    /recipe/,
    /How you prepared/,
  ]);
  await button(page, "Close").click();
  const url = await shareLink(page);
  expect(url + contents(url)).not.toContain("secret");

  const visitor = await asStranger(browser, url);
  await expect(headline(visitor)).toHaveText(sentence);
  expect(await signatures(visitor)).toBe(await signatures(page));
  await expect(entry(visitor, "brain")).toHaveAttribute("data-edges", "117");
});

test("a link holds no removed graph, no former name, and on request no node", async ({ page }) => {
  await add(page, { "confidential.txt": "alice bob\nbob carol\n", "gone.txt": "mallory eve\neve trent\n" });
  await visit(page, "graph");
  await page.getByLabel("Name", { exact: true }).fill("sample");
  await page.keyboard.press("Enter");
  await button(page, "Remove gone").click();
  const whole = contents(await shareLink(page));
  expect(whole).toContain("alice");
  expect(whole).not.toMatch(/confidential|mallory/);
  await button(page, "Share").click();
  await page.getByLabel(/share only signatures/).check();
  await expect(page.locator(".reveals")).toContainText("Only the name");
  expect(contents(await page.getByRole("textbox", { name: "Link", exact: true }).inputValue())).not.toContain("alice");
});

test("a link never replaces the visitor's work, and a cut-off one says so", async ({ page, browser, site }) => {
  await add(page, { "path.txt": PATH, "star.txt": STAR });
  await idle(page);
  const url = await shareLink(page);
  const visitor = await asStranger(browser, site);
  await add(visitor, { "mine.txt": TAIL });
  await idle(visitor);

  await open(visitor, url.slice(0, -25));
  await expect(visitor.getByRole("alert")).toContainText("This link is cut off");
  await open(visitor, url);
  await expect(visitor.locator("[data-graph]")).toHaveText([/path/, /star/]);
  await button(visitor, "Back to my work").click();
  await expect(visitor.locator("[data-graph]")).toHaveText([/mine/]);

  await open(visitor, url);
  await button(visitor, "Add to my workspace").click();
  await idle(visitor);
  await visitor.reload();
  await expect(visitor.locator("[data-state=ready]")).toHaveCount(3);
});

test("files by address: beside the page at once, elsewhere only by consent, and a refusal is explained", async ({
  page,
}) => {
  const asked = [];
  const file = (text, headers) => (request, response) => {
    asked.push(request.url);
    response.writeHead(200, headers).end(text);
  };
  const course = await serve({ routes: { "/data/path.txt": file(PATH), "/data/star.txt": file(STAR) } });
  const other = await serve({
    routes: { "/open.txt": file(TAIL, { "access-control-allow-origin": "*" }), "/closed.txt": file(TAIL) },
  });
  try {
    await open(page, `${course.url}#/compare?url=data/path.txt&url=data/star.txt`);
    await expect(headline(page)).toContainText("path and star are 0.386 apart");
    await open(page, await shareLink(page));
    await expect(headline(page)).toContainText("path and star are 0.386 apart");

    await open(page, `${course.url}#/graph?url=${other.url}open.txt`);
    await expect(headline(page)).toHaveText("Fetch these files?");
    expect(asked).not.toContain("/open.txt");
    await button(page, "Fetch the files").click();
    await expect(entry(page, "open")).toHaveAttribute("data-edges", "4");

    await open(page, `${course.url}#/graph?url=${other.url}closed.txt`);
    await button(page, "Fetch the files").click();
    await expect(page.getByRole("alert")).toContainText("CORS");
  } finally {
    course.close();
    other.close();
  }
});

test("the embed code shows one view in another site's frame", async ({ page }) => {
  await add(page, { "path.txt": PATH, "star.txt": STAR });
  await idle(page);
  await button(page, "Share").click();
  const code = await page.getByRole("textbox", { name: "Embed code" }).inputValue();
  const blog = await serve({
    routes: { "/post": (_, response) => response.writeHead(200, { "content-type": "text/html" }).end(code) },
  });
  await page.goto(`${blog.url}post`);
  const frame = page.frameLocator("iframe");
  await expect(headline(frame)).toContainText("0.386");
  await expect(frame.locator("header, aside")).toHaveCount(0);
  blog.close();
});
