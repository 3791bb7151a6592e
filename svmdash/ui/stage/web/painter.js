// Puts a figure into a Plotly div. Styling the points is most of a redraw, so traces that stay are left alone.
const PRESENTING = { size: 1.45, width: 1.6 };
const AT_ONCE = { mode: "immediate", transition: { duration: 0 }, frame: { duration: 0, redraw: false } };

export function numbersIn(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return new Float64Array(bytes.buffer);
}

function revived(text, { swaps, present }) {
  const themed = swaps ? text.replace(/#[0-9a-f]{6}/g, (colour) => swaps[colour] ?? colour) : text;
  return JSON.parse(themed, (key, value) => {
    if (value?.dtype === "f8" && !value.shape.includes(",")) return numbersIn(value.bdata);
    return present && key in PRESENTING && typeof value === "number" ? value * PRESENTING[key] : value;
  });
}

export class Painter {
  constructor(Plotly, div, onZoom) {
    Object.assign(this, { Plotly, div, onZoom });
    this.zoomOut = { name: "whole", title: "Zoom out", icon: Plotly.Icons.home, click: () => this.unzoom() };
  }

  paint(job) {
    const { figure, look, width, height } = (this.job = job);
    const parts = JSON.parse(figure);
    const traces = parts.data.map((trace) => JSON.stringify(trace));
    const outline = JSON.stringify([parts.layout, parts.data.map((trace) => [trace.type, trace.name, trace.showlegend]), look, width, height]);
    const changed = [...traces.keys()].filter((index) => traces[index] !== this.traces?.[index]);
    const fixedAxes = parts.layout.xaxis.range && parts.layout.yaxis.range;
    // A hidden tab holds frames back, and one could land on a later figure.
    if (outline === this.outline && fixedAxes && !document.hidden && changed.every((index) => parts.data[index].type === "scatter")) {
      this.repaint(changed, changed.map((index) => revived(traces[index], look)));
    } else {
      this.paintAll(revived(figure, look), job);
    }
    Object.assign(this, { traces, outline });
  }

  repaint(indices, data) {
    if (!indices.length) return;
    indices.forEach((index, position) => (this.div.data[index] = data[position]));
    // The promise is rejected when a later frame replaces this one.
    this.Plotly.animate(this.div, { data, traces: indices }, AT_ONCE).catch(() => {});
    requestAnimationFrame(() => this.restack());
  }

  // Plotly gathers the traces that it redrew into one run, whatever lay between them.
  restack() {
    const layer = this.div.querySelector(".cartesianlayer .scatterlayer");
    const rank = (node) => node.__data__[0].trace.index;
    const nodes = [...(layer?.children ?? [])];
    nodes.forEach((node, position) => {
      const above = nodes.slice(0, position).find((other) => rank(other) > rank(node));
      if (above) layer.insertBefore(node, above);
    });
  }

  paintAll({ data, layout }, { look, width, height, handled, small }) {
    const solid = Boolean(layout.scene);
    const fresh = solid !== this.solid;
    if (fresh) this.Plotly.purge(this.div);
    this.solid = solid;
    if (look.present) layout.margin.t *= PRESENTING.size;
    layout.font.family = getComputedStyle(this.div).fontFamily;
    // A zoom stays until the axes themselves change. Plotly's own memory of it fails on axes with a fixed aspect.
    const uirevision = JSON.stringify([layout.xaxis.range, layout.xaxis.title, layout.yaxis.title]);
    if (uirevision !== this.revision) [this.revision, this.zoom] = [uirevision, null];
    if (this.zoom) [layout.xaxis.range, layout.yaxis.range] = this.zoom.map((range) => [...range]);
    // A finger scrolls the page, and does not zoom.
    const touch = matchMedia("(pointer: coarse)").matches;
    Object.assign(layout, { width, height, uirevision }, touch && !solid && { dragmode: false });
    this.Plotly.react(this.div, data, layout, {
      showSendToCloud: false,
      displaylogo: false,
      plotGlPixelRatio: Math.min(Math.max(devicePixelRatio, 1), 2),
      showTips: false,
      doubleClick: handled ? false : "reset",
      displayModeBar: touch || small ? false : "hover",
      modeBarButtons: [solid ? ["resetCameraDefault3d", "toImage"] : ["zoom2d", "pan2d", this.zoomOut, "toImage"]],
    });
    if (fresh && !solid) this.div.on("plotly_relayout", (change) => this.followZoom(Object.keys(change)));
  }

  followZoom(names) {
    const { xaxis, yaxis } = this.div._fullLayout;
    if (names.some((name) => name.includes(".range["))) this.zoom = [[...xaxis.range], [...yaxis.range]];
    else if (names.some((name) => name.includes("range"))) this.unzoom();
    this.onZoom();
  }

  unzoom() {
    this.zoom = this.outline = null;
    this.paint(this.job);
    this.onZoom();
  }
}
