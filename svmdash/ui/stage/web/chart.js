// One chart on the stage: its figure, its title, and overlays for whatever is pointed at or selected.
import { element } from "./dom.js";
import { listen } from "./gestures.js";
import { Painter, numbersIn } from "./painter.js";

function unpack(text) {
  const numbers = numbersIn(text);
  return Array.from({ length: numbers.length / 3 }, (_, i) => ({ x: numbers[3 * i], y: numbers[3 * i + 1], id: numbers[3 * i + 2] }));
}

export class Chart {
  constructor(Plotly, send, lightAll) {
    Object.assign(this, { Plotly, send, lightAll, spec: {} });
    const part = (name) => (this[name] = element("div", `svm-${name}`));
    this.root = element("figure", "svm-chart", part("title"), part("canvas"), part("footer"));
    this.canvas.append(part("plot"), part("absent"), part("ring"), part("frame"));
    this.ring.hidden = true;
    this.painter = new Painter(Plotly, this.plot, () => this.placeOverlays());
    this.resizer = new ResizeObserver(() => setTimeout(() => this.root.isConnected && this.draw(this.look)));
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
      const { figure, gestures, size } = this.spec;
      this.painter.paint({ figure, look, width, height, handled: gestures, small: size === "strip" });
    }
    this.placeOverlays();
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
    return Boolean(xaxis) && !this.painter.solid && within(xaxis, left) && within(yaxis, top);
  }

  light(id) {
    this.point(this.marks.find((mark) => mark.id === id));
  }

  point(place) {
    this.pointed = place;
    this.placeOverlays();
  }

  placeOverlays() {
    const ready = this.plot._fullLayout?.xaxis && this.spec.figure && !this.painter.solid;
    const at = ready && this.pointed && this.toPixels(this.pointed);
    this.ring.hidden = !at || !this.contains(at);
    if (at) Object.assign(this.ring.style, { left: `${at.left}px`, top: `${at.top}px` });
    const [low, high] = ready && this.spec.frame ? this.spec.frame.map(([x, y]) => this.toPixels({ x, y })) : [];
    this.frame.hidden = !low || !this.contains({ left: (low.left + high.left) / 2, top: (low.top + high.top) / 2 });
    if (low) this.frame.style.cssText = `left:${low.left}px;top:${high.top}px;width:${high.left - low.left}px;height:${low.top - high.top}px`;
  }
}
