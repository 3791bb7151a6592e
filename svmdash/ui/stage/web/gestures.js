// Taps, drags and their keyboard equivalents on a chart.
const REACH = { mouse: 12, pen: 16, touch: 24 };
const WOBBLE = 4;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export function listen(chart) {
  const { canvas } = chart;
  canvas.addEventListener("pointerdown", (event) => press(chart, event), true);
  canvas.addEventListener("pointermove", (event) => event.buttons || hover(chart, event));
  canvas.addEventListener("pointerleave", (event) => event.buttons || highlight(chart, undefined));
  canvas.addEventListener("keydown", (event) => key(chart, event) && event.preventDefault());
  canvas.addEventListener("blur", () => highlight(chart, (chart.cursor = undefined)));
  // A finger on a point drags it; anywhere else it scrolls the page.
  const hold = (event) => chart.held && event.cancelable && (event.preventDefault(), event.stopPropagation());
  for (const type of ["touchstart", "touchmove"]) canvas.addEventListener(type, hold, { capture: true, passive: false });
}

function pixelsOf(chart, event) {
  const box = chart.canvas.getBoundingClientRect();
  return { left: event.clientX - box.left, top: event.clientY - box.top };
}

const apart = (a, b) => Math.hypot(a.left - b.left, a.top - b.top);

function nearestMark(chart, pixels, reach) {
  let nearest;
  for (const mark of chart.marks) {
    const distance = apart(chart.toPixels(mark), pixels);
    if (distance <= reach) [nearest, reach] = [mark, distance];
  }
  return nearest;
}

function highlight(chart, place) {
  if (chart.spec.linked) chart.lightAll(place?.id);
  else chart.point(place);
}

function hover(chart, event) {
  const pixels = pixelsOf(chart, event);
  const mark = chart.contains(pixels) ? nearestMark(chart, pixels, REACH.mouse) : undefined;
  chart.canvas.dataset.cursor = mark && chart.spec.drag ? "grab" : chart.spec.gestures ? "pointer" : "";
  if (mark !== chart.pointed) highlight(chart, mark);
}

function press(chart, down) {
  const start = pixelsOf(chart, down);
  if (down.button || !chart.contains(start) || down.target.closest(".modebar, .legend")) return;
  const mark = nearestMark(chart, start, REACH[down.pointerType] ?? REACH.mouse);
  if (!chart.spec.gestures) return highlight(chart, mark);
  chart.held = mark && chart.spec.drag;
  // This keeps Plotly, which listens for mouse events, from starting a zoom.
  if (chart.held) down.preventDefault();
  let [moved, last] = [false, start];
  const drag = (moving) => {
    const place = chart.toUnits(last);
    chart.point(place);
    chart.send({ kind: "drag", mark: mark.id, ...place, first: !moved }, moving);
  };
  const listening = new AbortController();
  const follow = (event) => {
    if (event.pointerId !== down.pointerId) return;
    if (event.type === "pointermove") {
      last = pixelsOf(chart, event);
      if (!moved && apart(last, start) < WOBBLE) return;
      if (chart.held) drag(true);
      moved = true;
      return;
    }
    listening.abort();
    if (moved && chart.held) drag(false);
    else if (!moved && event.type === "pointerup") chart.send({ kind: "tap", mark: mark?.id, ...chart.toUnits(start) });
    chart.held = false;
    chart.point(undefined);
    chart.canvas.focus({ preventScroll: true });
  };
  // On the window, as Plotly covers the page while a button is down.
  for (const type of ["pointermove", "pointerup", "pointercancel"]) {
    window.addEventListener(type, follow, { signal: listening.signal, capture: true });
  }
}

function key(chart, event) {
  const { spec, marks } = chart;
  const arrow = ARROWS[event.key];
  if (event.target !== chart.canvas || event.ctrlKey || event.metaKey || event.altKey) return false;
  if (spec.frame) return arrow && (chart.send({ kind: "step", x: arrow[0], y: arrow[1] }), true);

  const index = marks.findIndex((mark) => mark.id === chart.cursor?.id);
  const turn = { n: 1, p: -1 }[event.key.toLowerCase()];
  const middle = { left: chart.canvas.clientWidth / 2, top: chart.canvas.clientHeight / 2 };
  let cursor = chart.cursor ?? chart.toUnits(middle);
  if (turn && marks.length) {
    cursor = marks.at((Math.max(index, turn < 0 ? 0 : -1) + turn) % marks.length);
  } else if (event.key === "Escape") {
    cursor = { x: cursor.x, y: cursor.y };
  } else if (arrow && spec.gestures) {
    const [{ left, top }, stride] = [chart.toPixels(cursor), event.shiftKey ? 30 : 6];
    const place = chart.toUnits({ left: left + stride * arrow[0], top: top - stride * arrow[1] });
    const dragging = spec.drag && index >= 0;
    if (dragging) chart.send({ kind: "drag", mark: cursor.id, ...place, first: !cursor.moved });
    cursor = dragging ? { ...place, id: cursor.id, moved: true } : place;
  } else if (event.key === "Enter" && spec.gestures) {
    chart.send({ kind: "tap", mark: marks[index]?.id, x: cursor.x, y: cursor.y });
  } else if (["Delete", "Backspace"].includes(event.key) && spec.gestures && index >= 0) {
    chart.send({ kind: "delete", mark: cursor.id });
    cursor = { x: cursor.x, y: cursor.y };
  } else {
    return false;
  }
  highlight(chart, (chart.cursor = cursor));
  return true;
}
