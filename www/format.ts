// Numbers and phrases as the page shows them.

const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const significant = new Intl.NumberFormat("en", { minimumSignificantDigits: 3, maximumSignificantDigits: 3 });

/** Three significant digits, whole numbers in full, and a dash for what is undefined. */
export function figure(value: number | undefined): string {
  if (value === undefined || !Number.isFinite(value)) return "–";
  const size = Math.abs(value);
  if (size < 1e-13) return "0";
  const text =
    size < 1e-4
      ? value.toExponential(2)
      : (Number.isInteger(value) || size >= 1000 ? whole : significant).format(value);
  return text.replaceAll("-", "−");
}

export function percent(share: number | undefined): string {
  if (share === undefined) return "–";
  const rounded = Math.round(share * 100);
  const nearEnd = (rounded === 100 && share < 1) || (rounded === 0 && share > 0);
  return `${nearEnd ? (share * 100).toFixed(1) : rounded}%`;
}

export function pValue(p: number): string {
  return p < 0.001 ? "< 0.001" : p.toFixed(3);
}

/** "p = 0.012" or "p < 0.001". */
export function pPhrase(p: number): string {
  return `p ${p < 0.001 ? "" : "= "}${pValue(p)}`;
}

export function counted(count: number, thing: string, things = `${thing}s`): string {
  return `${figure(count)} ${count === 1 ? thing : things}`;
}

/** "a, b and c", or "a, b, c and 5 more". */
export function listed(items: string[], most = 4): string {
  const shown = items.length > most ? [...items.slice(0, most - 1), `${figure(items.length - most + 1)} more`] : items;
  return shown.length > 1 ? `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}` : (shown[0] ?? "");
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function duration(ms: number): string {
  return ms < 1000 ? `${ms < 1 ? "under 1" : Math.round(ms)} ms` : `${figure(ms / 1000)} s`;
}

export function uncapitalized(text: string): string {
  return text.charAt(0).toLowerCase() + text.slice(1);
}
