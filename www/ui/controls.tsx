// Small parts that every view uses.
import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { href, route } from "../state/route";

export type Option<T extends string> = [value: T, label: string];

export function Select<T extends string>({
  label,
  value,
  options,
  onChange,
}: {
  label: string;
  value: T;
  options: Option<T>[];
  onChange: (value: T) => void;
}): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value as T)}>
        {options.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

/** A box for each option. */
export function Checks({
  label,
  options,
  value,
  onChange,
}: {
  label: string;
  options: Option<string>[];
  value: string[];
  onChange: (value: string[]) => void;
}): JSX.Element {
  const toggle = (own: string, on: boolean): string[] =>
    options.flatMap(([one]) => ((one === own ? on : value.includes(one)) ? one : []));
  return (
    <fieldset class="checks">
      <legend>{label}</legend>
      {options.map(([one, text]) => (
        <Check key={one} label={text} checked={value.includes(one)} onChange={(on) => onChange(toggle(one, on))} />
      ))}
    </fieldset>
  );
}

export function Check({
  label,
  checked,
  onChange,
  disabled,
}: {
  label: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
  disabled?: boolean;
}): JSX.Element {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={checked}
        disabled={disabled}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}

/** What is being typed outlives the page's updates, until it is handed over. */
function useDraft(value: string): [string, (draft?: string) => void] {
  const [draft, setDraft] = useState<string>();
  return [draft ?? value, setDraft];
}

interface NumberFieldProps {
  label: string;
  value: number | undefined;
  onChange: (value: number | undefined) => void;
  min?: number;
  max?: number;
  whole?: boolean;
  placeholder?: string;
  /** Hands a number over as it is typed, and not only once the field is left. */
  live?: boolean;
}

function wanted({ min, max, whole }: NumberFieldProps): string {
  const [from, to] = [min, max].map((limit) => limit?.toLocaleString("en", { maximumFractionDigits: 20 }));
  const range = from && to ? ` from ${from} to ${to}` : from ? ` of ${from} or more` : to ? ` up to ${to}` : "";
  return `Enter a ${whole ? "whole " : ""}number${range}.`;
}

/** An empty field is undefined. A number outside the limits is pointed out, is not handed over, and holds up its form. */
export function NumberField(props: NumberFieldProps): JSX.Element {
  const { label, value, onChange, min, max, whole, placeholder, live } = props;
  const id = useId();
  const [text, setDraft] = useDraft(value === undefined ? "" : String(value));
  const [refused, setRefused] = useState(false);
  type Edit = { currentTarget: HTMLInputElement };
  const hand = (input: HTMLInputElement): void => onChange(input.value === "" ? undefined : input.valueAsNumber);
  const judge = ({ currentTarget: input }: Edit): void => setRefused(!input.validity.valid);
  function type({ currentTarget: input }: Edit): void {
    setDraft(input.value);
    if (!input.validity.valid) return;
    setRefused(false);
    if (live) hand(input);
  }
  function commit(edit: Edit): void {
    judge(edit);
    if (!edit.currentTarget.validity.valid) return;
    hand(edit.currentTarget);
    setDraft();
  }
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        type="number"
        {...{ id, min, max, placeholder }}
        step={whole ? 1 : "any"}
        value={text}
        aria-invalid={refused}
        aria-describedby={refused ? `${id}-fault` : undefined}
        onInput={type}
        onChange={commit}
        onInvalid={judge}
      />
      {refused && (
        <span id={`${id}-fault`} class="fault" role="alert">
          {wanted(props)}
        </span>
      )}
    </div>
  );
}

export function TextField({
  label,
  value,
  onChange,
  suggestions,
  placeholder,
}: {
  label: string;
  value: string;
  onChange: (value: string) => void;
  suggestions?: string[];
  placeholder?: string;
}): JSX.Element {
  const id = useId();
  const [text, setDraft] = useDraft(value);
  function commit({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
    onChange(input.value.trim());
    setDraft();
  }
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        id={id}
        list={suggestions && `${id}-list`}
        placeholder={placeholder}
        value={text}
        onInput={(event) => setDraft(event.currentTarget.value)}
        onChange={commit}
      />
      {suggestions && (
        <datalist id={`${id}-list`}>
          {suggestions.slice(0, 100).map((suggestion) => (
            <option key={suggestion} value={suggestion} />
          ))}
        </datalist>
      )}
    </div>
  );
}

export function Slider({
  label,
  value,
  min,
  max,
  step,
  shown,
  onInput,
}: {
  label: string;
  value: number;
  min: number;
  max: number;
  step: number;
  shown: string;
  onInput: (value: number) => void;
}): JSX.Element {
  const id = useId();
  return (
    <div class="field slider">
      <label for={id}>{label}</label>
      <input
        id={id}
        type="range"
        {...{ min, max, step, value }}
        aria-valuetext={shown}
        onInput={(event) => onInput(event.currentTarget.valueAsNumber)}
      />
      <span class="number">{shown}</span>
    </div>
  );
}

/** The tab that the address names, or the first. */
export function currentTab<T extends string>(tabs: Option<T>[]): T {
  return (tabs.find(([id]) => id === route.value.path[0]) ?? (tabs[0] as Option<T>))[0];
}

export function Tabs({ label, tabs }: { label: string; tabs: Option<string>[] }): JSX.Element {
  return (
    <nav class="tabs" aria-label={label}>
      {tabs.map(([id, text]) => (
        <a
          key={id}
          href={href(`${route.value.view}/${id}`)}
          aria-current={id === currentTab(tabs) ? "page" : undefined}
        >
          {text}
        </a>
      ))}
    </nav>
  );
}

export function Dialog({
  title,
  onClose,
  wide,
  children,
}: {
  title: string;
  onClose: () => void;
  wide?: boolean;
  children: ComponentChildren;
}): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Closing it before it is removed gives the focus back to what opened it.
    return () => element?.close();
  }, []);
  return (
    <dialog ref={dialog} class={wide ? "wide" : undefined} aria-labelledby={id} onCancel={onClose}>
      <div class="heading">
        <h2 id={id}>{title}</h2>
        <button type="button" class="quiet" aria-label="Close" onClick={onClose}>
          ✕
        </button>
      </div>
      {children}
    </dialog>
  );
}

export function Card({
  title,
  note,
  actions,
  wide,
  children,
}: {
  title: string;
  note?: ComponentChildren;
  actions?: ComponentChildren;
  wide?: boolean;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <section class={wide ? "card wide" : "card"}>
      <div class="heading">
        <h2>{title}</h2>
        {actions && <div class="actions">{actions}</div>}
      </div>
      {note && <p class="note">{note}</p>}
      {children}
    </section>
  );
}

/** Its content, and any work that the content starts, waits until it is opened. */
export function Disclosure({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  const [open, setOpen] = useState(false);
  return (
    <details class="disclosure wide" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{title}</summary>
      {open && children}
    </details>
  );
}

export type Lesson =
  | "rows"
  | "cosine"
  | "pearson"
  | "direction"
  | "egonet"
  | "signature"
  | "canberra"
  | "models"
  | "dendrogram"
  | "limits";

/** A term, linked to the lesson that explains it. */
export function Term({ lesson, children }: { lesson: Lesson; children: ComponentChildren }): JSX.Element {
  return (
    <a class="term" href={href(`learn/${lesson}`)} title="Open the lesson on this">
      {children}
    </a>
  );
}

export function Swatch({ color }: { color: string }): JSX.Element {
  return <span class="swatch" style={{ background: color }} />;
}

/** The element's width in CSS pixels; 0 until it is known. */
export function useWidth(element: { current: HTMLElement | null }): number {
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(Math.floor(entry?.contentRect.width ?? 0)));
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element]);
  return width;
}

/** For a click that removes something. The second of a double click would hit whatever has taken its place. */
export function once(act: () => unknown): (event: MouseEvent) => void {
  return (event) => void (event.detail < 2 && act());
}
