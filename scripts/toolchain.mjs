// Finds or installs what a build needs. It uses only Node's own modules, since it runs before `npm ci`.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";

export const ROOT = join(import.meta.dirname, "..");
export const CACHE = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "netsimile");
export const WASM_TARGET = "wasm32-unknown-unknown";
/** In a folder of its own, so that it need not wait for a native build. */
export const WASM_BUILD = [
  "--lib",
  "--no-default-features",
  "--features",
  "web",
  "--target",
  WASM_TARGET,
  "--target-dir",
  "target/web",
];

const WINDOWS = process.platform === "win32";

/** Runs a command in the project's folder, and ends this script if it fails. */
export function run(command, args, env = process.env) {
  // Stdout goes to stderr because `npm pack` prints the tarball's name there.
  const stdio = ["ignore", process.env.npm_lifecycle_event === "prepare" ? 2 : 1, 2];
  const { status, error } = spawnSync(command, args, {
    cwd: ROOT,
    stdio,
    env,
    shell: WINDOWS && /^np[mx]$/.test(command),
  });
  if (status !== 0) {
    console.error(`error: ${command} ${args.join(" ")} failed${error ? ` (${error.message})` : ""}`);
    process.exit(status ?? 1);
  }
}

/** What a command prints, or undefined if it is missing or fails. */
export function output(command, args) {
  const { status, stdout } = spawnSync(command, args, { cwd: ROOT, encoding: "utf8" });
  return status === 0 ? stdout.trim() : undefined;
}

export function findOnPath(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

export function installPackages() {
  const stamp = join(ROOT, "node_modules", ".package-lock.json");
  if (existsSync(stamp) && statSync(stamp).mtimeMs >= statSync(join(ROOT, "package-lock.json")).mtimeMs) return;
  // The project's own `prepare` script would start this build again, and a global install passes its settings down.
  run("npm", ["ci", "--ignore-scripts", "--include=dev", "--global=false", "--location=project", "--prefix", ROOT]);
}

export function installWasmTarget() {
  if (existsSync(output("rustc", ["--print", "target-libdir", "--target", WASM_TARGET]) ?? "")) return;
  run("rustup", ["target", "add", WASM_TARGET]);
}

/** The wasm-bindgen command whose version is the crate's. */
export function wasmBindgen() {
  const [, version] = readFileSync(join(ROOT, "Cargo.toml"), "utf8").match(/^wasm-bindgen = { version = "=(.+?)"/m);
  const prefix = join(CACHE, `wasm-bindgen-${version}`);
  const cached = join(prefix, "bin", "wasm-bindgen");
  const found = ["wasm-bindgen", cached].find((command) => output(command, ["--version"])?.split(" ")[1] === version);
  if (found) return found;
  console.error("Installing wasm-bindgen. This takes a few minutes, once.");
  run("cargo", [
    "install",
    "wasm-bindgen-cli",
    "--version",
    version,
    "--locked",
    "--bin",
    "wasm-bindgen",
    "--root",
    prefix,
  ]);
  return cached;
}
