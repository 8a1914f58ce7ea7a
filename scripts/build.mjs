// Builds the wasm core into www/wasm, then the site and the single file into dist.
//   --quick      skip link-time optimisation
//   --wasm-only  stop after the core
//   --installed  the packages are already there (npm's `prepare` step)
import { homedir } from "node:os";
import { installPackages, run, WASM_BUILD, WASM_TARGET, wasmBindgen, wasmEnvironment } from "./toolchain.mjs";

const has = (flag) => process.argv.includes(flag);
const profile = has("--quick") ? "quick" : "release";

if (!has("--installed")) installPackages();
const bindgen = wasmBindgen();
// Panic messages would otherwise publish the builder's home folder.
const anonymous = `target.${WASM_TARGET}.rustflags=[${JSON.stringify(`--remap-path-prefix=${homedir()}=~`)}]`;
run("cargo", ["build", "--locked", "--profile", profile, ...WASM_BUILD, "--config", anonymous], wasmEnvironment());
run(bindgen, [
  `target/web/${WASM_TARGET}/${profile}/netsimile.wasm`,
  ...["--target", "web", "--out-dir", "www/wasm", "--omit-default-module-path"],
  ...(has("--quick") ? [] : ["--remove-name-section", "--remove-producers-section"]),
]);
if (!has("--wasm-only")) {
  for (const mode of ["production", "single"]) run("node", ["node_modules/vite/bin/vite.js", "build", "--mode", mode]);
}
