// Where graphs on the same nodes differ: the nodes, the edges, and the connected sets of edges.
import type { JSX } from "preact";
import { engine, type Task } from "../../../engine";
import type { DifferencesRef } from "../../../engine/refs";
import { figure, pValue } from "../../../format";
import { adjust, numberParam } from "../../../state/route";
import { NumberField } from "../../../ui/controls";
import { TableCard } from "../../../ui/Table";
import type { Difference, EdgeSet, EdgeSummary } from "../../../wasm/netsimile";
import { Remarks } from "../../parts";
import { DifferenceMatrix } from "./DifferenceMatrix";
import { directionColumn, EFFECT_NOTE, effectColumns } from "./difference";

export interface EdgesProps {
  found: EdgeSummary & { key: string };
  differences: (task: Task) => Promise<DifferencesRef>;
}

type Edge = EdgeSummary["edges"][number];

const MOST_ATTRIBUTES = 3;

export function Edges({ found, differences }: EdgesProps): JSX.Element {
  const { setting, sentences, labels, attributes, nodes, edges, pairs, isDirected, threshold, sets, remarks } = found;
  // The one that a node's label already has is left out.
  const shown = attributes.filter(
    ([, , values]) => !values.every((value, node) => !value || labels[node]?.endsWith(`(${value})`)),
  );
  return (
    <>
      <h2 class="section-title">At which nodes and edges?</h2>
      <p>{sentences.join(" ")}</p>
      <Remarks remarks={remarks.filter(({ level }) => level === "note")} />
      <div class="cards">
        <TableCard<Difference>
          label="Nodes"
          note="A node’s effect is the mean over all of its pairs, linked or not."
          rows={nodes}
          csv={async (task) => engine(task).nodeDifferencesCsv(await differences(task))}
          columns={[
            { label: "Node", value: ({ index }) => labels[index] },
            ...effectColumns((one: Difference) => one),
            ...shown
              .slice(0, MOST_ATTRIBUTES)
              .map(([label, , values]) => ({ label, value: ({ index }: Difference) => values[index] })),
          ]}
        />
        <DifferenceMatrix {...{ found, differences }} />
        <TableCard<Edge>
          wide
          label="Edges"
          note={`${EFFECT_NOTE} A missing edge weighs 0.${edges.length < pairs ? ` These are the first ${figure(edges.length)} of the ${figure(pairs)} that vary; the CSV has all.` : ""}`}
          rows={edges}
          csv={async (task) => engine(task).edgeDifferencesCsv(await differences(task))}
          columns={[
            { label: isDirected ? "From" : "Node", value: ([, [node]]) => labels[node] },
            { label: isDirected ? "To" : "Other", value: ([, [, other]]) => labels[other] },
            ...effectColumns(([one]: Edge) => one),
            directionColumn(setting, ([one]: Edge) => one),
            { label: "Set", value: ([, , set]) => set },
          ]}
        />
        <TableCard<EdgeSet>
          wide
          label="Connected sets of edges"
          note="The network-based statistic. A small p supports a set as a whole, and none of its edges by itself. If no set has one, the strongest is listed."
          rows={sets}
          csv={async (task) => engine(task).edgeSetsCsv(await differences(task))}
          columns={[
            { label: "Set", value: (set) => sets.indexOf(set) + 1 },
            { label: "Edges", value: (set) => set.edges },
            { label: "Nodes", value: (set) => set.nodes },
            { label: "Mean effect", value: (set) => set.effect },
            { label: "p", value: (set) => set.p, show: (set) => pValue(set.p) },
          ]}
        >
          <NumberField
            label="Edges with p under"
            min={1e-12}
            max={0.1}
            placeholder={String(threshold)}
            value={numberParam("threshold")}
            onChange={(value) => adjust({ threshold: value?.toString() })}
          />
        </TableCard>
      </div>
    </>
  );
}
