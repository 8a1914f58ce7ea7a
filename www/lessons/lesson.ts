// What a lesson is made of, and what is remembered of it.
import type { ComponentType, JSX } from "preact";
import { own, setSetting, setting } from "../state/workspace";
import type { Lesson as Name } from "../ui/controls";

import type { Drawing } from "./drawing/drawing";

export interface Step {
  /** The end of the figure's address. Others link to it, so it never changes. */
  id: string;
  title: string;
  text: JSX.Element;
  Figure: ComponentType;
}

export interface Question {
  ask: string;
  /** The graph that it asks about, as it is before the change. */
  given?: Drawing;
  options: string[];
  /** A place in `options`. */
  answer: number;
  why: string;
  Figure: ComponentType;
}

export interface Lesson {
  title: string;
  summary: string;
  steps: Step[];
  question: Question;
  task: { goal: string; hint: string; Figure: ComponentType };
}

/** The stored form, as the setting `progress.NAME`. */
export interface Progress {
  answered: boolean;
  solved: boolean;
  /** The option that was predicted. Not every stored answer has it. */
  guess?: number;
}

export function progressOf(name: Name): Progress {
  const stored = setting(`progress.${name}`, own) as Partial<Progress> | null | undefined;
  const guess = typeof stored?.guess === "number" ? stored.guess : undefined;
  return { answered: stored?.answered === true, solved: stored?.solved === true, guess };
}

export function record(name: Name, reached: Partial<Progress>): void {
  setSetting(`progress.${name}`, { ...progressOf(name), ...reached }, own);
}
