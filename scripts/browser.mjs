// Finds a browser for the tests and the benchmark, installs one if there is none, and serves the site to it.
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import sirv from "sirv";
import { findOnPath, ROOT, run } from "./toolchain.mjs";

const MAC = {
  chromium: "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  firefox: "/Applications/Firefox.app/Contents/MacOS/firefox",
};

function installWithApt(name) {
  if (process.getuid?.() !== 0 || !findOnPath("apt-get")) return false;
  run("apt-get", ["update", "-qq"]);
  run("apt-get", ["install", "-y", "-qq", name]);
  return true;
}

/** Set CHROMIUM to choose one. */
export function chromiumPath() {
  const find = () =>
    process.env.CHROMIUM ??
    findOnPath("chromium", "chromium-browser", "google-chrome") ??
    [MAC.chromium, chromium.executablePath()].find(existsSync);
  if (!find() && !installWithApt("chromium")) run("npx", ["playwright", "install", "chromium"]);
  return find();
}

/** Set FIREFOX to choose one. Undefined if there is none and none can be installed. */
export function firefoxPath() {
  const find = () => process.env.FIREFOX ?? findOnPath("firefox-esr", "firefox") ?? [MAC.firefox].find(existsSync);
  if (!find()) installWithApt("firefox-esr");
  return find();
}

/** WebKitGTK's WebDriver, which needs a display. Undefined if there is none and none can be installed. */
export function webkitDriverPath() {
  if (!findOnPath("WebKitWebDriver")) installWithApt("webkit2gtk-driver");
  if (!findOnPath("xvfb-run")) ["xvfb", "xauth"].every(installWithApt);
  return findOnPath("xvfb-run") && findOnPath("WebKitWebDriver");
}

export function launchOptions() {
  return { executablePath: chromiumPath(), args: ["--disable-background-networking", "--disable-component-update"] };
}

/** Serves `dist/` on a free port, under `base`. `routes` maps other paths to `(request, response)` handlers. */
export async function serve({ base = "/", routes = {}, folder = join(ROOT, "dist") } = {}) {
  const files = sirv(folder, { dev: true });
  const server = createServer((request, response) => {
    const handler = routes[request.url];
    if (handler) return handler(request, response);
    if (!request.url.startsWith(base)) return response.writeHead(404).end();
    request.url = request.url.slice(base.length - 1);
    return files(request, response);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  return { url: `http://127.0.0.1:${server.address().port}${base}`, close };
}
