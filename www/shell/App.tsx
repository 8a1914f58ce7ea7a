// The frame around every view.
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useErrorBoundary, useState } from "preact/hooks";
import { opening } from "../share/opening";
import { entries, workingCount } from "../state/entries";
import { questions } from "../state/merging";
import { describe, dismiss, messages } from "../state/messages";
import { href, param, route } from "../state/route";
import { guest } from "../state/workspace";
import { onDemand } from "../ui/job";
import { Compare } from "../views/compare/Compare";
import { dialog } from "./dialogs";
import { GraphList } from "./GraphList";
import { Header, TITLES } from "./Header";
import { addChosen, dragging } from "./intake";
import { LinkBanner, LinkOpening } from "./LinkBanner";
import { Welcome } from "./Welcome";

const GraphView = onDemand("the graph", async () => (await import("../views/graph/GraphView")).GraphView);
const Nodes = onDemand("the nodes", async () => (await import("../views/nodes/Nodes")).Nodes);
const Learn = onDemand("the course", async () => (await import("../lessons/Learn")).Learn);
const CurrentDialog = onDemand("the dialog", async () => (await import("./CurrentDialog")).CurrentDialog);

/** A view that fails takes nothing else with it. */
function Guard({ children }: { children: ComponentChildren }): JSX.Element {
  const [error, reset] = useErrorBoundary(console.error);
  if (!error) return <>{children}</>;
  return (
    <p class="callout problem" role="alert">
      This view could not be shown. {describe(error)} Your graphs are safe.{" "}
      <button type="button" onClick={reset}>
        Try again
      </button>
    </p>
  );
}

/** A view takes a core to draw. So the first graphs have this long to be read and listed before it starts. */
const HEAD_START_MS = 250;

function useHeadStart(): boolean {
  const [isEmpty, isWorking] = [!entries.value.length, workingCount.value > 0];
  const [isOver, setOver] = useState(!isEmpty);
  useEffect(() => {
    if (isEmpty) return setOver(false);
    const timer = setTimeout(setOver, isWorking ? HEAD_START_MS : 0, true);
    return () => clearTimeout(timer);
  }, [isEmpty, isWorking]);
  return !isEmpty && !isOver;
}

function CurrentView(): JSX.Element {
  const [{ view }, mustWait] = [route.value, useHeadStart()];
  if (opening.value) return <LinkOpening opening={opening.value} />;
  if (view === "learn") return <Learn />;
  if (!entries.value.length) return <Welcome view={view} />;
  if (mustWait)
    return (
      <p class="note" data-working>
        Loading…
      </p>
    );
  return view === "graph" ? <GraphView /> : view === "nodes" ? <Nodes /> : <Compare />;
}

function Messages(): JSX.Element {
  return (
    <section class="messages" aria-label="Messages" aria-live="polite">
      {messages.value.map((message) => (
        <div key={message.topic} class={message.problem ? "message problem" : "message"}>
          <span>{message.text}</span>
          {message.action && (
            <button
              type="button"
              onClick={() => {
                dismiss(message);
                message.action?.run();
              }}
            >
              {message.action.label}
            </button>
          )}
          <button type="button" class="quiet" aria-label="Dismiss" onClick={() => dismiss(message)}>
            ✕
          </button>
        </div>
      ))}
      {dragging.value && <div class="drop-cover">Drop to add</div>}
    </section>
  );
}

function Sidebar(): JSX.Element | null {
  return entries.value.length && route.value.view !== "learn" ? <GraphList /> : null;
}

export function App(): JSX.Element {
  const { view, path } = route.value;
  const embedded = !!param("embed");
  const place = [view, path[0]].join("/");
  useEffect(() => {
    document.title = `${TITLES[view]} · NetSimile`;
    scrollTo(0, 0);
  }, [place]);
  return (
    <>
      <input id="choose-files" type="file" multiple hidden onChange={(event) => addChosen(event.currentTarget)} />
      <input
        id="choose-folder"
        type="file"
        {...{ webkitdirectory: true }}
        hidden
        onChange={(event) => addChosen(event.currentTarget)}
      />
      {!embedded && <Header />}
      <div class={embedded ? "frame embedded" : "frame"}>
        {!embedded && <Sidebar />}
        <main tabIndex={-1}>
          {guest.value && !opening.value && !embedded && <LinkBanner />}
          <Guard key={place}>
            <CurrentView />
          </Guard>
          {embedded && (
            <p class="note">
              <a href={href(undefined, { embed: undefined })} target="_blank" rel="noreferrer">
                Open in NetSimile
              </a>
            </p>
          )}
        </main>
      </div>
      <Guard key={dialog.value?.name}>{(dialog.value || questions.value.length > 0) && <CurrentDialog />}</Guard>
      <Messages />
    </>
  );
}
