// Covariates, blocks and units.
import type { ComponentChildren, JSX } from "preact";
import type { Facts } from "../../../state/descriptors";
import { columns, groupedBy } from "../../../state/entries";
import { go } from "../../../state/route";
import { Check, Checks, type Option } from "../../../ui/controls";
import type { Design } from "../../../wasm/netsimile";
import { short } from "../../parts";
import { ColumnSelect } from "../ColumnControls";
import { ColumnKind } from "../ColumnKind";
import { SIZE } from "../design";

export function DesignControls({
  design: { adjust, within, unit, skipEmpty },
  facts,
  children,
}: {
  design: Design & { adjust: string[] };
  facts: Facts;
  children: ComponentChildren;
}): JSX.Element {
  const others = columns.value.names.filter(
    (name) => name !== groupedBy.value || [...adjust, within, unit].includes(name),
  );
  const options = [SIZE, ...others].map((name): Option<string> => [name, short(name)]);
  return (
    <section class="card" aria-label="Design">
      <div class="controls">
        <Checks
          label="Adjust for"
          options={options}
          value={adjust}
          onChange={(names) => go(undefined, { adjust: names.join("\n") || undefined })}
        />
        {others.length > 0 && (
          <>
            <ColumnSelect
              label="Paired within"
              none="Not paired"
              among={others}
              value={within}
              onChange={(within) => go(undefined, { within })}
            />
            <ColumnSelect
              label="Independent unit"
              none="Each graph"
              among={others}
              value={unit}
              onChange={(unit) => go(undefined, { unit })}
            />
          </>
        )}
        {facts.columns.flatMap(({ name }) =>
          name === facts.by || adjust.includes(name) ? <ColumnKind key={name} name={name} /> : [],
        )}
        {(skipEmpty || facts.columns.some(({ cells }) => cells.includes(""))) && (
          <Check
            label="Leave out graphs with an empty cell"
            checked={!!skipEmpty}
            onChange={(on) => go(undefined, { empty: on ? "skip" : undefined })}
          />
        )}
        {children}
      </div>
      <p class="note">
        The headline is both before and after size; tick it to adjust the tables too.
        {others.length > 0 && " If several graphs come from one subject or publication, make that the unit."}
      </p>
    </section>
  );
}
