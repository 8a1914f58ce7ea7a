// Why two graphs differ.
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { engine, refined } from "../../engine";
import type { ComparisonRef } from "../../engine/refs";
import { capitalized, figure, percent } from "../../format";
import { compared } from "../../state/compared";
import { compare, variantOf } from "../../state/descriptors";
import { isWhole, type ReadyEntry, type TableEntry, type WholeEntry } from "../../state/entries";
import { go, href, numberParam, param } from "../../state/route";
import { choice, distanceSource, keyOfAll, methodOf, pairing, partner, selected } from "../../state/selection";
import { Disclosure, Term } from "../../ui/controls";
import { Await, type Job, useJob } from "../../ui/job";
import { PlotFigure } from "../../ui/PlotFigure";
import { GraphSearch } from "../../ui/Search";
import { TableCard } from "../../ui/Table";
import {
  type Term as DistanceTerm,
  type Explanation,
  type Place,
  type Scale,
  type Tabled,
  type Worded,
  windowLabel,
} from "../../wasm/netsimile";
import { Answer, short } from "../parts";
import { Changes } from "./Changes";
import { useComparison, useNeighbors, usePlace } from "./comparison";
import { Distributions, Pictures } from "./Distributions";
import { Suggestions } from "./Hints";
import { Sweep } from "./Sweep";
import { useTimeAxis } from "./Timeline";

type Two = [ReadyEntry, ReadyEntry];

const DRAWN_TERMS = 12;
const REWIRED = ["1% of edges rewired", "10% rewired", "All rewired", "Between two full rewirings"];

function Terms({
  pair: [a, b],
  explanation: {
    result: { terms, distance },
    csv,
  },
}: {
  pair: Two;
  explanation: Tabled<Explanation>;
}): JSX.Element {
  const largest = terms.toSorted((x, y) => y.share - x.share);
  const drawn = largest.slice(0, DRAWN_TERMS);
  const bars = (flipped: boolean): { x: number; y: number; label: string }[] =>
    drawn.flatMap((term, y) =>
      term.signFlip === flipped
        ? { x: term.share * 100, y, label: `${figure(term.values[0])} against ${figure(term.values[1])}` }
        : [],
    );
  const flips = drawn.some((term) => term.signFlip);
  return (
    <>
      <PlotFigure
        title="Where the distance comes from"
        note={terms.length > drawn.length ? `The ${drawn.length} largest of ${terms.length} terms.` : undefined}
        height={drawn.length * 26 + 90}
        plot={(colors) => ({
          x: { title: "% of the distance", include: [0] },
          y: { title: "term", names: drawn.map((term) => term.label) },
          series: [
            { kind: "bars", name: flips ? "A real difference" : undefined, color: colors.accent, marks: bars(false) },
            { kind: "bars", name: "Only a change of sign near zero", color: colors.neutral, marks: bars(true) },
          ],
        })}
      />
      <TableCard<DistanceTerm>
        label="Term by term"
        note={
          <>
            The <Term lesson="canberra">terms</Term> add up to the distance, {figure(distance)}.
            {terms.some((term) => term.signFlip) &&
              " ± marks one that is large only because a skewness or kurtosis near zero changed sign."}
          </>
        }
        rows={largest}
        csv={csv.main}
        columns={[
          { label: "What", value: (term) => `${capitalized(term.label)}${term.signFlip ? " ±" : ""}` },
          { label: short(a.name), value: (term) => term.values[0] },
          { label: short(b.name), value: (term) => term.values[1] },
          { label: "Term", value: (term) => term.part },
          { label: "Of the distance", value: (term) => term.share, show: (term) => percent(term.share) },
        ]}
      />
    </>
  );
}

function Yardsticks({
  pair,
  distance,
  scales,
  place,
}: {
  pair: Two;
  distance: number;
  /** Absent where there is no method to rewire for. */
  scales?: Job<Worded<(Scale | undefined)[]>>;
  place?: Place;
}): JSX.Element {
  const hasScale = !!scales && pair.some(isWhole);
  const rule = (color: string): { kind: "rulesAtX"; name: string; color: string; marks: { x: number }[] } => ({
    kind: "rulesAtX",
    name: "This pair",
    color,
    marks: [{ x: distance }],
  });
  return (
    <>
      {hasScale && (
        <Await job={scales} doing="Rewiring both graphs for a scale">
          {(value) => (
            <PlotFigure
              wide={!place}
              title="Beside rewired copies"
              note="How far each graph moves when some of its edges are shuffled. That keeps its size and every degree, so graphs that differ in those can lie past every mark."
              height={210}
              csv={value.csv.main}
              plot={(colors) => ({
                x: { title: "distance", include: [0] },
                y: { title: "copy", names: REWIRED },
                series: [
                  ...value.result.map((scale, side) => ({
                    kind: "points" as const,
                    name: pair[side]?.name,
                    color: side ? colors.second : colors.accent,
                    marks: [...(scale?.rewired ?? []), scale?.betweenRewirings].flatMap((x, row) =>
                      x === undefined ? [] : { x, y: row - 0.14 * (1 - side) },
                    ),
                  })),
                  rule(colors.ink),
                ],
              })}
            />
          )}
        </Await>
      )}
      {place && (
        <PlotFigure
          wide={!hasScale}
          title="Among all pairs"
          note={`${figure(place.pairs)} pairs${place.subsetOf ? `, of an evenly spread ${figure(place.graphs)} of the ${figure(place.subsetOf)} graphs` : ""}. Their median is ${figure(place.median)}.`}
          height={210}
          plot={(colors) => ({
            x: { title: "distance", include: [0] },
            y: { title: "pairs", include: [0], whole: true },
            series: [
              {
                kind: "columns",
                color: colors.neutral,
                marks: place.counts.map((y, bin) => ({ x: place.edges[bin], to: place.edges[bin + 1], y })),
              },
              rule(colors.ink),
            ],
          })}
        />
      )}
    </>
  );
}

const bothOf = ([a, b]: Two): string => `${short(a.name)} and ${short(b.name)}`;
const apart = (pair: Two, distance: number, place?: Place): string =>
  `${bothOf(pair)} are ${figure(distance)} apart${place ? `: ${place.phrase}` : ""}.`;

function Explained({ pair, all }: { pair: Two; all?: ComparisonRef }): JSX.Element {
  const [a, b] = pair;
  const chosen = choice();
  const key = [keyOfAll(pair), chosen];
  const explanation = useJob(["explain", key], async (task) =>
    engine(task).explainGraphs(await compare(pair, chosen, task)),
  );
  const distance = explanation.value?.result.distance;
  const scales = useJob(["scales", key, distance], async (task) => {
    const graphs = await compare(pair, chosen, task);
    const parts = (["partial", "full"] as const).flatMap((marks) =>
      pair.flatMap(({ study }, side) => (study ? { study, side, marks } : [])),
    );
    const ofSide = (found: (Scale | undefined)[], wanted: number): Scale[] =>
      parts.flatMap(({ side }, place) => (side === wanted && found[place]) || []);
    return refined(
      task,
      parts,
      (bulk, { study, marks }) => bulk.scale(study, chosen, marks),
      (found) => engine(task).nearness(graphs, [ofSide(found, 0), ofSide(found, 1)]),
      // The verdict weighs the two graphs' marks alike.
      (found) => parts.every(({ marks }, place) => !found[place] === (marks === "full")),
    );
  });
  const place = usePlace(all, distance);
  const { sees, summary } = methodOf(chosen);
  // One verdict: by the other loaded graphs, as in Overview; else by what the two share; else by rewired copies.
  function answer(): [headline: string, more: string] {
    if (!explanation.done) return [`Why do ${bothOf(pair)} differ?`, summary];
    if (!explanation.value) return [`${bothOf(pair)} have no distance by this method.`, summary];
    const { distance, sentence } = explanation.value.result;
    const wording = (scales.value ?? scales.first)?.wording;
    if (sees.names && !all) return [sentence, apart(pair, distance)];
    if (all || !wording) return [apart(pair, distance, place), sentence];
    const soFar = scales.done ? "" : "So far, before the full rewirings: ";
    return [soFar + wording.headline, `${wording.detail} ${sentence}`];
  }
  const [headline, more] = answer();
  const withEdges = isWhole(a) && isWhole(b) ? ([a, b] as const) : undefined;
  return (
    <>
      <Answer more={more}>{headline}</Answer>
      <Suggestions list={pair} />
      <div class="cards">
        <Await job={explanation} doing="Measuring both graphs">
          {(value) =>
            value && (
              <>
                {value.result.distance > 0 && <Terms pair={pair} explanation={value} />}
                <Yardsticks pair={pair} distance={value.result.distance} scales={scales} place={place} />
              </>
            )
          }
        </Await>
      </div>
      {!withEdges && (
        <p class="callout">
          Pictures, distributions and tests need the edges, which are not here for {short((isWhole(a) ? b : a).name)}.
        </p>
      )}
      {withEdges && (
        <>
          {sees.names ? <Changes pair={withEdges} choice={chosen} /> : <Pictures pair={withEdges} />}
          <Distributions pair={withEdges} />
          {withEdges.every((entry) => entry.traits.weighted) && (
            <Disclosure title="Does it hold at other densities?">
              <Sweep list={[...withEdges]} choice={chosen} />
            </Disclosure>
          )}
        </>
      )}
    </>
  );
}

/** A table has no terms to show, but the pair has its place among the others. */
function Given({ pair, table, all }: { pair: Two; table: TableEntry; all?: ComparisonRef }): JSX.Element {
  const job = useJob(["given", keyOfAll(pair), table.key], async (task) =>
    engine(task).distance(await compare(pair, table, task), 0, 1),
  );
  const place = usePlace(all, job.value);
  return (
    <Await job={job} doing="Looking it up">
      {(distance) => (
        <>
          <Answer more={`The distance is from ${table.name}, which does not say what it is made of.`}>
            {apart(pair, distance, place)}
          </Answer>
          <div class="cards">
            <Yardsticks {...{ pair, distance, place }} />
          </div>
        </>
      )}
    </Await>
  );
}

function OfWindows({
  entry,
  times: [from, middle, to],
}: {
  entry: WholeEntry;
  times: [number, number, number];
}): JSX.Element {
  const axis = useTimeAxis(entry);
  const part = (start: number, end: number): ReadyEntry =>
    variantOf(entry, { window: [start, end] }, windowLabel(start, end, !!axis.value?.[1]));
  return (
    <>
      <p class="note">
        Two time windows of {short(entry.name)}. <a href={href("compare/timeline")}>Back to the timeline</a>
        {compared.value.length > 1 && (
          <>
            {" or "}
            <a href={href(undefined, { from: undefined })}>pick two graphs</a>
          </>
        )}
      </p>
      <Await job={axis} doing="Reading the times">
        {() => <Explained pair={[part(from, middle), part(middle, to)]} />}
      </Await>
    </>
  );
}

function OfLoaded({ list }: { list: ReadyEntry[] }): JSX.Element {
  const source = distanceSource();
  const all = useComparison(list, source);
  const graphs = all.value;
  const a = list.find((entry) => entry.id === selected.value?.id) ?? (list[0] as ReadyEntry);
  const others = list.filter((entry) => entry !== a);
  const asked = others.find((entry) => entry.id === param("other"));
  const neighbors = useNeighbors(asked ? undefined : graphs);
  const b =
    asked ??
    (neighbors.done
      ? (list[neighbors.value.result.graphs[list.indexOf(a)]?.nearest[0]?.graph ?? -1] ?? others[0])
      : undefined);
  useEffect(() => {
    partner.value = b?.id;
  }, [b?.id]);
  return (
    <>
      <div class="controls">
        <GraphSearch
          label="Graph"
          among={list}
          value={a}
          onPick={(entry) => go(undefined, pairing(entry, entry === b || !b ? a : b))}
        />
        <GraphSearch label="Beside" among={others} value={b} onPick={(entry) => go(undefined, pairing(a, entry))} />
      </div>
      {b ? (
        "table" in source ? (
          <Given pair={[a, b]} table={source} all={list.length > 2 ? graphs : undefined} />
        ) : (
          <Explained pair={[a, b]} all={list.length > 2 ? graphs : undefined} />
        )
      ) : (
        <>
          <Answer>Why is {short(a.name)} like its nearest graph?</Answer>
          <Await<unknown> job={all.done ? neighbors : all} doing="Finding it">
            {() => null}
          </Await>
        </>
      )}
    </>
  );
}

/** Two loaded graphs or, with `from`, `middle` and `to` in the address, two consecutive time windows of one. */
export function Pair({ tooFew }: { tooFew: JSX.Element }): JSX.Element {
  const [entry, from, middle, to] = [selected.value, numberParam("from"), numberParam("middle"), numberParam("to")];
  if (entry && isWhole(entry) && entry.traits.timed && from !== undefined && middle !== undefined && to !== undefined)
    return <OfWindows entry={entry} times={[from, middle, to]} />;
  return compared.value.length < 2 ? tooFew : <OfLoaded list={compared.value} />;
}
