// Why two nodes have the score that they have.
import type { JSX } from "preact";
import { engine } from "../../engine";
import { counted, figure } from "../../format";
import { go, href, param } from "../../state/route";
import { Card } from "../../ui/controls";
import { Formula } from "../../ui/Formula";
import { Await, CsvButton, useJob } from "../../ui/job";
import { Legend, Network, partNote, shapeOf } from "../../ui/network/Network";
import { NodeSearch } from "../../ui/Search";
import { type Column, Table } from "../../ui/Table";
import { type Theme, theme } from "../../ui/theme";
import type { PairOfNodes, Picture, VectorEntry } from "../../wasm/netsimile";
import { Answer, called, short } from "../parts";
import { MeasureNote, useRanking } from "./OneNode";
import { type Question, titled } from "./question";

/** Of each kind of neighbor. */
const LISTED = 1000;
const DRAWN = 60;
const NAMED = 30;

type Props = { question: Question; names: [string, string]; pair: PairOfNodes };

const kindOf = ({ a, b }: VectorEntry): number => (a === undefined ? 2 : b === undefined ? 1 : 0);
const kindColors = (colors: Theme): string[] => [colors.groups[2], colors.groups[0], colors.groups[1]] as string[];
const kindLabels = ([a, b]: string[]): string[] => ["Shared", `Only ${called(a ?? "")}`, `Only ${called(b ?? "")}`];

function PairPicture({ names, pair, picture }: Omit<Props, "question"> & { picture: Picture }): JSX.Element {
  const kinds = new Map(pair.entries.map((entry) => [entry.node, kindOf(entry)]));
  const kindAt = (place: number): number | undefined => kinds.get(picture.nodes[place]?.node ?? -1);
  const picked = names.map((name) => picture.nodes.findIndex((node) => node.name === name));
  return (
    <Network
      title="Their neighbors"
      note={partNote(picture, "the two and their neighbors")}
      shape={shapeOf(picture)}
      look={(colors) => ({
        picked,
        color: (node) =>
          picked.includes(node) ? colors.paper : (kindColors(colors)[kindAt(node) ?? -1] ?? colors.grid),
        importance: (node) => 2 - (kindAt(node) ?? 3),
        edgeColor: (a, b) =>
          picked.includes(a) === picked.includes(b)
            ? undefined
            : kindColors(colors)[kindAt(picked.includes(a) ? b : a) ?? -1],
      })}
      describe={(node) => kindLabels(names)[kindAt(node) ?? -1] ?? ""}
      onPick={(node) => go(undefined, { with: picture.nodes[node]?.name })}
    >
      <Legend keys={kindLabels(names).map((label, kind) => [label, kindColors(theme.value)[kind] as string])} />
    </Network>
  );
}

function Explanation({ question, names, pair }: Props): JSX.Element {
  const { entry, space, measure, weighted } = question;
  const [a, b] = names;
  const ofKind = (kind: number): VectorEntry[] => pair.entries.filter((entry) => kindOf(entry) === kind);
  const focus = [
    ...names,
    ...[0, 1, 2].flatMap((kind) =>
      ofKind(kind)
        .slice(0, DRAWN)
        .map((entry) => entry.name),
    ),
  ];
  const picture = useJob(["pairPicture", entry.study.key, focus], (task) =>
    engine(task).picture(entry.study, focus, 0),
  );
  const counts = [pair.shared, pair.onlyA, pair.onlyB];
  const columns: Column<VectorEntry>[] = [
    { label: "Neighbor", text: true, value: (row) => row.name },
    { label: `A: ${a}`, value: (row) => row.a ?? 0 },
    { label: `B: ${b}`, value: (row) => row.b ?? 0 },
    { label: "Product", value: (row) => row.product },
  ];
  const whole = (
    <CsvButton
      name={titled(question, `${short(a)} and ${short(b)}`)}
      table={(task) => engine(task).vectorsCsv(space, a, b)}
    />
  );
  const more = pair.excess > 0 ? "more" : "less";
  const edges = pair.shared + pair.onlyA + pair.onlyB;
  return (
    <div class="cards">
      <Card wide title="The formula" note={`A is ${called(a)} and B is ${called(b)}.`}>
        <Formula name={measure.label} tree={pair.formula} value={pair.score} />
        {measure.signed && (
          <p>
            {weighted ? "Their weights multiply and add up to" : "They share"} {figure(pair.overlap)}, where chance
            would give {figure(pair.expected)}
            {pair.excess === 0
              ? ": just what is expected."
              : `: ${figure(Math.abs(pair.excess))} ${more} than expected.`}{" "}
            <span class="note">A vector’s spread is its length once its mean has been taken off.</span>
          </p>
        )}
      </Card>
      <Await job={picture} doing="Drawing">
        {(value) => <PairPicture names={names} pair={pair} picture={value} />}
      </Await>
      <Card
        title="The two vectors"
        actions={whole}
        note={`Both are 0 in the other ${counted(pair.length - edges, "place")}.${edges > pair.entries.length ? ` The table has up to ${figure(LISTED)} of each kind; the download has all.` : ""}`}
      >
        <Table label="The two vectors" columns={columns} rows={pair.entries} pageSize={12} />
      </Card>
      <Card wide title="Shared and unshared neighbors">
        {kindLabels(names).map((label, kind) => (
          <p key={kind} class="names">
            <strong>
              {label} ({figure(counts[kind])}):
            </strong>{" "}
            {ofKind(kind)
              .slice(0, NAMED)
              .map(({ name }, index) => (
                <span key={name}>
                  {index > 0 && ", "}
                  <a href={href("nodes/node", { node: name })}>{short(name)}</a>
                </span>
              ))}
            {!counts[kind]
              ? "none"
              : (counts[kind] as number) > NAMED && ` and ${figure((counts[kind] as number) - NAMED)} more`}
          </p>
        ))}
      </Card>
    </div>
  );
}

export function NodePair({ question, name }: { question: Question; name: string }): JSX.Element {
  const { entry, space, weighted } = question;
  const ranking = useRanking(question, name);
  const other = (param("with") === name ? undefined : param("with")) ?? ranking.value?.result.most[0]?.name;
  const job = useJob(["explainNodes", space.key, name, other], (task) =>
    engine(task).explainNodes(space, name, other ?? "", LISTED),
  );
  const pair = job.value;
  const sentence = (): string => {
    if (!pair || other === undefined) return `Pick a node to set beside ${called(name)}.`;
    const both = `${called(name, "Node")} and ${called(other)}`;
    if (!pair.comparable) return `${both} are on different sides of this two-mode graph, so they have no score.`;
    const score = pair.score === undefined ? "have no score" : `score ${figure(pair.score)}`;
    return weighted ? `${both} ${score}.` : `${both} share ${counted(pair.shared, "neighbor")}, and ${score}.`;
  };
  return (
    <>
      <div class="controls">
        <NodeSearch
          label="Other node"
          study={entry.study}
          value={other ?? ""}
          onPick={(picked) => go(undefined, { node: name, with: picked })}
        />
      </div>
      <Answer
        more={
          <>
            {weighted && pair?.comparable && `${pair.reason} `}
            {pair && `They are ${pair.linked ? "" : "not "}linked to each other. `}
            <MeasureNote question={question} />
          </>
        }
      >
        {sentence()}
      </Answer>
      {other !== undefined && (
        <Await job={job} doing="Comparing">
          {(value) => value.comparable && <Explanation question={question} names={[name, other]} pair={value} />}
        </Await>
      )}
    </>
  );
}
