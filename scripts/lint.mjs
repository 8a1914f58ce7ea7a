// Formatting, lints and types. It needs a build, for the core's TypeScript types.
import { installPackages, run, WASM_BUILD, wasmEnvironment } from "./toolchain.mjs";

installPackages();
run("cargo", ["fmt", "--check"]);
run("cargo", ["clippy", "--locked", "--all-targets", "--", "-D", "warnings"]);
run("cargo", ["clippy", "--locked", ...WASM_BUILD, "--", "-D", "warnings"], wasmEnvironment());
run("npx", ["biome", "ci", "--error-on-warnings", "."]);
run("npx", ["tsc"]);
