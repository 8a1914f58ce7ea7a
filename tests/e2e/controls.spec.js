// Controls that do what they say, tables that show their numbers, and downloads that stand alone.
import { parse } from "csv-parse/sync";
import { correlations, hubs, listOf, PATH, range, ring, STAR, TAIL } from "./data.js";
import {
  add,
  addFolder,
  button,
  card,
  cells,
  downloaded,
  downloadedRows,
  entry,
  expect,
  expectAccessible,
  headline,
  idle,
  listed,
  test,
  visit,
} from "./support.js";

const field = (page, label) => page.getByLabel(label, { exact: true });
const fault = (page) => page.getByRole("dialog").getByRole("alert");

async function fileName(page, control) {
  const [download] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return download.suggestedFilename();
}

test("Prepare does not go on with a number out of range", async ({ page }) => {
  await add(page, { "brain.csv": correlations(1) });
  await button(page, "Prepare").click();
  const share = field(page, "Strongest % of pairs");
  await share.fill("150");
  await button(page, "Apply to all graphs").click();
  await expect(fault(page)).toHaveText("Enter a number from 0.001 to 100.");
  await expectAccessible(page);
  await button(page, "Clear").click();
  await expect(share).toHaveValue("");
  await expect(fault(page)).toHaveCount(0);
  await share.fill("20");
  await share.press("Enter");
  await expect(entry(page, "brain")).toHaveAttribute("data-edges", "156");
});

test("Make adds what its fields say, and nothing that the model refuses", async ({ page }) => {
  await button(page, "Make graphs").click();
  await field(page, "Nodes").fill("0");
  await button(page, "Add 1 graph").click();
  await expect(fault(page)).toHaveText("Enter a whole number from 1 to 10,000,000.");
  await field(page, "Nodes").fill("300");
  await field(page, "Model").selectOption("watts-strogatz");
  await field(page, "Neighbors in the ring").fill("5");
  await page.keyboard.press("Enter");
  await expect(fault(page)).toContainText("even");
  await expect(button(page, "Add 1 graph")).toBeDisabled();

  await field(page, "Neighbors in the ring").fill("6");
  await field(page, "How many").fill("2");
  await button(page, "Add 2 graphs").click();
  await expect(page.locator("[data-graph]")).toHaveCount(2);
  await button(page, "Make").click();
  await field(page, "Model").selectOption("watts-strogatz");
  await field(page, "Nodes").fill("300");
  // Too many for the preview's nodes, but not for the graph's.
  await field(page, "Neighbors in the ring").fill("160");
  await button(page, "Add 1 graph").click();
  await expect
    .poll(() => listed(page))
    .toEqual([
      "Watts–Strogatz 300 #1 300/900",
      "Watts–Strogatz 300 #2 300/900",
      "Watts–Strogatz 300 (degree 160) #1 300/24000",
    ]);
});

test("a pasted graph is picked and in view, also past a filter", async ({ page }) => {
  await add(page, Object.fromEntries(range(30).map((seed) => [`g${seed}.txt`, listOf(hubs(12, seed))])));
  await idle(page);
  await field(page, "Filter by name or group").fill("g1");
  await button(page, "Paste").click();
  await page.getByRole("dialog").getByRole("textbox").first().fill(STAR);
  await button(page, "Add graph").click();
  await expect(entry(page, "Pasted")).toBeInViewport({ ratio: 0.9 });
  await expect(entry(page, "Pasted").getByRole("button").first()).toHaveAttribute("aria-current", "true");
});

test("on a laptop, long names and many groups hide no column", async ({ page }) => {
  const families = ["collaboration", "communication", "infrastructure", "autonomous_systems_of_2004", "biological"];
  const files = families.flatMap((family, kind) =>
    range(3).map((seed) => [
      `${family}/${family}_network_of_subject_${seed}.txt`,
      listOf((kind % 2 ? hubs : ring)(30 + 9 * kind, seed + 1)),
    ]),
  );
  await addFolder(page, Object.fromEntries(files));
  await idle(page);
  for (const width of [1280, 1440]) {
    await page.setViewportSize({ width, height: 900 });
    for (const [view, title] of [
      ["compare/overview", "Nearest neighbors and outliers"],
      ["compare/pair", "Term by term"],
      ["compare/label", "How well it labels"],
      ["graph/fit", "Models, nearest first"],
    ]) {
      await visit(page, view);
      await expect(card(page, title)).toBeVisible();
      const cut = await card(page, title)
        .locator(".scroller, th, td")
        .evaluateAll((all) => all.filter((one) => one.scrollWidth > one.clientWidth + 1).map((one) => one.textContent));
      expect(cut, `${title} at ${width}`).toEqual([]);
    }
  }
});

test("a chart's table has each mark once, under headings that say what they are", async ({ page }) => {
  const days = range(14).map((day) => [`day${day}.txt`, listOf(day < 13 ? ring(60, 1) : hubs(60, 1, 4))]);
  await add(page, Object.fromEntries(days));
  await visit(page, "compare/overview");
  await button(card(page, "Map"), "Table").click();
  await expect(card(page, "Map")).toContainText("1 to 10 of 14");

  await visit(page, "compare/timeline");
  const steps = await downloadedRows(page, button(card(page, "Distance from the snapshot before"), "CSV"));
  expect(steps.filter(({ label }) => label).map((row) => row["Stands out"])).toEqual([...Array(12).fill(""), "yes"]);

  await visit(page, "compare/methods");
  const [header] = parse(await downloaded(page, button(card(page, "Entropy of each graph’s descriptor"), "CSV")));
  expect(header).toEqual(["label", "entropy (bits)", "method"]);
  for (const row of await cells(card(page, "Methods side by side"))) expect(row.at(-1)).toMatch(/\d m?s$/);
});

test("a download from Compare is named for its method or table", async ({ page }) => {
  await add(page, { "path.txt": PATH, "star.txt": STAR, "tail.txt": TAIL });
  await visit(page, "compare/overview");
  for (const kind of ["CSV", "SVG", "PNG"])
    expect(await fileName(page, button(card(page, "Map"), kind))).toMatch(/^NetSimile.*-Map\.(csv|svg|png)$/);
  await visit(page, "compare/pair");
  const terms = card(page, "Where the distance comes from");
  expect(parse(await downloaded(page, button(terms, "CSV")))[0]).not.toContain("y");
  await visit(page, "compare/overview", { method: "eig" });
  expect(await fileName(page, button(page, "Download merges"))).toMatch(/EIG.*-dendrogram\.csv$/);
  expect(await fileName(page, button(page, "Download signatures"))).toBe("signatures.csv");
  await add(page, { "my distances.csv": ",path,star,tail\npath,0,2,3\nstar,2,0,1\ntail,3,1,0\n" });
  await expect(page.locator(".lede")).toContainText("my distances");
  expect(await fileName(page, button(card(page, "Map"), "SVG"))).toBe("my-distances-Map.svg");
});

test("right-to-left names leave a headline in its order", async ({ page }) => {
  await add(page, { "רשת ראשונה 1.txt": PATH, "شبكة.txt": STAR });
  for (const view of ["compare/overview", "compare/pair"]) {
    await visit(page, view);
    await expect(headline(page)).toContainText("רשת ראשונה 1");
    // Of all else than those letters, each character stands to the right of the one before, or on a later line.
    const misplaced = await headline(page).evaluate((heading) => {
      const walker = document.createTreeWalker(heading, NodeFilter.SHOW_TEXT);
      const boxes = [];
      while (walker.nextNode())
        for (const { 0: text, index } of walker.currentNode.data.matchAll(/[\u0590-\u06ff]+( [\u0590-\u06ff]+)*|\S/g)) {
          const range = new Range();
          range.setStart(walker.currentNode, index);
          range.setEnd(walker.currentNode, index + text.length);
          boxes.push({
            text,
            box: range.getBoundingClientRect(),
            inLink: !!walker.currentNode.parentElement.closest("a"),
          });
        }
      const follows = (a, b) => b.box.left >= a.box.left || b.box.top > a.box.top + 10;
      return boxes.filter((one, at) => at && !(one.inLink && boxes[at - 1].inLink) && !follows(boxes[at - 1], one));
    });
    expect(misplaced.map(({ text }) => text)).toEqual([]);
  }
});
