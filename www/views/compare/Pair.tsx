// Why two graphs differ.
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { engine, together } from "../../engine";
import type { CollectionRef } from "../../engine/refs";
import { capitalized, figure, percent } from "../../format";
import { compared, isWhole, type ReadyEntry } from "../../state/entries";
import { go, href, numberParam, param } from "../../state/route";
import { choice, keyOfAll, pairing, partner, selected } from "../../state/selection";
import { collect, methodOf, variantOf } from "../../state/vectors";
import { Disclosure, Term } from "../../ui/controls";
import { Await, type Job, useJob } from "../../ui/job";
import { PlotFigure } from "../../ui/PlotFigure";
import { GraphSearch } from "../../ui/Search";
import { TableCard } from "../../ui/Table";
import type { Term as DistanceTerm, Explanation, Place, Scale } from "../../wasm/netsimile";
import { Answer, short } from "../parts";
import { Changes } from "./Changes";
import { useComparison } from "./comparison";
import { Distributions, Pictures } from "./Distributions";
import { Suggestions } from "./Hints";
import { Sweep } from "./Sweep";
import { windowName } from "./times";

type Two = [ReadyEntry, ReadyEntry];

const DRAWN_TERMS = 12;
const REWIRED = ["1% of edges rewired", "10% rewired", "All rewired", "Between two full rewirings"];

function Terms({ pair: [a, b], explanation: { terms, rawSum } }: { pair: Two; explanation: Explanation }): JSX.Element {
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
          y: { names: drawn.map((term) => term.label) },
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
            The <Term lesson="canberra">terms</Term> add up to {figure(rawSum)}.
            {terms.some((term) => term.signFlip) &&
              " ± marks one that is large only because a skewness or kurtosis near zero changed sign."}
          </>
        }
        rows={largest}
        columns={[
          { label: "What", value: (term) => `${capitalized(term.label)}${term.signFlip ? " ±" : ""}` },
          { label: short(a.name), value: (term) => term.values[0] },
          { label: short(b.name), value: (term) => term.values[1] },
          { label: "Term", value: (term) => term.term },
          { label: "Of the sum", value: (term) => term.share, show: (term) => percent(term.share) },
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
  scales: Job<{ scales: Scale[] }>;
  place?: Place;
}): JSX.Element {
  const whole = pair.filter(isWhole);
  const rule = (color: string): { kind: "rulesAtX"; name: string; color: string; marks: { x: number }[] } => ({
    kind: "rulesAtX",
    name: "This pair",
    color,
    marks: [{ x: distance }],
  });
  return (
    <>
      {whole.length > 0 && (
        <Await job={scales} doing="Rewiring both graphs for a scale">
          {(value) => (
            <PlotFigure
              wide={!place}
              title="Is that near?"
              note="How far each graph moves when some of its edges are shuffled and every degree is kept."
              height={210}
              plot={(colors) => ({
                x: { title: "distance", include: [0] },
                y: { names: REWIRED },
                series: [
                  ...value.scales.map(({ rewired, betweenRewirings }, side) => ({
                    kind: "points" as const,
                    name: whole[side]?.name,
                    color: whole[side] === pair[0] ? colors.accent : colors.second,
                    marks: [...rewired, betweenRewirings].flatMap((x, row) =>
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
          wide={!whole.length}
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

function Explained({ pair, all }: { pair: Two; all?: CollectionRef }): JSX.Element {
  const [a, b] = pair;
  const chosen = choice();
  const key = [keyOfAll(pair), chosen];
  const explanation = useJob(["explain", key, a.name, b.name], async (task) =>
    engine(task).explainGraphs(await collect(pair, chosen, task), 0, 1, short(a.name), short(b.name)),
  );
  const distance = explanation.value?.distance;
  const whole = pair.filter(isWhole);
  const scales = useJob(["scales", key, distance], async (task) => {
    const scales = await together(task, whole, (engine, entry) => engine.scale(entry.study, chosen));
    return { scales, verdict: await engine(task).verdict(distance ?? 0, scales) };
  });
  const place = useJob(["place", all?.key, distance], (task) =>
    engine(task).place(all as CollectionRef, distance ?? 0),
  ).value;
  const both = `${short(a.name)} and ${short(b.name)}`;
  const rank = place && `They are nearer than ${percent(place.farther / place.pairs)} of all pairs here. `;
  const headline = !explanation.done
    ? `Why do ${both} differ?`
    : distance === undefined
      ? `${both} have no distance by this method.`
      : scales.value?.verdict
        ? `${both} are ${scales.value.verdict} (${figure(distance)}).`
        : `${both} are ${figure(distance)} apart.`;
  const withEdges = isWhole(a) && isWhole(b) ? ([a, b] as const) : undefined;
  return (
    <>
      <Answer
        more={
          <>
            {rank}
            {explanation.value?.sentence ?? methodOf(chosen).summary}
          </>
        }
      >
        {headline}
      </Answer>
      <Suggestions list={pair} />
      <div class="cards">
        <Await job={explanation} doing="Measuring both graphs">
          {(value) =>
            value && (
              <>
                {value.distance > 0 && <Terms pair={pair} explanation={value} />}
                <Yardsticks pair={pair} distance={value.distance} scales={scales} place={place} />
              </>
            )
          }
        </Await>
      </div>
      {!withEdges && (
        <p class="callout">
          Pictures, distributions and tests need the edges, and only a signature is here for{" "}
          {short((isWhole(a) ? b : a).name)}.
        </p>
      )}
      {withEdges && (
        <>
          {methodOf(chosen).revealsEdges ? (
            <Changes pair={withEdges} weighted={chosen.method === "weights"} />
          ) : (
            <Pictures pair={withEdges} />
          )}
          <Distributions pair={withEdges} />
          {withEdges.every((entry) => entry.traits.weighted) && (
            <Disclosure title="Does it hold at other densities?">
              <Sweep list={[...withEdges]} />
            </Disclosure>
          )}
        </>
      )}
    </>
  );
}

function OfLoaded({ list }: { list: ReadyEntry[] }): JSX.Element {
  const all = useComparison(list, choice());
  const graphs = all.value?.graphs;
  const a = list.find((entry) => entry.id === selected.value?.id) ?? (list[0] as ReadyEntry);
  const others = list.filter((entry) => entry !== a);
  const asked = others.find((entry) => entry.id === param("other"));
  const neighbors = useJob(["neighbors", asked ? undefined : graphs?.key], (task) =>
    engine(task).neighbors(graphs as CollectionRef),
  );
  const b =
    asked ??
    (neighbors.done ? (list[neighbors.value[list.indexOf(a)]?.nearest[0]?.graph ?? -1] ?? others[0]) : undefined);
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
        <Explained pair={[a, b]} all={list.length > 2 ? graphs : undefined} />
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
  if (entry && isWhole(entry) && entry.traits.timed && from !== undefined && middle !== undefined && to !== undefined) {
    const part = (start: number, end: number): ReadyEntry =>
      variantOf(entry, { window: [start, end] }, windowName(entry, start, end - start));
    return (
      <>
        <p class="note">
          Two time windows of {short(entry.name)}.{" "}
          <a href={href("compare/timeline", { from: undefined })}>Back to the timeline</a>
        </p>
        <Explained pair={[part(from, middle), part(middle, to)]} />
      </>
    );
  }
  return compared.value.length < 2 ? tooFew : <OfLoaded list={compared.value} />;
}
