// The views of Compare claim no more than the numbers support, and no setting acts while it is hidden.
import { readFileSync } from "node:fs";
import { correlations, hubs, listOf, range, ring } from "./data.js";
import { add, button, card, cells, entry, expect, headline, idle, link, nearest, test, visit } from "./support.js";

const named = (names, edgesOf) => Object.fromEntries(names.map((name, seed) => [`${name}.txt`, listOf(edgesOf(seed))]));
const DAYS = range(20).map((day) => `day${day + 1}`);
const families = (seed) => (seed % 2 ? ring(200, seed) : hubs(200, seed));

test("a method says that it does not see direction, and offers one that does", async ({ page }) => {
  await add(page, { "web.dot": "digraph { a -> b; b -> c }", "back.dot": "digraph { b -> a; c -> b }" });
  await visit(page, "compare/pair");
  await expect(page.getByText("does not see the direction that these graphs have")).toBeVisible();
  await button(page, "Compare edges").click();
  await expect(headline(page)).toContainText("share 0 of their 4 directed edges");
  await expect(page.getByText("does not see")).toHaveCount(0);
  expect((await cells(card(page, "Edges gained and lost"))).map((row) => row[2]).join()).toBe(
    "gained,gained,lost,lost",
  );
});

test("Pair's verdict is Overview's, and its terms add up to the distance", async ({ page }) => {
  await add(page, named([..."abcdef"], families));
  await idle(page);
  const [, distance, rank] = /\(([\d.]+)\): they are (.*)/.exec(await nearest(page).textContent());
  await link(nearest(page), distance).click();
  await expect(headline(page)).toContainText(`are ${distance} apart: ${rank}`);
  await expect(card(page, "Term by term")).toContainText(`add up to the distance, ${distance}`);
});

test("any number of clusters can be typed, and a cut ends with its tree", async ({ page }) => {
  await add(page, named([..."abcdefgh"], families));
  const field = page.getByLabel("Number of clusters");
  await expect(field).toHaveValue("2");
  for (const count of [7, 6, 5, 4, 3]) {
    await field.fill(String(count));
    await field.press("Enter");
    await expect(page.getByText(new RegExp(`: ${count} clusters`))).toBeVisible();
  }
  await add(page, { "more.txt": listOf(hubs(200, 20)) });
  await expect(headline(page)).toContainText("These 9 graphs");
  await expect(field).toHaveValue("2");
});

test("steady growth is a drift, and a moved snapshot keeps the focus", async ({ page }) => {
  await add(
    page,
    named(DAYS, (day) => hubs(200 + 20 * day, 1)),
  );
  await visit(page, "compare/timeline");
  await expect(headline(page)).toContainText("It drifts over time");
  await expect(card(page, "Distance from the first snapshot")).toBeVisible();
  await button(page, "Move day14 later").focus();
  for (const place of [15, 16, 17]) {
    await page.keyboard.press("Enter");
    await expect(page.getByRole("row", { name: `${place} day14` })).toBeVisible();
    await expect(button(page, "Move day14 later")).toBeFocused();
  }
});

test("graphs with no sign of an order are a series only once the user says so", async ({ page }) => {
  await add(
    page,
    named([..."abcdefg"], (seed) => (seed < 3 ? hubs(300, seed) : ring(300, seed))),
  );
  await visit(page, "compare/timeline");
  await expect(headline(page)).toHaveText("Are these graphs snapshots of one network over time?");
  await button(page, "Treat them as a series").click();
  await expect(headline(page)).toContainText("The jump from c to d stands out. The series is too short");
});

test("the window stays as it was typed, and Pair lets go of a step", async ({ page }) => {
  const rows = range(6).flatMap((month) => hubs(40, month).map((edge) => [...edge, `2024-0${month + 1}-15`]));
  await add(page, { "log.csv": ["from,to,date", ...rows].join("\n"), "other.txt": listOf(ring(40, 1)) });
  await idle(page);
  await visit(page, "compare/timeline");
  expect((await cells(card(page, "Snapshots"))).map((row) => row[1])).toEqual(range(6).map((m) => `2024-0${m + 1}`));
  await card(page, "Snapshots").getByRole("link").first().click();
  await expect(headline(page)).toContainText("2024-01 and 2024-02");
  await link(page, "Timeline").click();

  const width = page.getByLabel("Window", { exact: true });
  await width.fill("3");
  await width.press("Enter");
  await page.getByLabel("Unit").selectOption("days");
  await expect(width).toHaveValue("3");
  await width.fill("1.1");
  await width.press("Enter");
  await idle(page);
  expect([await width.inputValue(), await page.getByLabel("Unit").inputValue()]).toEqual(["1.1", "d"]);
  await link(page, "Pair").click();
  await expect(page.getByRole("combobox", { name: "Beside" })).toBeVisible();
});

test("Methods tries those by name where they apply, and a hidden setting changes nothing", async ({ page }) => {
  await add(page, Object.fromEntries(range(4).map((seed) => [`m${seed}.csv`, correlations(seed, seed > 1)])));
  const rows = async (params) => {
    await visit(page, "compare/methods", params);
    await expect(headline(page)).toContainText("Without two groups");
    return (await cells(card(page, "Methods side by side"))).map((row) => row.slice(0, -1));
  };
  const usual = await rows({});
  expect(usual.map(([method]) => method).slice(-2)).toEqual(["Same edges", "Same weights"]);
  expect(await rows({ minSupport: 0.95 })).toEqual(usual);
});

test("a small matrix that was stored uncut is worked out again", async ({ page }) => {
  await add(page, { "stored.netsimile": readFileSync("tests/stored/v3-small-matrix.netsimile") });
  await idle(page);
  // 15% of 190 pairs.
  await expect(entry(page, "small")).toHaveAttribute("data-edges", "29");
});
