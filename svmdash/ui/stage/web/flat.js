// Without WebGL, Plotly leaves a 3-D chart blank. This draws it as a fixed 2-D picture, seen from its camera.
const AXES = ["x", "y", "z"];
const WIRES = 24;
const GAP = [NaN, NaN, NaN];

let webGL;

export function hasWebGL() {
  webGL ??= Boolean(document.createElement("canvas").getContext("webgl"));
  return webGL;
}

function pointsOf({ x, y, z }) {
  return Array.from(x, (_, index) => [x[index], y[index], z[index]]);
}

function everyFew(length) {
  const count = Math.min(length, WIRES);
  return Array.from({ length: count }, (_, index) => Math.round((index * (length - 1)) / (count - 1)));
}

function wiresOf({ x, y, z }) {
  const across = everyFew(y.length).map((row) => Array.from(x, (value, column) => [value, y[row], z[row][column]]));
  const along = everyFew(x.length).map((column) => Array.from(y, (value, row) => [x[column], value, z[row][column]]));
  return [...across, ...along].flatMap((wire) => [...wire, GAP]);
}

// Return a 3-D trace as points in space, and the style of a 2-D trace through them.
function outlineOf(trace, ink) {
  if (trace.type === "surface") {
    const color = trace.colorscale?.at(-1)[1] ?? ink;
    return { points: wiresOf(trace), style: { mode: "lines", line: { color, width: 0.7 }, opacity: 0.6 } };
  }
  const points = pointsOf(trace);
  if (trace.type === "mesh3d") {
    const triangle = (_, face) => [points[trace.i[face]], points[trace.j[face]], points[trace.k[face]], GAP];
    const style = { mode: "none", fill: "toself", fillcolor: trace.color, opacity: trace.opacity };
    return { points: Array.from(trace.i, triangle).flat(), style };
  }
  // WebGL draws markers larger, and lines thinner, than SVG does.
  const marker = { ...trace.marker, size: 2 * (trace.marker?.size ?? 3) };
  const line = { ...trace.line, width: (trace.line?.width ?? 4) / 2 };
  return { points, style: { mode: trace.mode, text: trace.text, marker, line } };
}

function rangeOf(outlines, axis) {
  const values = outlines.flatMap(({ points }) => points.map((point) => point[axis])).filter(Number.isFinite);
  return [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
}

// Return a function from a point in space to a place in the picture.
function projection(scene, ranges) {
  const { x, y, z } = scene.camera.eye;
  const turn = Math.atan2(y, x);
  const tilt = Math.atan2(z, Math.hypot(x, y));
  return (point) => {
    const [u, v, w] = ranges.map(([low, high], axis) => {
      const share = (point[axis] - low) / (high - low || 1);
      return (share - 0.5) * (scene.aspectratio?.[AXES[axis]] ?? 1);
    });
    const towardsEye = u * Math.cos(turn) + v * Math.sin(turn);
    return { x: v * Math.cos(turn) - u * Math.sin(turn), y: w * Math.cos(tilt) - towardsEye * Math.sin(tilt) };
  };
}

export function flattened({ data, layout: { scene, ...layout } }) {
  const ink = layout.font.color;
  const outlines = data.map((trace) => outlineOf(trace, ink));
  const ranges = AXES.map((name, axis) => scene[`${name}axis`].range ?? rangeOf(outlines, axis));
  const project = projection(scene, ranges);
  const traceOf = ({ points, style }) => {
    const places = points.map(project);
    return { type: "scatter", x: places.map(({ x }) => x), y: places.map(({ y }) => y), hoverinfo: "skip", ...style };
  };

  // The axes start from the corner of the floor that is furthest from the eye.
  const farSide = AXES.map((name) => (name !== "z" && scene.camera.eye[name] < 0 ? 1 : 0));
  const corner = ranges.map((range, axis) => range[farSide[axis]]);
  const axes = AXES.map((name, axis) => {
    const end = corner.with(axis, ranges[axis][1 - farSide[axis]]);
    const text = ["", scene[`${name}axis`].title.text];
    const textposition = name === "z" ? "top center" : "bottom center";
    return { points: [corner, end], style: { mode: "lines+text", text, textposition, line: { color: ink, width: 1 } } };
  });
  const xaxis = { visible: false, range: [-0.8, 0.8] };
  const yaxis = { visible: false, range: [-0.8, 0.8], scaleanchor: "x" };
  return { data: [...axes, ...outlines].map(traceOf), layout: { ...layout, xaxis, yaxis } };
}
