// The read-outs, the caption, the notes and the explanation of a scene.
import { element, setText } from "./dom.js";
import { Due } from "./due.js";
import { typeset } from "./formula.js";
import { Glossary, entry } from "./glossary.js";

const QUOTATION_OR_VALUE = /(“[^”]*”|(?<![A-Za-z])[A-Za-zα-ω] = −?\d(?:[\d.,]*\d)?)/;
const shown = new WeakMap();

export function showWords(stage, scene) {
  if (!shown.has(stage)) shown.set(stage, new Words(stage));
  shown.get(stage).show(scene);
}

export function closeWords(stage) {
  shown.get(stage)?.due.close();
}

class Words {
  constructor(stage) {
    this.stage = stage;
    this.glossary = new Glossary(stage.root);
    this.drawnFrom = new WeakMap();
    for (const name of ["first", "looking", "worked", "takeaway"]) this[name] = element("section", `svm-${name}`);
    this.terms = element("details", "svm-terms");
    stage.explanation.append(this.looking, this.worked, this.takeaway, this.terms);
    this.due = new Due(this.worked, () => this.work());
  }

  // Only what has changed is drawn again, so a drag does not lay out the paragraphs anew.
  fill(part, content, draw) {
    const key = this.termNames + JSON.stringify(content);
    if (this.drawnFrom.get(part) !== key) part.replaceChildren(...draw());
    this.drawnFrom.set(part, key);
  }

  marked(text, seen = new Set()) {
    const pieces = text.split("\x02");
    return pieces.map((piece, index) => element(index % 2 ? "strong" : "span", "", ...this.unbroken(piece, seen)));
  }

  // Return text as nodes, in which no line can break inside "σ = 0.38".
  unbroken(text, seen) {
    return text.split(QUOTATION_OR_VALUE).flatMap((piece, index) => {
      const nodes = this.glossary.marked(piece, seen);
      return index % 2 && !piece.startsWith("“") ? element("span", "svm-unbroken", ...nodes) : nodes;
    });
  }

  paragraphs(texts) {
    const seen = new Set();
    return texts.map((text) => element("p", "", ...this.marked(text, seen)));
  }

  show({ readouts, caption, formulas, notes, controls, explanation }) {
    const { stage } = this;
    const termNames = (explanation?.terms ?? []).map((term) => term.name).join();
    if (termNames !== this.termNames) this.glossary.use(explanation?.terms ?? []);
    this.termNames = termNames;

    const labels = readouts.map(([label]) => label);
    const readout = (label) => element("div", "", element("dt", "", ...this.marked(label)), element("dd"));
    this.fill(stage.readouts, labels, () => labels.map(readout));
    readouts.forEach(([, value], index) => setText(stage.readouts.children[index].lastChild, value));
    this.fill(stage.caption, caption, () => this.marked(caption));
    this.fill(stage.formulas, formulas, () => this.paragraphs(formulas));
    this.fill(stage.notes, notes, () => this.paragraphs(notes));
    stage.explanation.hidden = this.first.hidden = !explanation;
    if (!explanation) return;
    const home = controls.length || readouts.length ? stage.panel : stage.words;
    if (this.first.parentElement !== home) home.append(this.first);
    this.explain(explanation);
  }

  explain({ prose, formulas, terms, headings }) {
    const heading = (name) => element("h2", "", headings[name]);
    for (const name of ["first", "looking", "takeaway"]) {
      this.fill(this[name], prose[name], () => [heading(name), ...this.paragraphs([prose[name]].flat())]);
    }
    this.worked.hidden = !formulas.length;
    this.working = { title: headings.formulas, formulas };
    this.due.request(true);
    const sorted = () => [...terms].sort((a, b) => a.name.localeCompare(b.name));
    this.fill(this.terms, null, () => [
      element("summary", "", headings.terms),
      element("dl", "", ...sorted().map((term) => element("div", "", ...entry(term)))),
    ]);
  }

  work() {
    const { title, formulas } = this.working;
    const boxes = () => formulas.map(() => element("div", "svm-formula"));
    this.fill(this.worked, [title, formulas.length], () => [element("h2", "", title), ...boxes()]);
    formulas.forEach((each, index) => this.fill(this.worked.children[index + 1], each, () => this.formula(each)));
  }

  formula({ title, symbols, numbers, result }) {
    const define = (node, symbol) => this.glossary.define(node, symbol);
    const steps = [symbols, numbers && `= ${numbers}`, result && `= ${result}`];
    const [left, middle, right] = steps.map((text) => text && typeset(text, define));
    if (right) right.classList.add("svm-result");
    return [element("p", "", ...this.marked(title)), element("div", "", left, middle, right)];
  }
}
