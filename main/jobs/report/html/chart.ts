import { type Content, figure, html, type Markup } from "./markup.ts";

export interface Bar {
  label: string;
  /** What stands under it on the axis. */
  tick: number;
  /** The id of what it leads to. */
  target?: string;
  /** From 0 to 100, one for each series. */
  values: (number | undefined)[];
  flagged?: boolean;
}

const HEIGHT = 160;
const SERIES_CLASSES = ["wide", "narrow"];
/** Fewer bars than this do not grow any wider. */
const FEWEST_SLOTS = 16;
const MOST_TICKS = 12;

/** One or two series of bars, the second before the first. It stretches sideways, while its lettering keeps its size. */
export function chart(title: string, series: string[], bars: Bar[]): Markup {
  const slot = 100 / Math.max(FEWEST_SLOTS, bars.length);
  const along = (slots: number): string => `${Number((slots * slot).toFixed(3))}%`;
  const fill = bars.length > 200 ? 1 : 0.8;
  const box = (kind: string, index: number, width: number, top: number, height: number): Markup =>
    html`<rect class="${kind}" x="${along(index + (1 - width) / 2)}" width="${along(width)}" y="${figure(top)}" height="${figure(height)}"/>`;
  const drawn = bars.map(({ label, target, values, flagged }, index) => {
    const tip = [label, ...series.map((name, which) => `${name} ${figure(values[which])}`)].join(" · ");
    const shapes = values.map((value, which): Content => {
      const height = Math.max(1, (HEIGHT * (value ?? 0)) / 100);
      return (
        value !== undefined && box(SERIES_CLASSES[series.length > 1 ? which : 1], index, fill, HEIGHT - height, height)
      );
    });
    return html`<a${target && html` href="#${target}"`} tabindex="-1"><title>${tip}</title>${box("reach", index, 1, 0, HEIGHT)}${shapes}${flagged && box("signal", index, fill, HEIGHT + 3, 4)}</a>\n`;
  });
  const step = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000].find((size) => bars.length / size <= MOST_TICKS) ?? 2000;
  const ticks = bars.map(
    ({ tick }, index) =>
      (index === 0 || (index + 1) % step === 0) &&
      html`<text x="${along(index + 0.5)}" y="${HEIGHT + 22}" text-anchor="middle">${tick}</text>`,
  );
  const levels = [0, 25, 50, 75, 100].map((level) => {
    const y = HEIGHT * (1 - level / 100);
    return html`<line x2="100%" y1="${y}" y2="${y}"/><text x="-6" y="${y + 4}" text-anchor="end">${level}</text>`;
  });
  const keys = series.map((name, which) => [SERIES_CLASSES[series.length > 1 ? which : 1], name]);
  if (bars.some(({ flagged }) => flagged)) keys.push(["signal", "Has flags"]);
  return html`<h2>${title}</h2><div class="card"><p class="legend">${keys.map(
    ([kind, name]) => html`<span><i class="${kind}"></i>${name}</span>`,
  )}</p><div class="chart"><svg width="100%" height="${HEIGHT + 26}" role="img" aria-label="${title}">${levels}${drawn}${ticks}</svg></div></div>`;
}
