// Pointing, tapping and dragging on a chart. Distances are in pixels.
const REACH = { mouse: 12, pen: 16, touch: 24 };
const WOBBLE = 4;
const DOUBLE_CLICK_MS = 400;

export function listenToPointer(chart) {
  const { canvas } = chart;
  canvas.addEventListener("pointerdown", (event) => press(chart, event), true);
  canvas.addEventListener("pointermove", (event) => {
    if (!event.buttons) hover(chart, event);
  });
  canvas.addEventListener("pointerleave", (event) => {
    if (!event.buttons) chart.highlight(undefined);
  });
  // A finger on a point drags it; anywhere else it scrolls the page.
  const keepFromScrolling = (event) => {
    if (!chart.held || !event.cancelable) return;
    event.preventDefault();
    event.stopPropagation();
  };
  for (const type of ["touchstart", "touchmove"]) {
    canvas.addEventListener(type, keepFromScrolling, { capture: true, passive: false });
  }
}

export function apart(a, b) {
  return Math.hypot(a.left - b.left, a.top - b.top);
}

function nearestMark(chart, pixels, reach) {
  let nearest;
  let shortest = reach;
  for (const mark of chart.marks) {
    const distance = apart(chart.toPixels(mark), pixels);
    if (distance <= shortest) {
      nearest = mark;
      shortest = distance;
    }
  }
  return nearest;
}

function cursorOver(chart, mark) {
  if (mark && chart.spec.drag) return "grab";
  return chart.spec.gestures ? "pointer" : "";
}

function hover(chart, event) {
  const pixels = chart.pixelsOf(event);
  const mark = chart.contains(pixels) ? nearestMark(chart, pixels, REACH.mouse) : undefined;
  chart.canvas.dataset.cursor = cursorOver(chart, mark);
  if (mark !== chart.pointed) chart.highlight(mark);
}

function press(chart, event) {
  const start = chart.pixelsOf(event);
  if (event.button || !event.isPrimary || !chart.contains(start) || event.target.closest(".legend")) return;
  const reach = REACH[event.pointerType] ?? REACH.mouse;
  const mark = nearestMark(chart, start, reach);
  if (!chart.spec.gestures) {
    chart.highlight(mark);
    return;
  }
  const { lastTap } = chart;
  const repeats = lastTap && event.timeStamp - lastTap.time < DOUBLE_CLICK_MS && apart(start, lastTap.at) < reach / 2;
  chart.held = Boolean(mark && chart.spec.drag);
  // This keeps Plotly, which listens for mouse events, from starting a zoom.
  if (chart.held) event.preventDefault();
  new Stroke(chart, { start, mark, repeats, pointerId: event.pointerId }).follow();
}

// One press, until it is let go: a tap, or the drag of a mark.
class Stroke {
  constructor(chart, { start, mark, repeats, pointerId }) {
    Object.assign(this, { chart, start, mark, repeats, pointerId });
    this.last = start;
    this.moved = false;
    this.listening = new AbortController();
  }

  follow() {
    // On the window, as Plotly covers the page while a button is down.
    const options = { signal: this.listening.signal, capture: true };
    addEventListener("pointermove", (event) => this.move(event), options);
    // The press of a second finger starts a pinch, and so ends this.
    for (const type of ["pointerup", "pointercancel", "pointerdown"]) {
      addEventListener(type, (event) => this.end(event), options);
    }
  }

  move(event) {
    if (event.pointerId !== this.pointerId) return;
    this.last = this.chart.pixelsOf(event);
    if (!this.moved && apart(this.last, this.start) < WOBBLE) return;
    if (this.chart.held) this.sendDrag(true);
    this.moved = true;
  }

  sendDrag(moving) {
    const place = this.chart.toUnits(this.last);
    this.chart.point(place);
    this.chart.send({ kind: "drag", mark: this.mark.id, ...place, first: !this.moved }, moving);
  }

  end(event) {
    const { chart } = this;
    this.listening.abort();
    if (this.moved && chart.held) {
      this.sendDrag(false);
    } else if (!this.moved && event.type === "pointerup") {
      // A double click counts once.
      if (!this.repeats) chart.send({ kind: "tap", mark: this.mark?.id, ...chart.toUnits(this.start) });
      chart.lastTap = { time: event.timeStamp, at: this.start };
    }
    chart.held = false;
    chart.point(undefined);
    chart.canvas.focus({ preventScroll: true });
  }
}
