// Whether a column is taken as categories or as numbers.
import type { JSX } from "preact";
import { columns } from "../../state/entries";
import { setSetting } from "../../state/workspace";
import { Select } from "../../ui/controls";
import type { TakenAs } from "../../wasm/netsimile";
import { short } from "../parts";

/** Offered where it makes a difference. */
export function ColumnKind({ name }: { name: string }): JSX.Element | null {
  const [{ takenAs }, { isNumber, doubt, cells }] = [columns.value, columns.value.taken(name)];
  if (!doubt && !isNumber && !takenAs.has(name) && cells.some((cell) => cell && Number.isNaN(Number(cell))))
    return null;
  return (
    <Select<TakenAs | "">
      label={`Take ${short(name)} as`}
      value={doubt ? "" : isNumber ? "numbers" : "categories"}
      options={[
        ...(doubt ? [["", "In doubt"] as ["", string]] : []),
        ["categories", "Categories"],
        ["numbers", "Numbers or dates"],
      ]}
      onChange={(kind) => kind && setSetting("takenAs", [...new Map(takenAs).set(name, kind)])}
    />
  );
}
