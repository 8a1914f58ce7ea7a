// Pick one of very many things by typing part of its name.
import type { JSX, TargetedKeyboardEvent } from "preact";
import { useId, useState } from "preact/hooks";
import { engine } from "../engine";
import type { StudyRef } from "../engine/refs";
import type { Entry } from "../state/entries";
import { useJob } from "./job";

const SUGGESTIONS = 12;

interface Props<T> {
  label: string;
  value: string;
  /** Undefined while nothing is being searched for. */
  query: string | undefined;
  onQuery: (query: string | undefined) => void;
  /** Undefined while the search runs. */
  found: T[] | undefined;
  text: (item: T) => string;
  onPick: (item: T) => void;
  /** Enter was pressed before the suggestions came. */
  onEarlyEnter?: (query: string) => void;
}

function Search<T>({ label, value, query, onQuery, found, text, onPick, onEarlyEnter }: Props<T>): JSX.Element {
  const id = useId();
  const [active, setActive] = useState(0);
  const open = query !== undefined && !!found;
  function ask(next: string | undefined): void {
    setActive(0);
    onQuery(next);
  }
  function pick(item: T | undefined): void {
    if (item === undefined) return;
    ask(undefined);
    onPick(item);
  }
  function onKeyDown(event: TargetedKeyboardEvent<HTMLInputElement>): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && query === undefined) ask("");
    else if (step) setActive((active + step + (found?.length ?? 0)) % (found?.length || 1));
    else if (event.key === "Enter" && query !== undefined && !found) onEarlyEnter?.(query);
    else if (event.key === "Enter" && open) pick(found[active]);
    else if (event.key === "Escape" && open) ask(undefined);
    else return;
    event.preventDefault();
  }
  return (
    <div class="field search">
      <label for={id}>{label}</label>
      <input
        id={id}
        role="combobox"
        autocomplete="off"
        spellcheck={false}
        placeholder={value || "Type a name"}
        aria-expanded={open}
        aria-controls={`${id}-list`}
        aria-activedescendant={open && found.length ? `${id}-${active}` : undefined}
        value={query ?? value}
        onFocus={(event) => event.currentTarget.select()}
        onClick={() => query === undefined && ask("")}
        onInput={(event) => ask(event.currentTarget.value)}
        onBlur={() => ask(undefined)}
        onKeyDown={onKeyDown}
      />
      <div id={`${id}-list`} role="listbox" aria-label={`${label}: suggestions`} hidden={!open}>
        {open &&
          found.map((item, index) => (
            <div
              key={index}
              id={`${id}-${index}`}
              role="option"
              tabIndex={-1}
              aria-selected={index === active}
              onMouseDown={(event) => {
                event.preventDefault();
                pick(item);
              }}
            >
              {text(item)}
            </div>
          ))}
        {open && !found.length && (
          <div role="option" tabIndex={-1} aria-selected={false} aria-disabled>
            No name has “{query}” in it
          </div>
        )}
      </div>
    </div>
  );
}

export function NodeSearch({
  label,
  study,
  value,
  onPick,
}: {
  label: string;
  study: StudyRef;
  value: string;
  onPick: (name: string) => void;
}): JSX.Element {
  const [query, setQuery] = useState<string>();
  const found = useJob(["search", study.key, query], (task) =>
    engine(task).searchNodes(study, query ?? "", SUGGESTIONS),
  );
  async function pickBest(typed: string): Promise<void> {
    const [best] = await engine()
      .searchNodes(study, typed, 1)
      .catch(() => []);
    if (best === undefined) return;
    setQuery(undefined);
    onPick(best);
  }
  return (
    <Search
      {...{ label, value, query, onPick }}
      onQuery={setQuery}
      found={found.value}
      text={String}
      onEarlyEnter={pickBest}
    />
  );
}

export function GraphSearch<E extends Entry>({
  label,
  among,
  value,
  onPick,
}: {
  label: string;
  among: E[];
  value?: Entry;
  onPick: (entry: E) => void;
}): JSX.Element {
  const [query, setQuery] = useState<string>();
  const text = (entry: E): string => (entry.group ? `${entry.name} (${entry.group})` : entry.name);
  const matching =
    query === undefined ? [] : among.filter((entry) => text(entry).toLowerCase().includes(query.trim().toLowerCase()));
  const found = (query ? matching.sort((a, b) => a.name.length - b.name.length) : matching).slice(0, SUGGESTIONS);
  return <Search {...{ label, query, found, text, onPick }} value={value?.name ?? ""} onQuery={setQuery} />;
}
