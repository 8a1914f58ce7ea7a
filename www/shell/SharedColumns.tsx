// Columns can be as private as anything about a person, so only those that the user ticks leave the device.
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { columns } from "../state/entries";
import { Checks } from "../ui/controls";

const ticked = signal<string[]>([]);

export const sharedColumns = (): string[] => columns.value.names.filter((name) => ticked.value.includes(name));

export function SharedColumns(): JSX.Element | null {
  const { names } = columns.value;
  if (!names.length) return null;
  const tick = (value: string[]): void => {
    ticked.value = value;
  };
  return (
    <Checks
      label="Columns to include"
      options={names.map((name) => [name, name])}
      value={sharedColumns()}
      onChange={tick}
    />
  );
}
