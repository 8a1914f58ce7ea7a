// Has NetworkX read the GraphML that the export tests write, and compares each file with the graph that it came from.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { installPeers, PYTHON } from "../bench/support.mjs";
import { run } from "./toolchain.mjs";

const folder = mkdtempSync(join(tmpdir(), "netsimile-exports-"));
try {
  installPeers();
  process.env.EXPORTS_TO = folder;
  run("cargo", ["test", "--locked", "--lib", "read::exports"]);
  run(PYTHON, ["scripts/check-graphml.py", folder]);
} finally {
  rmSync(folder, { recursive: true });
}
