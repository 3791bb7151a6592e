// One Plotly figure, redrawn in place, with overlays for whatever is pointed at or selected.
import { element } from "./dom.js";
import { listen } from "./gestures.js";

const PRESENTING = { size: 1.45, width: 1.6 };

function enlarged(key, value) {
  return key in PRESENTING && typeof value === "number" ? value * PRESENTING[key] : value;
}

function unpack(text) {
  const numbers = new Float64Array(Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)).buffer);
  return Array.from({ length: numbers.length / 3 }, (_, i) => ({ x: numbers[3 * i], y: numbers[3 * i + 1], id: numbers[3 * i + 2] }));
}

export class Chart {
  constructor(Plotly, send, lightAll) {
    Object.assign(this, { Plotly, send, lightAll, spec: {} });
    const part = (name) => (this[name] = element("div", `svm-${name}`));
    this.root = element("figure", "svm-chart", part("title"), part("canvas"), part("footer"));
    this.canvas.append(part("plot"), part("absent"), part("ring"), part("frame"));
    this.ring.hidden = true;
    this.resizer = new ResizeObserver(() => this.look && this.draw(this.look));
    this.resizer.observe(this.canvas);
    listen(this);
  }

  close() {
    this.resizer.disconnect();
    this.Plotly.purge(this.plot);
  }

  get marks() {
    return (this.unpacked ??= unpack(this.spec.marks ?? ""));
  }

  describe(spec) {
    if (spec.marks !== this.spec.marks) this.unpacked = null;
    this.spec = spec;
    Object.assign(this.root.dataset, { chart: spec.name, size: spec.size, span: spec.span });
    this.root.style.setProperty("--span", spec.span);
    this.title.textContent = spec.title;
    this.footer.textContent = spec.footer ?? "";
    this.absent.textContent = spec.figure ? "" : spec.about;
    this.plot.hidden = !spec.figure;
    const keys = spec.frame
      ? " Arrow keys select a cell."
      : " N and P pick a point, arrow keys move it or the cursor, Enter clicks, Delete removes, Escape lets go.";
    const handled = spec.gestures || spec.linked;
    this.canvas.setAttribute("role", handled ? "application" : "group");
    this.canvas.setAttribute("aria-label", spec.about + (handled ? keys : ""));
    if (handled) this.canvas.tabIndex = 0;
  }

  draw(look) {
    this.look = look;
    const [width, height] = [this.canvas.clientWidth, this.canvas.clientHeight];
    const state = [this.spec.figure, Boolean(look.swaps), look.present, width, height];
    if (this.spec.figure && width && !state.every((each, index) => each === this.drawn?.[index])) {
      this.drawn = state;
      this.react(look, width, height);
    }
    this.placeOverlays();
  }

  react({ swaps, present }, width, height) {
    const text = swaps ? this.spec.figure.replace(/#[0-9a-f]{6}/g, (colour) => swaps[colour] ?? colour) : this.spec.figure;
    const { data, layout } = JSON.parse(text, present ? enlarged : undefined);
    const solid = Boolean(layout.scene);
    if (solid !== this.solid) this.Plotly.purge(this.plot);
    const fresh = solid !== this.solid;
    this.solid = solid;
    if (present) layout.margin.t *= PRESENTING.size;
    layout.font.family = getComputedStyle(this.root).fontFamily;
    // The zoom stays until the axes themselves change. A finger scrolls the page, and does not zoom.
    const uirevision = JSON.stringify([layout.xaxis.range, layout.xaxis.title, layout.yaxis.title]);
    // Plotly's own memory of a zoom fails on axes with a fixed aspect.
    if (uirevision !== this.revision) [this.revision, this.zoom] = [uirevision, null];
    if (this.zoom) [layout.xaxis.range, layout.yaxis.range] = this.zoom.map((range) => [...range]);
    const touch = matchMedia("(pointer: coarse)").matches;
    Object.assign(layout, { width, height, uirevision }, touch && !solid && { dragmode: false });
    const whole = { name: "whole", title: "Zoom out", icon: this.Plotly.Icons.home, click: () => this.unzoom() };
    this.Plotly.react(this.plot, data, layout, {
      showSendToCloud: false,
      displaylogo: false,
      showTips: false,
      doubleClick: this.spec.gestures ? false : "reset",
      displayModeBar: touch || this.spec.size === "strip" ? false : "hover",
      modeBarButtons: [solid ? ["resetCameraDefault3d", "toImage"] : ["zoom2d", "pan2d", (this.whole ??= whole), "toImage"]],
    });
    if (fresh && !solid) this.plot.on("plotly_relayout", (change) => this.followZoom(change));
  }

  followZoom(change) {
    const { xaxis, yaxis } = this.plot._fullLayout;
    if (Object.keys(change).some((name) => name.includes(".range["))) this.zoom = [[...xaxis.range], [...yaxis.range]];
    else if (Object.keys(change).some((name) => name.includes("range"))) this.unzoom();
    this.placeOverlays();
  }

  unzoom() {
    this.zoom = this.drawn = null;
    this.draw(this.look);
  }

  // Between the axes' units and pixels from the canvas's corner.
  toPixels({ x, y }) {
    const { xaxis, yaxis } = this.plot._fullLayout;
    return { left: xaxis._offset + xaxis.c2p(x), top: yaxis._offset + yaxis.c2p(y) };
  }

  toUnits({ left, top }) {
    const { xaxis, yaxis } = this.plot._fullLayout;
    const along = (axis, pixels) => axis.p2c(Math.min(Math.max(pixels - axis._offset, 0), axis._length));
    return { x: along(xaxis, left), y: along(yaxis, top) };
  }

  contains({ left, top }) {
    const { xaxis, yaxis } = this.plot._fullLayout ?? {};
    const within = (axis, pixels) => pixels >= axis._offset && pixels <= axis._offset + axis._length;
    return Boolean(xaxis) && !this.solid && within(xaxis, left) && within(yaxis, top);
  }

  light(id) {
    this.point(this.marks.find((mark) => mark.id === id));
  }

  point(place) {
    this.pointed = place;
    this.placeOverlays();
  }

  placeOverlays() {
    const ready = this.plot._fullLayout?.xaxis && this.spec.figure && !this.solid;
    const at = ready && this.pointed && this.toPixels(this.pointed);
    this.ring.hidden = !at || !this.contains(at);
    if (at) Object.assign(this.ring.style, { left: `${at.left}px`, top: `${at.top}px` });
    const [low, high] = ready && this.spec.frame ? this.spec.frame.map(([x, y]) => this.toPixels({ x, y })) : [];
    this.frame.hidden = !low || !this.contains({ left: (low.left + high.left) / 2, top: (low.top + high.top) / 2 });
    if (low) this.frame.style.cssText = `left:${low.left}px;top:${high.top}px;width:${high.left - low.left}px;height:${low.top - high.top}px`;
  }
}
