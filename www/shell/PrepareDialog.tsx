// The reversible steps between a graph as read and its signature.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { plain } from "../engine/refs";
import { edits, prepareAll } from "../state/actions";
import type { Entry } from "../state/entries";
import { undoable } from "../state/history";
import { setting } from "../state/workspace";
import { Check, Dialog, NumberField, Select } from "../ui/controls";
import type { Negatives, Preparation } from "../wasm/netsimile";
import { closeDialog } from "./dialogs";

export function PrepareDialog({ only }: { only?: Entry }): JSX.Element {
  const [steps, setSteps] = useState<Preparation>(only?.study?.preparation ?? setting("preparation") ?? {});
  const change = (changes: Preparation): void => setSteps((before) => plain({ ...before, ...changes }));
  // Fields that are made anew forget what they have refused.
  const [cleared, setCleared] = useState(0);
  function clear(): void {
    setSteps({});
    setCleared(cleared + 1);
  }
  function apply(event: SubmitEvent): void {
    event.preventDefault();
    const entry = event.submitter?.getAttribute("name") === "all" ? undefined : only;
    if (entry)
      undoable(
        `Changed how ${entry.name} is prepared.`,
        edits([entry], "preparation", () => steps),
      );
    else prepareAll(steps);
    closeDialog();
  }
  return (
    <Dialog title={only ? `Prepare ${only.name}` : "Prepare all graphs"} onClose={closeDialog}>
      <form onSubmit={apply}>
        <p class="note">
          A signature sees which pairs are linked, not how strongly, so these steps decide which weights count as edges.
          They apply in this order, and the files stay as they were.
        </p>
        <div class="controls" key={cleared}>
          <Select<Negatives>
            label="Negative weights"
            value={steps.negatives ?? "keep"}
            options={[
              ["keep", "Keep, as the weakest"],
              ["drop", "Drop"],
              ["absolute", "Take by size"],
            ]}
            onChange={(negatives) => change({ negatives: negatives === "keep" ? undefined : negatives })}
          />
          <NumberField
            live
            label="Weight above"
            placeholder="any"
            value={steps.minWeight}
            onChange={(minWeight) => change({ minWeight })}
          />
          <NumberField
            live
            label="Strongest % of pairs"
            placeholder="automatic"
            min={0.001}
            max={100}
            value={steps.density && Number((steps.density * 100).toPrecision(12))}
            onChange={(share) => change({ density: share && share / 100 })}
          />
        </div>
        <p class="note">
          Automatic cuts only a nearly complete weighted graph, such as a correlation matrix, to its strongest 10%; 100
          keeps it whole. Ties at the cut all stay. Prefer an equal density to a fixed weight, which mistakes a shift of
          all weights for a change in structure.
        </p>
        <div class="controls">
          <Check
            label="Largest component only"
            checked={!!steps.largestComponent}
            onChange={(largestComponent) => change({ largestComponent })}
          />
          <Check
            label="No isolated nodes"
            checked={!!steps.noIsolated}
            onChange={(noIsolated) => change({ noIsolated })}
          />
        </div>
        <div class="row">
          {only && (
            <button type="submit" class="primary">
              Apply to this graph
            </button>
          )}
          <button type="submit" name="all" class={only ? undefined : "primary"}>
            Apply to all graphs
          </button>
          <button type="button" class="quiet" onClick={clear}>
            Clear
          </button>
        </div>
      </form>
    </Dialog>
  );
}
