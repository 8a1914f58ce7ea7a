// Handing files to the user.
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { engine, type Task } from "../engine";

export type Value = string | number | undefined;

/** Long enough for the browser to have started on a large file. */
const URL_LIFE_MS = 60_000;

/** What the figures and tables inside it are results of, such as a method. Their files' names start with it. */
export const DownloadsOf = createContext("");

export function useFileName(title: string): string {
  return `${useContext(DownloadsOf)} ${title}`;
}

export function download(name: string, extension: string, blob: Blob): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([blob], { type: "application/octet-stream" }));
  link.download = `${
    name
      .replace(/[^\p{L}\p{N}._]+/gu, "-")
      .replace(/^[-.]+|-$/g, "")
      .slice(0, 120) || "netsimile"
  }.${extension}`;
  link.click();
  setTimeout(URL.revokeObjectURL, URL_LIFE_MS, link.href);
}

/** The first row is the header. */
export async function downloadCsv(name: string, [header = [], ...rows]: Value[][]): Promise<void> {
  download(name, "csv", await engine().csv(header.map(String), rows));
}

/** One of the core's tables, which is what the command prints: at hand, or made when it is asked for. */
export type CoreTable = string | ((task: Task) => Promise<Blob>);

export async function downloadTable(name: string, table: CoreTable, task: Task): Promise<void> {
  download(name, "csv", typeof table === "string" ? new Blob([table]) : await table(task));
}

export async function downloadPng(name: string, canvas: HTMLCanvasElement): Promise<void> {
  const blob = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  if (!blob) throw new Error("the picture is too large for this browser");
  download(name, "png", blob);
}
