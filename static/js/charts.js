// Draws the charts that package chart describes. An <extrema-chart> draws itself
// whenever it enters the page, changes width or gets a new data-chart.

import "../vendor/d3-7.9.2/d3.min.js";
import "../vendor/plot-0.6.19/plot.umd.min.js";
import { save } from "./save.js";

/**
 * @typedef {{label: string, include?: number[], whole?: boolean, categories?: string[]}} Axis
 * @typedef {[x: number, y: number, low: number, high: number, name: string]} Point
 * @typedef {{mark: keyof typeof marks, name?: string, colour?: string, dashed?: boolean, points: Point[] | null}} Series
 * @typedef {{title: string, summary: string, note?: string, x: Axis, y: Axis, series: Series[] | null,
 *   rules?: {y: number, label: string}[], diagonal?: boolean, tall?: boolean}} Chart
 */

const { Plot, d3 } = /** @type {typeof globalThis & {Plot: any, d3: any}} The bundles come without types. */ (globalThis);
const [x, y, low, high] = /** @type {const} */ ([0, 1, 2, 3]).map((i) => (/** @type {Point} */ point) => point[i]);
const name = (/** @type {Point} */ point) => point[4];
const hasInterval = (/** @type {Point} */ point) => low(point) < high(point);
const number = d3.format(",.3~f");
const colourOf = (/** @type {Series} */ series) => `var(--${series.colour ?? "accent"})`;
const dashesOf = (/** @type {Series} */ series) => (series.dashed ? "5 4" : undefined);
const characterWidth = 6.8;
const laneHeight = 6;
const lineHeight = 14;

/** @type {Record<string, (points: Point[], series: Series, chart: Chart) => object[]>} */
const marks = {
  line: (points, series) => [
    Plot.areaY(points.filter(hasInterval), { x, y1: low, y2: high, fill: colourOf(series), fillOpacity: 0.15 }),
    Plot.line(points, { x, y, stroke: colourOf(series), strokeWidth: 2, strokeDasharray: dashesOf(series) }),
    Plot.dot(series.dashed ? [] : points.slice(-1), { x, y, fill: colourOf(series), r: 3.5 }),
  ],
  dots: (points, series, chart) => {
    const crowded = points.length > 100;
    const whisker = { stroke: colourOf(series), strokeOpacity: crowded ? 0.25 : 0.45, strokeWidth: crowded ? 1.25 : 2 };
    // Series that share a row stand one under the other.
    const all = chart.series ?? [];
    const dy = chart.y.categories ? laneHeight * (all.findIndex((s) => s.colour === series.colour) - (all.length - 1) / 2) : 0;
    return [
      chart.y.categories
        ? Plot.ruleY(points.filter(hasInterval), { y, dy, x1: low, x2: high, ...whisker })
        : Plot.ruleX(points.filter(hasInterval), { x, y1: low, y2: high, ...whisker }),
      Plot.dot(points, { x, y, dy, fill: colourOf(series), r: crowded ? 2 : 3.5, fillOpacity: points.length > 300 ? 0.45 : 0.9 }),
    ];
  },
  bars: (points, series) => [
    Plot.rectY(points, { x1: low, x2: high, y, fill: colourOf(series), fillOpacity: 0.8, insetLeft: 0.5, insetRight: 0.5 }),
  ],
  rowBars: (points, series) => [
    Plot.ruleY(points, { y, x1: 0, x2: x, stroke: colourOf(series), strokeOpacity: 0.55, strokeWidth: 17 }),
    Plot.ruleY(points.filter(hasInterval), { y, x1: low, x2: high, stroke: "var(--ink)", strokeWidth: 1.25 }),
    Plot.text(points, { x: (/** @type {Point} */ p) => high(p) ?? x(p), y, text: (/** @type {Point} */ p) => x(p).toFixed(1), textAnchor: "start", dx: 5, fill: "var(--ink)" }),
  ],
  cells: (points, series) => [
    Plot.cell(points, { x, y, fill: colourOf(series), fillOpacity: (/** @type {Point} */ p) => 0.06 + 0.5 * high(p), inset: 1, rx: 4 }),
    Plot.text(points, { x, y, text: name, fill: "var(--ink)", fontSize: 14 }),
  ],
};

/**
 * @param {Chart} chart
 * @param {number} width
 * @returns {SVGSVGElement}
 */
function draw(chart, width) {
  const series = (chart.series ?? []).map((s) => ({ ...s, points: (s.points ?? []).filter((p) => x(p) !== null && y(p) !== null) }));
  const heat = series.some((s) => s.mark === "cells");
  const mostMargin = width * 0.5;
  const rows = chart.y.categories?.map((row) => wrap(row, Math.floor((mostMargin - 16) / characterWidth)));
  const rowHeight = Math.max(heat ? 44 : 24 + laneHeight * (series.length - 1), ...(rows ?? []).map((lines) => 10 + lineHeight * lines.length));
  const legend = layOutLegend(series, width);
  const marginTop = (chart.y.label || (rows && chart.rules) ? 30 : 8) + legend.height;
  const marginLeft = rows ? 16 + characterWidth * Math.max(0, ...rows.flat().map((line) => line.length)) : 48;
  const hovered = heat ? [] : series.flatMap((s) => s.points.map((p) => ({ x: x(p), y: y(p), title: describe(p, s, chart) })));
  const diagonal = chart.diagonal ? d3.extent(hovered.flatMap((p) => [p.x, p.y])) : [];
  const scale = (/** @type {Axis} */ axis) =>
    axis.categories ? { type: heat ? "band" : "point", domain: d3.range(axis.categories.length), padding: heat ? 0 : 0.5 } : { inset: 4 };
  const ticks = (/** @type {Axis} */ { label, categories, whole }, /** @type {number} */ room) => ({
    label: label || null, labelArrow: "none", tickSize: 0, tickPadding: 6,
    ...(whole && { tickFormat: (/** @type {number} */ tick) => (Number.isInteger(tick) ? number(tick) : "") }),
    ...(categories && { tickFormat: (/** @type {number} */ i) => categories[i], lineWidth: room / 12, textOverflow: "ellipsis" }),
  });

  const svg = Plot.plot({
    width, marginTop, marginLeft, marginRight: series.some((s) => s.mark === "rowBars") ? 36 : 20, marginBottom: 42,
    height: marginTop + 42 + (rows ? rows.length * rowHeight : chart.tall ? Math.min(480, width * 0.85) : Math.min(260, width * 0.6)),
    x: scale(chart.x), y: scale(chart.y), opacity: { type: "identity" },
    marks: [
      heat ? null : (rows ? Plot.gridX : Plot.gridY)({ stroke: "var(--line)", strokeOpacity: 1, tickSpacing: rows ? 90 : 45 }),
      Plot.axisX({ ...ticks(chart.x, (width - marginLeft - 20) / (chart.x.categories?.length ?? 1)), labelAnchor: "center", tickSpacing: 90 }),
      Plot.axisY({ ...ticks(chart.y, marginLeft - 8), label: null, tickSpacing: 45, ...(rows && { tickFormat: (/** @type {number} */ i) => rows[i].join("\n"), lineHeight: lineHeight / 12 }) }),
      Plot.text([chart.y.label], { frameAnchor: "top-left", dx: -marginLeft, dy: -24, text: String }),
      chart.x.include && Plot.ruleX(chart.x.include, { strokeOpacity: 0 }),
      chart.y.include && Plot.ruleY(chart.y.include, { strokeOpacity: 0 }),
      Plot.line(diagonal.map((/** @type {number} */ end) => [end, end]), { strokeDasharray: "2 3" }),
      chart.rules && (rows ? Plot.ruleX(chart.rules, { x: "y", strokeDasharray: "2 3" }) : Plot.ruleY(chart.rules, { y: "y", strokeDasharray: "2 3" })),
      ...series.flatMap((s) => marks[s.mark](s.points, s, chart)),
      chart.rules && Plot.text(chart.rules, { ...(rows ? { x: "y", frameAnchor: "top", dy: -16 } : { y: "y", frameAnchor: "left", dx: 6, dy: -8 }), text: "label", fill: "currentColor", stroke: "var(--surface)" }),
      Plot.tip(hovered, Plot.pointer({ x: "x", y: "y", title: "title", stroke: "var(--line-strong)", lineWidth: 22 })),
    ],
  });
  svg.querySelector("style").remove(); // The content security policy forbids it; charts.css stands in.
  d3.select(svg).attr("font-size", 12).attr("aria-hidden", true).call(legend.draw);
  return svg;
}

/** Breaks a row's name into a few lines of at most so many characters. */
function wrap(/** @type {string} */ text, /** @type {number} */ characters) {
  const mostLines = 8;
  const lines = text.replace(/\s+/g, " ").match(new RegExp(`\\S.{0,${characters - 1}}(?= |$)|\\S{${characters}}`, "gu")) ?? [""];
  return lines.length > mostLines ? [...lines.slice(0, mostLines - 1), `${lines[mostLines - 1]}…`] : lines;
}

/** The legend is part of the SVG, so that a saved chart has it too. */
function layOutLegend(/** @type {Series[]} */ series, /** @type {number} */ width) {
  let [left, top] = [0, 0];
  const entries = series.filter((s) => s.name).map((s) => {
    const length = 40 + characterWidth * (s.name ?? "").length;
    if (left > 0 && left + length > width) [left, top] = [0, top + 20];
    left += length;
    return { ...s, at: `translate(${left - length},${top + 8})` };
  });
  return {
    height: entries.length > 0 ? top + 22 : 0,
    draw(/** @type {{append: Function}} */ svg) {
      for (const entry of entries) {
        const g = svg.append("g").attr("transform", entry.at);
        if (entry.mark === "line") g.append("line").attr("x2", 18).attr("stroke", colourOf(entry)).attr("stroke-width", 2).attr("stroke-dasharray", dashesOf(entry));
        else g.append("circle").attr("cx", 12).attr("r", 4).attr("fill", colourOf(entry));
        g.append("text").attr("x", 24).attr("dy", "0.32em").attr("text-anchor", "start").text(entry.name);
      }
    },
  };
}

/** Returns the lines that show when a point is hovered. */
function describe(/** @type {Point} */ point, /** @type {Series} */ series, /** @type {Chart} */ chart) {
  const spanned = series.mark === "bars" ? undefined : chart.y.categories ? chart.x : chart.y;
  const line = (/** @type {Axis} */ axis, /** @type {number} */ value) =>
    !axis.categories && `${axis.label}: ${number(value)}` + (axis === spanned && hasInterval(point) ? ` (${number(low(point))} to ${number(high(point))})` : "");
  return [name(point) || series.name, line(chart.x, x(point)), line(chart.y, y(point))].filter(Boolean).join("\n");
}

class ChartElement extends HTMLElement {
  static observedAttributes = ["data-chart"];
  #drawn = { description: "", width: 0 };
  #observer = new ResizeObserver(() => requestAnimationFrame(() => this.#draw()));

  connectedCallback() {
    this.#draw();
    this.#observer.observe(this);
  }

  disconnectedCallback() {
    this.#observer.disconnect();
  }

  attributeChangedCallback() {
    this.#draw();
  }

  #draw() {
    const [description, width] = [this.dataset.chart, this.clientWidth];
    if (!description || width === 0 || (description === this.#drawn.description && width === this.#drawn.width)) return;
    this.#drawn = { description, width };
    const chart = /** @type {Chart} */ (JSON.parse(description));
    const focused = this.contains(document.activeElement);
    this.replaceChildren();
    const figure = d3.select(this);
    if (!chart.series?.some((s) => s.points?.length)) return void figure.append("p").attr("class", "hint").text(chart.summary);
    figure.append("div").attr("role", "img").attr("aria-label", `${chart.title}. ${chart.summary}`).append(() => draw(chart, width));
    const foot = figure.append("footer").attr("class", "row apart");
    foot.append("p").attr("class", "hint").text(chart.note);
    foot.append("button").attr("type", "button").attr("class", "quiet small no-print").text("Save as SVG")
      .attr("aria-label", `Save as SVG: ${chart.title}`).on("click", () => this.#save(chart));
    if (focused) this.querySelector("button")?.focus({ preventScroll: true });
  }

  /** Saves the chart at one size and in the light theme's colours, needing no style sheet. */
  #save(/** @type {Chart} */ chart) {
    const svg = this.appendChild(draw(chart, 640));
    svg.style.colorScheme = "light";
    for (const element of [svg, ...svg.querySelectorAll("[fill], [stroke]")]) {
      for (const paint of ["fill", "stroke"].filter((paint) => element.hasAttribute(paint))) {
        element.setAttribute(paint, getComputedStyle(element).getPropertyValue(paint));
      }
    }
    svg.remove();
    const file = d3.select(svg).attr("style", null).attr("aria-hidden", null);
    file.insert("desc", "*").text(chart.summary);
    file.insert("title", "*").text(chart.title);
    save(`${chart.title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-")}.svg`, new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" }));
  }
}

customElements.define("extrema-chart", ChartElement);
