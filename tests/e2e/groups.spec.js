// From graphs and a table about them to a result, and what of the table leaves the device.
import { readFileSync } from "node:fs";
import { STUDY } from "./data.js";
import {
  add,
  asStranger,
  button,
  card,
  cells,
  downloaded,
  downloadedRows,
  expect,
  expectAccessible,
  headline,
  idle,
  link,
  saved,
  shareLink,
  signatures,
  test,
  visit,
} from "./support.js";

const { "about.csv": ABOUT, "regions.csv": REGIONS, ...nested } = STUDY;
const GRAPHS = Object.fromEntries(Object.entries(nested).map(([path, text]) => [path.split("/")[1], text]));

async function load(page, about = ABOUT) {
  await add(page, { ...GRAPHS, "about.csv": about, "regions.csv": REGIONS });
  await expect(page.locator("[data-table]")).toHaveCount(2);
  await visit(page, "compare/groups", { method: "weights" });
}

test("a table that comes before its graphs finds them, and the result says where they differ", async ({ page }) => {
  await add(page, { "about.csv": ABOUT });
  await idle(page);
  await add(page, { ...GRAPHS, "regions.csv": REGIONS });
  await expect(page.locator("[data-table]")).toHaveCount(2);
  await expect(page.locator("aside h2")).toHaveText("24 graphs");
  await link(page, "Groups").click();
  await button(page, "Compare weights").click();
  await expect(headline(page)).toHaveText(
    /^The graphs differ by “diet”: it explains \d+% of the variance \(p = 0.001\), and \d+% after size/,
  );
  await expect(card(page, "Each two groups")).toContainText("fat from lean and fat from mixed");
  expect((await cells(card(page, "Nodes")))[0][0]).toBe("5 (area F)");
  await expect(card(page, "Difference matrix").getByLabel("Order nodes by")).toHaveValue("side");
  await idle(page);
  await expectAccessible(page);

  // The zip file stores its members as they are.
  const report = String(await downloaded(page, button(page, "Download results")));
  for (const part of [
    "results.txt",
    await page.locator(".lede").textContent(),
    "most of all 5 (area F)",
    "Freedman–Lane",
    "name,other,effect,p,q",
  ])
    expect(report).toContain(part);

  await page.getByLabel("Filter by", { exact: true }).selectOption("diet");
  await page.getByRole("checkbox", { name: "fat" }).uncheck();
  await expect(page.getByText("16 of 24 graphs are compared.")).toBeVisible();
  await expect(headline(page)).toHaveText(/^No difference by “diet” is shown/);
  await page.getByLabel("Group by").selectOption("age");
  await expect(headline(page)).toContainText("“age”");
});

test("a faulty cell gives a message and no number, until it is mended; the edit is kept", async ({ page }) => {
  await load(page, `${ABOUT.replace("sub-1,lean", "sub-1,").replace("Oslo,14.5", "Oslo,old")}sub-99,fat,Oslo,1\n`);
  await expect(page.getByRole("alert")).toContainText("“diet” has no value for sub-1_dti");
  await expect(page.getByText("no graph fits 1 row of the table: sub-99")).toBeVisible();
  await expect(card(page, "Variance explained")).toHaveCount(0);
  await page.getByLabel("Leave out graphs with an empty cell").check();
  await expect(page.locator(".lede")).toContainText("Among 23 graphs");
  await page.getByRole("checkbox", { name: "age", exact: true }).check();
  await expect(page.getByRole("alert")).toContainText("“age” mixes numbers with text, such as “old”");

  await button(page, "Columns").click();
  for (const [cell, value] of [
    ["age of sub-2_dti", "14.5"],
    ["diet of sub-1_dti", "lean"],
  ]) {
    await page.getByLabel(cell).fill(value);
    await page.keyboard.press("Enter");
  }
  await expectAccessible(page);
  const rows = await downloadedRows(page, button(page, "Download columns"));
  expect(rows[1]).toEqual({ graph: "sub-1_dti", diet: "lean", site: "Oslo", age: "7.5" });
  await button(page, "Close").click();
  await idle(page);
  await page.reload();
  await expect(page.locator(".lede")).toContainText("Among 24 graphs");
});

test("repeated ids give a message and no number", async ({ page }) => {
  await load(page, `${ABOUT}sub-3,lean,Oslo,4\n`);
  await expect(page.getByText("“participant_id” has repeated ids: more than one row fits sub-3_dti")).toBeVisible();
  await expect(page.getByRole("alert")).toContainText("no value for sub-3_dti");
});

test("links and signature files carry only the ticked columns", async ({ page, browser }) => {
  await load(page);
  await visit(page, "compare/groups", {
    method: "canberra",
    by: "diet",
    within: "site",
    only: "site",
    is: "Oslo\nLima",
  });
  const bare = await shareLink(page);
  expect(bare.replace(/link=[^&]*/, "")).not.toMatch(/diet|site|Oslo/);
  const stranger = await asStranger(browser, bare);
  await signatures(stranger);
  expect(String(await saved(stranger, "Save workspace"))).not.toMatch(/mixed|Oslo/);
  await expect(stranger.locator("aside")).not.toContainText("lean");
  expect(String(await saved(page, "Save signature file"))).not.toMatch(/mixed|Oslo/);

  await visit(page, "compare/groups", { within: "" });
  await button(page, "Share").click();
  await expect(page.getByText("this view uses diet, which you have not ticked")).toBeVisible();
  await page.getByRole("dialog").getByRole("checkbox", { name: "diet" }).check();
  await expect(page.locator(".reveals")).toContainText("Each graph’s “diet”");
  await button(page, "Close").click();
  const colleague = await asStranger(browser, await shareLink(page));
  await expect(headline(colleague)).toHaveText(await headline(page).textContent());
  await expect(colleague.getByLabel("Group by").getByRole("option")).toHaveText([
    "Nothing",
    "diet",
    "nodes",
    "edges",
    "density",
  ]);

  const file = await saved(page, "Save signature file");
  expect(JSON.parse(file).graphs[0]).toMatchObject({ group: "fat", columns: { diet: "fat" } });
  const reader = await asStranger(browser, page.url().split("#")[0]);
  await add(reader, { "all.signatures.json": file });
  await link(reader, "Groups").click();
  await expect(headline(reader)).toHaveText(await headline(page).textContent());
});

test("the design comes back with the workspace", async ({ page, browser, site }) => {
  await load(page);
  await visit(page, "compare/groups", { by: "age", adjust: "diet", only: "site", is: "Oslo" });
  const sentence = await page.locator(".lede").textContent();
  expect(sentence).toMatch(
    /^Among 12 graphs, “age” explains \d+% of the variance after “diet” \(PERMANOVA on the Same weights/,
  );
  expect(String(await downloaded(page, button(page, "Download results")))).toContain(
    "Of 24 graphs, we took the 12 whose “site” was Oslo.",
  );
  const colleague = await asStranger(browser, site);
  await add(colleague, { "study.netsimile": await saved(page, "Save workspace") });
  await page.goto(site);
  for (const reopened of [colleague, page]) {
    await link(reopened, "Groups").click();
    await expect(reopened.locator(".lede")).toHaveText(sentence);
  }
});

test("plain numbers fit the graphs, a second table says what it changes, and a stray one stays out of links", async ({
  page,
}) => {
  await load(page, ABOUT.replaceAll("sub-", ""));
  await expect(headline(page)).toContainText("The graphs differ by “diet”");
  await add(page, { "second.csv": ABOUT.replace("sub-0,fat", "sub-0,lean") });
  await expect(page.getByText("its “diet” differs from that of an earlier table")).toBeVisible();
  await add(page, { "stray.csv": "id,dx,age\nx1,ill,30\nx2,well,41\nx3,ill,52\nx4,well,33\n" });
  await visit(page, "compare/overview", { method: "canberra", by: "" });
  await button(page, "Share").click();
  await expect(page.locator(".reveals li", { hasText: "Only the name" })).toContainText("stray");
});

test("a stored study opens with its table, its edit and its design", async ({ page }) => {
  await add(page, { "stored.netsimile": readFileSync("tests/stored/v3-columns.netsimile") });
  await link(page, "Groups").click();
  await expect(page.locator(".lede")).toContainText(
    "“age” explains 23% of the variance (PERMANOVA on the Same weights",
  );
  await button(page, "Columns").click();
  await expect(page.getByLabel("age of sub-2_dti")).toHaveValue("99");
});
