// Checks the built page, and node similarity, on a corpus of real files: check-page.mjs FOLDER
// FOLDER/corpus has the files, manifest.tsv with their counts, and signatures.csv. FOLDER/studies has the ants.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { test } from "node:test";
import { parse } from "csv-parse/sync";
import { button, download, drop, installPeers, PYTHON, rowsOf, settle, show, withPage } from "../bench/support.mjs";
import { asListed } from "./default-cuts.mjs";
import { ROOT } from "./toolchain.mjs";

const corpus = resolve(process.argv[2], "corpus");
const manifest = parse(readFileSync(join(corpus, "manifest.tsv")), { columns: true, delimiter: "\t", quote: false });
const references = new Map(rowsOf(join(corpus, "signatures.csv")).map(([path, ...terms]) => [path, terms.map(Number)]));
const rowOf = (name) => manifest.find((row) => basename(row.path) === name);
const counts = (page) =>
  page.locator("[data-graph]").evaluateAll((rows) => rows.map(({ dataset }) => [dataset.nodes, dataset.edges]));

function assertClose(actual, expected) {
  assert.equal(actual.length, expected.length);
  const agrees = (value, index) =>
    expected[index] === null
      ? value === ""
      : value !== "" && Math.abs(value - expected[index]) <= 1e-9 * Math.max(1, Math.abs(expected[index]));
  assert.equal(
    actual.findIndex((value, index) => !agrees(value, index)),
    -1,
  );
}

test("five real networks give their counts, a heat map and the reference signatures", () =>
  withPage(async (page) => {
    const rows = [
      "ca-GrQc.txt",
      "as-oregon1.txt",
      "facebook_combined.txt.gz",
      "p2p-Gnutella04.txt",
      "web-NotreDame.txt.gz",
    ].map(rowOf);
    await drop(page, ...rows.map((row) => join(corpus, row.path)));
    assert.deepEqual(
      await counts(page),
      rows.map((row) => [row.nodes, row.edges]),
    );
    await page.getByRole("img", { name: "Distances and dendrogram" }).locator("[data-drawn]").waitFor();
    await settle(page);
    const signatures = rowsOf(await download(page, button(page, "Download signatures")));
    for (const [index, row] of rows.entries()) assertClose(signatures[index].slice(4), references.get(row.path));
  }));

test("a load can be cancelled, and the other graphs stay", () =>
  withPage(async (page) => {
    await drop(page, join(corpus, rowOf("ca-GrQc.txt").path));
    await page.evaluate(() =>
      new MutationObserver(() => document.querySelector("[aria-label^='Cancel web']")?.click()).observe(document.body, {
        subtree: true,
        childList: true,
      }),
    );
    await page
      .locator("input[type=file]")
      .first()
      .setInputFiles(join(corpus, rowOf("web-NotreDame.txt.gz").path));
    await page.getByText("Cancelled web-NotreDame").waitFor();
    await settle(page);
    assert.deepEqual(await counts(page), [["5242", "14484"]]);
  }));

test("a real file of each format goes through the page", () =>
  withPage(async (page) => {
    const single = manifest.filter(
      (row) => row.expect === "exact" && row.graphs === "1" && row.path.startsWith("formats/"),
    );
    const rows = [...new Map(single.map((row) => [dirname(row.path), asListed(row)])).values()];
    await drop(page, ...rows.map((row) => join(corpus, row.path)));
    assert.deepEqual(
      await counts(page),
      rows.map((row) => [row.nodes, row.edges]),
    );
  }));

test("CollegeMsg by week has 27 whole weeks, and most likely a step in June 2004", () =>
  withPage(async (page) => {
    await drop(page, join(corpus, rowOf("CollegeMsg.txt").path));
    await show(page, "compare/timeline?width=604800");
    assert.match(
      await page.locator(".answer").textContent(),
      /best split into before and after is between 2004-05-31 and 2004-06-\d\d.* 27 snapshots/,
    );
  }));

test("the ants keep their 16 attributes through a reload, a workspace file and a GraphML download", async () => {
  installPeers();
  const [days, kept] = [resolve(process.argv[2], "studies/ants/days.zip"), mkdtempSync(join(tmpdir(), "netsimile-"))];
  await withPage(async (page) => {
    await drop(page, days);
    await settle(page);
    await page.reload();
    await button(page, "Save").click();
    copyFileSync(await download(page, button(page, "Save workspace")), join(kept, "ants.netsimile"));
  });
  await withPage(async (page) => {
    await drop(page, join(kept, "ants.netsimile"));
    for (const day of await page.locator("[data-graph]").all()) {
      await day.getByRole("button").first().click();
      await page.evaluate(() => location.assign(location.hash.replace(/^[^?]*/, "#/graph")));
      await settle(page);
      const name = `${await day.getAttribute("data-graph")}.graphml`;
      copyFileSync(await download(page, button(page, "Download GraphML")), join(kept, name));
    }
  });
  const said = execFileSync(PYTHON, [join(ROOT, "scripts/same-attributes.py"), days, kept]);
  assert.equal(String(said).trim(), "14 of 14 graphs have the same values of 16 attributes");
  rmSync(kept, { recursive: true });
});

test("cosine and Pearson match NumPy on real files", () => {
  installPeers();
  const cases = [
    ["lesmis.gml", "undirected"],
    ["celegansneural.gml", "out"],
    ["celegansneural.gml", "in"],
    ["out.moreno_crime_crime", "undirected"],
  ];
  for (const [name, direction] of cases) {
    for (const measure of ["cosine", "pearson"]) {
      for (const weighted of [[], ["--weighted"]]) {
        const file = join(corpus, rowOf(name).path);
        const options = { maxBuffer: 1e9, stdio: ["ignore", "pipe", "inherit"] };
        const ours = execFileSync(
          join(ROOT, "target/release/netsimile"),
          ["similar", file, "--matrix", "--measure", measure, "--direction", direction, ...weighted],
          { ...options, stdio: "pipe" },
        );
        const theirs = execFileSync(
          PYTHON,
          [join(ROOT, "scripts/dense-similarity.py"), file, measure, direction, ...weighted],
          options,
        );
        assertClose(
          parse(ours, { from_line: 2 }).flatMap((row) => row.slice(1)),
          JSON.parse(theirs),
        );
      }
    }
  }
});
