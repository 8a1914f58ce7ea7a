// Which dialog is open. Any view can open one.
import { signal } from "@preact/signals";
import type { Entry } from "../state/entries";

export type OpenDialog =
  | { name: "make" | "paste" | "share" | "save" | "examples" | "columns" }
  | { name: "prepare"; only?: Entry }
  | { name: "group"; list: Entry[] };

export const dialog = signal<OpenDialog | undefined>(undefined);

export function openDialog(which: OpenDialog): void {
  dialog.value = which;
}

export function closeDialog(): void {
  dialog.value = undefined;
}

export function chooseFiles(kind: "files" | "folder"): void {
  document.getElementById(`choose-${kind}`)?.click();
}
