// Files that lay beside the data and were taken for no graphs. Any of them can be read anyway.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { counted } from "../format";
import { removePassedOver } from "../state/actions";
import { passedOver, tables } from "../state/entries";
import { complain } from "../state/messages";
import { fileName, readAgain } from "../state/rereading";
import { Tables } from "./Tables";

const PAGE = 100;

export function PassedOver({ open }: { open?: boolean }): JSX.Element | null {
  const [shown, setShown] = useState(PAGE);
  const items = passedOver.value;
  if (!items.length) return null;
  return (
    <details class="passed-over" open={open}>
      <summary>{counted(items.length, "file")} passed over</summary>
      <ul>
        {items.slice(0, shown).map((item) => (
          <li key={`${item.sourceId}/${item.id}`}>
            <span title={item.file}>
              <strong>{fileName(item)}</strong>: {item.problem?.message}
            </span>
            <button
              type="button"
              aria-label={`Read ${fileName(item)}`}
              onClick={() => readAgain([item], {}).catch(complain)}
            >
              Read
            </button>
          </li>
        ))}
        {items.length > shown && (
          <li>
            <button type="button" onClick={() => setShown(shown * 10)}>
              Show more
            </button>
          </li>
        )}
      </ul>
    </details>
  );
}

export function NothingRead(): JSX.Element | null {
  if (tables.value.length)
    return (
      <div class="callout">
        <p>Add the graphs that this is about.</p>
        <Tables />
      </div>
    );
  if (!passedOver.value.length) return null;
  return (
    <div class="callout warning">
      <p>None of these files looks like a graph. If one of them is, read it anyway.</p>
      <PassedOver open />
      <button type="button" onClick={removePassedOver}>
        Remove them
      </button>
    </div>
  );
}
