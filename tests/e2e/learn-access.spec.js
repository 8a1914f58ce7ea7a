// The course by touch, by keyboard, on a projector and in an iframe.
import { expectNoSideScroll, node, result, step, toggle, tool, verdict } from "./learn-support.js";
import { button, expect, expectAccessible, headline, idle, test, visit } from "./support.js";

const LESSONS = "rows cosine pearson direction egonet signature canberra models dendrogram limits".split(" ");

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true, colorScheme: "dark" });

  test("a lesson is finished by touch", async ({ page }) => {
    await visit(page, "learn");
    await page.getByRole("link", { name: "Cosine" }).tap();
    await page.getByText("Between 0 and 1").tap();
    await button(page, "Reveal").tap();
    const task = step(page, "task");
    await toggle(task, "AE BF BG", "tap");
    await tool(task, "Check my answer").tap();
    await expect(page.locator(".standing")).toHaveText("✓ Done");
  });

  test("a finger drags a node, and the page stays still", async ({ page, context }) => {
    await visit(page, "learn/rows/matrix");
    const dragged = node(step(page, "matrix"), "D");
    await dragged.scrollIntoViewIfNeeded();
    const before = await dragged.boundingBox();
    const screen = await context.newCDPSession(page);
    const touch = (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    const [x, y] = [before.x + before.width / 2, before.y + before.height / 2];
    await touch("touchStart", { x, y });
    for (const up of [15, 30, 45]) await touch("touchMove", { x, y: y - up });
    await touch("touchEnd");
    await expect(tool(step(page, "matrix"), "Undo")).toBeEnabled();
    expect((await dragged.boundingBox()).y).toBeCloseTo(before.y - 45, -0.6);
    await expect(dragged).toHaveAttribute("aria-pressed", "false");
  });

  for (const name of ["", "playground", ...LESSONS]) {
    test(`learn/${name} fits, and is accessible in the dark`, async ({ page }) => {
      await visit(page, `learn/${name}`);
      if (LESSONS.includes(name)) {
        await page.locator(".options input").first().tap();
        await button(page, "Reveal").tap();
        await idle(page);
      }
      await expectNoSideScroll(page);
      await expectAccessible(page);
    });
  }
});

async function tabTo(page, target) {
  for (let presses = 0; presses < 80; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press("Tab");
  }
  throw new Error(`the Tab key never reaches ${target}`);
}

test("a lesson is finished by keyboard alone", async ({ page }) => {
  const press = async (keys) => {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
  };
  await visit(page, "learn");
  await tabTo(page, page.getByRole("link", { name: "Cosine" }));
  await press("Enter");
  await tabTo(page, page.getByRole("radio", { name: "Exactly 1" }));
  await press("ArrowDown Tab Enter");
  await expect(verdict(step(page, "question"))).toContainText("Right:");
  const task = step(page, "task");
  await tabTo(page, node(task, "A"));
  // A and E, then F and B, then B and G.
  await press("Enter ArrowLeft ArrowLeft ArrowLeft Enter");
  await press("ArrowRight Enter ArrowRight ArrowRight ArrowRight Enter");
  await press("Space ArrowLeft ArrowLeft Space");
  await expect(result(task)).toHaveText("1");
  await tabTo(page, tool(task, "Check my answer"));
  await press("Enter");
  await expect(page.locator(".standing")).toHaveText("✓ Done");
});

test("presenting shows one step at a time in large type, and the keys turn it", async ({ page }) => {
  await page.setViewportSize({ width: 1920, height: 1080 });
  await visit(page, "learn/rows");
  const typeSize = () =>
    page
      .locator(".prose")
      .first()
      .evaluate((text) => Number.parseFloat(getComputedStyle(text).fontSize));
  const reading = await typeSize();
  await button(page, "Present").click();
  await expect(headline(page)).toHaveText("One graph, two views");
  await expect(page.locator(".step")).toHaveCount(1);
  expect(await typeSize()).toBeGreaterThan(1.5 * reading);
  await expectAccessible(page);

  await toggle(page, "AB");
  await page.keyboard.press("ArrowRight");
  await expect(headline(page)).toHaveText("A row lists the neighbors");
  for (const key of ["ArrowRight", "PageDown", "ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
  await expect(page).toHaveURL(/learn\/cosine\/popular\?present=1/);
  await page.getByRole("slider").press("ArrowRight");
  await expect(page.getByRole("slider")).toHaveValue("1");
  await page.keyboard.press("PageUp");
  await expect(page).toHaveURL(/learn\/rows\/task/);
  await page.keyboard.press("Escape");
  await expect(headline(page)).toHaveText("A node is a row");
  await expect(step(page, "task")).toBeInViewport();
});

test("a figure's address scrolls to it, or embeds it alone", async ({ page, site }) => {
  await page.goto("about:blank");
  await page.goto(`${site}#/learn/models/fire`);
  await expect(step(page, "fire").locator(".picture")).toBeInViewport();
  await expect(step(page, "fire").getByRole("heading")).toBeInViewport();
  await expect(step(page, "hubs").getByRole("heading")).not.toBeInViewport();
  await visit(page, "learn/cosine/formula", { embed: "1" });
  await expect(page.locator(".step")).toHaveCount(1);
  await expect(result(page)).toHaveText("0.577");
  await expectAccessible(page);
});

test("an unknown lesson shows the contents", async ({ page }) => {
  await visit(page, "learn/constructor");
  await expect(page.getByText("0 of 10 done")).toBeVisible();
  await expectAccessible(page);
});
