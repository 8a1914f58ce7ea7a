// What comes beside graphs: the attributes of their nodes, and distances from another tool.
import { hubs, listOf, PATH, range, ring } from "./data.js";
import {
  add,
  addFolder,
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
  listed,
  nearest,
  rename,
  saved,
  shareLink,
  test,
  visit,
} from "./support.js";

const CLUB = `graph [
  node [ id 0 label "ann" team "<b>red</b>" age 31 ] node [ id 1 label "bo" team "blue" age 27 ]
  node [ id 2 label "cy" team "blue" ] edge [ source 0 target 1 ] edge [ source 1 target 2 ] ]`;
const PEOPLE = "Who is who\n\nname;team;height\nd;=1+1;1,6\nb;blue;1,85\na;red;1,7\n";

/** Each node's name and attributes. */
async function attributes(page) {
  await visit(page, "graph/features");
  return (await cells(card(page, "Nodes and their features"))).map((row) => [row[0], ...row.slice(8)].join(" ")).sort();
}

test("attributes show, color the picture, and last through a reload, a workspace and GraphML", async ({
  page,
  browser,
  site,
}) => {
  const expected = ["ann <b>red</b> 31", "bo blue 27", "cy blue –"];
  await add(page, { "club.gml": CLUB });
  expect(await attributes(page)).toEqual(expected);
  await page.getByLabel("Color by").selectOption({ label: "team" });
  await expect(page.locator(".legend").first()).toContainText("<b>red</b>");
  await idle(page);
  await expectAccessible(page);
  await page.reload();
  expect(await attributes(page)).toEqual(expected);
  const files = {
    "club.netsimile": await saved(page, "Save workspace"),
    "club.graphml": await downloaded(page, button(page, "Download GraphML")),
  };
  for (const [name, bytes] of Object.entries(files)) {
    const other = await asStranger(browser, site);
    await add(other, { [name]: bytes });
    expect(await attributes(other), name).toEqual(expected);
  }
});

test("a link holds the attribute on screen and no other", async ({ page, browser }) => {
  await add(page, { "club.gml": CLUB });
  await visit(page, "graph/features");
  expect(await attributes(await asStranger(browser, await shareLink(page)))).toEqual(["ann", "bo", "cy"]);
  await page.getByLabel("Color by").selectOption({ label: "age" });
  expect(await attributes(await asStranger(browser, await shareLink(page)))).toEqual(["ann 31", "bo 27", "cy –"]);
});

for (const [order, drops] of Object.entries({
  with: [{ "ties.txt": PATH, "people.csv": PEOPLE }],
  after: [{ "ties.txt": PATH }, { "people.csv": PEOPLE }],
  before: [{ "people.csv": PEOPLE }, { "ties.txt": PATH }],
})) {
  test(`a table of nodes dropped ${order} its graph gives it attributes`, async ({ page }) => {
    for (const files of drops) {
      await add(page, files);
      await idle(page);
    }
    await expect.poll(() => listed(page)).toEqual(["ties 4/3"]);
    await expect.poll(() => attributes(page)).toEqual(["a red 1.70", "b blue 1.85", "c – –", "d =1+1 1.60"]);
    const rows = await downloadedRows(page, button(page, "Download with attributes"));
    expect(rows.map(({ team, height }) => `${team} ${height}`)).toEqual(["red 1.7", "blue 1.85", " ", "'=1+1 1.6"]);
  });
}

test("a table with no telling names is about nodes if it names them, and a tree on them is a graph", async ({
  page,
}) => {
  const rows = (row) =>
    range(12)
      .map((ant) => `Ant${ant + 1},${row(ant)}\n`)
      .join("");
  await add(page, {
    "ties.csv": `from,to\n${rows((ant) => `Ant${ant}`)}`,
    "tree.csv": `worker,boss\n${rows((ant) => `Ant${ant >> 1}`)}`,
    "plain.csv": `ant,role\n${rows((ant) => (ant % 3 ? "nurse" : "guard"))}`,
  });
  await expect.poll(() => listed(page)).toEqual(["ties 13/12", "tree 13/12"]);
  await expect.poll(async () => (await attributes(page)).slice(0, 3)).toEqual(["Ant0 –", "Ant1 guard", "Ant10 guard"]);
});

// Points on a line, at 0, 1, 10 and 12.
const LINE = '"","p","q","r","s"\n"p",0,1,10,12\n"q",1,0,9,11\n"r",10,9,0,2\n"s",12,11,2,0\n';

test("a table of distances alone gives the dendrogram, and can be a graph after all", async ({ page }) => {
  await add(page, { "distances.csv": LINE });
  await expect(nearest(page)).toContainText("p is most like q (1");
  const merges = await downloadedRows(page, button(page, "Download merges"));
  expect(merges.map(({ height }) => Number(height))).toEqual([1, 2, 10.5]);
  await idle(page);
  await expectAccessible(page);
  await page.reload();
  await expect(nearest(page)).toContainText("p is most like q (1");
  await button(page, "Read as a graph: distances").click();
  await expect.poll(() => listed(page)).toEqual(["distances 4/6"]);
});

test("so does a large one, which is listed before it is stored", async ({ page }) => {
  const rows = range(300).map((a) => [`g${a}`, ...range(300).map((b) => Math.abs(a * a - b * b))]);
  await add(page, { "distances.csv": [["", ...rows.map(([name]) => name)], ...rows].join("\n") });
  await expect(nearest(page)).toContainText("g0 is most like g1 (1");
});

test("a graph that takes another's old name does not take its row of a table", async ({ page }) => {
  await add(page, {
    "a.txt": PATH,
    "b.txt": PATH,
    "c.txt": PATH,
    "distances.csv": ",a,b,c\na,0,0.5,0.75\nb,0.5,0,0.25\nc,0.75,0.25,0\n",
  });
  await expect(page).toHaveURL(/table=/);
  await add(page, { "stranger.txt": PATH });
  await rename(page, "a", "first");
  await rename(page, "stranger", "a");
  await page.evaluate(() => location.assign(location.hash.replace("#/graph", "#/compare")));
  await idle(page);
  await page.getByRole("combobox").filter({ hasText: "distances" }).selectOption({ label: "Your table: distances" });
  const merges = await downloadedRows(page, button(page, "Download merges"));
  expect(merges.map(({ height }) => Number(height))).toEqual([0.25, 0.625]);
});

test("a table that names the graphs takes the place of the method, with their groups", async ({ page, browser }) => {
  const paths = ["x/p", "x/q", "y/r", "y/s"];
  await addFolder(
    page,
    Object.fromEntries(range(4).map((at) => [`${paths[at]}.txt`, listOf((at % 2 ? hubs : ring)(30, at))])),
  );
  await idle(page);
  await add(page, { "other tool.csv": LINE });
  await expect(page.locator("[data-table]")).toHaveCount(1);
  await visit(page, "compare/groups");
  const [{ r_squared }] = await downloadedRows(page, button(card(page, "Variance explained"), "CSV"));
  // Squares about the group means, over those about the mean of all.
  expect(Number(r_squared)).toBeCloseTo(1 - 2.5 / 112.75, 12);
  const visitor = await asStranger(browser, await shareLink(page));
  await expect(headline(visitor)).toHaveText(await headline(page).textContent());
});
