// A picture of a graph as plain shapes, and those shapes on a canvas or in SVG.
import { FONT, type Theme } from "../theme";
import type { Position } from "./layout";

export interface Shape {
  names: string[];
  /** Source, target, source, target… */
  ends: number[];
  directed?: boolean;
  /** Nodes of the second side, which are squares. */
  squares?: boolean[];
}

export interface Look {
  color: (node: number) => string;
  /** Ringed, and always named. */
  picked?: number[];
  /** Nodes are named in falling order of this, as far as there is room. By default, their degree. */
  importance?: (node: number) => number;
  /** Edges with a color are drawn over the rest. */
  edgeColor?: (source: number, target: number, edge: number) => string | undefined;
}

export type View = { width: number; height: number; x: number; y: number; k: number };
type Dot = Position & { radius: number; color: string; square: boolean; picked: boolean };

export interface Scene {
  width: number;
  height: number;
  colors: Theme;
  /** Each is the x and y of both ends of many lines. */
  strokes: { color: string; width: number; opacity: number; lines: number[] }[];
  dots: Dot[];
  labels: (Position & { text: string })[];
}

const LABEL_SIZE = 11;
const MARGIN = 26;

export function sceneOf(
  { names, ends, directed, squares }: Shape,
  positions: Position[],
  look: Look,
  view: View,
  colors: Theme,
): Scene {
  const { width, height } = view;
  const span = (values: number[]): [number, number] => [
    (Math.min(...values) + Math.max(...values)) / 2,
    Math.max(...values) - Math.min(...values) || 1,
  ];
  const [[midX, spanX], [midY, spanY]] = [span(positions.map(({ x }) => x)), span(positions.map(({ y }) => y))];
  const fit = Math.min((width - 2 * MARGIN) / spanX, (height - 2 * MARGIN) / spanY, 3);
  const degrees = names.map(() => 0);
  for (const end of ends) (degrees[end] as number)++;
  const most = Math.max(1, ...degrees);
  const size = Math.min(7, Math.max(2, Math.sqrt((width * height) / names.length) / 9) * view.k ** 0.4);
  const dots = positions.map(({ x, y }, node): Dot => {
    const picked = !!look.picked?.includes(node);
    return {
      x: view.x + view.k * (width / 2 + (x - midX) * fit),
      y: view.y + view.k * (height / 2 + (y - midY) * fit),
      radius: Math.max(picked ? 6 : 0, size * (0.8 + 0.9 * Math.sqrt((degrees[node] as number) / most))),
      color: look.color(node),
      square: !!squares?.[node],
      picked,
    };
  });

  const strokes = new Map<string | undefined, number[]>([[undefined, []]]);
  const arrows = directed && (ends.length < 1200 || view.k > 3);
  for (let edge = 0; edge < ends.length / 2; edge++) {
    const [source, target] = [ends[2 * edge] as number, ends[2 * edge + 1] as number];
    const color = look.edgeColor?.(source, target, edge);
    if (!strokes.has(color)) strokes.set(color, []);
    strokes.get(color)?.push(...lineOf(dots[source] as Dot, dots[target] as Dot, !!(arrows || (directed && color))));
  }
  const faint = Math.min(0.6, Math.max(0.13, 9 / Math.sqrt(ends.length + 1)));
  return {
    width,
    height,
    colors,
    dots,
    strokes: [...strokes].map(([color, lines]) => ({
      lines,
      color: color ?? colors.muted,
      width: color && lines.length < 2400 ? 1.5 : 1,
      opacity: color ? 0.8 : faint,
    })),
    labels: labelsOf(
      names,
      dots,
      (node) => (dots[node]?.picked ? 1e12 : (look.importance?.(node) ?? degrees[node] ?? 0)),
      view,
    ),
  };
}

function lineOf(from: Dot, to: Dot, arrow: boolean): number[] {
  if (!arrow) return [from.x, from.y, to.x, to.y];
  const angle = Math.atan2(from.y - to.y, from.x - to.x);
  const [x, y] = [to.x + Math.cos(angle) * (to.radius + 1), to.y + Math.sin(angle) * (to.radius + 1)];
  return [
    from.x,
    from.y,
    x,
    y,
    ...[-0.4, 0.4].flatMap((turn) => [x, y, x + Math.cos(angle + turn) * 7, y + Math.sin(angle + turn) * 7]),
  ];
}

function labelsOf(
  names: string[],
  dots: Dot[],
  importance: (node: number) => number,
  { width, height, k }: View,
): Scene["labels"] {
  const most = names.length <= 60 ? names.length : Math.round((Math.min(width, 900) / 45) * Math.min(k, 4));
  const boxes: [left: number, right: number, y: number][] = [];
  const labels: Scene["labels"] = [];
  for (const node of names.map((_, node) => node).sort((a, b) => importance(b) - importance(a))) {
    const [name, { x, y, radius }] = [names[node] as string, dots[node] as Dot];
    if (labels.length >= most || importance(node) < 0) break;
    const text = name.length > 24 ? `${name.slice(0, 23)}…` : name;
    const half = text.length * LABEL_SIZE * 0.3 + 2;
    const at = { x: Math.min(width - half, Math.max(half, x)), y: y - radius - 5 };
    const collides = boxes.some(
      ([left, right, other]) => at.x + half > left && at.x - half < right && Math.abs(at.y - other) < LABEL_SIZE + 1,
    );
    if (collides || x < 0 || x > width || at.y < LABEL_SIZE || at.y > height) continue;
    boxes.push([at.x - half, at.x + half, at.y]);
    labels.push({ ...at, text });
  }
  return labels;
}

export function paintScene(
  canvas: HTMLCanvasElement,
  { width, height, colors, strokes, dots, labels }: Scene,
  density: number,
): void {
  Object.assign(canvas, { width: Math.round(width * density), height: Math.round(height * density) });
  const pen = canvas.getContext("2d");
  if (!pen) return;
  pen.scale(density, density);
  pen.fillStyle = colors.paper;
  pen.fillRect(0, 0, width, height);
  for (const { color, width: lineWidth, opacity, lines } of strokes) {
    // Hairlines are many times faster to draw than wider strokes.
    Object.assign(pen, {
      strokeStyle: color,
      lineWidth: lines.length > 4000 ? 1 / density : lineWidth,
      globalAlpha: opacity,
    });
    for (let at = 0; at < lines.length; at += 4) {
      pen.beginPath();
      pen.moveTo(lines[at] as number, lines[at + 1] as number);
      pen.lineTo(lines[at + 2] as number, lines[at + 3] as number);
      pen.stroke();
    }
  }
  pen.globalAlpha = 1;
  for (const { x, y, radius, color, square, picked } of pickedLast(dots)) {
    Object.assign(pen, {
      fillStyle: color,
      strokeStyle: picked ? colors.ink : colors.muted,
      lineWidth: picked ? 2.5 : 0.5,
    });
    pen.beginPath();
    pen.roundRect(x - radius, y - radius, 2 * radius, 2 * radius, square ? 1 : radius);
    pen.fill();
    pen.stroke();
  }
  Object.assign(pen, {
    font: `${LABEL_SIZE}px ${FONT}`,
    textAlign: "center",
    fillStyle: colors.ink,
    strokeStyle: colors.paper,
    lineWidth: 3,
    lineJoin: "round",
  });
  for (const { x, y, text } of labels) {
    pen.strokeText(text, x, y);
    pen.fillText(text, x, y);
  }
}

function pickedLast(dots: Dot[]): Dot[] {
  return dots.toSorted((a, b) => Number(a.picked) - Number(b.picked));
}

/** Built as elements, so that a node's name can only ever be text. */
export function sceneSvg({ width, height, colors, strokes, dots, labels }: Scene): string {
  function element(
    tag: string,
    attributes: Record<string, string | number>,
    ...children: (Element | string)[]
  ): Element {
    const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes))
      made.setAttribute(name, typeof value === "number" ? String(Number(value.toFixed(2))) : value);
    made.append(...children);
    return made;
  }
  const path = (lines: number[]): string => lines.map((value, at) => "M L "[at % 4] + value.toFixed(1)).join("");
  const type = {
    "font-family": FONT,
    "font-size": LABEL_SIZE,
    "text-anchor": "middle",
    fill: colors.ink,
    stroke: colors.paper,
    "stroke-width": 3,
    "paint-order": "stroke",
  };
  const svg = element(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}` },
    element("rect", { width, height, fill: colors.paper }),
    ...strokes.map(({ color, width, opacity, lines }) =>
      element("path", { d: path(lines), stroke: color, "stroke-width": width, opacity }),
    ),
    ...pickedLast(dots).map(({ x, y, radius, color, square, picked }) =>
      element("rect", {
        x: x - radius,
        y: y - radius,
        width: 2 * radius,
        height: 2 * radius,
        rx: square ? 1 : radius,
        fill: color,
        stroke: picked ? colors.ink : colors.muted,
        "stroke-width": picked ? 2.5 : 0.5,
      }),
    ),
    element("g", type, ...labels.map(({ x, y, text }) => element("text", { x, y }, text.replace(/\p{Cc}/gu, " ")))),
  );
  return new XMLSerializer().serializeToString(svg);
}
