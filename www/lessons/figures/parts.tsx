// Small parts that many figures use.
import type { ComponentChildren, JSX } from "preact";
import { useId } from "preact/hooks";
import { figure } from "../../format";
import { Slider } from "../../ui/controls";
import type { Formula } from "../../wasm/netsimile";

/** Side by side where there is room. */
export function Beside({ children }: { children: ComponentChildren }): JSX.Element {
  return <div class="beside">{children}</div>;
}

export function Pane({ title, children }: { title?: string; children: ComponentChildren }): JSX.Element {
  return (
    <div class="pane">
      {title && <p class="pane-title">{title}</p>}
      {children}
    </div>
  );
}

/** What the figure shows just now, in words. */
export function Reading({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    <p class="reading" aria-live="polite">
      {children}
    </p>
  );
}

export function Facts({ facts }: { facts: Record<string, number | undefined> }): JSX.Element {
  return (
    <dl class="facts">
      {Object.entries(facts).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{figure(value)}</dd>
        </div>
      ))}
    </dl>
  );
}

interface ChoicesProps {
  label: string;
  options: string[];
  value: number;
  onChange: (index: number) => void;
  /** Pointing at an option is enough to choose it. */
  eager?: boolean;
  /** Written at the end of each option, which then has a line of its own. */
  values?: number[];
}

export function Choices({ label, options, value, onChange, eager, values }: ChoicesProps): JSX.Element {
  const group = useId();
  return (
    <fieldset class={values ? "choices listed" : "choices"} aria-label={label}>
      {options.map((option, index) => (
        <label key={option} onPointerMove={(event) => eager && event.pointerType === "mouse" && onChange(index)}>
          <input type="radio" name={group} checked={index === value} onChange={() => onChange(index)} />
          <span>{option}</span>
          {values && <b>{figure(values[index])}</b>}
        </label>
      ))}
    </fieldset>
  );
}

interface DialProps {
  label: string;
  range: [min: number, max: number, step?: number];
  value: number;
  onInput: (value: number) => void;
}

export function Dial({ range: [min, max, step = 1], ...rest }: DialProps): JSX.Element {
  return <Slider {...rest} {...{ min, max, step }} shown={String(rest.value).replace("-", "−")} />;
}

/** A chart’s height, which grows with the type when presenting. */
export const rems = (count: number) => (): number =>
  count * Number.parseFloat(getComputedStyle(document.documentElement).fontSize);

export const quantity = (name: string, value = Number.NaN): Formula => ({ kind: "quantity", name, value });
export const number = (value = Number.NaN): Formula => ({ kind: "number", value });
export const joined = (sign: string, terms: Formula[]): Formula => ({ kind: "joined", sign, terms });
export const fraction = (over: Formula, under: Formula): Formula => ({ kind: "fraction", over, under });

/** A value, with the numbers that it is the mean of written out if there are several. */
export function Mean({
  name,
  values,
  value,
}: {
  name: string;
  values: (number | undefined)[];
  value?: number;
}): JSX.Element {
  return (
    <div class="formula">
      <math displaystyle>
        <mtext>{name}</mtext>
      </math>
      {values.length > 1 && (
        <math displaystyle>
          <mo>=</mo>
          <mfrac>
            <mrow>
              {values.flatMap((term, index) => [
                index > 0 && <mo key={`+${index}`}>+</mo>,
                <mn key={index}>{figure(term)}</mn>,
              ])}
            </mrow>
            <mn>{values.length}</mn>
          </mfrac>
        </math>
      )}
      <math displaystyle class="result">
        <mo>=</mo>
        <mn>{figure(value)}</mn>
      </math>
    </div>
  );
}
