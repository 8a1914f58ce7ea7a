// The choice of distance between graphs.
import type { JSX } from "preact";
import { catalog } from "../../engine";
import { adjust, go } from "../../state/route";
import { methodOf } from "../../state/vectors";
import { NumberField, Select } from "../../ui/controls";
import type { Choice } from "../../wasm/netsimile";

/** `structuralOnly` leaves out the distances that match nodes by name. */
export function MethodSelect({ value, structuralOnly }: { value: Choice; structuralOnly?: boolean }): JSX.Element {
  const methods = catalog.methods.filter((method) => !(structuralOnly && method.revealsEdges));
  return (
    <>
      <Select
        label="Method"
        value={value.method}
        options={methods.map(({ id, label }) => [id, label])}
        onChange={(method) => go(undefined, { method, cut: undefined })}
      />
      {methodOf(value).embedding.startsWith("fsm") && (
        <NumberField
          label="Least support"
          min={0}
          max={1}
          value={value.minSupport}
          onChange={(support) => adjust({ support: support?.toString() })}
        />
      )}
    </>
  );
}
