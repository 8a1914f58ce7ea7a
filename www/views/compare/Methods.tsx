// The methods side by side on the loaded graphs, as the paper sets NetSimile against its baselines.
import type { JSX } from "preact";
import { catalog, engine, type Task } from "../../engine";
import { NAMES } from "../../engine/protocol";
import type { ComparisonRef } from "../../engine/refs";
import { duration, percent } from "../../format";
import { compared } from "../../state/compared";
import { compare } from "../../state/descriptors";
import { groups, resultOf } from "../../state/entries";
import { adjust, param } from "../../state/route";
import {
  type DistanceSource,
  distanceSource,
  keyOfAll,
  keyOfGroups,
  keyOfSource,
  methodOf,
} from "../../state/selection";
import { Select } from "../../ui/controls";
import { Await, CsvButton, type Job, useJob } from "../../ui/job";
import { TableCard } from "../../ui/Table";
import { rankMethods } from "../../wasm/netsimile";
import { Answer, Remarks } from "../parts";
import { methodsToTry, useCircumstances } from "./circumstances";
import { type Comparison, labelOf } from "./comparison";
import { Entropies, OverlapScatter, SizeScatter, type Trial, TrialTree } from "./MethodFigures";

const MOST_LEAVES = 500;

async function trial({ list, source, graphs }: Comparison, task: Task): Promise<Trial> {
  const ask = engine({ ...task, bulk: true });
  return {
    label: labelOf(source),
    ms:
      "table" in source
        ? undefined
        : list.reduce((sum, entry) => sum + (resultOf(entry, methodOf(source).descriptor.id)?.ms ?? 0), 0),
    assessment: await ask.assess(graphs),
    tree: await ask.dendrogram(graphs, MOST_LEAVES),
    overlaps: await ask.nodeOverlap(graphs),
  };
}

export function Methods(): JSX.Element {
  const [list, chosen] = [compared.value, distanceSource()];
  const size = Math.max(0, catalog.sizes.indexOf(param("size") ?? ""));
  const graphs = useCircumstances(list);
  const methods = graphs.done ? methodsToTry(list, graphs.value, chosen) : [];
  // Hooks need the same number of jobs each time, so one that is not wanted is left empty.
  const sources = [
    ...catalog.methods.map(({ id }) => methods.find((method) => method.id === id)),
    "table" in chosen ? chosen : undefined,
  ];
  const jobs: (Job<Trial> & { label: string })[] = [];
  let itsTurn: true | undefined = true;
  for (const source of sources) {
    // The graphs are described by one method at a time, so that run times are fair. The rest goes side by side.
    const key = ["described", keyOfAll(list), keyOfGroups(list), source && keyOfSource(source), itsTurn];
    const described: Job<ComparisonRef> = useJob(
      key,
      (task) => compare(list, source as DistanceSource, task, [NAMES]),
      false,
    );
    const tried = useJob(["trial", described.value?.key], (task) =>
      trial({ list, source, graphs: described.value } as Comparison, task),
    );
    if (!source) continue;
    if (!described.done && !described.error) itsTurn = undefined;
    jobs.push({ ...(described.done ? tried : { ...described, first: undefined }), label: labelOf(source) });
  }
  const trials = jobs.flatMap((job) => job.value ?? []);
  const running = jobs.findIndex((job) => !job.done && !job.error);
  const { wording, csv } = rankMethods(
    trials.map(({ assessment }) => assessment.scores),
    trials.flatMap(({ overlaps }) => overlaps.map(({ trend }) => trend)),
  );
  return (
    <>
      {graphs.done && running < 0 ? (
        <Answer more={wording.detail}>{wording.headline}</Answer>
      ) : (
        <Answer>How do the methods compare on these graphs?</Answer>
      )}
      <Await job={graphs} doing="Looking at the graphs">
        {() => null}
      </Await>
      {jobs.map(
        (job, index) =>
          (job.error || index === running) && (
            <Await key={index} job={job} doing={`Trying ${job.label}`}>
              {() => null}
            </Await>
          ),
      )}
      <TableCard
        label="Methods side by side"
        note={`A good method labels well, has a low ratio of distances within groups to those between, and little correlation with size. Entropy is how much its descriptor says, in bits. ${groups.value.length ? "" : "Give the graphs groups to fill the empty columns. "}Run time is that of the descriptors; the shape and the baselines reuse features that are already known where they can.`}
        rows={trials}
        csv={csv.main}
        columns={[
          { label: "Method", value: (one) => one.label },
          {
            label: "Labeler accuracy",
            value: (one) => one.assessment.scores.accuracy,
            show: (one) => percent(one.assessment.scores.accuracy),
          },
          {
            label: "By size alone",
            value: (one) => one.assessment.scores.sizeAccuracy,
            show: (one) => percent(one.assessment.scores.sizeAccuracy),
          },
          { label: "Within ÷ between", value: (one) => one.assessment.scores.withinBetween },
          ...catalog.sizes.map((name, index) => ({
            label: `Correlation with ${name}`,
            value: (one: Trial) => one.assessment.scores.sizeCorrelations[index],
          })),
          { label: "Mean entropy", value: (one) => one.assessment.scores.meanEntropy },
          { label: "Left out", value: (one) => one.assessment.scores.leftOut },
          { label: "Run time", value: (one) => one.ms, show: (one) => (one.ms === undefined ? "–" : duration(one.ms)) },
        ]}
      />
      <h2 class="section-title">Dendrograms</h2>
      {trials.map((one) => (
        <Remarks key={one.label} remarks={one.assessment.remarks} />
      ))}
      {trials.some(({ tree }) => tree.coverage.subsetOf) && (
        <p class="note">Each is of an evenly spread {MOST_LEAVES} of the graphs.</p>
      )}
      <div class="cards medium">
        {trials.map((one) => (
          <TrialTree key={one.label} list={list} trial={one} />
        ))}
      </div>
      <h2 class="section-title">Size independence</h2>
      <div class="controls">
        <Select
          label="Difference in"
          value={catalog.sizes[size] as string}
          options={catalog.sizes.map((name) => [name, name])}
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
        For pairs within a group: do graphs that share more node names come out nearer? It needs graphs with their
        edges; those with no group count as one.
      </p>
      <div class="row">
        <CsvButton name="node overlap" table={csv.overlap}>
          Download the fitted lines
        </CsvButton>
      </div>
      <div class="cards medium">
        {trials.map((one) => one.overlaps.length > 0 && <OverlapScatter key={one.label} list={list} trial={one} />)}
      </div>
    </>
  );
}
