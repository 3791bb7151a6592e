// Gives the paths of a plain line or area their new course. Plotly would style each path anew, and trace it twice.

// Plotly cuts a line off at 20 times the chart's size, as browsers draw longer ones wrongly.
const FARTHEST = 19;

function isPlain({ mode, line, fill, hoverinfo, connectgaps, error_x, error_y }) {
  const hasMore = connectgaps || line?.simplify || error_x?.visible || error_y?.visible;
  // A hover over an area reads outlines that Plotly makes as it draws.
  const hasPlainFill = fill === "none" || (fill === "toself" && hoverinfo === "skip");
  return mode === "lines" && line.shape === "linear" && hasPlainFill && !hasMore;
}

// Return the path of each piece between gaps, or null if a point is too far outside the chart.
function pathsThrough(points, xaxis, yaxis) {
  const paths = [];
  let isAfterGap = true;
  for (const point of points) {
    const left = xaxis.c2p(point.x);
    const top = yaxis.c2p(point.y);
    if (!Number.isFinite(left + top)) {
      // On a logarithmic axis, Plotly runs a line off the chart towards a value of zero.
      if (Number.isFinite(point.x + point.y)) return null;
      isAfterGap = true;
    } else if (Math.abs(left) > FARTHEST * xaxis._length || Math.abs(top) > FARTHEST * yaxis._length) {
      return null;
    } else if (isAfterGap) {
      paths.push(`M${left},${top}`);
      isAfterGap = false;
    } else {
      paths[paths.length - 1] += `L${left},${top}`;
    }
  }
  return paths;
}

// `points` is Plotly's calculated data. Return false, with nothing done, if it takes Plotly to draw them.
export function moveLines(layer, { xaxis, yaxis }, points) {
  const { trace } = points[0];
  if (!isPlain(trace)) return false;
  const root = layer.querySelector(`.trace${trace.uid}`);
  const group = root?.querySelector(".lines");
  const model = group?.firstElementChild;
  const paths = model && pathsThrough(points, xaxis, yaxis);
  if (!paths?.length) return false;

  root.__data__ = points;
  group.__data__ = points;
  const lines = [...group.children];
  paths.forEach((path, index) => {
    const line = lines[index] ?? group.appendChild(model.cloneNode());
    line.setAttribute("d", path);
    line.__data__ = points;
  });
  for (const line of lines.slice(paths.length)) line.remove();
  root.querySelector(".js-fill")?.setAttribute("d", `${paths.join("Z")}Z`);
  return true;
}
