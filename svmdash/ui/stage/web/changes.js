// Finds out whether two figures differ only in what partial.js can redraw: the data of traces, and ranges and ticks.
const POINTS = ["x", "y", "z", "customdata", "text", "hovertext", "hovertemplate"];
// A marker's attribute is data where it has a value for each point. One value for all is style.
const MARKERS = {
  scatter: ["marker.size"],
  bar: ["marker.color", "marker.line.width"],
  heatmap: [],
  contour: [],
};
const AXES = ["xaxis", "yaxis"];
export const TICKS = ["dtick", "tickmode", "tickvals", "ticktext"];

export function valueAt(owner, path) {
  return path.split(".").reduce((value, key) => value?.[key], owner);
}

function kindOf(value) {
  return value === undefined || value === null ? undefined : typeof value;
}

// Return a copy in which only the kind of the value at a path is left.
function blanked(owner, path) {
  const [key, ...rest] = path.split(".");
  return { ...owner, [key]: rest.length ? blanked(owner[key], rest.join(".")) : kindOf(owner?.[key]) };
}

function isSameApartFrom(paths, one, other) {
  return JSON.stringify(paths.reduce(blanked, one)) === JSON.stringify(paths.reduce(blanked, other));
}

// Return the paths to a trace's data. All that Plotly's defaults and legend depend on lies elsewhere.
export function dataPaths(trace) {
  return [...POINTS, ...MARKERS[trace.type].filter((path) => kindOf(valueAt(trace, path)) === "object")];
}

function isTiedToOthers({ fill, stackgroup, zorder, xaxis, yaxis }) {
  return Boolean(fill?.startsWith("tonext") || stackgroup || zorder || xaxis || yaxis);
}

function canRedraw(trace, before, figure) {
  if (!(trace.type in MARKERS) || !isSameApartFrom(dataPaths(trace), trace, before)) return false;
  // Plotly takes a trace with no points out of the drawing.
  if (["x", "y", "z"].some((name) => trace[name]?.length === 0)) return false;
  if (trace.type === "scatter") return Boolean(trace.mode && trace.x && trace.y);
  // A colour bar would have to follow a scale that is taken from the data.
  if (trace.type !== "bar" && trace.showscale !== false && trace.zmin === undefined) return false;
  return figure.data.filter(({ type }) => type === trace.type).length === 1;
}

// Return the positions of the traces and the names of the axes that differ, or null if anything else does.
export function changesBetween(figure, before) {
  const { data, layout } = figure;
  if (data.length !== before.data.length || data.some(isTiedToOthers)) return null;
  const traces = [...data.keys()].filter((index) => data[index] !== before.data[index]);
  if (!traces.every((index) => canRedraw(data[index], before.data[index], figure))) return null;
  if (layout === before.layout) return { traces, axes: [] };
  const scales = AXES.flatMap((name) => ["range", ...TICKS].map((key) => `${name}.${key}`));
  if (!isSameApartFrom(scales, layout, before.layout)) return null;
  return { traces, axes: AXES.filter((name) => !isSameApartFrom([], layout[name], before.layout[name])) };
}
