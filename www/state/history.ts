// Changes that can be taken back, the last first.
import { computed, signal } from "@preact/signals";
import { dismissTopic, tell } from "./messages";
import type { Changes } from "./records";
import { active, type Workspace } from "./workspace";

interface Step {
  workspace: Workspace;
  text: string;
  undo: Changes;
}

/** A step keeps what it removed in memory. */
const MOST_STEPS = 30;
const TOPIC = "undo";

const steps = signal<Step[]>([]);

export const lastStep = computed(() => steps.value.filter((step) => step.workspace === active.value).at(-1));

/** Makes a change that can be taken back. */
export function remember(text: string, changes: Changes, workspace: Workspace = active.peek()): Step {
  const step = { workspace, text, undo: workspace.write(changes) };
  steps.value = [...steps.peek().slice(1 - MOST_STEPS), step];
  return step;
}

/** The same, with a message that offers to. */
export function undoable(text: string, changes: Changes, workspace?: Workspace): void {
  const step = remember(text, changes, workspace);
  tell({ topic: TOPIC, text, action: { label: "Undo", run: () => takeBack(step) } });
}

export function takeBack(step: Step | undefined = lastStep.peek()): void {
  if (!step) return;
  step.workspace.write(step.undo);
  steps.value = steps.peek().filter((other) => other !== step);
  dismissTopic(TOPIC);
}

export function forgetSteps(): void {
  steps.value = [];
}
