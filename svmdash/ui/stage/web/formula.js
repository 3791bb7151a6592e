// Typesets the notation of formula.py as MathML. Text only ever reaches the page as text nodes.
import { element } from "./dom.js";

const LOWERED = ["₀₁₂₃₄₅₆₇₈₉ᵢⱼₘ", "0123456789ijm"];
const RAISED = ["⁰¹²³⁴⁵⁶⁷⁸⁹ᵀᵈ", "0123456789Td"];
const TOKEN = new RegExp(
  `\\d+(?:,\\d{3})*(?:\\.\\d+)?(?:e[−+]?\\d+)?|[A-Za-z]+|[${LOWERED[0]}]+|[${RAISED[0]}]+|\\S`,
  "gu",
);
const SPACED = "=≈≥≤<>+−×·";

function node(tag, ...children) {
  const made = document.createElementNS("http://www.w3.org/1998/Math/MathML", tag);
  made.append(...children);
  return made;
}

function operator(text, left = 0, right = left) {
  const made = node("mo", text);
  Object.entries({ lspace: `${left}em`, rspace: `${right}em`, stretchy: false }).forEach((each) => made.setAttribute(...each));
  return made;
}

// The letters are slanted by the style sheet, as not every computer has a font with mathematical italics.
function letters(text) {
  const made = node("mi", text);
  made.setAttribute("mathvariant", "normal");
  made.setAttribute("class", text === "Σ" ? "svm-sum" : text.length > 1 ? "svm-word" : "svm-letter");
  return made;
}

function atom(token, previous) {
  if (token === "½") return node("mfrac", node("mn", "1"), node("mn", "2"));
  if (/^\d/.test(token)) {
    const [digits, power] = token.split("e");
    if (!power) return node("mn", digits);
    const exponent = node("mn", power.replace(/^\+?(−?)0*/, "$1"));
    return node("mrow", node("mn", digits), operator("×", 0.05), node("msup", node("mn", "10"), exponent));
  }
  if (/^\p{L}/u.test(token)) return letters(token);
  const isSign = token === "−" && (!previous || `(,${SPACED}`.includes(previous));
  if (SPACED.includes(token) && !isSign) return operator(token, 0.25);
  return operator(token, 0, token === "," ? 0.3 : 0);
}

const plain = (token, [from, to]) => [...token].map((each) => to[from.indexOf(each)]).join("");

function raised(base, power) {
  if (base.localName !== "msub") return node("msup", base, power);
  const both = Object.assign(node("msubsup", ...base.children, power), { terms: base.terms });
  both.classList.add(...base.classList);
  return both;
}

// Read tokens up to the closing bracket. `define` makes a symbol open its definition.
function row(tokens, define) {
  const items = [];
  const group = () => (tokens.shift(), node("mrow", ...row(tokens, define)));
  let previous = "";
  while (tokens.length) {
    const token = tokens.shift();
    if (token === "]") break;
    if (token === "[") items.push(node("mrow", ...row(tokens, define)));
    else if (token === "/" && previous === "[" && tokens[0] === "[") items.push(node("mfrac", items.pop(), group()));
    else if (token === "^") items.push(raised(items.pop(), group()));
    else if (token === "_") items.push(node("msub", items.pop(), group()));
    else if (token === "√") {
      const radicand = group();
      radicand.setAttribute("class", "svm-radicand");
      items.push(node("mrow", operator("√"), radicand));
    } else if (LOWERED[0].includes(token[0])) {
      items.push(define(node("msub", items.pop(), node("mn", plain(token, LOWERED))), previous + token));
    } else if (RAISED[0].includes(token[0])) {
      const text = plain(token, RAISED);
      items.push(raised(items.pop(), define(atom(text), text === "T" ? token : text)));
    } else items.push(define(atom(token, previous), token));
    previous = token;
  }
  heighten(items);
  return items;
}

// Brackets stretch only with a font for mathematics, so those around a fraction are scaled instead.
function heighten(items) {
  const opened = [];
  items.forEach((item, position) => {
    const bracket = item.localName === "msup" ? item.firstChild : item;
    if (bracket.textContent === "(") opened.push(position);
    if (bracket.textContent !== ")" || !opened.length) return;
    const start = opened.pop();
    if (!items.slice(start, position).some((each) => each.localName === "mfrac")) return;
    for (const each of [items[start], bracket]) each.classList.add("svm-tall");
    if (item !== bracket) item.lastChild.classList.add("svm-lifted");
  });
}

// MathML does not break lines, so a long sum is set in pieces that can wrap.
export function typeset(text, define) {
  const pieces = [[]];
  for (const item of row(text.match(TOKEN) ?? [], define)) {
    const breaks = item.localName === "mo" && "=≈+−".includes(item.textContent) && item.getAttribute("lspace") !== "0em";
    if (breaks || (pieces.at(-1).at(-1)?.textContent === "," && pieces.at(-1).length > 5)) pieces.push([]);
    pieces.at(-1).push(item);
  }
  return element("span", "svm-math", ...pieces.filter((items) => items.length).map((items) => node("math", ...items)));
}
