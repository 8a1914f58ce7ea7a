// Messages at the foot of the page.
import { signal } from "@preact/signals";

export interface Message {
  /** A new message replaces the one with the same topic. */
  topic: string;
  text: string;
  /** A problem stays until it is dismissed. */
  problem?: boolean;
  lasting?: boolean;
  action?: { label: string; run: () => void };
}

const SHOWN_MS = 12_000;

export const messages = signal<Message[]>([]);

export function tell(message: Message): void {
  messages.value = [...messages.peek().filter((other) => other.topic !== message.topic), message];
  if (!message.problem && !message.lasting) setTimeout(dismiss, SHOWN_MS, message);
}

export function dismiss(message: Message): void {
  messages.value = messages.peek().filter((other) => other !== message);
}

export function dismissTopic(topic: string): void {
  messages.value = messages.peek().filter((message) => message.topic !== topic);
}

export function describe(error: unknown): string {
  const text = error instanceof Error ? error.message : String(error);
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.!?]$/.test(text) ? "" : ".");
}

export function complain(error: unknown): void {
  tell({ topic: "problem", text: describe(error), problem: true });
}
