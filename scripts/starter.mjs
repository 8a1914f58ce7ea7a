// The core that the hosted page starts with: the whole one, without the exports of www/engine/later.json and all that only
// they use. The same bindings serve both.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import later from "../www/engine/later.json" with { type: "json" };
import { ROOT } from "./toolchain.mjs";

/** What rustc uses. With more, Binaryen could write an encoding that some browser lacks. */
const FEATURES = [
  "SIMD128",
  "BulkMemory",
  "BulkMemoryOpt",
  "ReferenceTypes",
  "Multivalue",
  "MutableGlobals",
  "SignExt",
  "NontrappingFPToInt",
];

export async function writeStarter() {
  // It may only just have been installed.
  const { default: binaryen } = await import("binaryen");
  const core = binaryen.readBinary(readFileSync(join(ROOT, "www/wasm/netsimile_bg.wasm")));
  core.setFeatures(FEATURES.reduce((all, name) => all | binaryen.Features[name], 0));
  for (const name of later) core.removeExport(name);
  core.runPasses(["remove-unused-module-elements"]);
  writeFileSync(join(ROOT, "www/wasm/starter.wasm"), core.emitBinary());
}
