// A drawing's adjacency matrix. With an editor, a cell switches its edge on and off.
import type { JSX, TargetedKeyboardEvent, TargetedMouseEvent } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { figure } from "../../format";
import { type Drawing, edgeBetween, rowsOf, toggleEdge } from "./drawing";
import type { Editor } from "./editor";
import { ARROWS, type Tone } from "./Picture";

/** Past this many nodes, cells are too small for digits. */
const DIGITS_UP_TO = 16;

interface RowProps {
  name: string;
  node: number;
  values: (number | undefined)[];
  tone: Tone;
  /** The column that the Tab key stops at, if it is in this row. */
  stop?: number;
}

/** An edit touches two rows, so the others are not drawn again. */
function Row({ name, node, values, tone, stop }: RowProps): JSX.Element {
  return useMemo(
    () => (
      <tr data-tone={tone}>
        <th scope="row" title={name}>
          {name}
        </th>
        {values.map((value, column) => (
          <td
            key={column}
            class={value !== undefined ? "on" : column === node ? "self" : undefined}
            tabIndex={column === stop ? 0 : undefined}
          >
            {value === undefined ? "0" : figure(value)}
          </td>
        ))}
      </tr>
    ),
    [name, node, values.join(), tone, stop],
  );
}

interface Props {
  label?: string;
  drawing: Drawing;
  editor?: Editor;
  tone?: (node: number) => Tone;
}

export function Matrix({ label = "Adjacency matrix", drawing, editor, tone }: Props): JSX.Element {
  const table = useRef<HTMLTableElement>(null);
  const [cursor, setCursor] = useState<[number, number]>([0, 1]);
  const count = drawing.names.length;
  const inside = (index: number): number => Math.min(count - 1, Math.max(0, index));
  const [row, column] = [inside(cursor[0]), inside(cursor[1])];

  function focus(row: number, column: number): void {
    const cell = table.current?.rows[row + 1]?.cells[column + 1];
    cell?.setAttribute("tabindex", "0");
    cell?.focus();
    setCursor([row, column]);
  }
  function toggle(source: number, target: number): void {
    if (!editor || source === target) return;
    const edge = edgeBetween(drawing, source, target);
    // A weighted edge is chosen first, so that its weight can be set; a second tap removes it.
    if (edge && drawing.weighted && editor.chosen.join() !== `${edge.source},${edge.target}`)
      editor.choose([edge.source, edge.target]);
    else editor.edit(toggleEdge(drawing, source, target), edge ? [] : [source, target]);
  }
  function onClick({ target }: TargetedMouseEvent<HTMLElement>): void {
    if (!(target instanceof HTMLTableCellElement) || target.tagName !== "TD") return;
    const [row, column] = [(target.parentElement as HTMLTableRowElement).rowIndex - 1, target.cellIndex - 1];
    if (row < 0) return;
    focus(row, column);
    toggle(row, column);
  }
  function onKeyDown(event: TargetedKeyboardEvent<HTMLElement>): void {
    const arrow = ARROWS[event.key];
    if (arrow && !event.altKey) focus(inside(row + arrow[1]), inside(column + arrow[0]));
    else if (event.key === "Enter" || event.key === " ") toggle(row, column);
    else if (event.key.toLowerCase() === "z" && (event.ctrlKey || event.metaKey))
      (event.shiftKey ? editor?.redo : editor?.undo)?.();
    else return;
    event.preventDefault();
  }

  return (
    <div class={count > DIGITS_UP_TO ? "matrix dense" : "matrix"} style={{ "--side": count + 1 }}>
      <table ref={table} aria-label={label} {...(editor && { role: "grid", onClick, onKeyDown })}>
        <thead>
          <tr>
            <td />
            {drawing.names.map((name) => (
              <th key={name} scope="col" title={name}>
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rowsOf(drawing).map((values, node) => (
            <Row
              key={node}
              {...{ node, values }}
              name={drawing.names[node] ?? ""}
              tone={tone?.(node)}
              stop={editor && node === row ? column : undefined}
            />
          ))}
        </tbody>
      </table>
    </div>
  );
}
