// Builds the wasm core into www/wasm, then the site and the single file into dist, and the library.
//   --quick      skip link-time optimisation
//   --wasm-only  stop after the core
//   --installed  npm is installing the packages itself (its `prepare` step)
import { copyFileSync, existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { writeStarter } from "./starter.mjs";
import { installPackages, installWasmTarget, ROOT, run, WASM_BUILD, WASM_TARGET, wasmBindgen } from "./toolchain.mjs";

const VITE = "node_modules/vite/bin/vite.js";
const has = (flag) => process.argv.includes(flag);
const profile = has("--quick") ? "quick" : "release";

// During a global install from git, npm runs `prepare` without having installed them.
if (!(has("--installed") && existsSync(join(ROOT, VITE)))) installPackages();
installWasmTarget();
const bindgen = wasmBindgen();
// Panic messages would otherwise publish the builder's home folder.
const anonymous = `target.${WASM_TARGET}.rustflags=[${JSON.stringify(`--remap-path-prefix=${homedir()}=~`)}]`;
// Less inlining than LLVM's 225 takes a tenth off the download. Hot code is marked `#[inline]`, which this leaves alone.
const compact = ["--crate-type", "cdylib", "--", "-C", "llvm-args=-inline-threshold=90"];
const cargoArgs = ["rustc", "--locked", "--profile", profile, ...WASM_BUILD, "--config", anonymous, ...compact];
run("cargo", cargoArgs);
run(bindgen, [
  `target/web/${WASM_TARGET}/${profile}/netsimile.wasm`,
  ...["--target", "web", "--out-dir", "www/wasm", "--omit-default-module-path"],
  ...(has("--quick") ? [] : ["--remove-name-section", "--remove-producers-section"]),
]);
await writeStarter();
if (!has("--wasm-only")) {
  for (const mode of ["production", "single", "library"]) run("node", [VITE, "build", "--mode", mode]);
  run("npx", ["tsc", "--project", "library"]);
  for (const name of ["index.d.ts", "types.d.ts"]) {
    copyFileSync(join(ROOT, "target/library/library", name), join(ROOT, "library/dist", name));
  }
}
