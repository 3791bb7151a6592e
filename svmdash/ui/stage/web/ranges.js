// The part of a chart that is in view is a pair of ranges, [[left, right], [bottom, top]], as Plotly counts them.
export const ZOOM_STEP = 1.5;

export function rangesOf(plot) {
  const { xaxis, yaxis } = plot._fullLayout;
  return [[...xaxis.range], [...yaxis.range]];
}

export function setRanges(layout, [across, up]) {
  Object.assign(layout.xaxis, { range: [...across], autorange: false });
  Object.assign(layout.yaxis, { range: [...up], autorange: false });
}

// Return the ranges made `factor` times as long, about their middles.
export function scaled(ranges, factor) {
  return ranges.map(([start, end]) => {
    const middle = (start + end) / 2;
    return [middle + (start - middle) * factor, middle + (end - middle) * factor];
  });
}

export function isSmaller(ranges, others) {
  const length = ([start, end]) => Math.abs(end - start);
  return ranges.some((range, axis) => length(range) < 0.99 * length(others[axis]));
}

// Return ranges that also hold the places, with some room around them, or null if these do already.
export function widenedFor(ranges, places) {
  let isWidened = false;
  const widened = ranges.map(([start, end], axis) => {
    const room = 0.06 * (end - start);
    const range = [start, end];
    for (const place of places) {
      const value = axis ? place.y : place.x;
      // A point that was dragged to the very edge may lie a rounding error beyond it.
      if (end < start || (value > start - room / 20 && value < end + room / 20)) continue;
      range[0] = Math.min(range[0], value - room);
      range[1] = Math.max(range[1], value + room);
      isWidened = true;
    }
    return range;
  });
  return isWidened ? widened : null;
}
