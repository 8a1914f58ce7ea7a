// Ways to work the Learn view's figures.
import { expect } from "./support.js";

export const step = (page, id) => page.locator(`#step-${id}`);
export const node = (scope, name) => scope.getByRole("button", { name: `Node ${name}`, exact: true });
export const tool = (scope, name) => scope.getByRole("button", { name, exact: true });
export const result = (scope) => scope.locator(".formula .result").locator("mn, mtext");
export const fact = (scope, name) => scope.locator(`.facts dt:text-is(${JSON.stringify(name)}) + dd`);
export const row = (scope, name) => scope.locator(`tbody tr:has(th:text-is(${JSON.stringify(name)})) td`);
export const verdict = (scope) => scope.locator(".verdict [role=status]");

/** Switches edges such as "AB CD" on or off, by their two ends. */
export async function toggle(scope, edges, how = "click") {
  for (const name of edges.replaceAll(" ", "")) await node(scope, name)[how]();
}

export async function expectVerdict(task, text) {
  await tool(task, "Check my answer").click();
  await expect(verdict(task)).toContainText(text);
}

export async function expectNoSideScroll(page) {
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
}
