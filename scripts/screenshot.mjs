// Makes the README's picture from the built site.
import { settle, withPage } from "../bench/support.mjs";

await withPage(async (page) => {
  await page.setViewportSize({ width: 1360, height: 770 });
  await page.getByRole("button", { name: /^Four models/ }).click();
  await settle(page);
  await page.screenshot({ path: "docs/screenshot.png" });
});
