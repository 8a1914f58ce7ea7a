// A distance between two graphs, in MathML.
import type { JSX } from "preact";
import { figure } from "../../format";
import { Formula } from "../../ui/Formula";
import type { Explanation, Term } from "../../wasm/netsimile";
import { fraction, number, quantity } from "./parts";

export function DistanceFormula({
  explanation: { rawSum, terms, distance },
}: {
  explanation: Explanation;
}): JSX.Element {
  const tree = fraction(quantity("sum of the terms", rawSum), number(terms.length));
  return <Formula name="Distance" tree={tree} value={distance} />;
}

function Size({ children }: { children: JSX.Element | JSX.Element[] }): JSX.Element {
  const bar = (
    <mo stretchy={false} lspace="0.1em" rspace="0.1em">
      |
    </mo>
  );
  return (
    <mrow>
      {bar}
      {children}
      {bar}
    </mrow>
  );
}

function Ratio({ p, q, subtracted = q }: { p: JSX.Element; q: JSX.Element; subtracted?: JSX.Element }): JSX.Element {
  return (
    <math displaystyle>
      <mo>=</mo>
      <mfrac>
        <Size>
          {p}
          <mo>−</mo>
          {subtracted}
        </Size>
        <mrow>
          <Size>{p}</Size>
          <mo>+</mo>
          <Size>{q}</Size>
        </mrow>
      </mfrac>
    </math>
  );
}

export function TermFormula({ term: { values, term } }: { term: Term }): JSX.Element {
  const [p, q] = values.map(figure);
  return (
    <div class="formula">
      <math displaystyle>
        <mtext>Term</mtext>
      </math>
      <Ratio p={<mtext>p</mtext>} q={<mtext>q</mtext>} />
      <Ratio p={<mn>{p}</mn>} q={<mn>{q}</mn>} subtracted={<mn>{values[1] < 0 ? `(${q})` : q}</mn>} />
      <math displaystyle class="result">
        <mo>=</mo>
        <mn>{figure(term)}</mn>
      </math>
    </div>
  );
}
