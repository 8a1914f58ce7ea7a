// Which graphs are alike: the heat map with its dendrogram, the map, nearest neighbors and outliers.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { engine, type Task } from "../../engine";
import { counted, figure, percent, uncapitalized } from "../../format";
import { regroup } from "../../state/actions";
import { compare } from "../../state/descriptors";
import { groups, type ReadyEntry } from "../../state/entries";
import { adjust, go, href } from "../../state/route";
import { methodOf, pairing, picking, selected } from "../../state/selection";
import { type Lesson, Term } from "../../ui/controls";
import { Await, CsvButton, useJob } from "../../ui/job";
import { type PickablePlot, PlotFigure } from "../../ui/PlotFigure";
import { TableCard } from "../../ui/Table";
import { CutSlider, TreeFigure, useCut } from "../../ui/TreeFigure";
import { groupColor, type Theme } from "../../ui/theme";
import type { Neighbors as Found, Neighborhood, Overview as Result, Tabled } from "../../wasm/netsimile";
import { Answer, DistanceLink, GraphLink, Remarks, short } from "../parts";
import { type Comparison, chosenCut, groupStrip, treeKey, useNeighbors, usePlace } from "./comparison";
import { Suggestions } from "./Hints";

/** All distances of more graphs are over 200 MB as text. */
const MOST_IN_TABLE = 3500;
const LABELLED_UP_TO = 80;
const SIDE_BY_SIDE_UP_TO = 1500;

/** How the clusters of the cut stand to the user's groups. */
function Agreement({ items, clusters }: { items: ReadyEntry[]; clusters: number[] }): JSX.Element | null {
  const grouped = items.flatMap(({ group }, item) => (group ? { group, cluster: clusters[item] } : []));
  const count = (key: (one: (typeof grouped)[number]) => unknown): number => new Set(grouped.map(key)).size;
  const [groups, parts] = [count(({ group }) => group), count(({ cluster }) => cluster)];
  const both = count(({ group, cluster }) => `${cluster} ${group}`);
  if (groups < 2 || parts < 2) return null;
  const [isPure, isWhole] = [both === parts, both === groups];
  if (isPure) return <p>{isWhole ? "These clusters are exactly your groups." : "No cluster mixes your groups."}</p>;
  return (
    <p>
      {isWhole ? "No group is split, but some share a cluster." : "The clusters do not follow your groups exactly."}
    </p>
  );
}

function Figures({ list, source, graphs, overview }: Comparison & { overview: Result }): JSX.Element {
  const { coverage, merges, order, heat, map, farthest } = overview;
  const items = coverage.graphs.map((graph) => list[graph] as ReadyEntry);
  const tree = useMemo(() => treeKey(merges), [merges]);
  const chosen = chosenCut(tree);
  const height = chosen ?? overview.suggestedCut;
  const onCut = (value?: number): void => adjust({ cut: value?.toString(), tree: value === undefined ? value : tree });
  const clusters = useCut(merges, height);
  const grouped = items.some((entry) => entry.group);
  const clusterName = (item: number): string => `Cluster ${(clusters?.[item] ?? 0) + 1}`;

  // The user's own groups have the colors; without any, the clusters of the cut do.
  function strip(colors: Theme): ReturnType<typeof groupStrip> {
    if (grouped || !clusters) return groupStrip(items, colors);
    const count = Math.max(...clusters) + 1;
    const keys = Array.from({ length: count > colors.groups.length ? 0 : count }, (_, cluster): [string, string] => [
      `Cluster ${cluster + 1}`,
      groupColor(colors, cluster),
    ]);
    return { colors: clusters.map((cluster) => groupColor(colors, cluster)), keys };
  }

  function plot(colors: Theme): PickablePlot {
    const painted = strip(colors);
    const mark = (entry: ReadyEntry, item: number): PickablePlot["series"][number]["marks"][number] => ({
      x: map.points[item]?.[0],
      y: map.points[item]?.[1],
      label: entry.name,
      pick: () => go(undefined, picking(entry)),
    });
    const bySeries = new Map<string, PickablePlot["series"][number]>();
    const names = new Set(painted.keys.map(([name]) => name));
    for (const [name, color] of painted.keys)
      bySeries.set(name, { kind: "points", name, color, marks: [], labelled: items.length <= LABELLED_UP_TO });
    items.forEach((entry, item) => {
      const [wanted, color] = [
        grouped ? (entry.group ?? "") : clusterName(item),
        painted.colors[item] || colors.neutral,
      ];
      const key = names.has(wanted) ? wanted : color;
      if (!bySeries.has(key))
        bySeries.set(key, {
          kind: "points",
          name: grouped ? "No group" : undefined,
          color,
          marks: [],
          labelled: items.length <= LABELLED_UP_TO,
        });
      bySeries.get(key)?.marks.push(mark(entry, item));
    });
    const picked = items.flatMap((entry, item) => (entry.id === selected.value?.id ? mark(entry, item) : []));
    const axis = (index: 0 | 1): { title: string } => ({
      title: `axis ${index + 1} (${percent(map.shares[index])} of the variance)`,
    });
    return {
      x: axis(0),
      y: axis(1),
      equalScales: true,
      series: [
        ...bySeries.values(),
        { kind: "rings", color: colors.ink, marks: picked, labelled: items.length > LABELLED_UP_TO },
      ],
    };
  }

  async function allDistances(task: Task): Promise<Blob> {
    if (list.length > MOST_IN_TABLE)
      throw new Error(
        `the distances of over ${figure(MOST_IN_TABLE)} graphs are too large a table for the page; save a signature file and run: netsimile distances FILE`,
      );
    return engine(task).distancesCsv(graphs);
  }

  return (
    <>
      <TreeFigure
        wide={items.length > 12}
        title="Distances and dendrogram"
        note={
          <>
            Columns are in the same order as the rows. A cell opens that pair. The{" "}
            <Term lesson="dendrogram">dendrogram</Term> joins the nearest graphs first.
          </>
        }
        heights="joined at"
        {...{ merges, order, strip, onCut }}
        labels={items.map((entry) => entry.name)}
        cut={height}
        scale={{
          heat,
          title: "distance",
          value: (distance) => distance,
          low: 0,
          high: farthest || 1,
          stops: (colors) => colors.sequential.toReversed(),
        }}
        onPair={(a, b) => go("compare/pair", pairing(items[a] as ReadyEntry, items[b] as ReadyEntry))}
        onItem={(item) => go(undefined, picking(items[item] as ReadyEntry))}
        csv={allDistances}
      >
        {grouped && clusters && <Agreement {...{ items, clusters }} />}
        <div class="controls">
          <CutSlider merges={merges} height={height} clusters={clusters} thing="cluster" onCut={onCut} />
          {chosen !== undefined && (
            <button type="button" onClick={() => onCut()}>
              Back to the suggested cut
            </button>
          )}
          <button
            type="button"
            disabled={!clusters}
            onClick={() =>
              regroup(`Put ${counted(items.length, "graph")} in groups by the cut.`, items, (_, item) =>
                clusterName(item),
              )
            }
          >
            {groups.value.length ? "Regroup by this cut" : "Make these the groups"}
          </button>
          <CsvButton name="clusters" table={(task) => engine(task).dendrogramCsv(graphs, height)}>
            Download clusters
          </CsvButton>
          <CsvButton name="dendrogram" table={(task) => engine(task).dendrogramCsv(graphs, undefined)}>
            Download merges
          </CsvButton>
        </div>
      </TreeFigure>
      <PlotFigure
        title="Map"
        note="Each point is a graph, placed to keep the distances as well as a plane allows."
        height={(width) => Math.min(440, Math.max(300, width * 0.85))}
        plot={plot}
        csv={async (task) => engine(task).mapCsv(await compare(list, source, task))}
      />
    </>
  );
}

function Neighbors({
  list,
  neighbors: { result, csv },
  wide,
}: {
  list: ReadyEntry[];
  neighbors: Tabled<Found, "main" | "outliers">;
  wide: boolean;
}): JSX.Element {
  const rows = list.map((entry, index) => ({ entry, ...(result.graphs[index] as Neighborhood) }));
  type Row = (typeof rows)[number];
  const nearest = (row: Row, rank: number): ReadyEntry | undefined => list[row.nearest[rank]?.graph ?? -1];
  const ranks = wide ? [0, 1, 2] : [0];
  return (
    <TableCard
      wide={wide}
      label="Nearest neighbors and outliers"
      note="The odd ones out come first: the outlier score is the mean distance to the three nearest graphs."
      rows={rows}
      csv={csv.main}
      pageSize={12}
      sortedBy={{ column: 1, descending: true }}
      isPicked={(row) => row.entry.id === selected.value?.id}
      columns={[
        { label: "Graph", value: (row) => row.entry.name, show: (row) => <GraphLink entry={row.entry} swatch /> },
        { label: "Outlier score", value: (row) => row.outlierScore },
        ...ranks.flatMap((rank) => [
          {
            label: ["Nearest", "Second", "Third"][rank] as string,
            text: true,
            value: (row: Row) => nearest(row, rank)?.name,
          },
          {
            label: "Distance",
            value: (row: Row) => row.nearest[rank]?.distance,
            show: (row: Row) => (
              <DistanceLink a={row.entry} b={nearest(row, rank) ?? row.entry} distance={row.nearest[rank]?.distance} />
            ),
          },
        ]),
      ]}
      more={
        <CsvButton name="outliers" table={csv.outliers}>
          Outliers
        </CsvButton>
      }
    />
  );
}

function Nearest({ list, graphs, neighbors }: Comparison & { neighbors: Neighborhood[] }): JSX.Element {
  const index = Math.max(
    0,
    list.findIndex((entry) => entry.id === selected.value?.id),
  );
  const [entry, nearest] = [list[index] as ReadyEntry, neighbors[index]?.nearest[0]];
  const [other, place] = [list[nearest?.graph ?? -1], usePlace(graphs, nearest?.distance)];
  if (!other) return <>{short(entry.name)} has no distance to any other graph by this method.</>;
  return (
    <>
      <GraphLink entry={entry} /> is most like <GraphLink entry={other} /> (
      <DistanceLink a={entry} b={other} distance={nearest?.distance} />)
      {place && `${place.nearer > place.farther ? ", yet" : ":"} they are ${place.phrase}`}.
    </>
  );
}

function About({ source }: Comparison): JSX.Element {
  if ("table" in source) return <>By the distances in “{source.name}”, where larger must mean less alike.</>;
  const { label, lesson, summary } = methodOf(source);
  return (
    <>
      {lesson ? <Term lesson={lesson as Lesson}>{label}</Term> : label}: {uncapitalized(summary)}
    </>
  );
}

export function Overview(comparison: Comparison): JSX.Element {
  const { list, graphs } = comparison;
  const overview = useJob(["overview", graphs.key], (task) => engine(task).overview(graphs));
  // With many graphs, the picture gets the cores first.
  const itsTurn = list.length < SIDE_BY_SIDE_UP_TO || overview.done || overview.error;
  const neighbors = useNeighbors(itsTurn ? graphs : undefined);
  const [drawn, wording] = [overview.value?.coverage.graphs.length ?? 0, overview.value?.wording];
  return (
    <>
      <Answer
        more={
          <>
            {wording?.detail} <About {...comparison} />
          </>
        }
      >
        {wording?.headline ?? `Which of these ${counted(list.length, "graph")} are alike?`}
      </Answer>
      {list.length < 3 ? (
        <p>
          <a href={href("compare/pair")}>See why, and whether that is far</a>
        </p>
      ) : (
        <p data-nearest>{neighbors.value && <Nearest {...comparison} neighbors={neighbors.value.result.graphs} />}</p>
      )}
      <Suggestions list={list} />
      <div class="cards">
        <Await job={overview} doing="Clustering">
          {(value) => (
            <>
              <Remarks remarks={value.remarks} />
              {drawn > 1 && <Figures {...comparison} overview={value} />}
            </>
          )}
        </Await>
        <Await job={neighbors} doing="Finding each graph’s neighbors">
          {(value) => <Neighbors list={list} neighbors={value} wide={list.length <= 12} />}
        </Await>
      </div>
    </>
  );
}
