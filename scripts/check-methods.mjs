// Checks the comparison methods on real networks, and that docs/methods.md has the figures they give.
//
//   node scripts/check-methods.mjs FOLDER [--command PATH]
//
// FOLDER holds corpus/manifest.tsv and the files that it lists.

import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";

const inProject = (path) => join(import.meta.dirname, "..", path);
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { command: { type: "string", default: inProject("target/release/netsimile") } },
});
if (positionals.length !== 1) {
  console.error("usage: node scripts/check-methods.mjs FOLDER [--command PATH]");
  process.exit(2);
}
const corpus = (path) => join(positionals[0], "corpus", path);
const scratch = mkdtempSync(join(tmpdir(), "netsimile-methods-"));
const docs = readFileSync(inProject("docs/methods.md"), "utf8");
const tally = { passed: 0, failed: 0 };

function check(claim, holds, found) {
  tally[holds ? "passed" : "failed"] += 1;
  console.log(`${holds ? "ok  " : "FAIL"} ${claim}: ${found}`);
}

function run(...args) {
  const result = spawnSync(values.command, args, { encoding: "utf8", maxBuffer: 1 << 30 });
  if (result.status !== 0) throw result.error ?? new Error(`netsimile ${args[0]}: ${result.stderr}`);
  return result;
}

/** No cell of these tables holds the separator. */
function rows(text, separator = ",") {
  const [header, ...lines] = text
    .trimEnd()
    .split("\n")
    .map((line) => line.split(separator));
  return lines.map((cells) => Object.fromEntries(header.map((name, column) => [name, cells[column]])));
}

const table = (...args) => rows(run(...args).stdout);
const lastLine = (text) => text.trim().split("\n").at(-1);
const percent = (share) => `${(100 * share).toFixed(1)}%`;

/** A signature file of these graphs, in these groups. */
function signatureFile(signatures, groups) {
  const path = join(scratch, "graphs.json");
  const graphs = signatures.graphs.map((graph, index) => ({ ...graph, group: groups[index] }));
  writeFileSync(path, JSON.stringify({ ...signatures, graphs }));
  return path;
}

/** The same shuffles on every run. */
function shuffled(items, seed) {
  let state = seed;
  const next = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  const left = [...items];
  return items.map(() => left.splice(Math.floor(next() * left.length), 1)[0]);
}

const METHODS = ["canberra", "shape", "cosine", "eig", "fsm", "fsm5"];

/** Checks the collection's rows in the two tables of the docs, and returns each method's figures. */
function figures(name, path) {
  const found = table("methods", path, "--methods", METHODS.join());
  const accuracies = [...found.map((row) => row.accuracy), found[0].majority_baseline].map(percent);
  const ratios = found.map((row) => Number(row.within_between).toFixed(2));
  for (const row of [accuracies, ratios].map((cells) => `| ${[name, ...cells].join(" | ")} |`)) {
    check("the docs have this row", docs.replace(/ +/g, " ").includes(row), row);
  }
  return Object.fromEntries(found.map((row) => [row.method, row]));
}

function families() {
  const files = rows(readFileSync(corpus("manifest.tsv"), "utf8"), "\t").filter((file) => file.family);
  const paths = files.map((file) => corpus(file.path));
  const signatures = JSON.parse(run("signatures", "--json", "--vectors", "shape,eig,fsm,fsm5", ...paths).stdout);
  const truth = files.map((file) => file.family);
  const path = signatureFile(signatures, truth);

  for (const method of ["canberra", "shape"]) {
    const groups = table("cluster", path, "--groups", "5", "--method", method).map((row) => row.group);
    const [found, mixes] = [groups, groups.map((group, index) => group + truth[index])].map((all) => new Set(all).size);
    const exact = groups.length === 24 && found === 5 && mixes === 5;
    check(`${method} cuts 24 networks into their five families`, exact, groups.join(""));
  }
  const { canberra, shape, eig } = figures("Five families", path);
  const [near, nearByEig] = [canberra, eig].map((row) => Math.round(24 * row.accuracy));
  check("each nearest neighbor is of the same family", near === 24, `${near} of 24`);
  check("by EIG, 15 are", nearByEig === 15, `${nearByEig} of 24`);
  const ratio = shape.within_between / canberra.within_between;
  check("shape's within/between ratio is at most 0.75 of Canberra's", ratio <= 0.75, ratio.toFixed(3));

  const [test] = table("permanova", path);
  const differs = Number(test.r_squared).toFixed(2) === "0.78" && test.p <= 0.001;
  check("PERMANOVA gives R² = 0.78 and p ≤ 0.001", differs, `R² = ${test.r_squared}, p = ${test.p}`);
  const seeds = Array.from({ length: 400 }, (_, index) => Math.imul(index + 1, 0x9e3779b1));
  const rejected = seeds.filter(
    (seed) => table("permanova", signatureFile(signatures, shuffled(truth, seed)))[0].p < 0.05,
  );
  check("one shuffle in 20 has p < 0.05", Math.abs(rejected.length - 20) <= 10, `${rejected.length} of 400`);
}

function messages() {
  const weeks = table("timeline", corpus("real/temporal/CollegeMsg.txt"), "--window", "week");
  const start = new Date(1000 * weeks[0].from).toISOString();
  const isRight = weeks.length === 29 && start === "2004-04-12T00:00:00.000Z";
  check("CollegeMsg has 29 weeks, from the Monday before its first message", isRight, `${weeks.length} from ${start}`);
  const changes = weeks.flatMap((week) =>
    week.lasting_change === "yes" ? new Date(1000 * week.from).toISOString() : [],
  );
  check("it changes with the end of term, in the week of 7 June", changes[0]?.startsWith("2004-06-07"), changes.join());
}

function worms() {
  const { stdout, stderr } = run("timeline", join(positionals[0], "studies/worms"));
  check("the growing worms are a drift", stderr.includes("It drifts") && !stdout.includes("yes"), lastLine(stderr));
}

function suggestedCuts() {
  const real = rows(readFileSync(corpus("manifest.tsv"), "utf8"), "\t").filter(({ path }) => path.startsWith("real/"));
  for (const files of [real.filter((file) => file.family), real]) {
    const paths = files.map((file) => corpus(file.path));
    const path = signatureFile(JSON.parse(run("signatures", "--json", ...paths).stdout), []);
    const { stdout, stderr } = run("cluster", path, "--groups", "auto");
    const clusters = Map.groupBy(rows(stdout).entries(), ([, { group }]) => group);
    const families = [...clusters.values()].map((all) => new Set(all.flatMap(([graph]) => files[graph].family || [])));
    const isRight = families.every(({ size }) => size <= 1) && (files === real || clusters.size === 5);
    check(`the suggested cut of ${files.length} networks keeps the families apart`, isRight, lastLine(stderr));
  }
}

function coauthors() {
  const { stdout, stderr } = run("fit", corpus("real/coauthorship/ca-GrQc.txt"));
  const models = rows(stdout);
  const noneFits = models.length === 4 && models.every((model) => model.fits === "no");
  check("no model fits ca-GrQc", noneFits && stderr.includes("None of the models"), lastLine(stderr));
}

const benchmarks = ["MUTAG", "PROTEINS", "IMDB-BINARY"].map((name) => () => figures(name, corpus(`tu/${name}.zip`)));
for (const part of [families, suggestedCuts, messages, worms, coauthors, ...benchmarks]) {
  try {
    part();
  } catch (error) {
    check("the command runs", false, error.message);
  }
}
rmSync(scratch, { recursive: true });
console.log(`${tally.passed} passed, ${tally.failed} failed`);
process.exitCode = tally.failed > 0 ? 1 : 0;
