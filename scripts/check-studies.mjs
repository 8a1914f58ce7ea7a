// Checks the tests of groups on two real studies, in the page and in the command.
// Usage: node scripts/check-studies.mjs FOLDER
// FOLDER holds studies/mice, studies/food-webs and reference/analyses.py.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { parse } from "csv-parse/sync";
import { choose, installPeers, PYTHON, settle, withPage } from "../bench/support.mjs";
import { card, cells, headline, link } from "../tests/e2e/support.js";
import { ROOT } from "./toolchain.mjs";

const shared = resolve(process.argv[2]);
const inStudy = (study, ...files) => files.map((file) => join(shared, "studies", study, file));
const [webs, about] = inStudy("food-webs", "webs.zip", "webs.csv");
const run = (...args) => execFileSync(join(ROOT, "target/release/netsimile"), args, { stdio: "pipe", maxBuffer: 1e9 });
const table = (...args) => parse(run(...args), { columns: true });

test("by clicks alone, the mice differ by genotype at the corpus callosum, and in no edge by sex", () =>
  withPage(async (page) => {
    await choose(page, inStudy("mice", "connectomes.zip", "participants.csv", "regions.csv"));
    await page.locator("[data-table]").nth(1).waitFor();
    await link(page, "Groups").click();
    await page.getByLabel("Method").selectOption({ label: "Same weights" });
    await page.getByLabel("Group by").selectOption("genotype");
    await settle(page);
    assert.equal((await cells(card(page, "Variance explained")))[0][1], "0.901");
    await card(page, "Nodes").waitFor();
    const names = (await cells(card(page, "Nodes"))).slice(0, 2).map(([name]) => name);
    assert.deepEqual(names.sort(), ["120 (Corpus_Callosum)", "286 (Corpus_Callosum)"]);
    await page.getByLabel("Group by").selectOption("sex");
    await page.getByText("No edge differs by “sex”").waitFor();
    assert.match(await headline(page).textContent(), /^No difference by “sex” is shown/);
  }));

test("the food webs give the reference's R², before and after size", () => {
  installPeers();
  const ours = [[], ["--adjust", "size"], ["--adjust", "size,year"], ["--adjust", "publication"]].map(
    (adjust) => table("permanova", webs, "--metadata", about, "--by", "ecosystem", ...adjust)[0].r_squared,
  );
  assert.deepEqual(
    ours.slice(0, 2).map((share) => Number(share).toFixed(3)),
    ["0.143", "0.048"],
  );
  const script = `
import io, sys, types, numpy as np, pandas
sys.modules["orca"] = types.ModuleType("orca")
sys.dont_write_bytecode = True
sys.path.insert(0, sys.argv[1])
from analyses import one_hot, r_squared
from scipy.spatial.distance import pdist, squareform
graphs = pandas.read_csv(sys.stdin, index_col=0)
about = pandas.read_csv(sys.argv[2], index_col=0).loc[graphs.index]
distances, size = squareform(pdist(graphs.iloc[:, 3:], "canberra")) / 35, np.log(graphs[["nodes", "edges"]])
for covariates in [[], [size], [size, about.year - 2000], [one_hot(list(about.publication))]]:
    print(r_squared(distances, one_hot(list(about.ecosystem)), *covariates))`;
  const theirs = execFileSync(PYTHON, ["-c", script, join(shared, "reference"), about], {
    input: run("signatures", webs),
  });
  const expected = String(theirs).trim().split("\n");
  console.log(ours, expected);
  for (const [model, share] of ours.entries()) assert.ok(Math.abs(share - expected[model]) < 1e-9);
});

test("across publications, the food webs' labels are no better than a guess", () => {
  const accuracy = (...unit) => {
    const rows = table("label", webs, "--metadata", about, "--by", "ecosystem", ...unit);
    return Math.round((100 * rows.filter(({ group, label }) => group === label).length) / rows.length);
  };
  assert.deepEqual([accuracy(), accuracy("--unit", "publication")], [79, 51]);
});
