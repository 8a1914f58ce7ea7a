// The bar above every view: where to go, whether the work is safe, and what to do with it.
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { entries } from "../state/entries";
import { lastStep, takeBack } from "../state/history";
import { href, route, VIEWS, type View } from "../state/route";
import { storage } from "../state/storage";
import { guest } from "../state/workspace";
import { dialog, openDialog } from "./dialogs";

export const TITLES: Record<View, string> = { compare: "Compare", graph: "Graph", nodes: "Nodes", learn: "Learn" };
const SAFETY = { saved: "Kept in this browser", saving: "Saving…", incomplete: "Not all kept" };

/** Text fields and the course's drawings have an undo of their own. */
function undoByKey(event: KeyboardEvent): void {
  const isUndo = event.key.toLowerCase() === "z" && (event.ctrlKey || event.metaKey) && !event.shiftKey;
  const isTyping = (event.target as Element).matches(
    "textarea, input:not([type=checkbox], [type=radio], [type=range])",
  );
  if (isUndo && !isTyping && !dialog.peek() && route.peek().view !== "learn") takeBack();
}

export function Header(): JSX.Element {
  useEffect(() => {
    addEventListener("keydown", undoByKey);
    return () => removeEventListener("keydown", undoByKey);
  }, []);
  const step = route.value.view === "learn" ? undefined : lastStep.value;
  const hasNews = storage.value !== "saved" || (entries.value.length > 0 && !guest.value);
  return (
    <header class="top">
      <a class="brand" href={href("compare")}>
        NetSimile
      </a>
      <nav aria-label="Views">
        {VIEWS.map((view) => (
          <a key={view} href={href(view)} aria-current={view === route.value.view ? "page" : undefined}>
            {TITLES[view]}
          </a>
        ))}
      </nav>
      <div class="actions" data-storage={storage.value}>
        {hasNews && <span class="note">{SAFETY[storage.value]}</span>}
        {step && (
          <button type="button" title={step.text} onClick={() => takeBack()}>
            Take back
          </button>
        )}
        <button type="button" onClick={() => openDialog({ name: "share" })}>
          Share
        </button>
        <button type="button" onClick={() => openDialog({ name: "save" })}>
          Save
        </button>
      </div>
    </header>
  );
}
