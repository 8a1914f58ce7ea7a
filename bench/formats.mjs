// How fast the page reads each format, on a million edges.
import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { FORMATS } from "../scripts/format-samples.mjs";
import { drop, INPUTS, input, printTable, withPage } from "./support.mjs";

/** These hold every pair, so their million edges are among few nodes. */
const DENSE = /^(matrix\.csv|graph6\.g6)$/;
const DENSE_NODES = 2000;

async function read(page, file) {
  const ms = await drop(page, file);
  await page.waitForFunction(() => performance.getEntriesByName("parse").length);
  return { ms, readMs: await page.evaluate(() => performance.getEntriesByName("parse")[0].duration) };
}

export async function formats({ graph }) {
  const sparse = readFileSync(input("erdos-renyi", 1_000_000), "latin1")
    .trimEnd()
    .split("\n")
    .map((line) => line.split(" ").map(Number));
  const nodes = sparse.reduce((most, ends) => Math.max(most, ...ends), 0) + 1;
  const dense = [];
  for (let a = 0; a < DENSE_NODES; a++)
    for (let b = 0; b < a; b++) if ((Math.imul(a * 7919 + b, 0x9e3779b1) >>> 20) % 2) dense.push([a, b]);
  const named = (_, edges) =>
    edges.map((ends) => ends.map((end) => `protein_${end.toString(36)}`).join("\t")).join("\n");
  const rows = [];
  for (const [name, write] of Object.entries({ ...FORMATS, "named.tsv": named }).filter(
    ([name]) => !graph || graph.split(",").includes(name),
  )) {
    const file = join(INPUTS, `sample-${name}`);
    writeFileSync(file, DENSE.test(name) ? write(DENSE_NODES, dense) : write(nodes, sparse));
    const { ms, readMs } = await withPage((page) => read(page, file));
    const megabytes = statSync(file).size / 1e6;
    rows.push([name, megabytes, readMs, (megabytes / readMs) * 1000, ms]);
    rmSync(file);
  }
  printTable(["Format", "MB", "Read, ms", "MB/s", "Drop to signature, ms"], rows);
}
