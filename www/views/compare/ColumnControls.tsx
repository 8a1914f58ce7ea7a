// Which column groups the graphs, and which of them are compared.
import type { JSX } from "preact";
import { counted, figure } from "../../format";
import { openDialog } from "../../shell/dialogs";
import { MEASURED } from "../../state/columns";
import { compared, FILTER } from "../../state/compared";
import { columns, entries, groupedBy, isReady } from "../../state/entries";
import { adjust, go, numberParam, param } from "../../state/route";
import { Checks, NumberField, type Option, Select } from "../../ui/controls";
import { short } from "../parts";

/** Fewer graphs are not worth sorting by their size. */
const FROM_GRAPHS = 8;
const MOST_BOXES = 8;

export const offersColumns = (): boolean => columns.value.names.length > 0 || entries.value.length >= FROM_GRAPHS;

export function ColumnSelect({
  label,
  none,
  value,
  among = [...columns.value.names, ...MEASURED],
  onChange,
}: {
  label: string;
  /** What it says of no column. */
  none: string;
  value: string | undefined;
  among?: string[];
  onChange: (column: string | undefined) => void;
}): JSX.Element {
  const options: Option<string>[] = [["", none], ...among.map((name): Option<string> => [name, short(name)])];
  return <Select {...{ label, options }} value={value ?? ""} onChange={(name) => onChange(name || undefined)} />;
}

function Kept({ name }: { name: string }): JSX.Element {
  const { groups, isNumber } = columns.value.taken(name);
  const options = groups.map((group): Option<string> => [group, short(group)]);
  const bound = (label: string, key: string): JSX.Element => (
    <NumberField label={label} value={numberParam(key)} onChange={(value) => adjust({ [key]: value?.toString() })} />
  );
  if (isNumber)
    return (
      <>
        {bound("At least", "above")}
        {bound("At most", "below")}
      </>
    );
  if (groups.length > MOST_BOXES)
    return (
      <Select
        label="Keep"
        value={param("is") ?? ""}
        options={[["", "All"], ...options]}
        onChange={(is) => go(undefined, { is: is || undefined })}
      />
    );
  return (
    <Checks
      label="Keep"
      options={options}
      value={param("is")?.split("\n") ?? groups}
      onChange={(kept) => go(undefined, { is: kept.join("\n") })}
    />
  );
}

export function ColumnControls(): JSX.Element | null {
  const asked = param("only");
  const [only, ready] = [columns.value.has(asked) ? asked : undefined, entries.value.filter(isReady).length];
  if (!offersColumns() && !only && groupedBy.value === undefined) return null;
  const cleared = Object.fromEntries(FILTER.map((key) => [key, undefined]));
  const hasOwn = entries.value.some(({ ownGroup }) => ownGroup);
  return (
    <div class="controls">
      <ColumnSelect
        label="Group by"
        none={hasOwn ? "Their own groups" : "Nothing"}
        value={groupedBy.value}
        onChange={(by) => go(undefined, { by: by ?? "" })}
      />
      <ColumnSelect
        label="Filter by"
        none="Nothing"
        value={only}
        onChange={(name) => go(undefined, { ...cleared, only: name })}
      />
      {only && <Kept name={only} />}
      <button type="button" onClick={() => openDialog({ name: "columns" })}>
        Columns
      </button>
      {only && (
        <p class="note" role="status">
          {figure(compared.value.length)} of {counted(ready, "graph")} are compared.
        </p>
      )}
    </div>
  );
}
