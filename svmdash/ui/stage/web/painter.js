// Puts a figure into a Plotly div. Styling the points is most of a redraw, so traces that stay are left alone.
import { changesBetween } from "./changes.js";
import { makeRoomForLargeText, revived } from "./figure.js";
import { flattened, hasWebGL } from "./flat.js";
import { withLegendStandIns } from "./legend.js";
import { canRedraw, drawTrace, recalculate, rescale } from "./partial.js";
import { rangesOf, setRanges, widenedFor } from "./ranges.js";
import { keepTicksInView } from "./ticks.js";

const SURROUNDINGS = ["swaps", "present", "width", "height", "handled"];

function axesOf({ xaxis, yaxis }) {
  return JSON.stringify([xaxis.range, xaxis.title, yaxis.title]);
}

export class Painter {
  // `onChange` is called whenever the axes may have moved.
  constructor(Plotly, div, onChange) {
    this.Plotly = Plotly;
    this.div = div;
    this.onChange = onChange;
    this.job = null;
    // The ranges that the figure asks for, as they fit the div, and those that the visitor chose.
    this.home = null;
    this.zoom = null;
  }

  close() {
    this.job = null;
    this.Plotly.purge(this.div);
  }

  paint(job) {
    const before = this.job;
    this.job = job;
    const isLetGo = this.hasHeldMargins && !job.held;
    const hasSameSurroundings = before && !isLetGo && SURROUNDINGS.every((name) => job[name] === before[name]);
    if (hasSameSurroundings && job.figure === before.figure) return;
    const changes = hasSameSurroundings && this.keepsRanges(job) && changesBetween(job.figure, before.figure);
    const isDone = changes && canRedraw(this.div, changes) && this.paintChanges(job, changes);
    if (!isDone) this.paintAll(job);
    this.onChange();
  }

  // Return whether that was enough.
  paintChanges(job, { traces, axes }) {
    const { data, layout } = job.figure;
    const stretched = traces.flatMap((index) => recalculate(this.div, index, revived(data[index], job)));
    const rescaled = new Set([...axes, ...stretched.filter((name) => !layout[name].range)]);
    if (!rescaled.size) {
      for (const index of traces) drawTrace(this.div, index);
      return true;
    }
    const isTied = layout.yaxis.scaleanchor || layout.xaxis.autorange || layout.yaxis.autorange;
    // A wholly new scale mostly moves the title too, which takes a whole drawing.
    const isNew = rescaled.size > 1 && !layout.yaxis.range;
    if (isTied || isNew || this.zoom || job.held || job.handles.length) return false;
    this.rescale(job, [...rescaled]).catch(reportError);
    return true;
  }

  // Plotly draws at once, and only its promise comes later.
  async rescale(job, names) {
    const { layout } = job.figure;
    this.axes = axesOf(layout);
    this.isRescaling = true;
    const isRight = await rescale(this.Plotly, this.div, names, revived(layout, job)).finally(() => {
      this.isRescaling = false;
    });
    if (!this.job) return;
    if (isRight) this.home = rangesOf(this.div);
    else this.paintAll(this.job);
    this.onChange();
  }

  keepsRanges({ figure, handles, held }) {
    if (figure.layout.scene || this.solid || this.flattened) return false;
    return held || this.zoom || !(this.widened || widenedFor(this.home, handles));
  }

  paintAll(job) {
    const { layout } = job.figure;
    this.flattened = Boolean(layout.scene) && !hasWebGL();
    const solid = Boolean(layout.scene) && !this.flattened;
    // Plotly would keep the margins that the labels of other axes needed.
    const titles = JSON.stringify([layout.xaxis.title, layout.yaxis.title]);
    const isFresh = solid !== this.solid || titles !== this.titles;
    this.titles = titles;
    if (isFresh) this.Plotly.purge(this.div);
    this.solid = solid;
    // A zoom stays until the axes themselves change. Plotly's own memory of it fails on axes with a fixed aspect.
    const axes = axesOf(layout);
    if (axes !== this.axes) {
      this.axes = axes;
      this.zoom = null;
      this.widened = null;
    }

    const kept = this.zoom ?? (job.held ? this.widened : null);
    const areaBefore = this.area;
    this.react(job, kept);
    // Plotly widens axes of a fixed aspect once more when labels push the margins. The next redraw would jump back.
    if (layout.yaxis.scaleanchor && this.area !== areaBefore && this.hasPushedMargins) this.react(job, kept);
    if (!solid && !kept) {
      this.home = rangesOf(this.div);
      // A point that was placed on a wide screen must not be out of reach on a narrow one.
      this.widened = widenedFor(this.home, job.handles);
      if (this.widened) this.react(job, this.widened);
    }
    if (isFresh && !solid) this.div.on("plotly_relayout", (change) => this.followPlotly(Object.keys(change)));
  }

  get area() {
    const { w, h } = this.div._fullLayout?._size ?? {};
    return `${w} × ${h}`;
  }

  get hasPushedMargins() {
    const { _size: size, margin } = this.div._fullLayout;
    return ["l", "r", "t", "b"].some((side) => size[side] !== margin[side]);
  }

  // Return the figure as Plotly takes it.
  prepared(figure, look, ranges) {
    const copy = revived({ ...figure, data: withLegendStandIns(figure.data) }, look);
    if (look.present) makeRoomForLargeText(copy.layout);
    const prepared = this.flattened ? flattened(copy) : copy;
    if (ranges) {
      setRanges(prepared.layout, ranges);
      keepTicksInView(prepared.layout);
    }
    return prepared;
  }

  react(job, ranges) {
    const { data, layout } = this.prepared(job.figure, job, ranges);
    // A legend that gains or loses a line in mid-drag would move the axes under the pointer.
    this.hasHeldMargins = Boolean(job.held && this.div._fullLayout);
    if (this.hasHeldMargins) {
      const { l, r, t, b } = this.div._fullLayout._size;
      layout.margin = { ...layout.margin, l, r, t, b, autoexpand: false };
    }
    layout.font.family = getComputedStyle(this.div).fontFamily;
    layout.width = job.width;
    layout.height = job.height;
    // This keeps the camera where the visitor put it.
    if (this.solid) layout.uirevision = this.axes;
    // One finger scrolls the page. pinch.js listens for two.
    else if (matchMedia("(pointer: coarse)").matches) layout.dragmode = false;
    this.Plotly.react(this.div, data, layout, {
      displayModeBar: false,
      showTips: false,
      plotGlPixelRatio: Math.min(Math.max(devicePixelRatio, 1), 2),
      doubleClick: job.handled ? false : "reset",
    });
  }

  followPlotly(changes) {
    if (this.isRescaling) return;
    if (changes.some((name) => name.includes(".range["))) {
      this.zoom = rangesOf(this.div);
      const { xaxis, yaxis } = this.job.figure.layout;
      if (xaxis.type === "log" || yaxis.type === "log") this.paintAll(this.job);
      this.onChange();
    } else if (changes.some((name) => name.includes("range"))) {
      this.zoomTo(null);
    }
  }

  // With null, the chart returns to its first view.
  zoomTo(ranges) {
    this.zoom = ranges;
    // A 3-D chart forgets its camera only when it is made anew.
    if (this.solid) this.solid = undefined;
    if (!this.job) return;
    this.paintAll(this.job);
    this.onChange();
  }
}
