// The keyboard's equivalent of every gesture. Each handler returns whether it used the key.
import { ZOOM_STEP } from "./ranges.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const TURNS = { n: 1, p: -1 };
const ZOOMS = { "+": 1 / ZOOM_STEP, "=": 1 / ZOOM_STEP, "-": ZOOM_STEP };
const STRIDE_PIXELS = { short: 6, long: 30 };

export function listenToKeys(chart) {
  const { canvas } = chart;
  canvas.addEventListener("keydown", (event) => {
    if (event.target !== canvas || event.ctrlKey || event.metaKey || event.altKey || !chart.hasAxes) return;
    const handle = chart.spec.frame ? stepFrame : useCursor;
    if (zoom(chart, event) || handle(chart, event)) event.preventDefault();
  });
  canvas.addEventListener("blur", () => setCursor(chart, undefined));
}

function zoom(chart, { key }) {
  if (!(key in ZOOMS)) return false;
  chart.zoomBy(ZOOMS[key]);
  return true;
}

function stepFrame(chart, { key }) {
  if (!(key in ARROWS)) return false;
  const [x, y] = ARROWS[key];
  chart.send({ kind: "step", x, y });
  return true;
}

function setCursor(chart, cursor) {
  chart.cursor = cursor;
  chart.highlight(cursor);
}

// The cursor is a place, with a mark's id while it has picked one.
function useCursor(chart, { key, shiftKey }) {
  const { spec, marks, canvas } = chart;
  const cursor = chart.cursor ?? chart.toUnits({ left: canvas.clientWidth / 2, top: canvas.clientHeight / 2 });
  const place = { x: cursor.x, y: cursor.y };
  const index = marks.findIndex((mark) => mark.id === cursor.id);
  const hasMark = index >= 0;
  const turn = TURNS[key.toLowerCase()];

  if (turn && marks.length) {
    const first = turn > 0 ? 0 : -1;
    setCursor(chart, marks.at(hasMark ? (index + turn) % marks.length : first));
  } else if (key === "Escape" && hasMark) {
    setCursor(chart, place);
  } else if (key in ARROWS && spec.gestures) {
    const stride = shiftKey ? STRIDE_PIXELS.long : STRIDE_PIXELS.short;
    moveCursor(chart, cursor, { direction: ARROWS[key], stride, dragging: spec.drag && hasMark });
  } else if (key === "Enter" && spec.gestures) {
    chart.send({ kind: "tap", mark: marks[index]?.id, ...place });
    setCursor(chart, cursor);
  } else if (["Delete", "Backspace"].includes(key) && spec.gestures && hasMark) {
    chart.send({ kind: "delete", mark: cursor.id });
    setCursor(chart, place);
  } else {
    return false;
  }
  return true;
}

function moveCursor(chart, cursor, { direction: [right, up], stride, dragging }) {
  const { left, top } = chart.toPixels(cursor);
  const place = chart.toUnits({ left: left + stride * right, top: top - stride * up });
  if (dragging) {
    chart.send({ kind: "drag", mark: cursor.id, ...place, first: !cursor.moved });
    setCursor(chart, { ...place, id: cursor.id, moved: true });
  } else {
    setCursor(chart, place);
  }
}
