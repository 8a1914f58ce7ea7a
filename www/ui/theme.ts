// Colors for what is drawn on a canvas. They follow the system, as the style sheet does.
import { signal } from "@preact/signals";

export interface Theme {
  paper: string;
  ink: string;
  muted: string;
  grid: string;
  accent: string;
  /** For the second of two things, beside the accent. */
  second: string;
  /** For what has no group or no score. */
  neutral: string;
  groups: string[];
  /** From faint to strong against the paper. */
  sequential: string[];
  diverging: string[];
}

// The first groups are Okabe and Ito's colors, which stay apart under color blindness.
export const LIGHT: Theme = {
  paper: "#ffffff",
  ink: "#1d2528",
  muted: "#5b676c",
  grid: "#e9ecec",
  accent: "#0b6e75",
  second: "#c9580b",
  neutral: "#9aa5a9",
  groups: [
    "#0072b2",
    "#e69f00",
    "#009e73",
    "#cc79a7",
    "#d55e00",
    "#56b4e9",
    "#332288",
    "#999933",
    "#882255",
    "#6b4a2b",
    "#44aa99",
    "#1d2528",
  ],
  sequential: ["#f7f8ec", "#c4e3c8", "#6fbdb5", "#2a8c9c", "#1d5878", "#16294d"],
  diverging: ["#8c3b06", "#e0934f", "#f3f2ee", "#5fb0b1", "#07494f"],
};

const DARK: Theme = {
  paper: "#1a2124",
  ink: "#e6ebec",
  muted: "#a3b0b5",
  grid: "#2b3539",
  accent: "#5cc8cf",
  second: "#f5a15c",
  neutral: "#6a777c",
  groups: [
    "#4a9fe0",
    "#e69f00",
    "#2bbd92",
    "#d98fb8",
    "#ee7733",
    "#a5dcfa",
    "#a394f0",
    "#c4c45a",
    "#d0558f",
    "#b98d64",
    "#7fd6c6",
    "#e6ebec",
  ],
  sequential: ["#1c2738", "#1f4a6b", "#2a7f92", "#5fb5ab", "#b5deb8", "#f7f8dc"],
  diverging: ["#ffc38a", "#b5672a", "#2a3134", "#2f8c92", "#a8eef0"],
};

export const FONT = "Inter, system-ui, sans-serif";

const darkness = matchMedia("(prefers-color-scheme: dark)");
export const theme = signal(darkness.matches ? DARK : LIGHT);
darkness.addEventListener("change", () => {
  theme.value = darkness.matches ? DARK : LIGHT;
});

export function groupColor(colors: Theme, group: number | undefined): string {
  return group === undefined || group < 0 ? colors.neutral : (colors.groups[group % colors.groups.length] as string);
}

const RAMP_STEPS = 128;
const ramps = new WeakMap<string[], string[]>();

/** The stops, with even steps between them. */
export function ramp(stops: string[]): string[] {
  const step = (_: unknown, index: number): string => {
    const place = (index / (RAMP_STEPS - 1)) * (stops.length - 1);
    const low = Math.min(Math.floor(place), stops.length - 2);
    const [from, to] = [low, low + 1].map((stop) => channels(stops[stop] as string)) as [number[], number[]];
    const mixed = from.map((value, channel) => Math.round(value + ((to[channel] as number) - value) * (place - low)));
    return `#${mixed.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
  };
  if (!ramps.has(stops)) ramps.set(stops, Array.from({ length: RAMP_STEPS }, step));
  return ramps.get(stops) as string[];
}

export function channels(color: string): number[] {
  return [1, 3, 5].map((at) => Number.parseInt(color.slice(at, at + 2), 16));
}

/** The step of a ramp for a place from 0 to 1. */
export function rampStep(place: number): number {
  return Math.round(Math.min(1, Math.max(0, place || 0)) * (RAMP_STEPS - 1));
}

export function shade(stops: string[], place: number): string {
  return ramp(stops)[rampStep(place)] as string;
}
