// How long the playground takes from an edit of a 50-node graph until every number is updated and laid out.
const NODES = 50;
const WARM_UP = 5;
const EDITS = 40;

/** A ring in which each node is also linked to the third and the seventh after it: 150 edges. */
function edgeList() {
  const nodes = Array.from({ length: NODES }, (_, node) => node);
  return nodes.flatMap((node) => [1, 3, 7].map((step) => `${node} ${(node + step) % NODES}`)).join("\n");
}

/** Runs in the page. Each edit adds another edge, so no answer can come from a cache. */
async function timeEdits([count, nodes]) {
  const playground = document.querySelector(".playground");
  const numbers = () => playground.querySelector("[aria-label='Signature of Graph 1']").textContent;
  const picture = playground.querySelector(".picture");
  const tap = (node) => picture.querySelector(`[aria-label='Node ${node % nodes}']`).click();
  const times = [];
  for (let node = 0; node < count; node++) {
    tap(node);
    await new Promise((resolve) => setTimeout(resolve, 100));
    const before = numbers();
    const updated = new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (playground.hasAttribute("data-working") || numbers() === before) return;
        observer.disconnect();
        resolve();
      });
      observer.observe(playground, { subtree: true, attributes: true, characterData: true, childList: true });
    });
    const start = performance.now();
    tap(node + 12);
    await updated;
    // Reading a size makes the browser finish style and layout.
    playground.getBoundingClientRect();
    times.push(performance.now() - start);
  }
  return times;
}

/** `page` is Playwright's, and `url` the site's. Both drawings have 50 nodes. Gives `{ median, worst }` in ms. */
export async function playgroundEditMs(page, url) {
  await page.goto(url);
  const file = { name: "fifty.txt", mimeType: "text/plain", buffer: Buffer.from(edgeList()) };
  await page.locator("input[type=file]").first().setInputFiles(file);
  await page.locator("[data-graph=fifty][data-state=ready]").waitFor();
  await page.evaluate(() => {
    location.hash = "#/learn/playground";
  });
  for (const side of [0, 1]) {
    await page.getByLabel("Start from").nth(side).selectOption({ label: "Yours: fifty" });
    await page.getByRole("group", { name: `Graph ${side + 1}: ${NODES} nodes` }).waitFor();
  }
  await page.locator(".playground:not([data-working])").waitFor();
  const times = (await page.evaluate(timeEdits, [WARM_UP + EDITS, NODES])).slice(WARM_UP).sort((a, b) => a - b);
  return { median: (times[EDITS / 2 - 1] + times[EDITS / 2]) / 2, worst: times.at(-1) };
}
