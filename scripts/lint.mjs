// Formatting, lints and types. It needs a build, for the core's TypeScript types.
import { installPackages, installWasmTarget, run, WASM_BUILD } from "./toolchain.mjs";

installPackages();
installWasmTarget();
run("cargo", ["fmt", "--check"]);
// Unused code shows only with every feature. The others are what a user of the crate may choose.
for (const features of [
  ["--all-features", "--all-targets"],
  [],
  ["--no-default-features"],
  ["--no-default-features", "--features", "read"],
]) {
  run("cargo", ["clippy", "--locked", ...features, "--", "-D", "warnings"]);
}
run("cargo", ["doc", "--locked", "--no-deps"], { ...process.env, RUSTDOCFLAGS: "-D warnings" });
run("cargo", ["clippy", "--locked", ...WASM_BUILD, "--", "-D", "warnings"]);
run("npx", ["biome", "ci", "--error-on-warnings", "."]);
run("npx", ["tsc"]);
