// A chart onto a canvas or into SVG. The core draws; a large heat map is painted here as an image.
import { plain } from "../engine/refs";
import { type Area, type Chart, chartSvg, type Drawn, drawChart, type Frame } from "../wasm/netsimile";
import { channels, FONT, ramp, rampStep, type Theme } from "./theme";

export interface HeatImage {
  side: number;
  /** Each cell's place on the ramp, from 0 to 1. */
  place: (cell: number) => number;
  stops: string[];
}

export type Drawing = { chart: Chart; image?: HeatImage };
export type Size = { width: number; height: number; fontSize: number };

function frameOf({ paper, ink, muted, grid, accent }: Theme, size: Size): Frame {
  return { ...size, font: FONT, paper, ink, muted, grid, accent };
}

function imageOf({ side, place, stops }: HeatImage): HTMLCanvasElement {
  const colors = ramp(stops).map((color) => [...channels(color), 255]);
  const pixels = new ImageData(side, side);
  for (let cell = 0; cell < side * side; cell++) pixels.data.set(colors[rampStep(place(cell))] as number[], cell * 4);
  const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
  canvas.getContext("2d")?.putImageData(pixels, 0, 0);
  return canvas;
}

export function paint(
  canvas: HTMLCanvasElement,
  { chart, image }: Drawing,
  colors: Theme,
  size: Size,
  density: number,
): Drawn {
  canvas.width = Math.round(size.width * density);
  canvas.height = Math.round(size.height * density);
  const drawn = drawChart(canvas, plain(chart), frameOf(colors, size));
  const context = canvas.getContext("2d");
  if (image && context) {
    const { x, y, width, height } = drawn.area;
    context.imageSmoothingEnabled = image.side > width * density;
    context.drawImage(imageOf(image), x * density, y * density, width * density, height * density);
  }
  return drawn;
}

export function svgOf(drawing: Drawing, colors: Theme, size: Size): string {
  const scratch = document.createElement("canvas");
  // Smoothed edges would show as seams between cells.
  const svg = chartSvg(scratch, plain(drawing.chart), frameOf(colors, size)).replaceAll(
    "<rect ",
    '<rect shape-rendering="crispEdges" ',
  );
  if (!drawing.image) return svg;
  const area: Area = paint(scratch, { chart: drawing.chart }, colors, size, 1).area;
  const scale = Number(/viewBox="0 0 (\d+)/.exec(svg)?.[1]) / size.width;
  const place = Object.entries(area).map(([name, value]) => `${name}="${value * scale}"`);
  const image = `<image ${place.join(" ")} preserveAspectRatio="none" style="image-rendering:pixelated" href="${imageOf(drawing.image).toDataURL()}"/>`;
  return svg.replace(/<\/svg>\s*$/, `${image}</svg>`);
}
