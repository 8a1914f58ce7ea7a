// The columns that every table of differences has.
import { pValue } from "../../../format";
import type { Column } from "../../../ui/Table";
import type { Difference, Setting } from "../../../wasm/netsimile";
import { GroupName } from "../../parts";

export const EFFECT_NOTE =
  "The effect is the share of its ranks’ variance that is explained, from 0 to 1; q is p corrected for the number of tests.";

export function effectColumns<Row>(of: (row: Row) => Difference): Column<Row>[] {
  return [
    { label: "Effect", value: (row) => of(row).effect },
    { label: "q", value: (row) => of(row).q, show: (row) => pValue(of(row).q) },
  ];
}

export function directionColumn<Row>({ groups }: Setting, of: (row: Row) => Difference): Column<Row> {
  const value = (row: Row): string | undefined => (groups.length ? groups : ["falls", "rises"])[of(row).highest ?? -1];
  return groups.length
    ? { label: "Highest in", text: true, value, show: (row) => <GroupName group={value(row)} /> }
    : { label: "It", value };
}
