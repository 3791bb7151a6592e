// Redraws only the traces and axes that changed. tests/browser/test_stage.py compares that with a fresh drawing.
// `Plotly.react` works through every trace, the legend and each tick's label, which takes far longer than drawing.
// So this calls the trace's own module, as `Plotly.animate` does.
import { TICKS, dataPaths, valueAt } from "./changes.js";
import { moveLines } from "./lines.js";
import { moveMarkers } from "./markers.js";

const AT_ONCE = { duration: 0 };

export function canRedraw(plot, { traces }) {
  const { xaxis, yaxis } = plot._fullLayout;
  const hasNumbers = [xaxis, yaxis].every((axis) => ["linear", "log"].includes(axis?.type));
  return hasNumbers && traces.every((index) => plot._fullData[index].visible === true);
}

function copyData(trace, target) {
  for (const path of dataPaths(trace)) {
    const keys = path.split(".");
    const name = keys.pop();
    const owner = keys.length ? valueAt(target, keys.join(".")) : target;
    const value = valueAt(trace, path);
    if (value !== undefined && owner && name in owner) owner[name] = value;
  }
}

// Give Plotly a trace's new data, and draw nothing yet. Return the names of the axes on which its extent changed.
export function recalculate(plot, index, trace) {
  const full = plot._fullData[index];
  const extremes = full._extremes;
  copyData(trace, plot.data[index]);
  copyData(trace, full);
  if (!trace.z) full._length = Math.min(trace.x?.length ?? Infinity, trace.y?.length ?? Infinity);
  full._extremes = {};
  const points = full._module.calc(plot, full);
  points[0].trace = full;
  points[0].t ??= {};
  plot.calcdata[index] = points;
  if (trace.type === "bar") full._module.crossTraceCalc(plot, plot._fullLayout._plots.xy);
  const extent = ({ min, max } = {}) => JSON.stringify([min, max]);
  return ["x", "y"].filter((id) => extent(full._extremes[id]) !== extent(extremes[id])).map((id) => `${id}axis`);
}

export function drawTrace(plot, index) {
  const full = plot._fullData[index];
  const points = plot.calcdata[index];
  const subplot = plot._fullLayout._plots.xy;
  const layer = subplot.plot.select(`.${full.type}layer`);
  if (full.type !== "scatter") {
    full._module.plot(plot, subplot, [points], layer);
    full._module.style(plot);
  } else if (!moveMarkers(layer.node(), subplot, points) && !moveLines(layer.node(), subplot, points)) {
    // With a transition, even of no length, the layer's other traces are left in place.
    full._module.plot(plot, subplot, [points], layer, AT_ONCE);
  }
}

// Return what a title's distance from its axis depends on. Every digit is as wide as the next.
function depthOfLabels({ _id: id, _vals: ticks = [], _tickAngles: angles, title, automargin }) {
  const angle = angles?.[`${id}tick`] || 0;
  // In a fixed margin, the title stands at the chart's edge.
  if (!title?.text || !ticks.length || !automargin) return "";
  if (id === "x" && !angle) return "one line";
  const labels = ticks.map(({ text }) => text.replace(/\d/g, "0"));
  return angle + labels.reduce((widest, label) => (label.length > widest.length ? label : widest));
}

// Plotly adds new ticks after those that stay, and a screen reader follows that order.
function sortTicks(plot, { _id: id, _vals: ticks = [] }) {
  const places = ticks.map((tick) => tick.x);
  const inOrder = (one, other) => places.indexOf(one.x) - places.indexOf(other.x);
  const layer = plot._fullLayout._cartesianlayer;
  for (const kind of [`path.${id}grid`, `path.${id}tick`, `g.${id}tick`]) layer.selectAll(kind).sort(inOrder);
}

function withoutStandoff({ standoff, ...title }) {
  return title;
}

// Draw the named axes of a layout, and every trace. This resolves to whether the titles are still in their places.
export async function rescale(Plotly, plot, names, layout) {
  const depths = () => names.map((name) => depthOfLabels(plot._fullLayout[name])).join();
  const before = depths();
  const update = {};
  for (const name of names) {
    const axis = layout[name];
    // Plotly has a quick way for a change of range alone, and that draws the ticks too.
    for (const key of TICKS.filter((each) => each in axis)) {
      plot.layout[name][key] = axis[key];
      plot._fullLayout[name][key] = axis[key];
    }
    if (axis.range) update[`${name}.range`] = [...axis.range];
    else update[`${name}.autorange`] = true;
  }
  // For a title's standoff Plotly measures every label, though it is not about to draw the title.
  const fixed = names.map((name) => plot._fullLayout[name]).filter((axis) => !axis.automargin);
  const titles = fixed.map((axis) => axis.title);
  for (const axis of fixed) axis.title = withoutStandoff(axis.title);
  const drawn = Plotly.relayout(plot, update);
  fixed.forEach((axis, index) => (axis.title = titles[index]));
  for (const name of names) sortTicks(plot, plot._fullLayout[name]);
  await drawn;
  return !plot._fullLayout || depths() === before;
}
