// How a file was read, and the options to read it another way.
import type { JSX } from "preact";
import { catalog } from "../../engine";
import { plain } from "../../engine/refs";
import { capitalized, counted } from "../../format";
import { readAgain } from "../../state/actions";
import { type Entry, entries, readingOf } from "../../state/entries";
import { describe } from "../../state/messages";
import { go } from "../../state/route";
import { active } from "../../state/workspace";
import { Card, NumberField, type Option, Select, TextField } from "../../ui/controls";
import type { ReadOptions, Report } from "../../wasm/netsimile";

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
    key: "header" | "keepZeros" | "twoMode" | "dayFirst" | "decimalComma",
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
        {text(
          "format",
          "Format",
          report?.formatLabel,
          catalog.formats.map(({ id, label }) => [id, label]),
        )}
        {text("separator", "Separator", report?.separator, asOptions(SEPARATORS))}
        {flag("header", "Header row", report?.header)}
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

/** The other files of the same format with the same columns; for a file that failed, those with its extension. */
function sourcesLike(entry: Entry): string[] {
  const kind = ({ report, source }: Entry): string =>
    entry.report ? JSON.stringify([report?.format, report?.columns]) : (source.name.split(".").at(-1) ?? "");
  const like = entries.value.filter(
    (other) =>
      other.sourceId !== entry.sourceId &&
      other.source.kind === "files" &&
      other.source.files.length &&
      !other.report === !entry.report &&
      kind(other) === kind(entry),
  );
  return [...new Set(like.map((other) => other.sourceId))];
}

export function Reading({ entry }: { entry: Entry }): JSX.Element {
  const { report, source, sourceId, summary } = entry;
  if (source.kind !== "files" || !source.files.length) {
    const origin = { recipe: "was generated", sketch: "was drawn", files: "came in a link" }[source.kind];
    return (
      <p>
        This graph {origin}, so no file was read.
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
  const { options } = readingOf(active.value, sourceId);
  function change(changes: ReadOptions): void {
    go(undefined, { graph: `${sourceId}/0` });
    readAgain([sourceId], (before) => plain({ ...before, ...changes }));
  }
  const like = sourcesLike(entry).filter(
    (id) => JSON.stringify(readingOf(active.value, id).options) !== JSON.stringify(options),
  );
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
        <Card title={`${source.name}, read as: ${report.formatLabel}`}>
          <ul class="notes">
            {notes.map((notice) => (
              <li key={notice.message}>
                {describe(notice.message)} {other(notice)}
              </li>
            ))}
            {!notes.length && <li>Nothing was dropped or merged.</li>}
          </ul>
          <Preview report={report} />
        </Card>
      )}
      <Card title="Read it another way">
        <Options entry={entry} options={options} change={change} />
        <div class="row">
          {like.length > 0 && (
            <button type="button" onClick={() => readAgain(like, () => options)}>
              Apply to {counted(like.length, "file")} like it
            </button>
          )}
          {Object.keys(options).length > 0 && (
            <button type="button" onClick={() => readAgain([sourceId], () => ({}))}>
              Back to automatic
            </button>
          )}
        </div>
      </Card>
    </>
  );
}
