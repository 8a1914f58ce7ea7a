// The main path in the browsers that Playwright does not drive here: drop, compare, nodes, reload, link, save.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import puppeteer from "puppeteer-core";
import { firefoxPath, webkitDriverPath } from "../../scripts/browser.mjs";
import { PATH, STAR } from "./data.js";
import { expect, test } from "./support.js";

const SENTENCE = "path and star are 0.386 apart";

/** `run` evaluates an expression in the page. */
async function mainPath({ go, run }, site) {
  const call = (work, ...values) => run(`(${work})(...${JSON.stringify(values)})`);
  const text = (selector) => call((selector) => document.querySelector(selector)?.textContent ?? "", selector);
  const says = (words) => expect.poll(() => text("main h1")).toContain(words);
  const has = (selector) =>
    expect.poll(() => call((selector) => !!document.querySelector(selector), selector)).toBe(true);
  const show = (view) => call((view) => location.assign(`#/${view}`), view);
  const press = (name) =>
    call(
      (name) => [...document.querySelectorAll("button")].find((button) => button.textContent === name).click(),
      name,
    );
  const drop = (files) =>
    call((files) => {
      const [input, chosen] = [document.querySelector("input[type=file]"), new DataTransfer()];
      for (const [name, bytes] of files) chosen.items.add(new File([new Uint8Array(bytes)], name));
      input.files = chosen.files;
      input.dispatchEvent(new Event("change"));
    }, files);
  async function load(url) {
    await go("about:blank");
    await go(url);
    await has("main");
  }

  await load(site);
  await drop([
    ["path.txt", [...Buffer.from(PATH)]],
    ["star.txt", [...Buffer.from(STAR)]],
  ]);
  await says(SENTENCE);
  await has("canvas[data-drawn]");
  await has("[data-storage=saved]");
  await load(site);
  await says(SENTENCE);
  for (const [view, words] of [
    ["graph", "4 nodes, 3 edges"],
    ["nodes", "b is most like d (0.707)"],
    ["compare/pair", "are 0.386 apart: "],
  ]) {
    await show(view);
    await says(words);
  }

  await press("Share");
  await has("textarea[aria-label=Link]");
  const link = await call(() => document.querySelector("textarea[aria-label=Link]").value);
  await load(link);
  await says("are 0.386 apart: ");
  await press("Back to my work");

  await call(() => {
    URL.createObjectURL = (blob) =>
      void blob.arrayBuffer().then((bytes) => Object.assign(window, { file: [...new Uint8Array(bytes)] }));
    HTMLAnchorElement.prototype.click = () => {};
  });
  await press("Save");
  await has("dialog[open]");
  await press("Save workspace");
  await expect.poll(() => call(() => !!window.file)).toBe(true);
  const file = await call(() => window.file);
  await press("Forget everything");
  await has("button.danger");
  await press("Yes, forget everything");
  await has(".welcome");
  await has("[data-storage=saved]");
  await load(site);
  await has(".welcome");
  await drop([["w.netsimile", file]]);
  await says(SENTENCE);
  expect(await text(".message.problem")).toBe("");
}

test("the main path passes in Firefox", async ({ site }) => {
  const executablePath = firefoxPath();
  test.skip(!executablePath, "Firefox is not installed");
  const firefox = await puppeteer.launch({ browser: "firefox", executablePath });
  try {
    const [page, problems] = [await firefox.newPage(), []];
    page.on("pageerror", (error) => problems.push(error.message));
    await mainPath({ go: (url) => page.goto(url), run: (code) => page.evaluate(code) }, site);
    expect(problems).toEqual([]);
  } finally {
    await firefox.close();
  }
});

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

test("the main path passes in WebKit", async ({ site }) => {
  const path = webkitDriverPath();
  test.skip(!path, "WebKitGTK's driver is not installed");
  const port = await freePort();
  const driver = spawn("xvfb-run", ["-a", path, `--port=${port}`], { detached: true, stdio: "ignore" });
  async function ask(command, body) {
    const response = await fetch(
      `http://127.0.0.1:${port}/${command}`,
      body && { method: "POST", body: JSON.stringify(body) },
    );
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${command}: ${value.message}`);
    return value;
  }
  try {
    await expect(() => ask("status")).toPass();
    const { sessionId } = await ask("session", { capabilities: {} });
    const go = (url) => ask(`session/${sessionId}/url`, { url });
    const run = (code) => ask(`session/${sessionId}/execute/sync`, { script: `return ${code}`, args: [] });
    await mainPath({ go, run }, site);
  } finally {
    process.kill(-driver.pid);
  }
});
