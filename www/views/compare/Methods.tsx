// The methods side by side on the loaded graphs, as the paper sets NetSimile against its baselines.
import type { JSX } from "preact";
import { engine, type Task } from "../../engine";
import { joined } from "../../engine/refs";
import { duration, figure, listed, percent } from "../../format";
import { compared, groups, type ReadyEntry, resultOf } from "../../state/entries";
import { adjust, param } from "../../state/route";
import { choice, comparedGroups, groupsKey, keyOfAll } from "../../state/selection";
import { collect, measuredOf, methodOf } from "../../state/vectors";
import { Select } from "../../ui/controls";
import { Await, type Job, useJob } from "../../ui/job";
import { TableCard } from "../../ui/Table";
import type { Choice } from "../../wasm/netsimile";
import { Answer } from "../parts";
import { CoverageNote } from "./comparison";
import { Entropies, OverlapScatter, SIZES, SizeScatter, type Trial, TrialTree } from "./MethodFigures";

const USUAL = ["canberra", "cosine", "shape", "eig"];
const MOST_LEAVES = 500;

async function trial(list: ReadyEntry[], numbers: Int32Array, choice: Choice, task: Task): Promise<Trial> {
  const graphs = await collect(list, choice, task);
  const { label, embedding } = methodOf(choice);
  const grouped = list.map((entry, index) => (numbers[index] === -1 ? { ...entry, study: undefined, key: "" } : entry));
  const { values, lengths } = joined((await measuredOf(grouped, "names", task)).map((keys) => keys.vector));
  const ask = engine({ ...task, bulk: true });
  return {
    choice,
    label,
    ms: list.reduce((sum, entry) => sum + (resultOf(entry, embedding)?.ms ?? 0), 0),
    assessment: await ask.assess(
      graphs,
      numbers,
      list.map(({ summary: { nodes, edges } }) => ({ nodes, edges })),
    ),
    tree: await ask.dendrogram(graphs, MOST_LEAVES),
    overlaps: await ask.nodeOverlap(graphs, numbers, values, lengths),
  };
}

function sentence(trials: Trial[], size: number): string {
  const best = (score: (trial: Trial) => number | undefined): [string, number] | undefined => {
    const top = Math.max(...trials.flatMap((one) => score(one) ?? []));
    return Number.isFinite(top)
      ? [
          listed(
            trials.filter((one) => score(one) === top).map((one) => one.label),
            5,
          ),
          top,
        ]
      : undefined;
  };
  const accurate = best(({ assessment }) => assessment.accuracy);
  if (accurate) return `The best labeler accuracy here is ${percent(accurate[1])}, by ${accurate[0]}.`;
  const steady = best(({ assessment: { sizeCorrelations } }) =>
    sizeCorrelations[size] === undefined ? undefined : -Math.abs(sizeCorrelations[size]),
  );
  return steady
    ? `${steady[0]} depends least on ${SIZES[size]} here (correlation ${figure(-steady[1])} in size).`
    : "Five methods on the same graphs.";
}

export function Methods(): JSX.Element {
  const [list, numbers, chosen] = [compared.value, comparedGroups.value, choice()];
  const size = Math.max(0, SIZES.indexOf(param("size") ?? ""));
  // The fifth place goes to the chosen method, if that is not among the four.
  const choices = [...USUAL, USUAL.includes(chosen.method) ? "fsm" : chosen.method].map((method) => ({
    ...chosen,
    method,
  }));
  // There are always five, as hooks require. Each waits for the one before, so that run times are fair.
  const jobs: Job<Trial>[] = [];
  for (const one of choices) {
    const itsTurn = jobs.every((job) => job.done || job.error) || undefined;
    jobs.push(
      useJob(["trial", keyOfAll(list), groupsKey.value, one, itsTurn], (task) => trial(list, numbers, one, task)),
    );
  }
  const trials = jobs.flatMap((job) => job.value ?? []);
  const running = jobs.findIndex((job) => !job.done && !job.error);
  return (
    <>
      <Answer more="This is what comes out on your graphs, also where it disagrees with the paper.">
        {running < 0 ? sentence(trials, size) : "How do the methods compare on these graphs?"}
      </Answer>
      {jobs.map(
        (job, index) =>
          (job.error || index === running) && (
            <Await key={index} job={job} doing={`Trying ${methodOf(choices[index] as Choice).label}`}>
              {() => null}
            </Await>
          ),
      )}
      <TableCard
        label="Methods side by side"
        note={`A good method labels well, has a low ratio of distances within groups to those between, and little correlation with size. Entropy is how much its vector says, in bits. ${groups.value.length ? "" : "Give the graphs groups to fill the empty columns. "}Run time is that of the vectors; the shape and the baselines reuse features that are already known where they can.`}
        rows={trials}
        columns={[
          { label: "Method", value: (one) => one.label },
          {
            label: "Labeler accuracy",
            value: (one) => one.assessment.accuracy,
            show: (one) => percent(one.assessment.accuracy),
          },
          { label: "Within ÷ between", value: (one) => one.assessment.withinBetween },
          ...SIZES.map((name, index) => ({
            label: `Correlation with ${name}`,
            value: (one: Trial) => one.assessment.sizeCorrelations[index],
          })),
          { label: "Mean entropy", value: (one) => one.assessment.meanEntropy },
          { label: "Left out", value: (one) => one.tree.coverage.leftOut.length },
          { label: "Run time", value: (one) => one.ms / 1000, show: (one) => duration(one.ms) },
        ]}
      />
      <h2 class="section-title">Dendrograms</h2>
      {trials.map((one) => (
        <CoverageNote key={one.label} list={list} choice={one.choice} coverage={one.tree.coverage} of={one.label} />
      ))}
      <div class="cards medium">
        {trials.map((one) => (
          <TrialTree key={one.label} list={list} trial={one} />
        ))}
      </div>
      <h2 class="section-title">Size independence</h2>
      <div class="controls">
        <Select
          label="Difference in"
          value={SIZES[size] as string}
          options={SIZES.map((name) => [name, name])}
          onChange={(name) => adjust({ size: name })}
        />
      </div>
      <div class="cards medium">
        {trials.map((one) => (
          <SizeScatter key={one.label} list={list} trial={one} size={size} />
        ))}
      </div>
      <h2 class="section-title">Entropy</h2>
      <Entropies list={list} trials={trials} />
      <h2 class="section-title">Node overlap</h2>
      <p class="note">
        For pairs within a group: do graphs that share more node names come out nearer? It needs groups, and graphs with
        their edges.
      </p>
      <div class="cards medium">
        {trials.map((one) => one.overlaps.length > 0 && <OverlapScatter key={one.label} list={list} trial={one} />)}
      </div>
    </>
  );
}
