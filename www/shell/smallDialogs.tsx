// The dialogs that ask one thing.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { counted } from "../format";
import { regroup } from "../state/actions";
import { type Entry, groups } from "../state/entries";
import { Dialog, TextField } from "../ui/controls";
import { closeDialog } from "./dialogs";
import { addText } from "./intake";
import { ExampleButtons } from "./Welcome";

export function PasteDialog(): JSX.Element {
  const [text, setText] = useState("");
  const [name, setName] = useState("");
  function add(): void {
    void addText(text, name || undefined);
    closeDialog();
  }
  return (
    <Dialog title="Paste edges" onClose={closeDialog}>
      <label class="field">
        <span>One edge a line, cells from a spreadsheet, or any format that NetSimile reads</span>
        <textarea
          rows={10}
          autofocus
          placeholder={"ash elm\nelm oak\noak ash"}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </label>
      <div class="controls">
        <TextField label="Name" placeholder="Pasted" value={name} onChange={setName} />
        <button type="button" class="primary" disabled={!text.trim()} onClick={add}>
          Add graph
        </button>
      </div>
    </Dialog>
  );
}

export function GroupDialog({ list }: { list: Entry[] }): JSX.Element {
  const [group, setGroup] = useState("");
  function apply(name: string): void {
    regroup(`${counted(list.length, "graph")} now in ${name || "no group"}.`, list, () => name);
    closeDialog();
  }
  return (
    <Dialog title={`Group ${counted(list.length, "graph")}`} onClose={closeDialog}>
      <p class="note">
        A group gives its graphs a color, and makes them references for Label. Filter the list first to group only some.
      </p>
      <form
        class="controls"
        method="dialog"
        onSubmit={(event) => apply(event.currentTarget.querySelector("input")?.value.trim() ?? group)}
      >
        <TextField label="Group" value={group} suggestions={groups.value} onChange={setGroup} />
        <button type="submit" class="primary">
          Set group
        </button>
        <button type="button" onClick={() => apply("")}>
          No group
        </button>
      </form>
    </Dialog>
  );
}

export function ExamplesDialog(): JSX.Element {
  return (
    <Dialog title="Add an example" onClose={closeDialog}>
      <ExampleButtons />
    </Dialog>
  );
}
