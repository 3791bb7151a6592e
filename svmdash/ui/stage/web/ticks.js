// A logarithmic axis comes with its ticks. A close zoom may hold none of them, and then gets ticks of its own.
const SHARES = [1 / 8, 3 / 8, 5 / 8, 7 / 8];

// The ticks are either listed, or at every `dtick` powers of ten.
function lacksTicks({ type, tickvals, dtick, range }) {
  if (type !== "log") return false;
  const [low, high] = range;
  if (!tickvals) return Math.floor(high / dtick) - Math.ceil(low / dtick) < 1;
  return tickvals.filter((place) => place >= 10 ** low && place <= 10 ** high).length < 2;
}

// Long numbers get a power of ten, as on the axis's first ticks.
function written(number) {
  if (number >= 1e-4 && number < 1e6) return String(number);
  const [digits, exponent] = number.toExponential().split("e");
  return `${digits}×10<sup>${Number(exponent)}</sup>`.replace("-", "−");
}

// The label of a place is factor × place ** power, which puts γ on an axis of σ.
function ticksWithin([low, high], { factor = 1, power = 1 } = {}) {
  const digits = Math.min(Math.max(2, Math.ceil(1.2 - Math.log10(high - low))), 15);
  const places = SHARES.map((share) => 10 ** (low + share * (high - low)));
  const numbers = places.map((place) => Number((factor * place ** power).toPrecision(digits)));
  const tickvals = numbers.map((number) => (number / factor) ** (1 / power));
  return { tickmode: "array", tickvals, ticktext: numbers.map(written) };
}

export function keepTicksInView({ xaxis, yaxis, meta }) {
  if (lacksTicks(xaxis)) Object.assign(xaxis, ticksWithin(xaxis.range, meta?.xlabels));
  if (lacksTicks(yaxis)) Object.assign(yaxis, ticksWithin(yaxis.range));
}
