// Puts a figure into a Plotly div. Styling the points is most of a redraw, so traces that stay are left alone.
import { PRESENTING, revived } from "./figure.js";
import { flattened, hasWebGL } from "./flat.js";
import { legendEntryOf, ranked, withLegendStandIns } from "./legend.js";
import { rangesOf, setRanges, widenedFor } from "./ranges.js";

const AT_ONCE = { mode: "immediate", transition: { duration: 0 }, frame: { duration: 0, redraw: false } };
const SURROUNDINGS = ["swaps", "present", "width", "height", "handled"];

// A partial redraw erases every trace that is not a scatter, and takes no account of a trace's neighbours.
function standsAlone(trace) {
  return trace.type === "scatter" && !trace.fill?.startsWith("tonext") && !trace.stackgroup;
}

function hasFixedAxes(layout) {
  const axes = Object.keys(layout).filter((name) => /^[xy]axis/.test(name));
  return axes.every((name) => layout[name].range);
}

// A partial redraw leaves the legend as it is, and does not remove what another mode or fill drew.
function outlineOf(trace) {
  const { mode, fill, visible, marker } = trace;
  return JSON.stringify([mode, fill, visible, marker?.showscale && marker, legendEntryOf(trace)]);
}

export class Painter {
  // `onChange` is called whenever the axes may have moved.
  constructor(Plotly, div, onChange) {
    this.Plotly = Plotly;
    this.div = div;
    this.onChange = onChange;
    // The latest job, and the one that is in the div.
    this.job = null;
    this.painted = null;
    // The ranges that the figure asks for, as they fit the div, and those that the visitor chose.
    this.home = null;
    this.zoom = null;
  }

  close() {
    this.job = null;
    this.Plotly.purge(this.div);
  }

  paint(job) {
    this.job = job;
    this.catchUp();
  }

  catchUp() {
    const { job, painted } = this;
    // A partial redraw ends a frame later, and would spoil anything that was painted before then.
    if (!job || this.animating) return;
    const hasSameSurroundings = painted && SURROUNDINGS.every((name) => job[name] === painted[name]);
    if (hasSameSurroundings && job.figure === painted.figure) return;
    if (hasSameSurroundings && this.canPaintPart(job, painted)) this.paintPart(job, painted);
    else this.paintAll(job);
    this.painted = job;
    this.onChange();
  }

  canPaintPart({ figure, handles, held }, { figure: before }) {
    if (figure.layout !== before.layout || figure.data.length !== before.data.length) return false;
    if (![...figure.data, ...before.data].every(standsAlone) || !hasFixedAxes(figure.layout)) return false;
    const mayNeedOtherRanges = this.widened || widenedFor(this.home, handles);
    if (mayNeedOtherRanges && !held && !this.zoom) return false;
    return figure.data.every((trace, index) => {
      return trace === before.data[index] || outlineOf(trace) === outlineOf(before.data[index]);
    });
  }

  paintPart(job, painted) {
    const indices = [...job.figure.data.keys()].filter((index) => job.figure.data[index] !== painted.figure.data[index]);
    const data = indices.map((index) => revived(ranked(job.figure.data[index], index), job));
    // A frame is merged into its trace, which would keep whatever the new trace leaves out.
    for (const [position, index] of indices.entries()) this.div.data[index] = data[position];
    this.animating = true;
    const finish = () => {
      this.animating = false;
      this.restack();
      this.catchUp();
    };
    this.Plotly.animate(this.div, { data, traces: indices }, AT_ONCE).then(finish, finish);
    requestAnimationFrame(() => this.restack());
  }

  // Plotly gathers the traces that it redrew into one run, whatever lay between them.
  restack() {
    const rank = (node) => node.__data__[0].trace.index;
    for (const layer of this.div.querySelectorAll(".cartesianlayer .scatterlayer")) {
      const nodes = [...layer.children];
      for (const [position, node] of nodes.entries()) {
        const above = nodes.slice(0, position).filter((other) => rank(other) > rank(node));
        if (above.length) layer.insertBefore(node, above.reduce((a, b) => (rank(a) < rank(b) ? a : b)));
      }
    }
  }

  paintAll(job) {
    const { layout } = job.figure;
    this.flattened = Boolean(layout.scene) && !hasWebGL();
    const solid = Boolean(layout.scene) && !this.flattened;
    const isFresh = solid !== this.solid;
    if (isFresh) this.Plotly.purge(this.div);
    this.solid = solid;
    // A zoom stays until the axes themselves change. Plotly's own memory of it fails on axes with a fixed aspect.
    const axes = JSON.stringify([layout.xaxis.range, layout.xaxis.title, layout.yaxis.title]);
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
    const prepared = this.flattened ? flattened(copy) : copy;
    if (ranges) setRanges(prepared.layout, ranges);
    return prepared;
  }

  react(job, ranges) {
    const { data, layout } = this.prepared(job.figure, job, ranges);
    if (job.present) layout.margin.t *= PRESENTING.text;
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
    if (changes.some((name) => name.includes(".range["))) {
      this.zoom = rangesOf(this.div);
      this.onChange();
    } else if (changes.some((name) => name.includes("range"))) {
      this.zoomTo(null);
    }
  }

  // With null, the chart returns to its first view.
  zoomTo(ranges) {
    this.zoom = ranges;
    this.painted = null;
    // A 3-D chart forgets its camera only when it is made anew.
    if (this.solid) this.solid = undefined;
    this.catchUp();
  }
}
