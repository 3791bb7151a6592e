// Moves the markers of a trace in which all look alike. Plotly would style each of them anew.

function hasOneLook({ mode, marker, fill, error_x, error_y }) {
  const values = [...Object.values(marker ?? {}), ...Object.values(marker?.line ?? {})];
  const isList = (value) => Array.isArray(value) || ArrayBuffer.isView(value);
  const hasMore = fill !== "none" || error_x?.visible || error_y?.visible;
  return mode === "markers" && !hasMore && !values.some(isList);
}

// `points` is Plotly's calculated data. Return false, with nothing done, if it takes Plotly to draw them.
export function moveMarkers(layer, { xaxis, yaxis, layerClipId }, points) {
  const { trace } = points[0];
  // Where some trace may overstep the axes, Plotly hides markers one by one.
  if (!hasOneLook(trace) || layerClipId) return false;
  const root = layer.querySelector(`.trace${trace.uid}`);
  const group = root?.querySelector(".points");
  const model = group?.firstElementChild;
  if (!model) return false;

  const radius = model.__data__.mrc;
  root.__data__ = points;
  group.__data__ = points;
  const markers = [...group.children];
  let count = 0;
  for (const point of points) {
    const left = xaxis.c2p(point.x);
    const top = yaxis.c2p(point.y);
    if (!Number.isFinite(left + top)) continue;
    const marker = markers[count++] ?? group.appendChild(model.cloneNode());
    const transform = `translate(${left},${top})`;
    if (marker.getAttribute("transform") !== transform) marker.setAttribute("transform", transform);
    // A hover reads the radius.
    marker.__data__ = Object.assign(point, { mrc: radius });
  }
  for (const marker of markers.slice(count)) marker.remove();
  return true;
}
