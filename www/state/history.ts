// Changes that can be taken back.
import { tell } from "./messages";
import type { Changes } from "./records";
import { active } from "./workspace";

/** Makes a change, and offers to take it back. */
export function undoable(text: string, changes: Changes): void {
  const workspace = active.peek();
  const undo = workspace.write(changes);
  tell({ topic: "undo", text, action: { label: "Undo", run: () => void workspace.write(undo) } });
}
