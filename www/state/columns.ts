// What is known about each graph: from tables, from signature files and links, and from the user's own edits.
import {
  type GivenColumn,
  type Join,
  joinMetadata,
  type Metadata,
  overwritten,
  type Taken,
  type TakenAs,
  takeColumn,
  takeMeasured,
} from "../wasm/netsimile";
import type { Entry } from "./entries";
import { keys } from "./keys";
import { describe } from "./messages";
import type { Cells } from "./records";
import type { Workspace } from "./workspace";

/** The columns that every graph has. */
export const MEASURED = ["nodes", "edges", "density"];
/** A column with more groups than this is not chosen unasked. */
const MOST_GROUPS = 12;

const joins = new WeakMap<Metadata, { names: string; join: Join }>();

/** A graph goes by the name that it came with, or else by the one that it was given. */
function joinOf(table: Metadata, graphs: Entry[]): Join {
  const names = graphs.map(({ givenName, name }) => `${givenName}\n${name}`).join("\n");
  if (joins.get(table)?.names !== names) {
    const attempt = (names: string[]): Join => {
      try {
        return joinMetadata(names, table);
      } catch (error) {
        const remarks: Join["remarks"] = names.length ? [{ level: "warning", text: describe(error) }] : [];
        return { key: 0, rows: [], repeated: [], isKeyIdle: true, remarks };
      }
    };
    const given = attempt(graphs.map(({ givenName }) => givenName));
    const mended = graphs.map(({ givenName, name }, graph) => (given.rows[graph] === undefined ? name : givenName));
    joins.set(table, {
      names,
      join: mended.some((name, graph) => name !== graphs[graph]?.givenName) ? attempt(mended) : given,
    });
  }
  return joins.get(table)?.join as Join;
}

/** What came with the graph itself, and then what the user typed. */
export function ownCells(entry: Entry, workspace: Workspace): Cells {
  return [...(entry.item?.facts?.columns ?? []), ...(workspace.get(keys.edit(entry.id, "columns")) ?? [])];
}

/** Gives each table its join, and each graph its cells. A later table lies over an earlier one, and an edit over all. */
export function fillCells(list: Entry[], workspace: Workspace): void {
  const graphs = list.filter((entry) => !entry.holds && !entry.error);
  const set = (entry: Entry | undefined, [column, value]: Cells[number]): void => {
    if (entry) entry.cells = (entry.cells ?? new Map()).set(column, value);
  };
  for (const table of list) {
    const metadata = table.table && table.item?.facts?.metadata;
    if (!metadata) continue;
    table.join = { ...joinOf(metadata, graphs) };
    const { key, rows, repeated, isKeyIdle } = table.join;
    for (const [column, cells] of metadata.filter((_, place) => place !== key || !isKeyIdle)) {
      const isChanged = (row: number | undefined, graph: number): boolean =>
        row !== undefined && (graphs[graph]?.cells?.get(column) || cells[row]) !== cells[row];
      if (rows.some(isChanged)) table.join.remarks = [...table.join.remarks, overwritten(column)];
      for (const [graph, row] of rows.entries()) if (row !== undefined) set(graphs[graph], [column, cells[row] ?? ""]);
      for (const graph of repeated) set(graphs[graph], [column, ""]);
    }
  }
  for (const entry of graphs) for (const cell of ownCells(entry, workspace)) set(entry, cell);
}

/** The columns of some graphs, each as the core takes it. */
export class Columns {
  /** Without the measured ones. */
  readonly names: string[];
  private readonly places: Map<string, number>;
  private readonly known = new Map<string, Taken>();

  constructor(
    private readonly list: Entry[],
    readonly takenAs: Map<string, TakenAs>,
  ) {
    this.names = [...new Set(list.flatMap(({ cells }) => [...(cells?.keys() ?? [])]))];
    this.places = new Map(list.map(({ id }, place) => [id, place]));
  }

  has(name: string | undefined): name is string {
    return name !== undefined && (this.names.includes(name) || MEASURED.includes(name));
  }

  private raw(name: string, list: Entry[]): GivenColumn {
    return { name, cells: list.map(({ cells }) => cells?.get(name)), takenAs: this.takenAs.get(name) };
  }

  taken(name: string): Taken {
    const sizes = (): Uint32Array =>
      Uint32Array.from(this.list.flatMap(({ summary }) => [summary?.nodes ?? 0, summary?.edges ?? 0]));
    if (!this.known.has(name))
      this.known.set(
        name,
        MEASURED.includes(name) ? takeMeasured(name, sizes()) : takeColumn(this.raw(name, this.list)),
      );
    return this.known.get(name) as Taken;
  }

  groupOf(name: string, { id }: Entry): string | undefined {
    const { groups, groupOf } = this.taken(name);
    return groups[groupOf[this.places.get(id) ?? -1] ?? -1];
  }

  /** Its number or date, or else the place of its category. */
  numberOf(name: string, { id }: Entry): number | undefined {
    return this.taken(name).times[this.places.get(id) ?? -1];
  }

  /** For a worker. However few the graphs are, it takes the column as it is taken among all. */
  given(name: string, list: Entry[]): GivenColumn {
    const { cells, doubt, isNumber } = this.taken(name);
    if (doubt) return this.raw(name, list);
    return {
      name,
      cells: list.map(({ id }) => cells[this.places.get(id) ?? -1]),
      takenAs: isNumber ? "numbers" : "categories",
    };
  }

  /** The first that sorts the graphs into a few groups. */
  likelyGroups(): string | undefined {
    return this.names.find((name) => {
      const { groups, doubt, isNumber } = this.taken(name);
      return !doubt && !isNumber && groups.length > 1 && groups.length <= Math.min(MOST_GROUPS, this.list.length - 1);
    });
  }
}
