// The choice of distance between graphs.
import type { JSX } from "preact";
import { catalog } from "../../engine";
import { compared } from "../../state/compared";
import { adjust, go } from "../../state/route";
import { distanceSource, distanceTables, methodOf } from "../../state/selection";
import { NumberField, type Option, Select } from "../../ui/controls";
import type { CatalogMethod, MethodChoice } from "../../wasm/netsimile";

export const chooseMethod = (method: string): void => go(undefined, { method, table: undefined });

const optionOf = ({ id, label }: CatalogMethod): Option<string> => [id, label];

function Parameters({ value }: { value: MethodChoice }): JSX.Element {
  return (
    <>
      {methodOf(value).parameters.map(({ key, label, min, max }) => (
        <NumberField
          key={key}
          {...{ label, min, max }}
          value={value.parameters[key]}
          onChange={(number) => adjust({ [key]: number?.toString() })}
        />
      ))}
    </>
  );
}

export function MethodSelect({ value, among }: { value: MethodChoice; among: CatalogMethod[] }): JSX.Element {
  return (
    <>
      <Select label="Method" value={methodOf(value).id} options={among.map(optionOf)} onChange={chooseMethod} />
      <Parameters value={value} />
    </>
  );
}

/** The methods, where there are graphs for them, and the user's own tables of distances. */
export function SourceSelect(): JSX.Element {
  const [source, tables] = [distanceSource(), distanceTables.value];
  const methods = tables.length && compared.value.every((entry) => entry.rowOf) ? [] : catalog.methods;
  return (
    <>
      <Select
        label="Method"
        value={"table" in source ? source.id : methodOf(source).id}
        options={[
          ...methods.map(optionOf),
          ...tables.map(({ id, name }): Option<string> => [id, `Your table: ${name}`]),
        ]}
        onChange={(id) => (tables.some((table) => table.id === id) ? go(undefined, { table: id }) : chooseMethod(id))}
      />
      {!("table" in source) && <Parameters value={source} />}
    </>
  );
}
