// Every lesson from top to bottom. The expected numbers are worked out by hand, as the comments show.
import { expectVerdict, fact, node, result, row, step, toggle, tool, verdict } from "./learn-support.js";
import { expect, expectAccessible, idle, test, visit } from "./support.js";

const slide = (scope, label, value) => scope.getByRole("slider", { name: label, exact: true }).fill(String(value));
const choose = (scope, name) => scope.getByRole("radio", { name }).check();
const number = async (locator) => Number((await locator.textContent()).replace("−", "-"));
const words = (text) => text.split(" ");

/** `wrong` leaves the task as `right` expects to find it. */
const LESSONS = {
  rows: {
    async figures(at) {
      await toggle(at("matrix"), "AB");
      await expect(row(at("matrix"), "B")).toHaveText(words("1 0 1 1 0 1 1"));
      await row(at("matrix"), "A").nth(2).click();
      await expect(at("matrix").getByRole("group", { name: "7 nodes and 10 edges" })).toBeVisible();
      await expect(row(at("matrix"), "C")).toHaveText(words("0 1 0 0 0 0 0"));
      await node(at("row"), "B").click();
      await expect(at("row")).toContainText("Row B has a 1 under C, D, F and G. Its degree is 4.");
      await toggle(at("shared"), "DG");
      await expect(at("shared")).toContainText("D and G share 2 neighbors: B and E.");
    },
    answer: "Still two",
    revealed: (figure) => expect(row(figure, "A×B")).toHaveText(words("0 0 1 1 0 0 0 2")),
    wrong: [(task) => toggle(task, "CE CF AB"), "The graph has 13 edges"],
    right: (task) => toggle(task, "AB"),
  },
  cosine: {
    async figures(at) {
      await slide(at("popular"), "Other friends of B", 6);
      await expect(fact(at("popular"), "Cosine")).toHaveText("0.500"); // 2 / √(2 × 8)
      await expect(at("formula").locator(".formula mn")).toHaveText(words("2 3 4 0.577"));
      await toggle(at("formula"), "AF");
      await expect(result(at("formula"))).toHaveText("0.750"); // 3 / √(4 × 4)
      await toggle(at("formula"), "AF AC AD AE");
      await expect(result(at("formula"))).toHaveText("no score");
      await toggle(at("angle"), "CD");
      await expect(at("angle")).toContainText("cosine = 0.816"); // 2 / √(2 × 3)
    },
    answer: "Between 0 and 1",
    async revealed(figure) {
      await expect(result(figure)).toHaveText("0.667");
      await figure.getByLabel("Count a node as its own neighbor").check();
      await expect(result(figure)).toHaveText("1");
    },
    wrong: [(task) => toggle(task, "AE BF BG AB"), "A and B are linked"],
    right: (task) => toggle(task, "AB"),
  },
  pearson: {
    async figures(at) {
      await expect(result(at("chance"))).toHaveText("1.71"); // 3 × 4 / 7
      await tool(at("chance"), "100 times").click();
      await expect(at("chance")).toContainText(/Shuffle 100 shares [0-3] neighbor/);
      await expect(row(at("chance"), "B").last()).toHaveText("4");
      await expect(result(at("formula"))).toHaveText("0.167"); // (2 − 12/7) / (12/7)
      await toggle(at("formula"), "AF");
      await expect(result(at("formula"))).toHaveText("0.417"); // (3 − 16/7) / (12/7)
      await slide(at("crowd"), "Strangers", 5);
      await expect(fact(at("crowd"), "Pearson")).toHaveText("0.408"); // (2 − 1) / √(9/4 × 8/3)
      await expect(fact(at("crowd"), "Cosine")).toHaveText("0.577");
    },
    answer: "Below 0",
    revealed: (figure) => expect(result(figure)).toHaveText("−0.548"), // −6 / √(12 × 10)
    wrong: [(task) => toggle(task, "AC"), "share 1 neighbor,"],
    right: (task) => toggle(task, "AC AB"),
  },
  direction: {
    async figures(at) {
      await toggle(at("arrows"), "CA");
      await expect(row(at("arrows"), "C")).toHaveText(words("1 0 0 0 0 0 0"));
      await expect(row(at("arrows"), "D")).toHaveText(words("0 0 0 0 0 0 0"));
      // 1 / √(2 × 2), 1 / √(1 × 2) and 2 / √(3 × 4)
      for (const [way, cosine] of Object.entries({ "Out:": "0.500", "In:": "0.707", "Undirected:": "0.577" })) {
        await choose(at("ways"), way);
        await expect(result(at("ways"))).toHaveText(cosine);
      }
      await slide(at("weights"), "Calls between B and E", 4);
      await expect(row(at("weights"), "A×B")).toHaveText(words("0 0 16 4 4 24"));
      await expect(result(at("weights"))).toHaveText("0.873"); // 24 / (√21 × 6)
    },
    answer: "It stays the same",
    revealed: (figure) => expect(figure.locator(".facts dd")).toHaveText(["0.571", "0.571"]), // 12 / 21
    wrong: [(task) => toggle(task, "AG BC EA"), "must each be cited"],
    right: (task) => toggle(task, "EA EB"),
  },
  egonet: {
    async figures(at) {
      await node(at("egonet"), "G").click();
      await expect(at("egonet")).toContainText("G, its 2 neighbors, and the 3 edges");
      // Neighbors B, C, D and E have degrees 3, 4, 4, 2 and clustering 1/3, 1/2, 1/3, 0.
      const figure = at("features");
      await expect(figure.locator(".choices b")).toHaveText(words("4 0.333 3.25 0.292 6 5 3"));
      const lit = { Degree: 4, Clustering: 2, "Egonet edges": 6, "Edges leaving the egonet": 5 };
      for (const [feature, edges] of Object.entries(lit)) {
        await figure.locator(".choices").getByText(feature, { exact: true }).hover();
        await expect(figure.locator(".edge[data-tone=second]")).toHaveCount(edges);
      }
      await choose(figure, "Nodes two steps away");
      await expect(figure.locator(".node[data-tone=second]")).toHaveText(words("F G H"));
      await choose(figure, "Neighbor degree");
      await expect(figure.locator(".formula mn")).toHaveText(words("3 4 4 2 4 3.25"));
      await toggle(at("table"), "HG");
      await expect(row(at("table"), "I")).toHaveText(words("1 0 3 0.333 1 2 2"));
      await expect(at("table").locator("tr:has(.changed) th")).toHaveText(words("A C D G H I"));
    },
    answer: "Edges leaving the egonet",
    revealed: (figure) => expect(result(figure)).toHaveText("5"),
    wrong: [(task) => toggle(task, "DE"), "two steps from A is 3, not 2"],
    right: (task) => toggle(task, "DH"),
  },
  signature: {
    async figures(at) {
      await expect(result(at("column"))).toHaveText("2.67"); // 24 / 9
      // Degrees 1 2 2 2 2 3 4 4 4 have central moments 10/9, 4/27 and 2.
      await expect(at("five").locator(".choices b")).toHaveText(words("2 2.67 1.05 0.126 −1.38"));

      await toggle(at("five"), "AF AG AH AI");
      await expect(at("five").locator(".choices b").nth(1)).toHaveText("3.56"); // 32 / 9
      for (const summary of [3, 4])
        expect(await number(at("five").locator(".choices b").nth(summary))).toBeGreaterThan(1.5);
      await at("signature").getByLabel("Graph", { exact: true }).selectOption("Cycle");
      await expect(row(at("signature"), "Nodes two steps away")).toHaveText(words("2 2 0 0 0"));
    },
    answer: "The median",
    revealed: (figure) => expect(figure.locator(".facts dd")).toHaveText(words("1 1.95 6.02")), // 80/41, 39√40/41
    wrong: [(task) => toggle(task, "AF AD BE AC"), "The sd of the degrees is 0.577"], // 4 3 3 3 3 2
    right: (task) => toggle(task, "AC CF"),
  },
  canberra: {
    async figures(at) {
      await choose(at("term"), "Both × 1,000");
      await expect(at("term").locator(".formula mn")).toHaveText(words("2,000 6,000 2,000 6,000 0.500"));
      await slide(at("term"), "q", -1);
      await expect(result(at("term"))).toHaveText("1");
      await expect(result(at("terms"))).toHaveText("0.200"); // medians 1.5 and 1
      await at("terms").getByRole("button", { name: "sd of degree" }).click();
      await expect(result(at("terms"))).toHaveText("0.268"); // 1/2 and √3/2
      await expect(result(at("sum"))).toHaveText("0");
      await toggle(at("sum"), "EI");
      await expect(row(at("sum"), "Degree").nth(1)).toHaveText("0.0400"); // 24/9 and 26/9
    },
    answer: "0 against 0.001",
    async revealed(figure) {
      await expect(result(figure)).toHaveText("1");
      await figure.locator(".choices").getByLabel("1 against 5").check();
      await expect(result(figure)).toHaveText("0.667");
    },
    wrong: [(task) => toggle(task, "AC"), "not 0"],
    right: (task) => toggle(task, "AC BD"),
  },
  models: {
    async figures(at) {
      await slide(at("random"), "Mean degree", 0);
      await expect(at("random").locator(".facts dd")).toHaveText(words("0 0 0"));
      await slide(at("ring"), "Neighbors in the ring", 6);
      await expect(at("ring").locator(".facts dd")).toHaveText(words("6 0 0.600")); // 3(k − 2) / 4(k − 1)
      await slide(at("hubs"), "Edges of each new node", 3);
      await expect(fact(at("hubs"), "Mean degree")).toHaveText("5.70"); // 2 × 3 × 57 / 60
      await slide(at("fire"), "Forward burning", 0);
      await slide(at("fire"), "Backward burning", 0);
      await expect(at("fire").getByRole("img", { name: "60 nodes and 59 edges" })).toBeVisible();
      await expect(fact(at("fire"), "Mean clustering")).toHaveText("0");
    },
    answer: "twice as large",
    async revealed(figure) {
      await expect(figure.locator(".facts dd")).toHaveText([/\d/, /\d/]);
      const [larger, random] = await Promise.all((await figure.locator(".facts dd").all()).map(number));
      expect(larger).toBeLessThan(random / 2);
    },
    wrong: [
      async (task) => {
        await task.getByLabel("Model").selectOption("watts-strogatz");
        await slide(task, "Neighbors in the ring", 8);
        await slide(task, "Chance of moving an edge", 0.2);
      },
      "Your mean degree is 8, and must be within 20% of 6.",
    ],
    async right(task) {
      await slide(task, "Neighbors in the ring", 6);
      await slide(task, "Chance of moving an edge", 0.22);
    },
  },
  dendrogram: {
    async figures(at) {
      await expect(row(at("distances"), "Grid").nth(2)).toHaveText("0");
      const [toPath, toLadder] = await Promise.all([0, 1].map((n) => number(row(at("distances"), "Grid").nth(n))));
      for (const joins of ["Wheel with Fan", "Path with Ladder", "Grid with Path and Ladder"]) {
        await tool(at("merges"), "Next merge").click();
        await expect(at("merges")).toContainText(joins);
      }
      expect(await number(result(at("merges")))).toBeCloseTo((toPath + toLadder) / 2, 3);
      await expect(at("cut").locator("li")).toHaveText(["Path, Ladder, Grid and Star", "Wheel and Fan"]);
      await at("cut").getByRole("slider").press("Home");
      await expect(at("cut").locator("li")).toHaveCount(6);
    },
    answer: "Last of all",
    revealed: (figure) => expect(figure.getByRole("img", { name: "Dendrogram of Clique," })).toBeVisible(),
    wrong: [(task) => toggle(task, "BD BE CF CG AD AE AF AG"), "That is the star itself"],
    right: (task) => toggle(task, "AG CG"),
  },
  limits: {
    async figures(at) {
      await node(at("twins"), "Q").click();
      for (const name of ["Petersen A", "Dodecahedron Q"])
        await expect(row(at("twins"), name)).toHaveText(words("3 0 3 0 3 6 6"));
      await expect(fact(at("twins"), "Distance")).toHaveText("0");
      await slide(at("chord"), "Nodes", 100);
      // Fifteen terms of 1, and the means: 1/201 twice, about 1/151, and 1/51 twice.
      await expect(at("chord").locator(".facts dd")).toHaveText("0.430");
      await expect(at("chord").locator("td:text-is('1')")).toHaveCount(15);
      await slide(at("size"), "Nodes of the second star", 60);
      const scale = await number(at("size").locator(".facts dd").last());
      await expect.poll(() => number(fact(at("size"), "Distance"))).toBeGreaterThan(scale);
      // 3, 1 × 5, −2 × 4 against 3, √5 × 3, 1 × 5, 0: (3 × 0.382 + 4) / 10
      await expect(fact(at("eigenvalues"), "Distance by eigenvalues")).toHaveText("0.515");
    },
    answer: "Exactly 0",
    revealed: (figure) => expect(fact(figure, "Distance")).toHaveText("0"),
    wrong: [(task) => toggle(task, "AJ EF AF EJ"), "still one cycle of ten"],
    right: (task) => toggle(task, "AF EJ AE FJ"),
  },
};

for (const [name, { figures, answer, revealed, wrong, right }] of Object.entries(LESSONS)) {
  test(`the lesson "${name}" shows the right numbers, and can be finished`, async ({ page }) => {
    await visit(page, `learn/${name}`);
    await expect(page.locator(".facts dd:text-is('–')")).toHaveCount(0);
    await figures((id) => step(page, id));

    const question = step(page, "question");
    await choose(question, answer);
    await tool(question, "Reveal").click();
    await expect(verdict(question)).toContainText("Right:");
    await revealed(question);

    const task = step(page, "task");
    await expectVerdict(task, "Not yet.");
    await wrong[0](task);
    await expect(verdict(task)).toBeEmpty();
    await expectVerdict(task, wrong[1]);
    await expect(page.locator(".standing")).toHaveText("Task still to do");
    await right(task);
    await expectVerdict(task, "Solved.");
    await expect(page.locator(".standing")).toHaveText("✓ Done");
    await expectAccessible(page);

    await visit(page, "learn");
    await idle(page);
    await page.reload();
    await expect(page.locator(`li:has(a[href^="#/learn/${name}"]) .standing`)).toHaveText("✓ Done");
    await expect(page.getByText("1 of 10 done")).toBeVisible();
  });
}

test("a finished lesson is still finished after a reload, but not on a slide", async ({ page }) => {
  await visit(page, "learn/cosine");
  const [question, task] = [step(page, "question"), step(page, "task")];
  await choose(question, "Exactly 1");
  await tool(question, "Reveal").click();
  await toggle(task, "AE BF BG");
  await expectVerdict(task, "Solved.");
  await idle(page);
  await page.reload();
  await expect(verdict(question)).toContainText("Not quite.");
  await expect(question.getByLabel("Exactly 1")).toBeChecked();
  await expect(verdict(task)).toContainText("Solved before.");
  await tool(question, "Predict again").click();
  await expect(verdict(question)).toBeEmpty();
  await visit(page, "learn/cosine/question", { present: "1" });
  await expect(tool(question, "Reveal")).toBeVisible();
});

test("nothing is revealed before a prediction, and a wrong one is corrected", async ({ page }) => {
  await visit(page, "learn/cosine");
  const question = step(page, "question");
  await tool(question, "Reveal").click();
  await expect(verdict(question)).toHaveText("Make a prediction first.");
  await expect(result(question)).toHaveCount(0);
  await choose(question, "Exactly 1");
  await tool(question, "Reveal").click();
  await expect(verdict(question)).toContainText("Not quite. The answer is “Between 0 and 1”.");
});
