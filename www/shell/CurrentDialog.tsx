// The dialog that is open. A question about merging comes before any other.
import type { JSX } from "preact";
import { questions } from "../state/merging";
import { ColumnsDialog } from "./ColumnsDialog";
import { dialog } from "./dialogs";
import { MakeDialog } from "./MakeDialog";
import { MergeDialog } from "./MergeDialog";
import { PrepareDialog } from "./PrepareDialog";
import { SaveDialog } from "./SaveDialog";
import { ShareDialog } from "./ShareDialog";
import { ExamplesDialog, GroupDialog, PasteDialog } from "./smallDialogs";

export function CurrentDialog(): JSX.Element | null {
  const open = dialog.value;
  const [question] = questions.value;
  if (question) return <MergeDialog key={question} question={question} />;
  if (!open) return null;
  if (open.name === "prepare") return <PrepareDialog only={open.only} />;
  if (open.name === "group") return <GroupDialog list={open.list} />;
  const Chosen = {
    columns: ColumnsDialog,
    make: MakeDialog,
    paste: PasteDialog,
    share: ShareDialog,
    save: SaveDialog,
    examples: ExamplesDialog,
  }[open.name];
  return <Chosen />;
}
