// The nodes whose seven features are nearest to this node's, in its own graph or another.
import type { JSX } from "preact";
import { engine } from "../../engine";
import { spaceOf } from "../../engine/refs";
import { figure } from "../../format";
import { entries, isWhole } from "../../state/entries";
import { go, href, param } from "../../state/route";
import { picking } from "../../state/selection";
import { Term } from "../../ui/controls";
import { Await, useJob } from "../../ui/job";
import { Legend, Network, partNote, shapeOf } from "../../ui/network/Network";
import { GraphSearch } from "../../ui/Search";
import { type Column, TableCard } from "../../ui/Table";
import { theme } from "../../ui/theme";
import type { RoleMatch } from "../../wasm/netsimile";
import { featureColumns } from "../graph/Features";
import { Answer, called, short } from "../parts";
import type { Question } from "./question";

const LISTED = 50;
const TOP = 10;

export function SameRole({ question: { entry }, name }: { question: Question; name: string }): JSX.Element {
  const graphs = entries.value.filter(isWhole);
  const within = graphs.find((other) => other.id === param("in")) ?? entry;
  const isOwn = within.id === entry.id;
  const job = useJob(["role", entry.key, name, within.key, within.name], async (task) => {
    const own = await engine(task).nodeRow(entry.study, name);
    const { result: matches, csv } = await engine(task).sameRole(entry.study, name, within.study, within.name, LISTED);
    const space = spaceOf(entry.study, "cosine", { direction: "undirected" });
    const cosines = isOwn
      ? await engine(task).scores(
          space,
          name,
          Uint32Array.from(matches, (match) => match.node),
        )
      : [];
    const sharing = isOwn
      ? (await engine(task).ranking(space, name, TOP, {})).result.most.map((match) => match.name)
      : [];
    const alike = matches.slice(0, TOP).map((match) => match.name);
    const picture = await engine(task).picture(within.study, [...(isOwn ? [name] : []), ...alike, ...sharing], 4);
    return {
      own,
      csv,
      alike,
      sharing,
      picture,
      rows: matches.map((match, index) => ({ ...match, cosine: cosines[index] })),
    };
  });
  const [best] = job.value?.rows ?? [];
  type Row = RoleMatch & { cosine?: number };
  const columns: Column<Row>[] = [
    {
      label: "Node",
      text: true,
      value: (row) => row.name,
      show: (row) =>
        row.node < 0 ? (
          <strong>{row.name} (itself)</strong>
        ) : (
          <a href={href(undefined, { ...picking(within), node: row.name, in: entry.id })}>{row.name}</a>
        ),
    },
    { label: "Role distance", value: (row) => row.distance },
    ...(isOwn ? [{ label: "Cosine of neighbors", value: (row: Row) => row.cosine }] : []),
    ...featureColumns(),
  ];
  const both = job.value?.alike.filter((other) => job.value?.sharing.includes(other)).length;
  return (
    <>
      <div class="controls">
        <GraphSearch
          label="Look in"
          among={graphs}
          value={within}
          onPick={(other) => go(undefined, { in: other.id })}
        />
      </div>
      <Answer
        more={
          <>
            A role is a node’s <Term lesson="egonet">seven features</Term>. Two hubs far apart have the same role and no
            neighbor in common, so roles can be matched between graphs with no shared names.
            {entry.traits.twoMode && within.traits.twoMode && " Only nodes on its own side are matched."}
          </>
        }
      >
        {best
          ? `${called(best.name, "Node")}${isOwn ? "" : ` in ${short(within.name)}`} has the role nearest to that of ${called(name)} (${figure(best.distance)}).`
          : `Who has the role of ${called(name)}?`}
      </Answer>
      <Await job={job} doing="Comparing roles">
        {({ own, csv, rows, alike, sharing, picture }) => {
          const kindAt = (node: number): number =>
            Number(alike.includes(picture.nodes[node]?.name ?? "")) +
            2 * Number(sharing.includes(picture.nodes[node]?.name ?? ""));
          const keys = ["Nearest in role", "Most shared neighbors", "Both"]
            .slice(0, isOwn ? 3 : 1)
            .map((label, kind): [string, string] => [label, theme.value.groups[kind] as string]);
          const picked = isOwn ? [picture.nodes.findIndex((node) => node.name === name)] : [];
          return (
            <>
              <TableCard
                label={`Same role as ${called(name)}`}
                note="Canberra distance over the seven features, from 0 to 1."
                columns={columns}
                rows={[{ ...own, node: -1, distance: 0 }, ...rows]}
                csv={csv.main}
                pageSize={TOP + 1}
                isPicked={(row) => row.node < 0}
              />
              <Network
                title={isOwn ? "Same role, against shared neighbors" : `Where they are in ${short(within.name)}`}
                note={[
                  isOwn &&
                    `Of the ${alike.length} nearest in role, ${both} are also among the ${sharing.length} best by cosine.`,
                  partNote(picture, "the matches and some of their neighbors"),
                ]
                  .filter(Boolean)
                  .join(" ")}
                shape={shapeOf(picture)}
                look={(colors) => ({
                  picked,
                  color: (node) =>
                    picked.includes(node) ? colors.paper : (colors.groups[kindAt(node) - 1] ?? colors.grid),
                  importance: (node) => (kindAt(node) ? 1 : -1),
                })}
              >
                <Legend keys={keys} />
              </Network>
            </>
          );
        }}
      </Await>
    </>
  );
}
