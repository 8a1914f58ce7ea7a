// Checks the command against a corpus of real files.
// Usage: node scripts/check-corpus.mjs FOLDER [--command PATH]
// FOLDER holds corpus/manifest.tsv, corpus/signatures.csv and cases/manifest.tsv.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { asListed } from "./default-cuts.mjs";

const SIGNATURE_LENGTH = 35;
const COUNTS = ["graphs", "nodes", "edges", "triangles"];
const { values, positionals } = parseArgs({
  options: { command: { type: "string", default: "target/release/netsimile" } },
  allowPositionals: true,
});
const [folder] = positionals;
if (!folder) {
  console.error("usage: node scripts/check-corpus.mjs FOLDER [--command PATH]");
  process.exit(2);
}

const rowsOf = (text, separator) =>
  text
    .split(/\r?\n/)
    .filter(Boolean)
    .map((line) => line.split(separator));

function manifest(part) {
  const [header, ...rows] = rowsOf(readFileSync(join(folder, part, "manifest.tsv"), "utf8"), "\t");
  return rows.map((row) => ({ part, ...Object.fromEntries(header.map((name, at) => [name, row[at]])) }));
}

function run(file) {
  const result = spawnSync(values.command, ["signatures", file], { encoding: "utf8", maxBuffer: 1 << 28 });
  if (result.error) throw result.error;
  // Counted from the right, since a graph's name may hold commas.
  const graphs = rowsOf(result.stdout, ",")
    .slice(1)
    .map((row) => row.slice(-SIGNATURE_LENGTH - 3).map(Number));
  const sum = (column) => graphs.reduce((total, graph) => total + graph[column], 0);
  const said = (level) => result.stderr.split("\n").filter((line) => line.startsWith(`${level}:`));
  return {
    status: result.status,
    graphs: graphs.length,
    nodes: sum(0),
    edges: sum(1),
    triangles: sum(2),
    signature: graphs[0]?.slice(3),
    warnings: said("warning"),
    errors: said("error"),
  };
}

function fault(row, got, reference) {
  const counted = COUNTS.filter((count) => count in row);
  const [wanted, counts] = [row, got].map((of) => counted.map((count) => of[count]).join("/"));
  const loaded = got.status === 0 && got.errors.length === 0;
  const right = loaded && counts === wanted;
  const spoke = got.warnings.length + got.errors.length > 0;
  const met = {
    exact: right,
    unclear: right || spoke,
    "must-warn": spoke,
    refuse: got.status === 1 && got.errors.length > 0,
  }[row.expect];
  if (got.status !== 0 && got.status !== 1) return "the command crashed";
  if (!met || (reference && !loaded)) {
    return `${row.expect} ${wanted}, got ${counts} ${[...got.errors, ...got.warnings].join(" ")}`;
  }
  const off = (value, at) => !(Math.abs(got.signature[at] - value) <= 1e-9 * Math.max(1, Math.abs(value)));
  return reference?.some(off) ? `signature value ${reference.findIndex(off) + 1} differs` : null;
}

const references = new Map(
  rowsOf(readFileSync(join(folder, "corpus", "signatures.csv"), "utf8"), ",")
    .slice(1)
    .map(([path, ...numbers]) => [path, numbers.map(Number)]),
);
const tally = { passed: 0, failed: 0, exact: 0, warned: 0 };
function record(name, problem) {
  tally[problem ? "failed" : "passed"] += 1;
  if (problem) console.log(`FAILED ${name}: ${problem}`);
}

for (const row of [...manifest("corpus"), ...manifest("cases")].map(asListed)) {
  const got = run(join(folder, row.part, row.path));
  record(row.path, fault(row, got, references.get(row.path)));
  if (row.expect === "exact") {
    tally.exact += 1;
    if (got.warnings.length > 0) {
      tally.warned += 1;
      console.log(got.warnings[0]);
    }
  }
}
console.log(`${tally.warned} of ${tally.exact} exact files drew a warning`);
record("warning rate", tally.warned * 10 > tally.exact ? "more than 1 in 10" : null);
console.log(`${tally.passed} passed, ${tally.failed} failed`);
process.exitCode = tally.failed > 0 ? 1 : 0;
