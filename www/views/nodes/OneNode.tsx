// One node against all the others.
import type { ComponentChildren, JSX } from "preact";
import { engine } from "../../engine";
import { counted, figure, uncapitalized } from "../../format";
import { go, href, param } from "../../state/route";
import { type Lesson, Term } from "../../ui/controls";
import { Await, type Job, useJob, useLatest } from "../../ui/job";
import { Network, partNote, RampLegend, shapeOf } from "../../ui/network/Network";
import { type Column, TableCard } from "../../ui/Table";
import { shade, type Theme, theme } from "../../ui/theme";
import type { Match, Ranking, Tabled } from "../../wasm/netsimile";
import { Answer, called } from "../parts";
import { DIRECTIONS, type Question, titled } from "./question";

const LISTED = 100;
const DRAWN_MATCHES = 20;

export function useRanking({ space, filter }: Question, name: string): Job<Tabled<Ranking, "most" | "least">> {
  return useJob(["ranking", space.key, name, filter], (task) => engine(task).ranking(space, name, LISTED, filter));
}

export function MeasureNote({ question: { measure, weighted } }: { question: Question }): JSX.Element {
  const summary = (weighted && measure.withWeights) || measure.summary;
  return (
    <>
      <Term lesson={measure.lesson as Lesson}>{measure.label}</Term>: {uncapitalized(summary)}
    </>
  );
}

export function scoreStops(signed: boolean, colors: Theme): string[] {
  return signed ? colors.diverging : colors.sequential;
}

function Sentence({ question, name, ranking }: { question: Question; name: string; ranking?: Ranking }): JSX.Element {
  const { space, measure, direction, weighted } = question;
  const [best] = ranking?.most ?? [];
  const other = weighted ? best?.name : undefined;
  const pair = useJob(["reason", space.key, name, other], (task) =>
    engine(task).explainNodes(space, name, other ?? "", 0),
  );
  const note = <MeasureNote question={question} />;
  if (!ranking) return <Answer more={note}>Who is like {called(name)}?</Answer>;
  if (!ranking.scored) {
    const why = ranking.degree
      ? "Its vector is the same everywhere"
      : direction === "undirected"
        ? "It has no neighbors"
        : `Nodes are alike here if they ${DIRECTIONS[direction]}, and it has none of those`;
    return (
      <Answer more={`${why}, so ${measure.label} is undefined.`}>
        {called(name, "Node")} has no score with any node.
      </Answer>
    );
  }
  if (!best)
    return (
      <Answer more={note}>
        No node scores above 0 with {called(name)}
        {param("least") || param("degree") || param("unlinked") ? " and passes the filters" : ""}.
      </Answer>
    );
  const ties = ranking.tied - 1;
  const tied = ties ? ` ${counted(ties, "other node ties", "other nodes tie")} with it.` : "";
  return (
    <Answer
      more={
        <>
          {weighted
            ? pair.value?.reason
            : `They share ${figure(best.shared)} of ${called(name)}’s ${counted(ranking.degree, "neighbor")}.`}
          {tied} {note}
        </>
      }
    >
      {called(name, "Node")} is most like {called(best.name)} (
      <a href={href("nodes/pair", { node: name, with: best.name })} title="See why">
        {figure(best.score)}
      </a>
      ).
    </Answer>
  );
}

function ScorePicture({
  question,
  name,
  ranking,
}: {
  question: Question;
  name: string;
  ranking?: Ranking;
}): JSX.Element {
  const { entry, space, measure } = question;
  const focus = ranking && [name, ...ranking.most.slice(0, DRAWN_MATCHES).map((match) => match.name)];
  const job = useJob(["scorePicture", space.key, focus], async (task) => {
    const picture = await engine(task).picture(entry.study, focus ?? [], 1);
    const scores = await engine(task).scores(
      space,
      name,
      Uint32Array.from(picture.nodes, (node) => node.node),
    );
    return {
      picture,
      scores,
      of: name,
      label: measure.label,
      title: titled(question, `Similarity to ${called(name)}`),
    };
  });
  const shown = useLatest(job);
  if (!shown)
    return (
      <Await job={job} doing="Drawing">
        {() => null}
      </Await>
    );
  const { picture, scores, of, label, title } = shown;
  const picked = picture.nodes.findIndex((node) => node.name === of);
  const high = Math.max(1e-9, ...scores.map((score, node) => (node === picked ? 0 : Math.abs(score ?? 0))));
  const signed = measure.signed || scores.some((score = 0) => score < 0);
  const low = signed ? -high : 0;
  const colorOf = (node: number, colors: Theme): string => {
    const score = scores[node];
    return node === picked
      ? colors.second
      : score === undefined
        ? colors.neutral
        : shade(scoreStops(signed, colors), (score - low) / (high - low));
  };
  return (
    <Network
      title={title}
      height={500}
      note={partNote(picture, "its neighborhood and best matches")}
      shape={shapeOf(picture)}
      look={(colors) => ({
        picked: [picked],
        color: (node) => colorOf(node, colors),
        importance: (node) => Math.abs(scores[node] ?? 0),
        edgeColor: (a, b) => (a === picked || b === picked ? colors.second : undefined),
      })}
      describe={(node) => `${label}: ${figure(scores[node])}`}
      onPick={(node) => go(undefined, { node: picture.nodes[node]?.name })}
    >
      <RampLegend label={label} stops={scoreStops(signed, theme.value)} low={low} high={high} />
    </Network>
  );
}

export function OneNode({
  question,
  name,
  filters,
}: {
  question: Question;
  name: string;
  filters: ComponentChildren;
}): JSX.Element {
  const ranking = useRanking(question, name);
  const columns: Column<Match>[] = [
    {
      label: "Node",
      text: true,
      value: (match) => match.name,
      show: (match) => <a href={href(undefined, { node: match.name })}>{match.name}</a>,
    },
    {
      label: question.measure.label,
      value: (match) => match.score,
      show: (match) => (
        <a href={href("nodes/pair", { node: name, with: match.name })} title="See why">
          {figure(match.score)}
        </a>
      ),
    },
    { label: "Degree", value: (match) => match.degree },
    { label: "Shared", value: (match) => match.shared },
    { label: "Linked", value: (match) => (match.linked ? "yes" : "no") },
  ];
  return (
    <>
      <Sentence question={question} name={name} ranking={ranking.value?.result} />
      <div class="cards">
        <ScorePicture question={question} name={name} ranking={ranking.value?.result} />
        <div class="stack">
          <Await job={ranking} doing="Ranking">
            {({ result: { most, least, positive }, csv }) => (
              <>
                <TableCard
                  label={titled(question, `Most like ${called(name)}`)}
                  note={`${positive > most.length ? `The best ${most.length} of ` : ""}${counted(positive, "node")} with a score above 0. Open a score to see why.`}
                  columns={columns}
                  rows={most}
                  csv={csv.most}
                  pageSize={least.length ? 8 : 12}
                />
                {least.length > 0 && (
                  <TableCard
                    label={titled(question, `Least like ${called(name)}`)}
                    columns={columns}
                    rows={least}
                    csv={csv.least}
                    pageSize={4}
                  />
                )}
              </>
            )}
          </Await>
        </div>
      </div>
      {filters}
    </>
  );
}
