// A graph's picture, its seven histograms and its table of nodes.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { catalog, engine } from "../../engine";
import type { AttributesRef } from "../../engine/refs";
import { capitalized, counted } from "../../format";
import { attributesFor } from "../../state/descriptors";
import type { WholeEntry } from "../../state/entries";
import { href, param } from "../../state/route";
import { Card, Term } from "../../ui/controls";
import { Await, CsvButton, useJob, useLatest } from "../../ui/job";
import { histogramPlot, PlotFigure } from "../../ui/PlotFigure";
import { type Column, type Sort, TableView } from "../../ui/Table";
import type { AttributeList, NodeRow } from "../../wasm/netsimile";
import { FeaturePicture } from "./FeaturePicture";

const PAGE_SIZE = 15;

export function featureColumns<Row extends { features: number[] }>(): Column<Row>[] {
  return catalog.featureLabels.map((label, index) => ({
    label: capitalized(label),
    value: (row) => row.features[index],
  }));
}

function attributeColumns({ columns }: AttributeList): Column<NodeRow>[] {
  return columns.map(([label, kind], index) => ({
    label,
    text: kind === "text" || kind === "flag",
    // A whole number may be an id or a year, so it stays as it was written.
    value: ({ attributes: { [index]: text } }) => (kind === "real" && text !== undefined ? Number(text) : text),
  }));
}

function AttributeNote({ list: { columns, tables }, nodes }: { list: AttributeList; nodes: number }): JSX.Element {
  return (
    <>
      {columns.length > 0 &&
        `The ${counted(columns.length, "attribute")} of the ${counted(nodes, "node")} ${columns.length > 1 ? "follow" : "follows"} the seven features. `}
      {tables.map((sentence) => `${capitalized(sentence)}. `)}
      {!columns.length && "To see their attributes and color by them, add a table with a column that names the nodes."}
    </>
  );
}

function NodeTable({
  entry: { study, name, summary },
  attributes,
  list,
}: {
  entry: WholeEntry;
  attributes: AttributesRef;
  list: AttributeList;
}): JSX.Element {
  const [sort, setSort] = useState<Sort>({ column: 1, descending: true });
  const [page, setPage] = useState(0);
  const job = useJob(["nodeRows", attributes.key, sort, page], (task) =>
    engine(task).nodeRows(study, attributes, sort.column, sort.descending, page * PAGE_SIZE, (page + 1) * PAGE_SIZE),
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
    ...attributeColumns(list),
  ];
  const csv = (
    <>
      <CsvButton name={`${name} features`} table={(task) => engine(task).featuresCsv(study)}>
        Download features
      </CsvButton>
      {list.columns.length > 0 && (
        <CsvButton name={`${name} nodes`} table={(task) => engine(task).nodesCsv(study, attributes)}>
          Download with attributes
        </CsvButton>
      )}
    </>
  );
  return (
    <Card title="Nodes and their features" actions={csv} note={<AttributeNote list={list} nodes={summary.nodes} />}>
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
  const attributes = attributesFor(study);
  const list = useJob(["attributes", attributes.key], (task) => engine(task).attributeList(attributes));
  const histograms = useJob(["histograms", study.key], (task) => engine(task).histograms(study));
  return (
    <>
      <Await job={picture} doing="Choosing what to draw">
        {(value) => <FeaturePicture {...{ entry, attributes }} list={list.value} picture={value} />}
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
      <Await job={list} doing="Reading the attributes">
        {(value) => <NodeTable key={attributes.key} {...{ entry, attributes }} list={value} />}
      </Await>
    </>
  );
}
