// The tables that were added beside the graphs: about them, about their nodes, and distances from another tool.
import type { JSX } from "preact";
import { remove } from "../state/actions";
import { TABLE_KINDS } from "../state/adopting";
import { tables } from "../state/entries";
import { complain, describe } from "../state/messages";
import { readAgain } from "../state/rereading";
import { openDialog } from "./dialogs";

export function Tables(): JSX.Element | null {
  if (!tables.value.length) return null;
  return (
    <ul class="tables" aria-label="Tables">
      {tables.value.map((table) => (
        <li key={table.id} data-table={table.name}>
          <span>
            <strong>{table.name}</strong>: {TABLE_KINDS[table.holds]}
            {!!table.join?.rows.length && `, matched by “${table.item.facts?.metadata?.[table.join.key]?.[0]}”`}
            {!!table.join?.remarks.length && <small>⚠ Open it to see what does not match.</small>}
            {table.report?.notices.map(
              ({ level, message }) => level === "warning" && <small key={message}>⚠ {describe(message)}</small>,
            )}
          </span>
          {table.join && (
            <button
              type="button"
              class="quiet"
              aria-label={`Open ${table.name}`}
              onClick={() => openDialog({ name: "columns" })}
            >
              Open
            </button>
          )}
          {table.source.kind === "files" && table.source.files.length > 0 && (
            <button
              type="button"
              class="quiet"
              aria-label={`Read as a graph: ${table.name}`}
              onClick={() => readAgain([table.item], {}).catch(complain)}
            >
              Read as a graph
            </button>
          )}
          <button type="button" class="quiet" aria-label={`Remove ${table.name}`} onClick={() => remove([table])}>
            ✕
          </button>
        </li>
      ))}
    </ul>
  );
}
