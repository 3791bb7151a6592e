// Two fingers pan and zoom a chart. One finger is left to scroll the page, or to drag a point.
import { apart } from "./gestures.js";
import { rangesOf } from "./ranges.js";

// Return the fingers' distance, and their middle as a share of each axis.
function gripOf(chart, touches) {
  const [first, second] = [...touches].map((touch) => chart.pixelsOf(touch));
  const { xaxis, yaxis } = chart.plot._fullLayout;
  const across = ((first.left + second.left) / 2 - xaxis._offset) / xaxis._length;
  const down = ((first.top + second.top) / 2 - yaxis._offset) / yaxis._length;
  return { distance: Math.max(apart(first, second), 1), shares: [across, 1 - down] };
}

// Return the ranges that keep under the fingers what was under them at the start.
function followed(ranges, start, now) {
  return ranges.map(([low, high], axis) => {
    const gripped = low + start.shares[axis] * (high - low);
    const length = ((high - low) * start.distance) / now.distance;
    const newLow = gripped - now.shares[axis] * length;
    return [newLow, newLow + length];
  });
}

export function listenToPinch(chart) {
  let start = null;
  let ranges = null;
  let wanted = null;

  function zoom() {
    chart.painter.zoomTo(wanted);
    wanted = null;
  }

  function follow(event) {
    if (event.touches.length !== 2 || !chart.canZoom || !event.cancelable) return;
    event.preventDefault();
    event.stopPropagation();
    const grip = gripOf(chart, event.touches);
    if (event.type === "touchstart") {
      start = grip;
      ranges = rangesOf(chart.plot);
    } else if (start) {
      if (!wanted) requestAnimationFrame(zoom);
      wanted = followed(ranges, start, grip);
    }
  }

  for (const type of ["touchstart", "touchmove"]) {
    chart.canvas.addEventListener(type, follow, { capture: true, passive: false });
  }
  chart.canvas.addEventListener("touchend", () => {
    start = null;
  });
}
