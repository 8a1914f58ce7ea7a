// How a file was read, and the options to read it another way.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { catalog } from "../../engine";
import { plain } from "../../engine/refs";
import { capitalized, counted } from "../../format";
import { readAsTable } from "../../state/adopting";
import { type Entry, entries, passedOver } from "../../state/entries";
import type { Item } from "../../state/items";
import { complain, describe } from "../../state/messages";
import { fileName, filesLike, readAgain } from "../../state/rereading";
import { adjust } from "../../state/route";
import { active } from "../../state/workspace";
import { Card, Check, NumberField, type Option, Select, TextField } from "../../ui/controls";
import type { ReadOptions, Report } from "../../wasm/netsimile";

const MOST_NAMED = 200;
const ROLES = ["source", "target", "weight", "time", "split"] as const;
const ENCODINGS = [
  "utf-8",
  "windows-1252",
  "windows-1250",
  "windows-1251",
  "macintosh",
  "shift_jis",
  "gbk",
  "big5",
  "euc-kr",
  "utf-16le",
  "utf-16be",
];
const SEPARATORS = ["space", "tab", "comma", "semicolon", "|"];

function Preview({ report }: { report: Report }): JSX.Element {
  const width = Math.max(0, ...report.preview.map((row) => row.length));
  const roleOf = (column: number): string | undefined =>
    width > 1 ? ROLES.find((role) => report[role] !== undefined && report[role] === report.columns[column]) : undefined;
  const roles = Array.from({ length: width }, (_, column) => roleOf(column));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it.
    <div class="scroller" tabIndex={0}>
      <table aria-label="The first rows" class={width > 1 ? undefined : "lines"}>
        {roles.some(Boolean) && (
          <thead>
            <tr>
              {roles.map((role, column) => (
                <th key={column} scope="col">
                  {role ? capitalized(role) : "Not used"}
                </th>
              ))}
            </tr>
          </thead>
        )}
        <tbody>
          {report.preview.map((row, index) => (
            <tr key={index}>
              {roles.map((role, column) => (
                <td key={column} class={role && "picked"}>
                  {row[column]}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Options({
  entry,
  options,
  change,
}: {
  entry: Entry;
  options: ReadOptions;
  change: (changes: ReadOptions) => void;
}): JSX.Element {
  const { report } = entry;
  type TextKey = "format" | "separator" | "encoding" | "direction" | (typeof ROLES)[number];
  const automatic = (found: string | undefined): Option<string> => ["", found ? `Automatic (${found})` : "Automatic"];
  const asOptions = (values: string[]): Option<string>[] => values.map((value) => [value, value]);
  const text = (key: TextKey, label: string, found: string | undefined, choices: Option<string>[]): JSX.Element => {
    const given = options[key];
    const extra = given && !choices.some(([value]) => value === given) ? asOptions([given]) : [];
    return (
      <Select
        key={key}
        label={label}
        value={given ?? ""}
        options={[automatic(given ? undefined : found), ...choices, ...extra]}
        onChange={(value) => change({ [key]: value || undefined })}
      />
    );
  };
  const flag = (
    key: "header" | "rowLabels" | "nodeTable" | "keepZeros" | "twoMode" | "dayFirst" | "decimalComma",
    label: string,
    found?: boolean,
  ): JSX.Element => (
    <Select
      label={label}
      value={String(options[key] ?? "")}
      options={[
        automatic(found === undefined || key in options ? undefined : found ? "yes" : "no"),
        ["true", "Yes"],
        ["false", "No"],
      ]}
      onChange={(value) => change({ [key]: value ? value === "true" : undefined })}
    />
  );
  const column = (role: (typeof ROLES)[number]): JSX.Element => {
    const label = role === "split" ? "One graph for each" : capitalized(role);
    if (!report)
      return (
        <TextField
          key={role}
          label={label}
          placeholder="Column name or number"
          value={options[role] ?? ""}
          onChange={(value) => change({ [role]: value || undefined })}
        />
      );
    const none: Option<string>[] = role === "weight" || role === "time" ? [["none", "None"]] : [];
    return text(role, label, report[role] ?? "none", [...asOptions(report.columns), ...none]);
  };
  return (
    <>
      <div class="controls">
        <Select
          label="The file holds"
          value={options.holds ?? ""}
          options={[
            ["", "A graph"],
            ["nodes", "Attributes of nodes"],
            ["metadata", "Columns about the graphs"],
            ["distances", "Distances between graphs"],
          ]}
          onChange={(holds) =>
            holds && entry.item ? readAsTable(entry.item, holds).catch(complain) : change({ holds: undefined })
          }
        />
        {text(
          "format",
          "Format",
          report?.formatLabel,
          catalog.formats.map(({ id, label }) => [id, label]),
        )}
        {text("separator", "Separator", report?.separator, asOptions(SEPARATORS))}
        {flag("header", "Header row", report?.header)}
        {(report?.format === "matrix" || "rowLabels" in options) && flag("rowLabels", "Row labels")}
        {text("encoding", "Encoding", report?.encoding, asOptions(ENCODINGS))}
        {text("direction", "Direction", entry.traits?.directedness.replace("unstated", "not stated"), [
          ["directed", "Directed"],
          ["undirected", "Undirected"],
        ])}
      </div>
      <div class="controls">{ROLES.map(column)}</div>
      <div class="controls">
        {flag("twoMode", "Two kinds of node", entry.traits?.twoMode)}
        {flag("keepZeros", "Weight 0 is an edge")}
        {"nodeTable" in options && flag("nodeTable", "Join the table of nodes")}
        {flag("decimalComma", "Decimal comma")}
        {flag("dayFirst", "Day before month")}
        <NumberField
          label="Title rows to skip"
          whole
          min={0}
          max={10_000}
          placeholder="automatic"
          value={options.skipRows}
          onChange={(skipRows) => change({ skipRows })}
        />
      </div>
    </>
  );
}

function ApplyToOthers({ item }: { item: Item }): JSX.Element | null {
  const [unticked, setUnticked] = useState<string[]>([]);
  const others = [...entries.value.flatMap((entry) => entry.item ?? []), ...passedOver.value];
  const like = filesLike(item, others, active.value);
  const idOf = (other: Item): string => `${other.sourceId}/${other.id}`;
  const ticked = like.filter((other) => !unticked.includes(idOf(other)));
  if (!like.length) return null;
  return (
    <Card title="Other files that were first read like this one">
      <ul class="file-choice">
        {like.slice(0, MOST_NAMED).map((other) => (
          <li key={idOf(other)}>
            <Check
              label={fileName(other)}
              checked={ticked.includes(other)}
              onChange={(on) =>
                setUnticked(on ? unticked.filter((id) => id !== idOf(other)) : [...unticked, idOf(other)])
              }
            />
          </li>
        ))}
        {like.length > MOST_NAMED && <li>and {counted(like.length - MOST_NAMED, "more file")}</li>}
      </ul>
      <button
        type="button"
        disabled={!ticked.length}
        onClick={() => readAgain(ticked, item.reading.options).catch(complain)}
      >
        Apply to {counted(ticked.length, "file")} like it
      </button>
    </Card>
  );
}

export function Reading({ entry }: { entry: Entry }): JSX.Element {
  const { report, source, item, summary } = entry;
  if (source.kind !== "files" || !source.files.length || !item) {
    const origin = { recipe: "was generated", sketch: "was drawn", files: "came without its file" }[source.kind];
    return (
      <p>
        This graph {origin}, so there is no file to read another way.
        {source.kind === "recipe" &&
          ` Its recipe: ${Object.entries({
            ...source.recipe.model,
            nodes: source.recipe.nodes,
            seed: source.recipe.seed,
          })
            .map((pair) => pair.join(" "))
            .join(", ")}.`}
      </p>
    );
  }
  const { options } = item.reading;
  const readWith = (chosen: ReadOptions): void => {
    adjust({ graph: entry.id });
    readAgain([item], plain(chosen)).catch(complain);
  };
  const change = (changes: ReadOptions): void => readWith({ ...options, ...changes });
  const notes = [
    ...(report?.notices.filter((notice) => notice.level === "note") ?? []),
    ...(summary?.notes.map((message) => ({ message, alternative: undefined })) ?? []),
  ];
  const other = ({ alternative }: Pick<Report["notices"][number], "alternative">): JSX.Element | undefined =>
    alternative && (
      <button type="button" onClick={() => change(alternative.options)}>
        {capitalized(alternative.label)}
      </button>
    );
  return (
    <>
      {report?.notices
        .filter((notice) => notice.level === "warning")
        .map((notice) => (
          <p key={notice.message} class="callout warning">
            {describe(notice.message)} {other(notice)}
          </p>
        ))}
      {report && (
        <Card title={`${item.file ?? source.name}, read as: ${report.formatLabel}`}>
          <ul class="notes">
            {notes.map((notice) => (
              <li key={notice.message}>
                {describe(notice.message)} {other(notice)}
              </li>
            ))}
            {!notes.length && !report.notices.length && !summary?.steps.length && (
              <li>No edge was dropped or merged.</li>
            )}
          </ul>
          <Preview report={report} />
        </Card>
      )}
      <Card title="Read it another way">
        <Options entry={entry} options={options} change={change} />
        {Object.keys(options).length > 0 && (
          <button type="button" onClick={() => readWith({})}>
            Back to automatic
          </button>
        )}
      </Card>
      <ApplyToOthers key={entry.id} item={item} />
    </>
  );
}
