// The largest inputs: time per edge, memory, and whether the page stays responsive.
import {
  button,
  download,
  drop,
  input,
  longestTask,
  measured,
  printTable,
  settle,
  show,
  withPage,
} from "./support.mjs";

/** The size of each worker's wasm memory, which never shrinks and so is its peak. */
async function memories(page) {
  return Promise.all(page.workers().map((worker) => worker.evaluate(() => self.memory.buffer.byteLength)));
}

export async function scale() {
  const rows = [];
  for (const [model, edges] of [
    ["barabasi-albert", 1e6],
    ["barabasi-albert", 1e7],
    ["erdos-renyi", 1e6],
    ["erdos-renyi", 1e7],
    ["erdos-renyi", 5e7],
  ]) {
    const file = input(model, edges);
    const [ms, bytes, task] = await withPage(async (page) => {
      const ms = await drop(page, file);
      await settle(page);
      return [ms, Math.max(...(await memories(page))), await longestTask(page)];
    });
    rows.push([model, edges, ms, (ms / edges) * 1e6, bytes / edges, task]);
  }
  printTable(["Graph", "Edges", "Page, ms", "ns per edge", "Peak bytes per edge", "Longest task, ms"], rows);

  const total = async (page) => (await memories(page)).reduce((sum, bytes) => sum + bytes, 0) / 1e6;
  await withPage(async (page) => {
    const sizes = [];
    for (let round = 0; round < 20; round++) {
      await drop(page, input("barabasi-albert", 1e6));
      await settle(page);
      await button(page, "Remove all").click();
      await settle(page);
      sizes.push(Math.round(await total(page)));
    }
    console.log(
      `Worker memory in MB after each of 20 loads and removals: ${sizes.join(" ")}. Longest task: ${await longestTask(page)} ms.\n`,
    );
  });

  const star = [];
  for (const measure of ["cosine", "pearson"]) {
    await withPage(async (page) => {
      await drop(page, input("star", 1e6));
      await show(page, `nodes?measure=${measure}`);
      await download(page, button(page, "Download top matches"));
      star.push([
        measure,
        await measured(page, "top-k"),
        await measured(page, "topMatchesCsv"),
        await total(page),
        await longestTask(page),
      ]);
    });
  }
  printTable(
    ["Top 10 on a star of a million nodes", "Search, ms", "CSV, ms", "Worker memory, MB", "Longest task, ms"],
    star,
  );
}
