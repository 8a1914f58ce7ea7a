// The first visit, and any view with no graphs.
import type { JSX } from "preact";
import { addExample, CLASSICS, EXAMPLES, type ExampleSet } from "../examples";
import { href } from "../state/route";
import { chooseFiles, closeDialog, openDialog } from "./dialogs";
import { NothingRead } from "./PassedOver";

const HEADLINES = {
  compare: "See which networks are alike, and why.",
  graph: "Add a graph to see its picture and its features.",
  nodes: "Add a graph to see which of its nodes are alike.",
};

export function ExampleButtons({ stay }: { stay?: boolean }): JSX.Element {
  function add(set: ExampleSet): void {
    closeDialog();
    addExample(set, stay ? undefined : set.view);
  }
  return (
    <>
      <div class="examples">
        {Object.values(EXAMPLES).map((set) => (
          <button key={set.title} type="button" onClick={() => add(set)}>
            <strong>{set.title}</strong>
            <span>{set.about}</span>
          </button>
        ))}
      </div>
      <p class="note">
        The classic networks are those that NetworkX ships.{" "}
        {Object.values(CLASSICS)
          .map(({ name, credit }) => `${name}: ${credit}.`)
          .join(" ")}
      </p>
    </>
  );
}

export function Welcome({ view }: { view: keyof typeof HEADLINES }): JSX.Element {
  return (
    <div class="welcome">
      <h1>{HEADLINES[view]}</h1>
      <p class="lede">
        NetSimile compares graphs of any size by their structure, and finds the nodes that resemble each other.
      </p>
      <NothingRead />
      <div class="drop-target">
        <strong>Drop network files or folders anywhere</strong>
        <span>
          Edge lists, matrices, Excel, GraphML, GEXF, GML, Pajek, JSON and more, zipped or not. Also a table about their
          nodes, or of distances from another tool.
        </span>
        <div class="row">
          <button type="button" class="primary" onClick={() => chooseFiles("files")}>
            Add files
          </button>
          <button type="button" onClick={() => chooseFiles("folder")}>
            Add a folder
          </button>
          <button type="button" onClick={() => openDialog({ name: "paste" })}>
            Paste edges
          </button>
          <button type="button" onClick={() => openDialog({ name: "make" })}>
            Make graphs
          </button>
        </div>
        <span>Your files never leave this device.</span>
      </div>
      <h2>Or try an example</h2>
      <ExampleButtons stay={view !== "compare"} />
      <p>
        New to the subject? <a href={href("learn")}>Take the short course</a>, or{" "}
        <a href={href("learn/playground")}>draw two graphs</a>.
      </p>
    </div>
  );
}
