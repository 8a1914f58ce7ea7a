// The page and the command against the native libraries, on the same files and with the same answers.
import { COLLECTION_JOBS } from "./collections.mjs";
import { GRAPH_JOBS } from "./graphs.mjs";
import { STUDY_JOBS } from "./studies.mjs";
import { inTurns, median, printTable, startPeer, withPage } from "./support.mjs";

/**
 * A job has `inputs`, and the sides `page` and perhaps `command`, each of which gives `{ ms, answer }`. They are set
 * against a job of peers.py or against `rival`, another use of the page. Over the inputs, the median must be `target`
 * times as fast and none under `floor` times; or else none may take over `mostMs`.
 */
export const JOBS = { ...GRAPH_JOBS, ...COLLECTION_JOBS, ...STUDY_JOBS };

const agree = (ours, theirs, within) =>
  ours.length === theirs.length &&
  ours.every((value, index) => Math.abs(value - theirs[index]) <= within * Math.max(1, Math.abs(value)));

async function measure(id, job, file) {
  let peer;
  const inPage = (work) => () => withPage((page) => work(page, file), { weighed: !!job.mostMb });
  async function byPeer() {
    peer ??= startPeer(job.peer ?? id, (await job.peerFile?.(file)) ?? file);
    return peer.run();
  }
  const sides = [inPage(job.page), ...(job.command ? [() => job.command(file)] : [])];
  const results = await inTurns(...sides, job.rival ? inPage(job.rival) : byPeer).finally(() => peer?.stop());
  const theirs = results.pop();
  return results.map(({ answer, ...ours }, side) => {
    const same = agree(answer, theirs.answer, job.within);
    if (!same) console.error(`error: the answers differ on ${file}`, answer, theirs.answer);
    if (!same) process.exitCode = 1;
    return { ...ours, side: side ? "command" : "page", theirs: theirs.ms, ratio: theirs.ms / ours.ms, same };
  });
}

function verdict({ title, target = 2, floor = 0, mostMs, mostMb = Number.POSITIVE_INFINITY }, rows) {
  const [ratios, worstMs] = [rows.map((row) => row.ratio), Math.max(...rows.map((row) => row.ms))];
  const isFast = mostMs ? worstMs <= mostMs : median(ratios) >= target && Math.min(...ratios) >= floor;
  const goal = mostMs ? `${mostMs} ms` : `${target}×${floor ? `, none under ${floor}×` : ""}`;
  const found = mostMs ? [worstMs, ""] : [median(ratios), Math.min(...ratios)];
  return [title, rows[0].side, goal, ...found, isFast && !rows.some((row) => row.mb > mostMb) ? "met" : "missed"];
}

export async function againstPeers(ids, { real, graph }) {
  const summary = [];
  for (const id of ids) {
    const [job, rows] = [JOBS[id], []];
    for (const [name, make] of job.inputs(real).filter(([name]) => !graph || graph.split(",").includes(name)))
      rows.push(...(await measure(id, job, make())).map((row) => ({ name, ...row })));
    if (!rows.length) continue;
    const besides = ({ loadMs, viewMs, mb }) =>
      Object.entries({ "ms to load": loadMs, "ms for the whole view": viewMs, MB: job.mostMb && mb })
        .flatMap(([unit, value]) => (value ? `${Math.round(value)} ${unit}` : []))
        .join(", ");
    printTable(
      [job.title, "In", "ms", `${job.against ?? "No peer"}, ms`, "Times as fast", "Same answer", "Besides"],
      rows.map((row) => [row.name, row.side, row.ms, row.theirs, row.ratio, row.same ? "yes" : "NO", besides(row)]),
    );
    for (const side of new Set(rows.map((row) => row.side)))
      summary.push(
        verdict(
          job,
          rows.filter((row) => row.side === side),
        ),
      );
  }
  if (summary.length) printTable(["Job", "In", "Target", "Median", "Worst", "Verdict"], summary);
}
