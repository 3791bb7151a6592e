// Plotly sizes a legend's symbol by the mean of a trace's sizes, so the legend would change with every move.
// Such a trace leaves the legend to a stand-in with no points, which comes after the real traces.
const LEGEND_SYMBOL_SIZE = 14;

function needsStandIn({ type, marker, showlegend }) {
  return type === "scatter" && showlegend === true && typeof marker?.size === "object";
}

// Return the trace that the legend shows for this one, if any.
export function legendEntryOf(trace) {
  if (trace.showlegend === false) return null;
  const { type, name, mode, marker, line, fill, fillcolor, opacity } = trace;
  const entry = { type, name, mode, marker, line, fill, fillcolor, opacity, x: [null], y: [null] };
  if (needsStandIn(trace)) entry.marker = { ...marker, size: LEGEND_SYMBOL_SIZE };
  return entry;
}

// Return a real trace as Plotly takes it, with its place in the legend.
export function ranked(trace, index) {
  return { legendrank: index, ...trace, ...(needsStandIn(trace) ? { showlegend: false } : {}) };
}

export function withLegendStandIns(data) {
  const standIns = data.map((trace, index) => {
    return needsStandIn(trace) ? { ...legendEntryOf(trace), showlegend: true, legendrank: index } : null;
  });
  return [...data.map(ranked), ...standIns.filter(Boolean)];
}
