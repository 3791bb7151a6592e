// Plotly sizes a legend's symbol by the mean of a trace's sizes, so the legend would change with every move.
// Such a trace leaves the legend to a stand-in with no points, which comes after the real traces.
const SYMBOL_SIZE = 14;

export function withLegendStandIns(data) {
  const traces = data.map((trace, index) => ({ legendrank: index, ...trace }));
  const standIns = [];
  for (const trace of traces) {
    if (trace.type !== "scatter" || trace.showlegend === false || typeof trace.marker?.size !== "object") continue;
    standIns.push({ ...trace, x: [null], y: [null], marker: { ...trace.marker, size: SYMBOL_SIZE } });
    trace.showlegend = false;
  }
  return [...traces, ...standIns];
}
