// A chart with its title, hover values, table twin and downloads.
import type { ComponentChildren, JSX, TargetedMouseEvent } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Drawn } from "../wasm/netsimile";
import { Card, useWidth } from "./controls";
import { type CoreTable, download, downloadCsv, downloadPng, useFileName, type Value } from "./download";
import { CsvButton, WorkButton } from "./job";
import { type Drawing, paint, type Size, svgOf } from "./paint";
import { ValueTable } from "./Table";
import { LIGHT, type Theme, theme } from "./theme";

/** What is under the pointer. */
export type Spot = { text: string; pick?: () => void; drag?: () => void };

export interface ChartProps {
  title: string;
  draw: (colors: Theme) => Drawing;
  height: number | ((width: number) => number);
  spotAt: (x: number, y: number, drawn: Drawn) => Spot | undefined;
}

export interface Framing {
  note?: ComponentChildren;
  wide?: boolean;
  /** Only the chart, with no card around it: for a lesson. */
  bare?: boolean;
  /** Controls, shown above the chart. */
  children?: ComponentChildren;
  /** What is downloaded, if not the table twin. */
  csv?: CoreTable;
}

const PRINT_DENSITY = 3;

export function Tooltip({ x, y, width, text }: { x: number; y: number; width: number; text: string }): JSX.Element {
  const side = x > width / 2 ? { right: `${width - x + 12}px` } : { left: `${x + 12}px` };
  return (
    <div class="tooltip" style={{ top: `${y + 14}px`, ...side }}>
      {text}
    </div>
  );
}

function sizeOf(element: HTMLElement, height: ChartProps["height"]): Size {
  const width = element.clientWidth;
  // The style sheet sets the type size, which is larger when presenting.
  return {
    width,
    height: Math.round(typeof height === "number" ? height : height(width)),
    fontSize: Number.parseFloat(getComputedStyle(element).fontSize),
  };
}

function Canvas({ title, draw, height, spotAt }: ChartProps): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const drawn = useRef<Drawn>(undefined);
  const [hover, setHover] = useState<{ x: number; y: number; spot: Spot }>();
  const width = useWidth(box);
  const colors = theme.value;
  useEffect(() => {
    // A task for each chart keeps a view with many of them from freezing the page.
    const timer = setTimeout(() => {
      if (!width || !box.current || !canvas.current) return;
      drawn.current = paint(canvas.current, draw(colors), colors, sizeOf(box.current, height), devicePixelRatio);
      canvas.current.dataset.drawn = "";
    });
    return () => clearTimeout(timer);
  }, [draw, height, width, colors]);
  function point({ offsetX: x, offsetY: y }: TargetedMouseEvent<HTMLCanvasElement>): Spot | undefined {
    const spot = drawn.current && spotAt(x, y, drawn.current);
    setHover(spot && { x, y, spot });
    return spot;
  }
  function click(event: TargetedMouseEvent<HTMLCanvasElement>): void {
    const spot = point(event);
    (spot?.pick ?? spot?.drag)?.();
  }
  function move(event: TargetedMouseEvent<HTMLCanvasElement>): void {
    const spot = point(event);
    if (event.buttons) spot?.drag?.();
  }
  const cursor = hover?.spot.drag ? "ew-resize" : hover?.spot.pick ? "pointer" : undefined;
  return (
    <div
      class="chart"
      ref={box}
      role="img"
      aria-label={title}
      style={{ height: `${Math.round(typeof height === "number" ? height : height(width))}px` }}
    >
      <canvas
        ref={canvas}
        style={{ cursor }}
        onPointerMove={move}
        onPointerLeave={() => setHover(undefined)}
        onClick={click}
      />
      {hover && <Tooltip x={hover.x} y={hover.y} width={width} text={hover.spot.text} />}
    </div>
  );
}

export function Figure({
  table,
  note,
  wide,
  bare,
  children,
  csv,
  ...chart
}: ChartProps & Framing & { table: () => Value[][] }): JSX.Element {
  const [asTable, setAsTable] = useState(false);
  const box = useRef<HTMLDivElement>(null);
  const { title, draw, height } = chart;
  const file = useFileName(title);
  if (bare) return <Canvas {...chart} />;

  // Downloads are for paper: light, and at least as wide as a printed column.
  function printSize(): Size {
    const width = Math.max(box.current?.clientWidth ?? 0, 520);
    return { width, height: Math.round(typeof height === "number" ? height : height(width)), fontSize: 12 };
  }
  function png(): Promise<void> {
    const canvas = document.createElement("canvas");
    paint(canvas, draw(LIGHT), LIGHT, printSize(), PRINT_DENSITY);
    return downloadPng(file, canvas);
  }
  const actions = (
    <>
      <button type="button" aria-pressed={asTable} onClick={() => setAsTable(!asTable)}>
        Table
      </button>
      <WorkButton work={async () => download(file, "svg", new Blob([svgOf(draw(LIGHT), LIGHT, printSize())]))}>
        SVG
      </WorkButton>
      <WorkButton work={png}>PNG</WorkButton>
      {csv ? (
        <CsvButton name={title} table={csv} />
      ) : (
        <WorkButton work={() => downloadCsv(file, table())}>CSV</WorkButton>
      )}
    </>
  );
  return (
    <Card {...{ title, note, wide, actions }}>
      {children}
      <div ref={box}>{asTable ? <ValueTable label={title} values={table()} /> : <Canvas {...chart} />}</div>
    </Card>
  );
}
