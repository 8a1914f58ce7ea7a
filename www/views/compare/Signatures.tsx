// The table of signatures.
import type { JSX } from "preact";
import { catalog } from "../../engine";
import { SIGNATURE } from "../../engine/protocol";
import { capitalized } from "../../format";
import { type ReadyEntry, resultOf } from "../../state/entries";
import { selected } from "../../state/selection";
import { Card, Term } from "../../ui/controls";
import { type Column, Table } from "../../ui/Table";
import { GraphLink } from "../parts";

export function Signatures({ list }: { list: ReadyEntry[] }): JSX.Element {
  const terms = catalog.featureLabels.flatMap((feature) =>
    catalog.aggregators.map((aggregator) => `${capitalized(feature)}: ${aggregator}`),
  );
  const columns: Column<ReadyEntry>[] = [
    { label: "Graph", value: (entry) => entry.name, show: (entry) => <GraphLink entry={entry} swatch /> },
    { label: "Nodes", value: (entry) => entry.summary?.nodes },
    { label: "Edges", value: (entry) => entry.summary?.edges },
    { label: "Triangles", value: (entry) => entry.summary?.triangles },
    ...terms.map((label, term) => ({
      label,
      value: (entry: ReadyEntry) => resultOf(entry, SIGNATURE)?.descriptor?.[term],
    })),
  ];
  return (
    <Card
      title="Signatures"
      note={
        <>
          A <Term lesson="signature">signature</Term> is five numbers for each of seven node features. “Download
          signatures” has them at full precision.
        </>
      }
    >
      <Table label="Signatures" columns={columns} rows={list} isPicked={(entry) => entry.id === selected.value?.id} />
    </Card>
  );
}
