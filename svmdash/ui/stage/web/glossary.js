// Marks the glossary's terms in text, and opens their definitions.
import { element, withAttributes } from "./dom.js";

const LATIN = "[A-Za-z]";
const escaped = (text) => text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
// Scripts without spaces, such as Chinese, have no edges of words to look for.
const whole = (text, ending = "") =>
  (new RegExp(`^${LATIN}`).test(text) ? `(?<!${LATIN}|['’])` : "") +
  escaped(text) +
  (new RegExp(`${LATIN}$`).test(text) ? `${ending}(?!${LATIN})` : "");

export function entry(term) {
  const english = term.english === term.name ? "" : ` (${term.english})`;
  const symbols = term.symbols.length ? element("span", "svm-symbols", term.symbols.join("  ")) : "";
  return [element("dt", "", term.name + english, symbols), element("dd", "", term.definition)];
}

export class Glossary {
  constructor(root) {
    this.card = withAttributes(element("dl", "svm-definition"), { popover: "auto", "aria-live": "polite" });
    root.append(this.card);
    const open = (event) => {
      const marks = event.composedPath().filter((each) => each.terms);
      if (!marks.length || (event.type === "keydown" && !["Enter", " "].includes(event.key))) return;
      event.preventDefault();
      // θ₀ has an entry of its own, and holds a θ: the outer mark is the more exact.
      this.open(marks.at(-1));
    };
    root.addEventListener("click", open);
    root.addEventListener("keydown", open);
    root.addEventListener("focusout", () => this.card.matches(":hover") || this.card.togglePopover(false));
    this.use([]);
  }

  use(terms) {
    this.words = new Map();
    this.symbols = new Map();
    for (const term of terms) {
      for (const word of [term.name, ...term.forms]) this.words.set(word.toLowerCase(), [term]);
      for (const symbol of term.symbols) this.symbols.set(symbol, [...(this.symbols.get(symbol) ?? []), term]);
    }
    const choices = [
      ...[...this.words.keys()].map((word) => [word, whole(word, "s?")]),
      ...[...this.symbols.keys()].map((symbol) => [symbol, whole(symbol)]),
    ].sort(([a], [b]) => b.length - a.length);
    // What stands in quotation marks is the visitor's own text.
    this.pattern = new RegExp(`(${["“[^”]*”", ...choices.map(([, source]) => source)].join("|")})`, "gi");
  }

  // Return text as nodes. An entry is marked once, unless it is in `seen` already.
  marked(text, seen) {
    return text.split(this.pattern).map((piece, index) => {
      const word = piece.toLowerCase();
      const terms = index % 2 && (this.symbols.get(piece) ?? this.words.get(word) ?? this.words.get(word.slice(0, -1)));
      if (!terms || seen.has(terms[0].name + this.symbols.has(piece))) return piece;
      seen.add(terms[0].name + this.symbols.has(piece));
      return Object.assign(withAttributes(element("span", "svm-term", piece), { role: "term", tabindex: 0 }), { terms });
    });
  }

  define(node, symbol) {
    node.terms = this.symbols.get(symbol);
    if (node.terms) node.classList.add("svm-symbol");
    return node;
  }

  open(mark) {
    this.card.replaceChildren(...mark.terms.flatMap(entry));
    this.card.togglePopover(true);
    const place = mark.getBoundingClientRect();
    const { width, height } = this.card.getBoundingClientRect();
    const fitsBelow = place.bottom + height + 14 < innerHeight;
    this.card.style.left = `${Math.max(8, Math.min(place.left, innerWidth - width - 8))}px`;
    this.card.style.top = `${fitsBelow ? place.bottom + 6 : Math.max(8, place.top - height - 6)}px`;
    addEventListener("scroll", () => this.card.isConnected && this.card.togglePopover(false), { capture: true, once: true });
  }
}
