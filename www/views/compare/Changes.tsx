// Two graphs on the same nodes: the edges gained and lost, and the nodes that changed most.
import type { JSX } from "preact";
import { engine } from "../../engine";
import { capitalized, counted, figure } from "../../format";
import { Card } from "../../ui/controls";
import { Await, CsvButton, useJob } from "../../ui/job";
import { Legend, Network } from "../../ui/network/Network";
import { type Column, Table, TableCard } from "../../ui/Table";
import { type Theme, theme } from "../../ui/theme";
import type { ChangedNode, MethodChoice, Changes as Result } from "../../wasm/netsimile";
import { short } from "../parts";
import type { WholePair } from "./Distributions";

/** Of each kind of edge. */
const LISTED = 600;

type Edge = { names: [string, string]; change: "gained" | "lost" | "kept" };

const columnsOf = ({ directed }: Result): Column<Edge>[] => [
  { label: directed ? "From" : "Node", value: (edge) => edge.names[0] },
  { label: directed ? "To" : "Other", value: (edge) => edge.names[1] },
  { label: "Change", value: (edge) => edge.change },
];

const edgesOf = (result: Result, kinds: Edge["change"][]): Edge[] =>
  kinds.flatMap((change) => result[change].map(({ names }) => ({ names, change })));

function ChangePicture({ result, title }: { result: Result; title: string }): JSX.Element {
  const edges = edgesOf(result, ["gained", "lost", "kept"]);
  const places = new Map([...new Set(edges.flatMap((edge) => edge.names))].map((name, place) => [name, place]));
  const names = [...places.keys()];
  const ranks = new Map(result.nodes.map((node, rank) => [node.name, result.nodes.length - rank]));
  const colorOf = (change: Edge["change"] | undefined, colors: Theme): string | undefined =>
    ({ gained: colors.second, lost: colors.accent, kept: undefined })[change ?? "kept"];
  const total = result.gainedCount + result.lostCount + result.keptCount;
  return (
    <Network
      wide
      title={title}
      note={
        total > edges.length
          ? `Showing ${figure(edges.length)} of ${counted(total, "edge")}: those at the most changed nodes.`
          : undefined
      }
      shape={{
        names,
        directed: result.directed,
        ends: edges.flatMap((edge) => edge.names.map((name) => places.get(name) as number)),
      }}
      look={(colors) => ({
        color: () => colors.neutral,
        edgeColor: (_a, _b, edge) => colorOf(edges[edge]?.change, colors),
        importance: (node) => ranks.get(names[node] as string) ?? 0,
      })}
    >
      <Legend
        keys={[
          [`${figure(result.gainedCount)} gained`, theme.value.second],
          [`${figure(result.lostCount)} lost`, theme.value.accent],
          [`${figure(result.keptCount)} kept`, theme.value.neutral],
        ]}
      />
    </Network>
  );
}

export function Changes({ pair: [a, b], choice }: { pair: WholePair; choice: MethodChoice }): JSX.Element {
  const job = useJob(["changes", a.key, b.key, choice], (task) =>
    engine(task).changes(a.study, b.study, LISTED, choice),
  );
  const all = (
    <CsvButton
      name="edges gained and lost"
      table={(task) => engine(task).changesCsv(a.study, b.study, false, choice)}
    />
  );
  return (
    <Await job={job} doing="Matching the edges">
      {(result) => (
        <div class="cards">
          {result.gainedCount + result.lostCount + result.keptCount > 0 && (
            <ChangePicture result={result} title={`From ${short(a.name)} to ${short(b.name)}`} />
          )}
          <Card
            title="Edges gained and lost"
            actions={all}
            note={
              Math.max(result.gainedCount, result.lostCount) > LISTED
                ? `The table has up to ${LISTED} of each; the download has all.`
                : undefined
            }
          >
            <Table
              label="Edges gained and lost"
              columns={columnsOf(result)}
              rows={edgesOf(result, ["gained", "lost"])}
            />
          </Card>
          <TableCard
            label="Nodes whose neighbors changed most"
            note={`By the cosine of each node’s two rows${result.uncut ? " of uncut weights" : ""}, among the ${counted(result.sharedNodes, "shared node")}.`}
            rows={result.nodes}
            csv={(task) => engine(task).changesCsv(a.study, b.study, true, choice)}
            columns={[
              { label: "Node", text: true, value: (node) => node.name },
              { label: "Cosine", value: (node) => node.cosine },
              // Uncut, nearly every pair is linked, so there is nothing to count.
              ...(result.uncut ? [] : (["kept", "gained", "lost"] as const)).map((kind) => ({
                label: capitalized(kind),
                value: (node: ChangedNode) => node[kind],
              })),
            ]}
          />
        </div>
      )}
    </Await>
  );
}
