// Two nodes side by side: their light, their rows and their formula.
import type { ComponentChildren, JSX } from "preact";
import { catalog } from "../../engine";
import { figure } from "../../format";
import { Formula } from "../../ui/Formula";
import type { PairOfNodes, Vectors } from "../../wasm/netsimile";
import { Board } from "../drawing/Board";
import { type Drawing, edgeBetween, nameOf, upTo } from "../drawing/drawing";
import type { Editor } from "../drawing/editor";
import { type Lighting, Picture } from "../drawing/Picture";
import { FRIENDS } from "../drawing/presets";
import { useNodePair } from "../numbers";
import { Beside, Pane } from "./parts";

export type Pair = [number, number];
export const A_AND_B: Pair = [0, 1];

/** Colors the two nodes, the edges that make up their vectors, and the neighbors that they share. */
export function pairLight(drawing: Drawing, [a, b]: Pair, { direction = "undirected" }: Vectors = {}): Lighting {
  const counts = (node: number, other: number): boolean =>
    (direction !== "in" && !!edgeBetween(drawing, node, other)) ||
    (direction !== "out" && !!edgeBetween(drawing, other, node));
  const owns = (node: number, source: number, target: number): boolean =>
    (direction !== "in" && source === node) || (direction !== "out" && target === node);
  return {
    node: (node) =>
      node === a ? "first" : node === b ? "second" : counts(a, node) && counts(b, node) ? "both" : undefined,
    edge: (source, target) => (owns(a, source, target) ? "first" : owns(b, source, target) ? "second" : "faint"),
  };
}

/** The seven friends. The last two that were tapped are the pair. */
export function PairPicker({ pair, onChange }: { pair: Pair; onChange: (pair: Pair) => void }): JSX.Element {
  const pick = (node: number): void => onChange(node === pair[1] ? pair : [pair[1], node]);
  return <Picture label="Seven friends" drawing={FRIENDS} light={pairLight(FRIENDS, pair)} onNode={pick} />;
}

interface RowsProps {
  columns: string[];
  names: string[];
  pair: PairOfNodes;
  weighted?: boolean;
}

/** The two vectors, one above the other, and what they have in common. */
export function Rows({ columns, names, pair, weighted }: RowsProps): JSX.Element {
  const entries = upTo(columns.length).map((node) => pair.entries.find((entry) => entry.node === node));
  const line = (title: string | undefined, tone: string, values: (number | undefined)[], total?: number) => (
    <tr data-tone={tone}>
      <th scope="row">{title}</th>
      {values.map((value, column) => (
        <td key={columns[column]} class={value ? "on" : undefined}>
          {figure(value ?? 0)}
        </td>
      ))}
      <td class="total">{total === undefined ? "" : figure(total)}</td>
    </tr>
  );
  const [first, second] = [entries.map((entry) => entry?.a), entries.map((entry) => entry?.b)];
  const products = entries.map((entry) => (entry?.a ?? 0) * (entry?.b ?? 0));
  return (
    <table class="two-rows" aria-label={`The vectors of ${names.join(" and ")}`}>
      <thead>
        <tr>
          <td />
          {columns.map((name) => (
            <th key={name} scope="col">
              {name}
            </th>
          ))}
          <th scope="col">sum</th>
        </tr>
      </thead>
      <tbody>
        {line(names[0], "first", first, weighted ? undefined : pair.shared + pair.onlyA)}
        {line(names[1], "second", second, weighted ? undefined : pair.shared + pair.onlyB)}
        {line(names.join("×"), "both", products, pair.overlap)}
      </tbody>
    </table>
  );
}

interface ScoreProps {
  drawing: Drawing;
  pair?: Pair;
  /** None shows only the rows. */
  measure?: string;
  vectors?: Vectors;
  rows?: boolean;
}

export function Score({ drawing, pair = A_AND_B, measure, vectors, rows = true }: ScoreProps): JSX.Element | null {
  const answer = useNodePair(drawing, pair, measure ?? "cosine", vectors);
  if (!answer) return null;
  const names = pair.map((node) => nameOf(drawing, node));
  const label = catalog.measures.find(({ id }) => id === measure)?.label;
  return (
    <>
      {rows && <Rows columns={drawing.names} names={names} pair={answer} weighted={vectors?.weighted} />}
      {label && <Formula name={label} tree={answer.formula} value={answer.score} />}
    </>
  );
}

type LabProps = Omit<ScoreProps, "drawing"> & { editor: Editor; children?: ComponentChildren };

/** A graph to edit, beside the rows of two of its nodes, above their formula. */
export function PairLab({ editor, pair = A_AND_B, measure, vectors, children }: LabProps): JSX.Element {
  const { drawing } = editor;
  return (
    <>
      <Beside>
        <Board editor={editor} light={pairLight(drawing, pair, vectors)} />
        <Pane>
          <Score {...{ drawing, pair, vectors }} />
          {children}
        </Pane>
      </Beside>
      {measure && <Score {...{ drawing, pair, measure, vectors }} rows={false} />}
    </>
  );
}
