// A node measure's formula in MathML: in words, then with one pair's numbers, then its value.
import type { JSX } from "preact";
import { figure } from "../format";
import type { Formula as Tree } from "../wasm/netsimile";

function Part({ tree, numbers }: { tree: Tree; numbers: boolean }): JSX.Element {
  const part = (child: Tree): JSX.Element => <Part tree={child} numbers={numbers} />;
  switch (tree.kind) {
    case "quantity":
      return numbers ? (
        <mn>{tree.value < 0 ? `(${figure(tree.value)})` : figure(tree.value)}</mn>
      ) : (
        <mi>{tree.name}</mi>
      );
    case "number":
      return <mn>{figure(tree.value)}</mn>;
    case "fraction":
      return (
        <mfrac>
          {part(tree.over)}
          {part(tree.under)}
        </mfrac>
      );
    case "root":
      return <msqrt>{part(tree.of)}</msqrt>;
    case "joined":
      return (
        <mrow>
          {tree.terms.flatMap((term, index) => (index ? [<mo key={index}>{tree.sign}</mo>, part(term)] : [part(term)]))}
        </mrow>
      );
  }
}

export function Formula({ name, tree, value }: { name: string; tree: Tree; value: number | undefined }): JSX.Element {
  // Separate pieces can wrap on a narrow screen.
  return (
    <div class="formula">
      <math displaystyle>
        <mtext>{name}</mtext>
      </math>
      <math displaystyle>
        <mo>=</mo>
        <Part tree={tree} numbers={false} />
      </math>
      {tree.kind !== "quantity" && (
        <math displaystyle>
          <mo>=</mo>
          <Part tree={tree} numbers />
        </math>
      )}
      <math displaystyle class="result">
        <mo>=</mo>
        {value === undefined ? <mtext>no score</mtext> : <mn>{figure(value)}</mn>}
      </math>
    </div>
  );
}
