// Five people, each from the first screen to what they came for.
import { correlations, hubs, listOf, naiveDistance, naiveSignature, random, range, ring } from "./data.js";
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
  headline,
  idle,
  link,
  nearest,
  pick,
  test,
} from "./support.js";

test("a researcher finds the families and the odd one out, and leaves with a figure and a table", async ({ page }) => {
  const grid = range(380).flatMap((node) => [[node, node + 20], ...(node % 20 < 19 ? [[node, node + 1]] : [])]);
  await addFolder(page, {
    ...Object.fromEntries(
      range(4).flatMap((seed) => [
        [`hubs/h${seed}.txt`, listOf(hubs(400, seed))],
        [`rings/r${seed}.txt`, listOf(ring(400, seed))],
      ]),
    ),
    "other/grid.txt": listOf(grid),
    "README.md": "# Networks\n\nThese are the networks that the study is about, one folder for each kind.\n",
  });
  await expect(headline(page)).toHaveText(/^These 9 graphs fall into 2 .*clusters. grid stands apart/);
  await expect(nearest(page)).toHaveText(/^h0 is most like h\d/);
  await expect(page.getByText("1 file passed over")).toBeVisible();
  await idle(page);
  expect((await cells(card(page, "Nearest neighbors and outliers")))[0][0]).toBe("grid");
  await expect(page.getByText(/: 3 clusters \(1 single\)$/)).toBeVisible();

  const svg = String(await downloaded(page, button(card(page, "Distances and dendrogram"), "SVG")));
  expect(
    svg
      .match(/^[hr]\d$/gm)
      .join("")
      .replace(/\d/g, ""),
  ).toMatch(/^(hhhhrrrr|rrrrhhhh)$/);
  expect((await downloaded(page, button(card(page, "Map"), "PNG"))).subarray(1, 4).toString()).toBe("PNG");

  await link(page, "Pair").click();
  await pick(page, "Beside", "r0");
  await expect(page.locator(".answer")).toContainText(/Beside r0, h0 has .*clustering/);
  const terms = await downloadedRows(page, button(card(page, "Term by term"), "CSV"));
  const expected = naiveDistance(naiveSignature(hubs(400, 0)), naiveSignature(ring(400, 0)));
  expect(terms.reduce((sum, row) => sum + Number(row.part), 0)).toBeCloseTo(expected, 9);
  await expect(card(page, "Beside rewired copies")).toBeVisible();

  await button(page.getByRole("banner"), "Share").click();
  await expect(page.getByRole("textbox", { name: "Methods paragraph" })).toHaveValue(
    /2 graphs .*NetSimile 0\.\d.*Canberra.*arXiv:1209\.2684/s,
  );
});

test("a biologist finds the proteins most like one protein, and why", async ({ page }) => {
  const links = [
    "KIN1 ADP1",
    "KIN1 ADP2",
    "KIN1 SUB1",
    "KIN2 ADP1",
    "KIN2 ADP2",
    "KIN2 SUB2",
    "PHO1 SUB1",
    "PHO1 SUB2",
  ].map((pair) => pair.split(" "));
  const rows = [...links, ...links.map((pair) => pair.toReversed())].map(([a, b]) =>
    [a, b, `9606.${a}`, `9606.${b}`, 0, 0.9].join("\t"),
  );
  await add(page, {
    "string_interactions.tsv": [
      "#node1\tnode2\tnode1_string_id\tnode2_string_id\tcoexpression\tcombined_score",
      ...rows,
    ].join("\n"),
  });
  await expect(entry(page, "string_interactions")).toHaveAttribute("data-edges", "8");
  await link(page, "Nodes").click();
  await pick(page, "Node", "kin2");
  await expect(headline(page)).toHaveText("KIN2 is most like KIN1 (0.667).");
  await link(headline(page), "0.667").click();
  await expect(card(page, "Shared and unshared neighbors").locator("p")).toHaveText([
    "Shared (2): ADP1, ADP2",
    "Only KIN2 (1): SUB2",
    "Only KIN1 (1): SUB1",
  ]);
});

test("an analyst finds the week in which the messages changed", async ({ page }) => {
  const next = random(1);
  const weeks = range(14).filter((week) => week !== 3);
  const messages = weeks.flatMap((week) =>
    (week < 8 ? hubs(150, week) : ring(150, week)).map((edge, index) => [
      ...edge,
      new Date(Date.UTC(2024, 0, 1 + 7 * week) + (index && next() * 6e8)).toISOString(),
    ]),
  );
  await add(page, { "messages.csv": ["from,to,time", ...messages].join("\n") });
  await link(page, "See how it changed over time").click();
  await page.getByLabel("Unit").selectOption("weeks");
  await expect(headline(page)).toContainText("It changed for good between 2024-02-19 and 2024-02-26");
  const rows = await downloadedRows(page, button(card(page, "Snapshots"), "CSV"));
  expect(rows.map((row) => row.edges === "0")).toEqual(range(14).map((week) => week === 3));
  const step = naiveDistance(naiveSignature(hubs(150, 7)), naiveSignature(ring(150, 8)));
  expect(Number(rows[8].distance)).toBeCloseTo(step, 9);
  await card(page, "Snapshots")
    .getByRole("row", { name: /lasting change/ })
    .getByRole("link")
    .click();
  await expect(headline(page)).toContainText(new RegExp(`2024-02-19 and 2024-02-26 .*${step.toFixed(3)}`));
});

test("a neuroscientist learns whether two groups of correlation matrices differ", async ({ page }) => {
  await addFolder(
    page,
    Object.fromEntries(
      range(8).flatMap((seed) => [
        [`controls/c${seed}.csv`, correlations(seed, false)],
        [`patients/p${seed}.csv`, correlations(50 + seed, true)],
      ]),
    ),
  );
  // A tenth of the 780 pairs.
  await expect(page.locator("[data-state=ready][data-edges='78']")).toHaveCount(16);
  await expect(page.getByText(/All graphs are prepared: nearly complete, so cut to its strongest 10%/)).toBeVisible();
  await link(page, "Label").click();
  await button(page, "Compare weights").click();
  await expect(card(page, "How well it labels").locator("dd")).toHaveText(["100%", "47%", "50%"]);
  await link(page, "Groups").click();
  await expect(headline(page)).toHaveText(/^The groups differ: they explain \d+% of the variance \(p [=<] 0\.00/);

  await page.getByLabel("Method").selectOption("edges");
  await page.getByText("Does it hold at other densities?").click();
  expect(
    (await downloadedRows(page, button(card(page, "Separation against density"), "CSV"))).length,
  ).toBeGreaterThanOrEqual(9);

  await page.getByLabel("Method").selectOption("weights");
  await link(page, "Pair").click();
  await pick(page, "Beside", "p0");
  await idle(page);
  const changed = (await cells(card(page, "Nodes whose neighbors changed most"))).slice(0, 8).map(([name]) => name);
  expect(changed.sort()).toEqual(["R0", "R1", "R10", "R11", "R20", "R21", "R30", "R31"]);
});
