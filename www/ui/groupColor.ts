// A group has one color in every view. Groups of a number go from faint to strong.
import { columns, groupedBy, groupNumbers } from "../state/entries";
import { groupColor, shade, type Theme } from "./theme";

/** The faintest part of the ramp would not show as a dot. */
const FAINTEST = 0.3;

export function colorOfGroup(colors: Theme, group: string | undefined): string {
  const [number, last] = [groupNumbers.value.get(group ?? ""), groupNumbers.value.size - 1];
  const isNumber = groupedBy.value !== undefined && columns.value.taken(groupedBy.value).isNumber;
  if (!isNumber || number === undefined) return groupColor(colors, number);
  return shade(colors.sequential, FAINTEST + ((1 - FAINTEST) * number) / Math.max(1, last));
}
