// Redraws only the scatter traces whose points have moved.
// Every public call of Plotly's works through all traces first, which takes three times as long as the drawing.
// So this calls the scatter module itself, as `Plotly.animate` does. tests/browser/test_stage.py checks the result.
const AT_ONCE = { duration: 0 };
const POINT_DATA = ["x", "y", "customdata", "text", "hovertext", "hovertemplate"];

function kindOf(value) {
  return value && typeof value;
}

// Return all that Plotly's defaults and legend depend on. A size for each point is data; one for all is style.
function styleOf(trace) {
  const style = { ...trace };
  for (const name of POINT_DATA) style[name] = kindOf(trace[name]);
  if (kindOf(trace.marker?.size) === "object") style.marker = { ...trace.marker, size: "for each point" };
  return JSON.stringify(style);
}

function isTiedToOthers({ fill, stackgroup, zorder }) {
  return Boolean(fill?.startsWith("tonext") || stackgroup || zorder);
}

function subplotOf(plot, index) {
  const { xaxis, yaxis } = plot._fullData[index];
  return plot._fullLayout._plots[xaxis + yaxis];
}

function hasFixedScale(axis, layout) {
  return Boolean(layout[axis._name]?.range) && ["linear", "log"].includes(axis.type);
}

function canMove(plot, index, trace, before, layout) {
  if (trace.type !== "scatter" || !trace.mode || styleOf(trace) !== styleOf(before)) return false;
  // Plotly takes a trace with no points out of the drawing.
  if (plot._fullData[index].visible !== true || trace.x?.length === 0 || !trace.x || !trace.y) return false;
  const { xaxis, yaxis } = subplotOf(plot, index);
  return hasFixedScale(xaxis, layout) && hasFixedScale(yaxis, layout);
}

// Return the positions of the traces that differ, or null if the figures differ in more than their points.
export function movedTraces(plot, figure, before) {
  const { data, layout } = figure;
  if (layout !== before.layout || data.length !== before.data.length || data.some(isTiedToOthers)) return null;
  const changed = [...data.keys()].filter((index) => data[index] !== before.data[index]);
  return changed.every((index) => canMove(plot, index, data[index], before.data[index], layout)) ? changed : null;
}

function copyPoints(trace, target) {
  for (const name of POINT_DATA) {
    if (name in trace && name in target) target[name] = trace[name];
  }
  if (kindOf(trace.marker?.size) === "object" && target.marker) target.marker.size = trace.marker.size;
}

export function moveTrace(plot, index, trace) {
  const full = plot._fullData[index];
  copyPoints(trace, plot.data[index]);
  copyPoints(trace, full);
  full._length = Math.min(trace.x.length, trace.y.length);
  const points = full._module.calc(plot, full);
  Object.assign(points[0], { trace: full, t: {} });
  plot.calcdata[index] = points;
  const subplot = subplotOf(plot, index);
  // With a transition, even of no length, the layer's other traces are left in place.
  full._module.plot(plot, subplot, [points], subplot.plot.select(".scatterlayer"), AT_ONCE);
}
