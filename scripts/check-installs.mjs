// Installs the committed project in three ways, each in a temporary folder, and runs the main job with each.
// The tarball holds the present dist/, so build first.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import { launchOptions } from "./browser.mjs";
import { ROOT } from "./toolchain.mjs";

const scratch = mkdtempSync(join(tmpdir(), "netsimile-install-"));
const gitUrl = pathToFileURL(ROOT).href.replace(/\/$/, "");
const sh = (command, args, options) =>
  execFileSync(command, args, { cwd: scratch, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"], ...options });
const files = Object.entries({ "path.txt": "a b\nb c\nc d\n", "star.txt": "a b\na c\na d\n" }).map(([name, text]) => {
  writeFileSync(join(scratch, name), text);
  return join(scratch, name);
});

async function checkApp(name, source, flags, env) {
  const prefix = join(scratch, name);
  mkdirSync(prefix);
  sh("npm", ["install", "--global", "--prefix", prefix, ...flags, source], { env });
  const server = spawn(join(prefix, "bin", "netsimile-app"), ["--port", "0"], { cwd: scratch, env });
  const browser = await chromium.launch(launchOptions());
  try {
    const page = await browser.newPage();
    await page.goto(/http\S+/.exec((await once(server.stdout, "data"))[0])[0]);
    await page.locator("input[type=file]").first().setInputFiles(files);
    // The 4-node path and star are 13.494175 / 35 apart.
    await page.getByRole("heading", { name: "path and star are 0.386 apart" }).waitFor();
  } finally {
    await browser.close();
    server.kill();
  }
  console.log(`ok: ${name}`);
}

const cargoInstall = ["install", "--quiet", "--locked", "--git", gitUrl, "--root", join(scratch, "cargo"), "netsimile"];
const cargoExit = once(spawn("cargo", cargoInstall, { cwd: scratch, stdio: "inherit" }), "exit");

try {
  const tarball = sh("npm", ["pack", "--silent", "--ignore-scripts", "--pack-destination", scratch], { cwd: ROOT })
    .trim()
    .split("\n")
    .at(-1);
  const withoutRust = process.env.PATH.split(delimiter).filter(
    (folder) => !/cargo|rust/.test(folder) || folder === dirname(process.execPath),
  );
  await checkApp("tarball", join(scratch, tarball), [], { ...process.env, PATH: withoutRust.join(delimiter) });
  await checkApp("git", `git+${gitUrl}`, ["--install-links"], process.env);

  assert.deepEqual(await cargoExit, [0, null]);
  assert.match(sh(join(scratch, "cargo", "bin", "netsimile"), ["distances", ...files]), /^path,0,0\.385547/m);
  console.log("ok: cargo\n3 passed, 0 failed");
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
