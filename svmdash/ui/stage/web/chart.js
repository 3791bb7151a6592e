// One chart on the stage: its figure, its title, and overlays for whatever is pointed at or selected.
import { element, filled, setText } from "./dom.js";
import { Due } from "./due.js";
import { numbersIn } from "./figure.js";
import { hasWebGL } from "./flat.js";
import { listenToPointer } from "./gestures.js";
import { listenToKeys } from "./keys.js";
import { Painter } from "./painter.js";
import { listenToPinch } from "./pinch.js";
import { ZOOM_STEP, isSmaller, rangesOf, scaled } from "./ranges.js";
import { Tools } from "./tools.js";

function unpackMarks(text) {
  const numbers = numbersIn(text, "f8");
  const marks = [];
  for (let start = 0; start < numbers.length; start += 3) {
    marks.push({ x: numbers[start], y: numbers[start + 1], id: numbers[start + 2] });
  }
  return marks;
}

export class Chart {
  constructor(Plotly, send, lightLinked) {
    this.send = send;
    this.lightLinked = lightLinked;
    this.marks = [];
    this.title = element("div", "svm-title");
    this.plot = element("div", "svm-plot");
    this.absent = element("div", "svm-absent");
    this.ring = element("div", "svm-ring");
    this.frame = element("div", "svm-frame");
    this.footer = element("div", "svm-footer");
    this.ring.hidden = true;
    this.frame.hidden = true;
    this.tools = new Tools(this);
    this.canvas = element("div", "svm-canvas", this.plot, this.absent, this.ring, this.frame);
    const heading = element("div", "svm-heading", this.title, this.tools.root);
    this.root = element("figure", "svm-chart", heading, this.canvas, this.footer);
    this.painter = new Painter(Plotly, this.plot, () => this.followAxes());
    // Drawing inside the observer's callback would resize things while it reports.
    this.resizer = new ResizeObserver(() => setTimeout(() => this.draw()));
    this.resizer.observe(this.canvas);
    this.due = new Due(this.canvas, () => this.draw(this.size));
    listenToPinch(this);
    listenToPointer(this);
    listenToKeys(this);
  }

  close() {
    this.resizer.disconnect();
    this.due.close();
    this.painter.close();
  }

  describe({ spec, marks, figure }, { look, labels, subject }) {
    if (marks !== this.packedMarks) this.marks = unpackMarks(marks);
    if (labels !== this.labels) this.tools.label(labels);
    const hasNewWords = spec !== this.spec || labels !== this.labels;
    Object.assign(this, { spec, figure, look, labels, subject, packedMarks: marks });
    this.plot.hidden = !figure;
    this.tools.root.hidden = !figure;
    setText(this.absent, figure ? "" : spec.about);
    setText(this.footer, figure?.layout.scene && !hasWebGL() ? labels.noWebGL : spec.footer);
    if (hasNewWords) this.label();
  }

  label() {
    const { spec, labels, canvas } = this;
    Object.assign(this.root.dataset, { chart: spec.name, size: spec.size, span: spec.span });
    this.root.style.setProperty("--span", spec.span);
    setText(this.title, spec.title);
    if (spec.gestures || spec.linked) {
      canvas.setAttribute("role", "application");
      canvas.setAttribute("aria-label", filled(spec.frame ? labels.cellKeys : labels.pointKeys, spec.about));
      canvas.tabIndex = 0;
    } else {
      canvas.setAttribute("role", "group");
      canvas.setAttribute("aria-label", spec.about);
      canvas.removeAttribute("tabindex");
    }
  }

  // Once anything on the page has changed, this makes the browser lay it out.
  measure() {
    this.size = { width: this.canvas.clientWidth, height: this.canvas.clientHeight };
    return this.size;
  }

  // The chart must have been measured.
  drawWhenDue() {
    this.due.request(this.spec.size !== "more");
  }

  draw(size = this.measure()) {
    const { figure, spec } = this;
    if (figure && size.width) {
      this.painter.paint({
        ...this.look,
        ...size,
        figure,
        handled: spec.gestures,
        handles: spec.drag ? this.marks : [],
        held: Boolean(this.held),
      });
    }
    this.placeOverlays();
  }

  get hasAxes() {
    return Boolean(this.figure && this.plot._fullLayout?.xaxis && !this.painter.solid);
  }

  get canZoom() {
    return this.hasAxes && !this.plot._fullLayout.xaxis.fixedrange;
  }

  zoomBy(factor) {
    if (this.canZoom) this.painter.zoomTo(scaled(rangesOf(this.plot), factor));
  }

  // From a close view this goes back to the first one, and from there further out.
  zoomOut() {
    const { zoom, home } = this.painter;
    if (zoom && isSmaller(zoom, home)) this.painter.zoomTo(null);
    else this.zoomBy(ZOOM_STEP);
  }

  followAxes() {
    const { zoom, solid } = this.painter;
    // Beyond the first view there is only room for more points.
    const canZoomOut = this.canZoom && Boolean(zoom || this.spec.drag);
    this.tools.show({ canZoomOut, canReturn: Boolean(zoom || solid) });
    this.placeOverlays();
  }

  // Places are in the axes' units, and pixels are counted from the canvas's corner.
  toPixels({ x, y }) {
    const { xaxis, yaxis } = this.plot._fullLayout;
    return { left: xaxis._offset + xaxis.c2p(x), top: yaxis._offset + yaxis.c2p(y) };
  }

  toUnits({ left, top }) {
    const { xaxis, yaxis } = this.plot._fullLayout;
    const along = (axis, pixels) => axis.p2c(Math.min(Math.max(pixels - axis._offset, 0), axis._length));
    return { x: along(xaxis, left), y: along(yaxis, top) };
  }

  pixelsOf({ clientX, clientY }) {
    const box = this.canvas.getBoundingClientRect();
    return { left: clientX - box.left, top: clientY - box.top };
  }

  contains({ left, top }) {
    if (!this.hasAxes) return false;
    const { xaxis, yaxis } = this.plot._fullLayout;
    const within = (axis, pixels) => pixels >= axis._offset && pixels <= axis._offset + axis._length;
    return within(xaxis, left) && within(yaxis, top);
  }

  // Ring a place here, or its mark in every linked chart.
  highlight(place) {
    if (this.spec.linked) this.lightLinked(place?.id);
    else this.point(place);
  }

  light(id) {
    this.point(this.marks.find((mark) => mark.id === id));
  }

  point(place) {
    this.pointed = place;
    this.placeOverlays();
  }

  placeOverlays() {
    const at = this.hasAxes && this.pointed && this.toPixels(this.pointed);
    this.ring.hidden = !at || !this.contains(at);
    if (at) Object.assign(this.ring.style, { left: `${at.left}px`, top: `${at.top}px` });

    if (!this.hasAxes || !this.spec.frame) {
      this.frame.hidden = true;
      return;
    }
    const [low, high] = this.spec.frame.map(([x, y]) => this.toPixels({ x, y }));
    this.frame.hidden = !this.contains({ left: (low.left + high.left) / 2, top: (low.top + high.top) / 2 });
    Object.assign(this.frame.style, {
      left: `${Math.min(low.left, high.left)}px`,
      top: `${Math.min(low.top, high.top)}px`,
      width: `${Math.abs(high.left - low.left)}px`,
      height: `${Math.abs(low.top - high.top)}px`,
    });
  }
}
