// The tests on the distances: of all groups, of their spread, and of each two.
import type { JSX } from "preact";
import { figure, listed, pPhrase, pValue } from "../../../format";
import { TableCard } from "../../../ui/Table";
import type { Contrast, Contrasts, GroupTest, Permanova, Spread, Worded } from "../../../wasm/netsimile";
import { GroupName, Remarks } from "../../parts";

export function TestCard({ test: { result, csv } }: { test: Worded<GroupTest, "main" | "spread"> }): JSX.Element {
  return (
    <TableCard<Permanova>
      label="Variance explained"
      note="R² is the share of all variance in the distances that is explained. PERMANOVA shuffles the graphs to see how often chance explains as much. Size is ln nodes and ln edges."
      rows={[result.beforeSize, ...(result.afterSize ? [result.afterSize] : [])]}
      csv={csv.main}
      columns={[
        { label: "After", value: ({ setting }) => listed(setting.design.adjust ?? []) || "nothing" },
        { label: "R²", value: ({ rSquared }) => rSquared, show: ({ rSquared }) => rSquared.toFixed(3) },
        { label: "Pseudo-F", value: ({ pseudoF }) => pseudoF },
        { label: "p", value: ({ p }) => p, show: ({ p }) => pValue(p) },
      ]}
    />
  );
}

export function SpreadCard({ spread: { groups, p, verdict }, csv }: { spread: Spread; csv: string }): JSX.Element {
  const said =
    verdict === "differ"
      ? `They differ in this (${pPhrase(p)}).`
      : verdict === "noDifferenceShown"
        ? `No difference is shown (${pPhrase(p)}).`
        : "";
  return (
    <TableCard
      label="Spread"
      note={`How varied each group of three or more is. ${said}`}
      rows={groups}
      csv={csv}
      columns={[
        { label: "Group", value: ([group]) => group, show: ([group]) => <GroupName group={group} /> },
        { label: "Size", value: ([, items]) => items },
        { label: "Mean distance to its centroid", value: ([, , mean]) => mean },
      ]}
    />
  );
}

export function ContrastCard({ contrasts: { result, wording, csv } }: { contrasts: Worded<Contrasts> }): JSX.Element {
  const group = (label: string, side: 0 | 1) => ({
    label,
    value: ({ groups }: Contrast) => groups[side],
    show: ({ groups }: Contrast) => <GroupName group={groups[side]} />,
  });
  return (
    <TableCard<Contrast>
      wide
      label="Each two groups"
      note={wording.headline}
      rows={result.pairs}
      csv={csv.main}
      columns={[
        group("Group", 0),
        group("Other", 1),
        { label: "Graphs", value: ({ graphs }) => graphs },
        { label: "R²", value: ({ rSquared }) => rSquared, show: ({ rSquared }) => figure(rSquared) },
        { label: "p", value: ({ p }) => p, show: ({ p }) => pValue(p) },
        { label: "Corrected p", value: ({ correctedP }) => correctedP, show: ({ correctedP }) => pValue(correctedP) },
      ]}
    >
      <Remarks remarks={result.remarks} />
    </TableCard>
  );
}
