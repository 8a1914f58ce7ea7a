// Features, signatures and Canberra terms as tables.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { catalog } from "../../engine";
import { capitalized, figure } from "../../format";
import type { Explanation } from "../../wasm/netsimile";
import { isNear, SUMMARIES } from "../numbers";

export const featureNames = (): string[] => catalog.featureLabels.map(capitalized);

/** A table that may be wider than a phone. */
export function Wide({ label, children }: { label: string; children: JSX.Element[] }): JSX.Element {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <div class="scroller" tabIndex={0}>
      <table class="numbers" aria-label={label}>
        {children}
      </table>
    </div>
  );
}

export function Head({ corner, columns }: { corner: string; columns: string[] }): JSX.Element {
  return (
    <thead>
      <tr>
        {[corner, ...columns].map((title) => (
          <th key={title} scope="col">
            <span>{title}</span>
          </th>
        ))}
      </tr>
    </thead>
  );
}

interface LineProps {
  name: string;
  values: number[];
  before?: number[];
  picked: boolean;
}

function NodeLine({ name, values, before, picked }: LineProps): JSX.Element {
  return useMemo(
    () => (
      <tr class={picked ? "picked" : undefined}>
        <th scope="row">{name}</th>
        {values.map((value, feature) => (
          <td key={feature} class={before && !isNear(before[feature], value) ? "changed" : undefined}>
            {figure(value)}
          </td>
        ))}
      </tr>
    ),
    [name, values.join(), before, picked],
  );
}

interface FeatureTableProps {
  label?: string;
  names: string[];
  rows: number[][];
  /** Values that differ from these are marked. */
  before?: number[][];
  picked?: number;
}

export function FeatureTable({ label = "Features", names, rows, before, picked }: FeatureTableProps): JSX.Element {
  return (
    <Wide label={label}>
      <Head corner="Node" columns={featureNames()} />
      <tbody class="by-node">
        {names.map((name, node) => (
          <NodeLine key={name} name={name} values={rows[node] ?? []} before={before?.[node]} picked={node === picked} />
        ))}
      </tbody>
    </Wide>
  );
}

/** The 35 places of a signature: a row for each feature, a column for each summary. */
function Grid({ label, cell }: { label: string; cell: (index: number) => JSX.Element }): JSX.Element {
  return (
    <Wide label={label}>
      <Head corner="Feature" columns={catalog.aggregators} />
      <tbody class="signature">
        {featureNames().map((name, feature) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            {catalog.aggregators.map((_, summary) => cell(feature * SUMMARIES + summary))}
          </tr>
        ))}
      </tbody>
    </Wide>
  );
}

export function SignatureTable({ label = "Signature", values }: { label?: string; values: number[] }): JSX.Element {
  return <Grid label={label} cell={(index) => <td key={index}>{figure(values[index])}</td>} />;
}

interface TermTableProps {
  explanation: Explanation;
  picked?: number;
  onPick?: (index: number) => void;
}

/** The larger a term, the stronger its shade. */
export function TermTable({ explanation: { terms }, picked, onPick }: TermTableProps): JSX.Element {
  function cell(index: number): JSX.Element {
    const { term = 0, label } = terms[index] ?? {};
    return (
      <td key={index} class="shaded" style={{ "--shade": term }}>
        {onPick ? (
          <button
            type="button"
            aria-label={`${label}: ${figure(term)}`}
            aria-pressed={index === picked}
            onClick={() => onPick(index)}
          >
            {figure(term)}
          </button>
        ) : (
          figure(term)
        )}
      </td>
    );
  }
  return <Grid label="Canberra terms" cell={cell} />;
}
