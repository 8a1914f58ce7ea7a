// The methods side by side on the loaded graphs, as the paper sets NetSimile against its baselines.
import type { JSX } from "preact";
import { engine, type Task } from "../../engine";
import { joined } from "../../engine/refs";
import { counted, duration, figure, listed, percent } from "../../format";
import { compared, groups, type ReadyEntry, resultOf } from "../../state/entries";
import { adjust, go, param } from "../../state/route";
import { choice, comparedGroups, groupsKey, keyOfAll, pairing } from "../../state/selection";
import { collect, measuredOf, methodOf } from "../../state/vectors";
import { Select } from "../../ui/controls";
import { Await, type Job, useJob } from "../../ui/job";
import { PlotFigure } from "../../ui/PlotFigure";
import { TableCard } from "../../ui/Table";
import { TreeFigure } from "../../ui/TreeFigure";
import { groupColor } from "../../ui/theme";
import type { Assessment, Choice, Dendrogram, GroupOverlap } from "../../wasm/netsimile";
import { Answer, short } from "../parts";
import { CoverageNote, groupStrip } from "./comparison";

const USUAL = ["canberra", "cosine", "shape", "eig"];
const MOST_LEAVES = 500;
const SIZES = ["nodes", "edges", "mean degree"];

interface Trial {
  choice: Choice;
  label: string;
  ms: number;
  assessment: Assessment;
  tree: Dendrogram;
  overlaps: GroupOverlap[];
}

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
  if (accurate) return `The best labeler here is ${accurate[0]} (${percent(accurate[1])}).`;
  const steady = best(({ assessment: { sizeCorrelations } }) =>
    sizeCorrelations[size] === undefined ? undefined : -Math.abs(sizeCorrelations[size]),
  );
  return steady
    ? `${steady[0]} depends least on ${SIZES[size]} here (correlation ${figure(-steady[1])} in size).`
    : "Five methods on the same graphs.";
}

function Scatters({
  list,
  trial: { label, assessment, overlaps },
  size,
}: {
  list: ReadyEntry[];
  trial: Trial;
  size: number;
}): JSX.Element {
  const pairMark = ([a, b]: [number, number]): { label: string; pick: () => void } => ({
    label: `${list[a]?.name}\n${list[b]?.name}`,
    pick: () => go("compare/pair", pairing(list[a] as ReadyEntry, list[b] as ReadyEntry)),
  });
  const lines = overlaps.flatMap(({ group, line, points }) =>
    line ? { group, line, ends: [Math.min, Math.max].map((end) => end(...points.map((point) => point.distance))) } : [],
  );
  const partly = overlaps.some((group) => group.membersUsed < group.members);
  return (
    <>
      <PlotFigure
        title={`${label}: size independence`}
        note={`Correlation ${figure(assessment.sizeCorrelations[size])} over ${counted(assessment.pairs, "pair")}${assessment.points.length < assessment.pairs ? `; ${figure(assessment.points.length)} are drawn` : ""}.`}
        height={220}
        plot={(colors) => ({
          x: { title: `difference in ${SIZES[size]}`, include: [0] },
          y: { title: "distance", include: [0] },
          series: [
            {
              kind: "points",
              color: colors.accent,
              marks: assessment.points.map((point) => ({
                x: point.differences[size],
                y: point.distance,
                ...pairMark(point.graphs),
              })),
            },
          ],
        })}
      />
      {overlaps.length > 0 && (
        <PlotFigure
          title={`${label}: node overlap`}
          note={`Pairs within a group${partly ? ", of an evenly spaced subset" : ""}. ${
            lines.length
              ? `RMS residual: ${listed(
                  lines.map(({ group, line }) => `${short(groups.value[group] ?? "")} ${figure(line.rms)}`),
                  8,
                )}.`
              : ""
          }`}
          height={220}
          plot={(colors) => ({
            x: { title: "distance" },
            y: { title: "share of node names", include: [0, 1] },
            series: [
              ...overlaps.map(({ group, points }) => ({
                kind: "points" as const,
                name: groups.value[group],
                color: groupColor(colors, group),
                marks: points.map((point) => ({ x: point.distance, y: point.overlap, ...pairMark(point.graphs) })),
              })),
              ...lines.map(({ group, line, ends }) => ({
                kind: "line" as const,
                color: groupColor(colors, group),
                marks: ends.map((x) => ({ x, y: line.intercept + line.slope * x, label: "fitted line" })),
              })),
            ],
          })}
        />
      )}
    </>
  );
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
      <div class="controls">
        <Select
          label="Size, in the scatters"
          value={SIZES[size] as string}
          options={SIZES.map((name) => [name, name])}
          onChange={(name) => adjust({ size: name })}
        />
      </div>
      {trials.map((one) => {
        const items = one.tree.coverage.graphs.map((graph) => list[graph] as ReadyEntry);
        return (
          <div key={one.label} class="cards">
            <h2 class="section-title wide">{one.label}</h2>
            <CoverageNote list={list} choice={one.choice} coverage={one.tree.coverage} of="this dendrogram" />
            {items.length > 1 && (
              <TreeFigure
                title={`${one.label}: dendrogram`}
                heights="joined at"
                merges={one.tree.merges}
                order={one.tree.order}
                labels={items.map((entry) => entry.name)}
                strip={(colors) => groupStrip(items, colors)}
              />
            )}
            <div class="stack">
              <Scatters list={list} trial={one} size={size} />
            </div>
          </div>
        );
      })}
    </>
  );
}
