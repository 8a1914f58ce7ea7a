// A picture of a graph that zooms, pans and tells what is under the pointer.
import { select } from "d3-selection";
import { type ZoomTransform, zoom, zoomIdentity } from "d3-zoom";
import type { ComponentChildren, JSX, TargetedKeyboardEvent, TargetedMouseEvent } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { counted, figure } from "../../format";
import type { Picture } from "../../wasm/netsimile";
import { Card, Swatch, useWidth } from "../controls";
import { download, downloadPng, useFileName } from "../download";
import { Tooltip } from "../Figure";
import { WorkButton } from "../job";
import { LIGHT, type Theme, theme } from "../theme";
import { isSettled, layoutOf, settle } from "./layout";
import { type Look, paintScene, type Scene, type Shape, sceneOf, sceneSvg } from "./scene";

interface Props {
  title: string;
  shape: Shape;
  look: (colors: Theme) => Look;
  describe?: (node: number) => string;
  onPick?: (node: number) => void;
  height?: number;
  note?: ComponentChildren;
  wide?: boolean;
  /** Only the picture, with no card around it. */
  bare?: boolean;
  /** Controls and the legend, shown above the picture. */
  children?: ComponentChildren;
}

const PAN_STEP = 40;

export function shapeOf({ nodes, ends, directed, secondSide }: Picture): Shape {
  return { names: nodes.map((node) => node.name), ends, directed, squares: secondSide };
}

/** Says so when a picture is of a part. */
export function partNote({ nodes, totalNodes }: Picture, part = "the best-connected"): string | undefined {
  return nodes.length < totalNodes
    ? `Showing ${part}: ${figure(nodes.length)} of ${counted(totalNodes, "node")}. All numbers are of the whole graph.`
    : undefined;
}

export function Network({
  title,
  shape,
  look,
  describe,
  onPick,
  height = 440,
  note,
  wide,
  bare,
  children,
}: Props): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const scene = useRef<Scene>(undefined);
  const [transform, setTransform] = useState<ZoomTransform>(zoomIdentity);
  const [hover, setHover] = useState<number>();
  const width = useWidth(box);
  const file = useFileName(title);
  const layout = useMemo(() => layoutOf(shape.names.length, shape.ends), [shape.names.length, shape.ends]);
  const zooming = useMemo(
    () =>
      zoom<HTMLCanvasElement, unknown>()
        .scaleExtent([0.5, 40])
        // The wheel and one finger scroll the page, until the picture has been clicked or tapped.
        .filter(
          (event) =>
            event.type === "mousedown" ||
            event.ctrlKey ||
            event.touches?.length > 1 ||
            document.activeElement === canvas.current,
        )
        .on("zoom", (event) => setTransform(event.transform)),
    [],
  );
  const target = (): ReturnType<typeof select<HTMLCanvasElement, unknown>> =>
    select(canvas.current as HTMLCanvasElement);
  useLayoutEffect(() => {
    target().call(zooming).call(zooming.transform, zoomIdentity);
    return settle(layout);
  }, [layout]);

  const shownHeight = Math.min(height, Math.max(260, width));
  const sceneIn = (colors: Theme): Scene =>
    sceneOf(
      shape,
      layout.positions,
      look(colors),
      { width, height: shownHeight, x: transform.x, y: transform.y, k: transform.k },
      colors,
    );
  const [colors, moves] = [theme.value, layout.moves.value];
  useEffect(() => {
    if (!canvas.current || !width || !moves) return;
    scene.current = sceneIn(colors);
    paintScene(canvas.current, scene.current, devicePixelRatio);
  }, [shape, look, width, transform, colors, moves]);

  function nodeAt({ offsetX, offsetY }: TargetedMouseEvent<HTMLCanvasElement>): number | undefined {
    const gaps = scene.current?.dots.map(({ x, y, radius }) => Math.hypot(x - offsetX, y - offsetY) - radius) ?? [];
    const least = Math.min(...gaps);
    return least < 10 ? gaps.indexOf(least) : undefined;
  }
  function click(event: TargetedMouseEvent<HTMLCanvasElement>): void {
    canvas.current?.focus({ preventScroll: true });
    const node = nodeAt(event);
    setHover(node);
    if (node !== undefined) onPick?.(node);
  }
  function onKeyDown(event: TargetedKeyboardEvent<HTMLCanvasElement>): void {
    const [x, y] = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[event.key] ?? [];
    if (x === undefined || y === undefined) return;
    event.preventDefault();
    zooming.translateBy(target(), (x * PAN_STEP) / transform.k, (y * PAN_STEP) / transform.k);
  }
  function png(): Promise<void> {
    const printed = document.createElement("canvas");
    paintScene(printed, sceneIn(LIGHT), 3);
    return downloadPng(file, printed);
  }

  const dot = hover === undefined || hover >= shape.names.length ? undefined : scene.current?.dots[hover];
  const picture = (
    <div class="chart network" ref={box} style={{ height: `${shownHeight}px` }} data-settled={isSettled(layout)}>
      <canvas
        ref={canvas}
        tabIndex={0}
        aria-label={`${title}: ${counted(shape.names.length, "node")} and ${counted(shape.ends.length / 2, "edge")}. Arrow keys pan.`}
        style={{ cursor: dot && onPick ? "pointer" : "grab" }}
        onPointerMove={(event) => setHover(nodeAt(event))}
        onPointerLeave={() => setHover(undefined)}
        onClick={click}
        onKeyDown={onKeyDown}
      />
      <div class="zoom">
        <button type="button" aria-label="Zoom in" onClick={() => zooming.scaleBy(target(), 1.6)}>
          +
        </button>
        <button type="button" aria-label="Zoom out" onClick={() => zooming.scaleBy(target(), 1 / 1.6)}>
          −
        </button>
        <button type="button" onClick={() => zooming.transform(target(), zoomIdentity)}>
          Fit
        </button>
      </div>
      {dot && hover !== undefined && (
        <Tooltip
          x={dot.x}
          y={dot.y}
          width={width}
          text={[shape.names[hover], describe?.(hover)].filter(Boolean).join("\n")}
        />
      )}
    </div>
  );
  if (bare) return picture;
  const actions = (
    <>
      <WorkButton work={async () => download(file, "svg", new Blob([sceneSvg(sceneIn(LIGHT))]))}>SVG</WorkButton>
      <WorkButton work={png}>PNG</WorkButton>
    </>
  );
  return (
    <Card {...{ title, note, wide, actions }}>
      {children}
      {picture}
    </Card>
  );
}

export function Legend({ keys }: { keys: [label: string, color: string][] }): JSX.Element {
  return (
    <ul class="legend">
      {keys.map(([label, color]) => (
        <li key={label}>
          <Swatch color={color} />
          {label}
        </li>
      ))}
    </ul>
  );
}

export function RampLegend({
  label,
  stops,
  low,
  high,
}: {
  label: string;
  stops: string[];
  low: number;
  high: number;
}): JSX.Element {
  return (
    <p class="legend ramp">
      <span>{label}</span>
      {figure(low)}
      <span class="bar" style={{ background: `linear-gradient(to right, ${stops.join()})` }} />
      {figure(high)}
    </p>
  );
}
