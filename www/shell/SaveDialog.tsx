// Files to keep, and forgetting.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { listed } from "../format";
import { openWorkspaces, saveSignatureFile, saveWorkspace, thinnedSources } from "../share/files";
import { forgetEverything } from "../state/actions";
import { entries, isReady } from "../state/entries";
import { complain } from "../state/messages";
import { storage } from "../state/storage";
import { guest } from "../state/workspace";
import { Dialog, once } from "../ui/controls";
import { WorkButton } from "../ui/job";
import { chooseFiles, closeDialog } from "./dialogs";
import { SharedColumns, sharedColumns } from "./SharedColumns";

export function SaveDialog(): JSX.Element {
  const [sure, setSure] = useState(false);
  const thinned = openWorkspaces().flatMap((workspace) => [...thinnedSources(workspace).values()]);
  return (
    <Dialog title="Save and open" onClose={closeDialog}>
      <p class={storage.value === "incomplete" ? "callout problem" : "note"}>
        {storage.value === "incomplete"
          ? "This browser has not stored all of your work. Save it as a file."
          : "This browser keeps your work as you go. A file keeps it anywhere."}
      </p>
      <h3>Workspace</h3>
      <p>
        One file with everything: your original files and their graphs, read options, names, groups, columns, drawings,
        results and settings. Of a graph that you removed, it says only that one was, though a table of yours keeps its
        row. Opening one adds to what is here.
        {guest.value && " It holds your own work and the graphs of this link."}
      </p>
      {thinned.length > 0 && (
        <p class="note">
          You removed graphs from {listed(thinned, 3)}. So the file holds the graphs that are left, and not the original
          of any that you removed.
        </p>
      )}
      <div class="row">
        <WorkButton primary work={saveWorkspace}>
          Save workspace
        </WorkButton>
        <button
          type="button"
          onClick={() => {
            closeDialog();
            chooseFiles("files");
          }}
        >
          Open a file
        </button>
      </div>
      <h3>Signature file</h3>
      <p>
        Only names, groups, sizes and each method’s numbers. Others can compare your graphs with theirs, and never see a
        node or an edge.
      </p>
      <SharedColumns />
      <div class="row">
        <WorkButton
          disabled={!entries.value.some((entry) => entry.summary)}
          work={(task) => saveSignatureFile(entries.value.filter(isReady), sharedColumns(), task)}
        >
          Save signature file
        </WorkButton>
      </div>
      <h3>Forget</h3>
      <p>Removes all graphs, drawings and lesson progress from this browser. It cannot be undone.</p>
      <div class="row">
        <button
          type="button"
          class={sure ? "danger" : undefined}
          onClick={once(() => (sure ? forgetEverything().then(closeDialog, complain) : setSure(true)))}
        >
          {sure ? "Yes, forget everything" : "Forget everything"}
        </button>
      </div>
    </Dialog>
  );
}
