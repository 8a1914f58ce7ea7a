// Finds or installs what a build needs. It uses only Node's own modules, since it runs before `npm ci`.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));
export const CACHE = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "netsimile");
export const WASM_TARGET = "wasm32-unknown-unknown";
/** Apart from the native build, which may use another compiler. */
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

const CONDA_RUST = "1.96.0";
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
export function output(command, args, env = process.env) {
  const { status, stdout } = spawnSync(command, args, { cwd: ROOT, encoding: "utf8", env });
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

/** An environment whose `cargo` builds for wasm. */
export function wasmEnvironment() {
  const hasTarget = (env) =>
    existsSync(output("rustc", ["--print", "target-libdir", "--target", WASM_TARGET], env) ?? "");
  if (hasTarget(process.env)) return process.env;
  const prefix = join(CACHE, "rust");
  const conda = { ...process.env, PATH: join(prefix, "bin") + delimiter + process.env.PATH };
  if (hasTarget(conda)) return conda;
  if (findOnPath("micromamba")) {
    run("micromamba", [
      "create",
      "-y",
      "-q",
      "-p",
      prefix,
      "-c",
      "conda-forge",
      `rust=${CONDA_RUST}`,
      `rust-std-${WASM_TARGET}=${CONDA_RUST}`,
    ]);
    return conda;
  }
  run("rustup", ["target", "add", WASM_TARGET]);
  return process.env;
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
