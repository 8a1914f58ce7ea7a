// Draws graphs from the four models.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { catalog, engine } from "../engine";
import { generatedGraph, studyOf } from "../engine/refs";
import { counted } from "../format";
import { addSources } from "../state/actions";
import type { Source } from "../state/records";
import { Dialog, NumberField, Select, Term } from "../ui/controls";
import { useJob, useLatest } from "../ui/job";
import { Network, shapeOf } from "../ui/network/Network";
import type { Model, ModelInfo, Picture, Recipe } from "../wasm/netsimile";
import { closeDialog } from "./dialogs";

const PREVIEW_NODES = 150;

/** With the parameters that are not the usual ones, so that different recipes have different names. */
function nameOf({ label, parameters }: ModelInfo, { model, nodes, seed }: Recipe): string {
  const unusual = parameters
    .filter(({ key, default: usual }) => Reflect.get(model, key) !== usual)
    .map(({ key }) => `${key} ${Reflect.get(model, key)}`);
  return `${label} ${nodes}${unusual.length ? ` (${unusual.join(", ")})` : ""} #${seed}`;
}

export function MakeDialog(): JSX.Element {
  const [info, setInfo] = useState(catalog.models[0] as ModelInfo);
  const [values, setValues] = useState<Record<string, number | undefined>>({});
  const { nodes = 1000, seed = 1, count = 1 } = values;
  const field = (
    key: string,
    label: string,
    fallback: number,
    min: number,
    max: number,
    whole: boolean,
  ): JSX.Element => (
    <NumberField
      key={key}
      live
      {...{ label, min, max, whole }}
      value={values[key] ?? fallback}
      onChange={(value) => setValues({ ...values, [key]: value })}
    />
  );
  const model = {
    kind: info.id,
    ...Object.fromEntries(
      info.parameters.map(({ key, default: usual }) => [key, values[`${info.id} ${key}`] ?? usual]),
    ),
  } as Model;
  const recipe: Recipe = { model, seed, nodes };
  const small: Recipe = { ...recipe, nodes: Math.min(nodes, PREVIEW_NODES) };
  const job = useJob(["preview", recipe], async (task) => {
    const draw = (drawn: Recipe): Promise<Picture> => engine(task).picture(studyOf(generatedGraph(drawn)), [], 0);
    // A degree may be too high only for the small graph, so the real one has the last word.
    return shapeOf(await draw(small).catch(() => draw(recipe)));
  });
  const shape = useLatest(job);

  // Nothing is added before the preview has shown that the model takes these numbers.
  const [asked, setAsked] = useState(false);
  useEffect(() => setAsked(false), [job.error]);
  useEffect(() => {
    if (!asked || !job.done) return;
    const source = (_: unknown, index: number): Source => {
      const drawn = { ...recipe, seed: seed + index };
      return { kind: "recipe", name: nameOf(info, drawn), group: info.label, recipe: drawn };
    };
    addSources(Array.from({ length: count }, source));
    closeDialog();
  }, [asked, job.done]);
  function ask(event: SubmitEvent): void {
    event.preventDefault();
    setAsked(true);
  }
  return (
    <Dialog title="Make graphs" onClose={closeDialog}>
      <form onSubmit={ask}>
        <div class="controls">
          <Select
            label="Model"
            value={info.id}
            options={catalog.models.map(({ id, label }) => [id, label])}
            onChange={(id) => setInfo(catalog.models.find((other) => other.id === id) ?? info)}
          />
          {info.parameters.map(({ key, label, default: usual, min, max, step }) =>
            field(`${info.id} ${key}`, label, usual, min, max, step >= 1),
          )}
        </div>
        <p class="note">
          {info.summary} <Term lesson="models">How the models grow</Term>
        </p>
        <div class="controls">
          {field("nodes", "Nodes", nodes, 1, 10_000_000, true)}
          {field("seed", "First seed", seed, 0, 2 ** 31, true)}
          {field("count", "How many", count, 1, 20_000, true)}
        </div>
        {job.error && (
          <p class="callout problem" role="alert">
            {job.error}
          </p>
        )}
        {shape && (
          <Network
            bare
            title="Preview"
            height={260}
            shape={shape}
            look={(colors) => ({ color: () => colors.accent, importance: () => -1 })}
          />
        )}
        <div class="row">
          <button type="submit" class="primary" disabled={!!job.error}>
            Add {counted(count, "graph")}
          </button>
          {asked && !job.done && <progress aria-label="Checking the parameters" data-working />}
          <span class="note">
            {shape && `The preview has ${counted(shape.names.length, "node")}. `}Each graph can be downloaded from the
            Graph view.
          </span>
        </div>
      </form>
    </Dialog>
  );
}
