// Tables that sort and page.
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { figure } from "../format";
import { naturalOrder } from "../state/entries";
import { Card } from "./controls";
import type { CoreTable, Value } from "./download";
import { CsvButton } from "./job";

export interface Column<Row> {
  label: string;
  /** What is sorted. */
  value: (row: Row) => Value;
  /** By default, the value. */
  show?: (row: Row) => ComponentChildren;
  text?: boolean;
}

export type Sort = { column: number; descending: boolean };

interface ViewProps<Row> {
  label: string;
  columns: Column<Row>[];
  /** Only those of this page. */
  rows: Row[];
  total: number;
  page: number;
  pageSize: number;
  onPage: (page: number) => void;
  sort?: Sort;
  onSort: (sort: Sort) => void;
  isPicked?: (row: Row) => boolean;
}

/** Longer text may wrap, so that it does not push the numbers out of sight. */
const LONGEST_UNBROKEN = 16;
const isLong = (value: Value): boolean => typeof value === "string" && value.length > LONGEST_UNBROKEN;

export function TableView<Row>({
  label,
  columns,
  rows,
  total,
  page,
  pageSize,
  onPage,
  sort,
  onSort,
  isPicked,
}: ViewProps<Row>): JSX.Element {
  const isText = columns.map((column) => column.text ?? rows.some((row) => typeof column.value(row) === "string"));
  const classes = columns.map(({ label, value }, index) => {
    const wraps = [...label.split(" "), ...rows.map(value)].some(isLong);
    return [!isText[index] && "number", wraps && "wraps"].filter(Boolean).join(" ") || undefined;
  });
  const shown = (column: Column<Row>, row: Row): ComponentChildren => {
    const value = column.value(row);
    if (column.show) return column.show(row);
    if (typeof value !== "string") return figure(value);
    return isLong(value) ? (
      <span class="clamped" title={value}>
        {value}
      </span>
    ) : (
      value
    );
  };
  const sorting = (column: number): "descending" | "ascending" | undefined =>
    sort?.column !== column ? undefined : sort.descending ? "descending" : "ascending";
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it. */}
      <div class="scroller" tabIndex={0}>
        <table aria-label={label}>
          <thead>
            <tr>
              {columns.map((column, index) => (
                <th key={index} scope="col" class={classes[index]} aria-sort={sorting(index)}>
                  <button
                    type="button"
                    onClick={() =>
                      onSort({ column: index, descending: sort?.column === index ? !sort.descending : !isText[index] })
                    }
                  >
                    {column.label}
                  </button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row, place) => (
              <tr key={place} class={isPicked?.(row) ? "picked" : undefined}>
                {columns.map((column, index) => (
                  <td key={index} class={classes[index]}>
                    {shown(column, row)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {total > pageSize && (
        <div class="pager">
          <span>
            {figure(page * pageSize + 1)} to {figure(Math.min(total, (page + 1) * pageSize))} of {figure(total)}
          </span>
          <button type="button" class="quiet" disabled={page === 0} onClick={() => onPage(page - 1)}>
            Previous
          </button>
          <button
            type="button"
            class="quiet"
            disabled={(page + 1) * pageSize >= total}
            onClick={() => onPage(page + 1)}
          >
            Next
          </button>
        </div>
      )}
    </>
  );
}

export interface TableProps<Row> {
  label: string;
  columns: Column<Row>[];
  rows: Row[];
  pageSize?: number;
  /** The place of a row whose page it starts on. */
  opensAt?: number;
  sortedBy?: Sort;
  isPicked?: (row: Row) => boolean;
}

export function Table<Row>({ rows, pageSize = 10, opensAt = 0, sortedBy, ...rest }: TableProps<Row>): JSX.Element {
  const [sort, setSort] = useState(sortedBy);
  const [wanted, setPage] = useState(Math.floor(opensAt / pageSize));
  const page = Math.min(wanted, Math.max(0, Math.ceil(rows.length / pageSize) - 1));
  const column = sort && rest.columns[sort.column];
  const all = column ? sorted(rows, column.value, sort.descending) : rows;
  function onSort(next: Sort): void {
    setSort(next);
    setPage(0);
  }
  return (
    <TableView
      {...rest}
      {...{ page, pageSize, sort, onSort }}
      rows={all.slice(page * pageSize, (page + 1) * pageSize)}
      total={rows.length}
      onPage={setPage}
    />
  );
}

/** Undefined values come last either way. */
function sorted<Row>(rows: Row[], value: (row: Row) => Value, descending: boolean): Row[] {
  const order = (a: Value, b: Value): number => {
    if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
    return (
      (typeof a === "number" && typeof b === "number" ? a - b : naturalOrder(String(a), String(b))) *
      (descending ? -1 : 1)
    );
  };
  return rows
    .map((row) => ({ row, key: value(row) }))
    .sort((a, b) => order(a.key, b.key))
    .map(({ row }) => row);
}

/** A table of plain values, whose first row is its header. */
export function ValueTable({
  label,
  values: [header = [], ...rows],
}: {
  label: string;
  values: Value[][];
}): JSX.Element {
  return (
    <Table
      label={label}
      rows={rows}
      columns={header.map((name, index) => ({ label: String(name), value: (row: Value[]) => row[index] }))}
    />
  );
}

/** A titled table with its download. */
export function TableCard<Row>({
  note,
  wide,
  csv,
  more,
  children,
  ...table
}: TableProps<Row> & {
  note?: ComponentChildren;
  wide?: boolean;
  csv: CoreTable /** Other downloads. */;
  more?: ComponentChildren;
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <Card
      title={table.label}
      {...{ note, wide }}
      actions={
        <>
          {more}
          <CsvButton name={table.label} table={csv} />
        </>
      }
    >
      {children}
      <Table {...table} />
    </Card>
  );
}
