// The picture, the seven histograms and the node table.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { catalog, engine } from "../../engine";
import { capitalized, figure } from "../../format";
import type { WholeEntry } from "../../state/entries";
import { adjust, go, href, param } from "../../state/route";
import { Card, Select, Term } from "../../ui/controls";
import { download } from "../../ui/download";
import { Await, useJob, useLatest, WorkButton } from "../../ui/job";
import { Network, partNote, RampLegend, shapeOf } from "../../ui/network/Network";
import { histogramPlot, PlotFigure } from "../../ui/PlotFigure";
import { type Column, type Sort, TableView } from "../../ui/Table";
import { shade, theme } from "../../ui/theme";
import type { NodeRow, Picture } from "../../wasm/netsimile";
import { called, short } from "../parts";

const PAGE_SIZE = 15;

function FeaturePicture({ entry, picture }: { entry: WholeEntry; picture: Picture }): JSX.Element {
  const feature = Math.max(0, catalog.features.indexOf(param("color") ?? ""));
  const values = picture.nodes.map((node) => node.features[feature] as number);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  // Counts are heavy-tailed: on an even scale, all but the hubs would have one color.
  const logarithmic = high > 20 * Math.max(1, low);
  const warp = logarithmic ? Math.log1p : Number;
  const picked = picture.nodes.findIndex((node) => node.name === param("node"));
  const describe = (node: number): string =>
    catalog.featureLabels.map((label, index) => `${label}: ${figure(picture.nodes[node]?.features[index])}`).join("\n");
  return (
    <Network
      wide
      title={`Picture of ${short(entry.name)}`}
      height={520}
      note={partNote(picture)}
      shape={shapeOf(picture)}
      look={(colors) => ({
        picked: [picked],
        color: (node) =>
          shade(
            colors.sequential,
            high > low ? (warp(values[node] as number) - warp(low)) / (warp(high) - warp(low)) : 0.5,
          ),
      })}
      describe={describe}
      onPick={(node) => go(undefined, { node: picture.nodes[node]?.name })}
    >
      <div class="controls">
        <Select
          label="Color by"
          value={catalog.features[feature] as string}
          options={catalog.features.map((id, index) => [id, capitalized(catalog.featureLabels[index] as string)])}
          onChange={(color) => adjust({ color })}
        />
        <RampLegend label={logarithmic ? "Log scale" : ""} stops={theme.value.sequential} low={low} high={high} />
        {picked >= 0 && (
          <a class="check" href={href("nodes/node")}>
            Find the nodes most like {called(param("node") ?? "")}
          </a>
        )}
      </div>
    </Network>
  );
}

export function featureColumns<Row extends { features: number[] }>(): Column<Row>[] {
  return catalog.featureLabels.map((label, index) => ({
    label: capitalized(label),
    value: (row) => row.features[index],
  }));
}

function NodeTable({ entry: { study, name, summary } }: { entry: WholeEntry }): JSX.Element {
  const [sort, setSort] = useState<Sort>({ column: 1, descending: true });
  const [page, setPage] = useState(0);
  const job = useJob(["nodeRows", study.key, sort, page], (task) =>
    engine(task).nodeRows(
      study,
      sort.column ? sort.column - 1 : undefined,
      sort.descending,
      page * PAGE_SIZE,
      (page + 1) * PAGE_SIZE,
    ),
  );
  const rows = useLatest(job);
  const columns: Column<NodeRow>[] = [
    {
      label: "Node",
      text: true,
      value: (row) => row.name,
      show: (row) => <a href={href("nodes/node", { node: row.name })}>{row.name}</a>,
    },
    ...featureColumns(),
  ];
  const csv = (
    <WorkButton work={async (task) => download(`${name} features`, "csv", await engine(task).featuresCsv(study))}>
      Download features
    </WorkButton>
  );
  return (
    <Card title="Nodes and their features" actions={csv}>
      {rows && (
        <TableView
          label="Nodes and their features"
          {...{ columns, rows, page, sort }}
          total={summary.nodes}
          pageSize={PAGE_SIZE}
          onPage={setPage}
          onSort={(next) => {
            setSort(next);
            setPage(0);
          }}
          isPicked={(row) => row.name === param("node")}
        />
      )}
      <Await job={job} doing="Sorting">
        {() => null}
      </Await>
    </Card>
  );
}

export function Features({ entry }: { entry: WholeEntry }): JSX.Element {
  const { study } = entry;
  const picture = useJob(["picture", study.key], (task) => engine(task).picture(study, [], 0));
  const histograms = useJob(["histograms", study.key], (task) => engine(task).histograms(study));
  return (
    <>
      <Await job={picture} doing="Choosing what to draw">
        {(value) => <FeaturePicture entry={entry} picture={value} />}
      </Await>
      <h2 class="section-title">The seven features</h2>
      <p class="note">
        Each node is measured in seven ways, within and around its <Term lesson="egonet">egonet</Term>. Five numbers
        from each of these distributions make the graph’s <Term lesson="signature">signature</Term>.
      </p>
      <div class="cards small">
        <Await job={histograms} doing="Counting">
          {(all) =>
            all.map((histogram) => (
              <PlotFigure
                key={histogram.feature}
                title={capitalized(histogram.label)}
                height={160}
                plot={(colors) => histogramPlot(histogram, colors)}
              />
            ))
          }
        </Await>
      </div>
      <NodeTable entry={entry} />
    </>
  );
}
