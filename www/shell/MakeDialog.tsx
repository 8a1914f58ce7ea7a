// Draws graphs from the four models.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { catalog, engine } from "../engine";
import { generatedGraph, studyOf } from "../engine/refs";
import { counted } from "../format";
import { addSources } from "../state/actions";
import type { Source } from "../state/records";
import { Dialog, NumberField, Select, Term } from "../ui/controls";
import { useJob, useLatest } from "../ui/job";
import { Network, shapeOf } from "../ui/network/Network";
import type { Model, ModelInfo, Recipe } from "../wasm/netsimile";
import { closeDialog } from "./dialogs";

const PREVIEW_NODES = 150;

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
  const preview: Recipe = { model, seed, nodes: Math.min(nodes, PREVIEW_NODES) };
  const job = useJob(["preview", preview], async (task) =>
    shapeOf(await engine(task).picture(studyOf(generatedGraph(preview)), [], 0)),
  );
  const shape = useLatest(job);

  function add(): void {
    const source = (_: unknown, index: number): Source => ({
      kind: "recipe",
      name: `${info.label} ${nodes} #${seed + index}`,
      group: info.label,
      recipe: { model, nodes, seed: seed + index },
    });
    addSources(Array.from({ length: count }, source));
    closeDialog();
  }
  return (
    <Dialog title="Make graphs" onClose={closeDialog}>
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
          In the preview: {job.error}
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
        <button type="button" class="primary" onClick={add}>
          Add {counted(count, "graph")}
        </button>
        <span class="note">
          The preview has {counted(preview.nodes, "node")}. Each graph can be downloaded from the Graph view.
        </span>
      </div>
    </Dialog>
  );
}
