// Which of the four models fits this graph, and what its degrees alone explain.
import type { JSX } from "preact";
import { catalog, engine, refined, sharesOf, together } from "../../engine";
import { capitalized, figure } from "../../format";
import { addSources } from "../../state/actions";
import type { WholeEntry } from "../../state/entries";
import { tell } from "../../state/messages";
import { choice, methodOf } from "../../state/selection";
import { Term } from "../../ui/controls";
import { Await, type Job, useJob } from "../../ui/job";
import { PlotFigure } from "../../ui/PlotFigure";
import { TableCard } from "../../ui/Table";
import type { Fit, ModelFit as Fitted, MethodChoice, Worded } from "../../wasm/netsimile";
import { MethodSelect } from "../compare/MethodSelect";
import { Answer, Remarks, short } from "../parts";

/** A large graph is rewired this many times. */
const REWIRING_SHARES = 4;

function parametersOf({ recipe: { model } }: Fitted): string {
  const parameters = catalog.models.find(({ id }) => id === model.kind)?.parameters ?? [];
  return parameters.map(({ key, label }) => `${label.toLowerCase()} ${figure(Reflect.get(model, key))}`).join(", ");
}

function Ranking({
  entry,
  fit: {
    result: { models, remarks },
    wording,
    csv,
  },
}: {
  entry: WholeEntry;
  fit: Worded<Fit>;
}): JSX.Element {
  function add({ label, recipe }: Fitted): void {
    addSources([{ kind: "recipe", name: `${label} fitted to ${entry.name}`, recipe }]);
    tell({ topic: "added", text: `Added the nearest ${label} draw to the list.` });
  }
  const marks = (values: (model: Fitted) => number[], offset: number): { x: number; y: number }[] =>
    models.flatMap((model, row) => values(model).map((x) => ({ x, y: row + offset })));
  return (
    <>
      <Remarks remarks={remarks} />
      <PlotFigure
        wide
        title="The graph against each model’s own spread"
        note={wording.detail}
        height={260}
        plot={(colors) => ({
          x: { title: "distance", include: [0] },
          y: { title: "model", names: models.map((model) => model.label) },
          series: [
            {
              kind: "points",
              name: "Between the model’s draws",
              color: colors.neutral,
              marks: marks((model) => model.spread, -0.01),
            },
            {
              kind: "points",
              name: "From this graph to a draw",
              color: colors.accent,
              marks: marks((model) => model.distances, -0.25),
            },
          ],
        })}
      />
      <TableCard
        wide
        label="Models, nearest first"
        rows={models}
        csv={csv.main}
        columns={[
          { label: "Model", value: (model) => model.label },
          { label: "Fitted parameters", value: parametersOf },
          { label: "Median distance", value: (model) => model.distance },
          { label: "Fits up to", value: (model) => model.limit },
          {
            label: "Fits",
            value: (model) => (model.fits ? "yes" : model.distance <= model.limit ? "no, by its degrees" : "no"),
          },
          {
            label: "Nearest draw",
            value: (model) => `seed ${model.recipe.seed}`,
            show: (model) => (
              <button type="button" onClick={() => add(model)}>
                Add this draw
              </button>
            ),
          },
        ]}
      />
    </>
  );
}

/** The models' nodes have no names, so a method that needs them gives way to the default. */
export const fitChoice = (): MethodChoice => choice(methodOf(choice()).sees.names ? "" : undefined);

/** Without a graph, nothing runs. */
export function useFit(entry: WholeEntry | undefined): Job<Worded<Fit>> {
  const chosen = fitChoice();
  return useJob(["fit", entry?.study.key, chosen, entry?.name], (task) => {
    const { study, name } = entry as WholeEntry;
    return refined(
      task,
      // The last model takes the longest, so it starts first.
      [...catalog.models].reverse(),
      (bulk, { id }) => bulk.fitModel(study, id, chosen),
      (parts) => engine(task).rankModels(name, parts.flatMap((part) => part ?? []).reverse()),
      (parts) => parts.some((part) => part && "fitted" in part),
    );
  });
}

export function ModelFit({ entry }: { entry: WholeEntry }): JSX.Element {
  const { study } = entry;
  const fit = useFit(entry);
  const degrees = useJob(["rewirings", fit.cancelled ? undefined : study.key], async (task) => {
    const parts = await together(task, sharesOf(REWIRING_SHARES), (bulk, share) => bulk.rewirings(study, share));
    return engine(task).againstRewirings(study, parts.flat());
  });
  return (
    <>
      <Answer
        more={
          <>
            Each of the <Term lesson="models">four models</Term> is drawn several times at this graph’s size, fitted to
            its density and clustering.
          </>
        }
      >
        {(fit.value ?? fit.first)?.wording.headline ?? `Which model fits ${short(entry.name)}?`}
      </Answer>
      <div class="controls">
        <MethodSelect value={fitChoice()} among={catalog.methods.filter(({ sees }) => !sees.names)} />
      </div>
      <div class="cards">
        <Await job={fit} doing="Drawing the models">
          {(value) => <Ranking entry={entry} fit={value} />}
        </Await>
        {(fit.done || fit.error) && !fit.cancelled && (
          <Await job={degrees} doing="Rewiring">
            {({ result: { features }, wording, csv }) => (
              <TableCard
                wide
                label="What the degrees alone explain"
                note={`${wording.headline} ${wording.detail}`}
                csv={csv.main}
                rows={features}
                columns={[
                  { label: "Feature", value: (row) => capitalized(row.label) },
                  { label: "Mean in the graph", value: (row) => row.observed },
                  { label: "Mean when rewired", value: (row) => row.rewired },
                  { label: "Least", value: (row) => row.rewiredRange[0] },
                  { label: "Greatest", value: (row) => row.rewiredRange[1] },
                  { label: "Explained by degrees", value: (row) => (row.explained ? "yes" : "no") },
                ]}
              />
            )}
          </Await>
        )}
      </div>
    </>
  );
}
