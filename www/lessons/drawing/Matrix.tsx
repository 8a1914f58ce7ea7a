// A drawing's adjacency matrix. With an editor, a cell switches its edge on and off.
import type { JSX, TargetedKeyboardEvent, TargetedMouseEvent } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { figure } from "../../format";
import { type Drawing, edgeBetween, nameOf, rowsOf, toggleEdge, upTo } from "./drawing";
import type { Editor } from "./editor";
import { ARROWS, type Tone } from "./Picture";

/** Past this many nodes, cells are too small for digits, and too many for a table to follow an edit quickly. */
const DIGITS_UP_TO = 16;

type Cell = [row: number, column: number];

interface Props {
  label?: string;
  drawing: Drawing;
  editor?: Editor;
  tone?: (node: number) => Tone;
}

interface ViewProps extends Props {
  /** Where the keyboard is. */
  cursor: Cell;
  onCell: (cell: Cell) => void;
  onKeyDown: (event: TargetedKeyboardEvent<HTMLElement>) => void;
}

/** A cell has no room for zeros that say nothing. */
const brief = (value: number): string => figure(value).replace(/(\.\d*[1-9])0+$/, "$1");

function Digits({ label, drawing, editor, tone, cursor, onCell, onKeyDown }: ViewProps): JSX.Element {
  const table = useRef<HTMLTableElement>(null);
  useLayoutEffect(() => {
    if (table.current?.contains(document.activeElement))
      table.current.querySelector<HTMLElement>("[tabindex='0']")?.focus();
  }, [cursor.join()]);
  const cell = (row: number, column: number) =>
    editor && { tabIndex: row === cursor[0] && column === cursor[1] ? 0 : -1, onClick: () => onCell([row, column]) };
  return (
    <div class="matrix" style={{ "--side": drawing.names.length + 1 }}>
      <table ref={table} aria-label={label} {...(editor && { role: "grid", onKeyDown })}>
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
          {rowsOf(drawing).map((values, row) => (
            <tr key={row} data-tone={tone?.(row)}>
              <th scope="row" title={drawing.names[row]}>
                {drawing.names[row]}
              </th>
              {values.map((value, column) => {
                const text = brief(value ?? 0);
                return (
                  <td
                    key={column}
                    class={value !== undefined ? "on" : column === row ? "self" : undefined}
                    {...(text.length > 1 && { title: text, style: { "--characters": text.length } })}
                    {...cell(row, column)}
                  >
                    {text}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

const square = (row: number, column: number, width = 1): string => `M${column},${row}h${width}v1h-${width}z`;

/** Filled squares, with the cell under the pointer or the keyboard spelled out below. */
function Squares({ label, drawing, tone, cursor, onCell, onKeyDown }: ViewProps): JSX.Element {
  const [pointed, setPointed] = useState<Cell>();
  const { names, edges, directed, weighted } = drawing;
  const count = names.length;
  const lines = useMemo(
    () =>
      upTo(count + 1)
        .map((at) => `M${at},0v${count}M0,${at}h${count}`)
        .join(""),
    [count],
  );
  const filled = edges.map(({ source, target }) => square(source, target) + (directed ? "" : square(target, source)));
  const [row, column] = pointed ?? cursor;
  const edge = edgeBetween(drawing, row, column);
  const lit = names.findIndex((_, node) => tone?.(node));
  function cellAt({ currentTarget, clientX, clientY }: TargetedMouseEvent<HTMLElement>): Cell {
    const { left, top, width } = currentTarget.getBoundingClientRect();
    const index = (offset: number): number => Math.max(0, Math.min(count - 1, Math.floor((offset / width) * count)));
    return [index(clientY - top), index(clientX - left)];
  }
  const controls = {
    role: "application" as const,
    tabIndex: 0,
    "aria-label": `${label}. Arrow keys choose a cell, and Enter switches it.`,
    onClick: (event: TargetedMouseEvent<HTMLElement>) => onCell(cellAt(event)),
    onPointerMove: (event: TargetedMouseEvent<HTMLElement>) => setPointed(cellAt(event)),
    onPointerLeave: () => setPointed(undefined),
    onKeyDown(event: TargetedKeyboardEvent<HTMLElement>): void {
      setPointed(undefined);
      onKeyDown(event);
    },
  };
  return (
    <div class="squares">
      <div {...controls}>
        <svg viewBox={`0 0 ${count} ${count}`} aria-hidden="true">
          {lit >= 0 && <path class="lit" d={square(lit, 0, count)} />}
          <path class="filled" d={filled.join("")} />
          <path class="lines" d={lines} />
          <path class="cursor" d={square(row, column)} />
        </svg>
      </div>
      <p class="note" aria-live="polite">
        Row {nameOf(drawing, row)}, column {nameOf(drawing, column)}: {edge ? figure(weighted ? edge.weight : 1) : 0}
      </p>
    </div>
  );
}

export function Matrix({ label = "Adjacency matrix", drawing, editor, tone }: Props): JSX.Element {
  const [wanted, setCursor] = useState<Cell>([0, 1]);
  const count = drawing.names.length;
  const cursor = wanted.map((index) => Math.min(count - 1, Math.max(0, index))) as Cell;

  function onCell([source, target]: Cell): void {
    setCursor([source, target]);
    if (!editor || source === target) return;
    const edge = edgeBetween(drawing, source, target);
    // A weighted edge is chosen first, so that its weight can be set; a second tap removes it.
    if (edge && drawing.weighted && editor.chosen.join() !== `${edge.source},${edge.target}`)
      editor.choose([edge.source, edge.target]);
    else editor.edit(toggleEdge(drawing, source, target), edge ? [] : [source, target]);
  }
  function onKeyDown(event: TargetedKeyboardEvent<HTMLElement>): void {
    const arrow = ARROWS[event.key];
    if (arrow && !event.altKey) setCursor([cursor[0] + arrow[1], cursor[1] + arrow[0]]);
    else if (event.key === "Enter" || event.key === " ") onCell(cursor);
    else if (event.key.toLowerCase() === "z" && (event.ctrlKey || event.metaKey))
      (event.shiftKey ? editor?.redo : editor?.undo)?.();
    else return;
    event.preventDefault();
  }

  const View = count > DIGITS_UP_TO ? Squares : Digits;
  return <View {...{ label, drawing, editor, tone, cursor, onCell, onKeyDown }} />;
}
