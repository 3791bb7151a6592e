// From a figure as it was sent to a copy for Plotly, in the page's theme and at the presenter's size.
export const PRESENTING = { text: 1.5, marker: 1.35, line: 1.6 };
const ARRAYS = { f4: Float32Array, f8: Float64Array };

export function numbersIn(base64, dtype) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return new ARRAYS[dtype](bytes.buffer);
}

function decoded({ bdata, dtype, shape }) {
  const numbers = numbersIn(bdata, dtype);
  const [rows, ...others] = shape.split(",").map(Number);
  if (!others.length) return numbers;
  const length = numbers.length / rows;
  return Array.from({ length: rows }, (_, row) => numbers.subarray(row * length, (row + 1) * length));
}

// Other sizes and widths, such as a bar's or a contour's, are in the data's units.
function enlargement(owner, key) {
  if (key === "size" && owner.endsWith("font")) return PRESENTING.text;
  if (key === "size" && owner === "marker") return PRESENTING.marker;
  if (key === "width" && owner === "line") return PRESENTING.line;
  return 1;
}

export function revived(value, look, key = "", owner = "") {
  if (typeof value === "string") {
    return look.swaps ? value.replace(/#[0-9a-f]{6}/g, (colour) => look.swaps[colour] ?? colour) : value;
  }
  if (typeof value === "number") return look.present ? value * enlargement(owner, key) : value;
  if (value === null || typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map((item) => revived(item, look, key, owner));
  if ("bdata" in value) return decoded(value);
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, revived(item, look, name, key)]));
}

// The other margins grow by themselves.
export function makeRoomForLargeText({ margin, xaxis, yaxis }) {
  margin.t *= PRESENTING.text;
  if (yaxis.automargin === false) margin.l *= PRESENTING.text;
  if (xaxis.automargin === false) margin.b *= PRESENTING.text;
}
