// What is known about each graph, to check, correct and download.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { engine, type Task } from "../engine";
import { dataset, factsOf, withFacts } from "../state/descriptors";
import { columns, type Entry, entries } from "../state/entries";
import { remember } from "../state/history";
import { keys, record } from "../state/keys";
import { active } from "../state/workspace";
import { Dialog, TextField } from "../ui/controls";
import { CsvButton } from "../ui/job";
import { Table } from "../ui/Table";
import { ColumnKind } from "../views/compare/ColumnKind";
import { JoinRemarks } from "../views/parts";
import { freeColumnName } from "../wasm/netsimile";
import { closeDialog } from "./dialogs";

function setCell(entry: Entry, column: string, value: string): void {
  const key = keys.edit(entry.id, "columns");
  const cells = new Map(active.peek().get(key)).set(column, value);
  remember(`Changed the ${column} of ${entry.name}.`, new Map([record(key, [...cells])]));
}

function Cell({ entry, column }: { entry: Entry; column: string }): JSX.Element {
  const value = entry.cells?.get(column) ?? "";
  return (
    <input
      key={`${entry.id} ${value}`}
      aria-label={`${column} of ${entry.name}`}
      size={Math.min(24, Math.max(8, value.length))}
      defaultValue={value}
      onChange={(event) => setCell(entry, column, event.currentTarget.value.trim())}
    />
  );
}

export function ColumnsDialog(): JSX.Element {
  const [added, setAdded] = useState<string[]>([]);
  const [known, list] = [columns.value, entries.value.filter(({ error }) => !error)];
  const names = [...new Set([...known.names, ...added])];
  async function csv(task: Task): Promise<Blob> {
    const own = list.map((entry) => ({ ...entry, group: entry.ownGroup }));
    return engine(task).columnsCsv(withFacts(await dataset(own, [], task), factsOf(own, names)));
  }
  return (
    <Dialog title="Columns about the graphs" onClose={closeDialog} wide>
      <p class="note">
        Add a CSV file or a workbook with a row for each graph and a column that names it, or type the values here. Your
        file is not changed.
      </p>
      <JoinRemarks />
      {known.names.map(
        (name) =>
          known.taken(name).doubt && (
            <p key={name} class="callout warning">
              {known.taken(name).doubt}.
            </p>
          ),
      )}
      <Table<Entry>
        label="Columns"
        rows={list}
        columns={[
          { label: "Graph", value: (entry) => entry.name },
          ...names.map((name) => ({
            label: name,
            text: true,
            value: (entry: Entry) => entry.cells?.get(name) || undefined,
            show: (entry: Entry) => <Cell entry={entry} column={name} />,
          })),
        ]}
      />
      <div class="controls">
        {known.names.map((name) => (
          <ColumnKind key={name} name={name} />
        ))}
        <TextField
          label="Add a column"
          placeholder="Its name"
          value=""
          onChange={(name) => name && setAdded([...added, freeColumnName(name)])}
        />
        <CsvButton name="columns" table={csv}>
          Download columns
        </CsvButton>
      </div>
    </Dialog>
  );
}
