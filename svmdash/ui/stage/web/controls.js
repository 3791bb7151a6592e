// Controls that report while they move. Each maker returns its node, and how to show a value from the server.
import { element, keyed, withAttributes } from "./dom.js";

const input = (type, label) => withAttributes(element("input"), { type, "aria-label": label });
const shortened = (value, digits) => String(Number(value.toPrecision(digits)));

function slider({ label, span, step, hint, whole, compact, stops }, send) {
  const [range, typed] = [input("range", label), input("text", `${label}, typed`)];
  const position = step ? (value) => value : Math.log10;
  const [min, max] = span.map(position);
  // A whole number of steps, so that both ends can be reached.
  const stride = step ?? (max - min) / (stops.length ? stops.length - 1 : Math.round((max - min) / 0.05)) - 1e-12;
  Object.assign(range, { min, max, step: stride });
  const chosen = () => {
    const away = (stop) => Math.abs(position(stop) - range.value);
    if (stops.length) return String(stops.reduce((best, stop) => (away(stop) < away(best) ? stop : best)));
    if (step) return range.value;
    return whole ? String(Math.round(10 ** range.value)) : shortened(10 ** range.value, 2);
  };
  const announce = (text) => range.setAttribute("aria-valuetext", (typed.value = text));
  range.oninput = () => (announce(chosen()), send(chosen(), true));
  range.onchange = () => send(chosen());
  typed.inputMode = span[0] < 0 ? "text" : "decimal";
  typed.oninput = () => (typed.dataset.editing = "true");
  typed.onblur = () => delete typed.dataset.editing;
  typed.onchange = () => (typed.onblur(), send(typed.value.trim()));
  const name = element("span", "svm-name", element("b", "", label), element("small", "", hint));
  const show = ({ value }) => {
    if (typed.dataset.editing) return;
    announce(whole ? String(value) : shortened(value, 4));
    if (Number(chosen()) !== value) range.value = position(value);
  };
  return { root: element("div", `svm-slider${compact ? " svm-compact" : ""}`, name, typed, range), show };
}

function pressable({ label, options, kind }, send) {
  const isOn = (button) => button.getAttribute("aria-pressed") === "true";
  const buttons = options.map(([value, text]) => Object.assign(element("button", "", text), { value }));
  const press = (values) => buttons.forEach((button) => button.setAttribute("aria-pressed", values.includes(button.value)));
  for (const button of buttons) {
    button.onclick = () => {
      const on = kind === "chips" ? buttons.filter((each) => isOn(each) !== (each === button)) : [button];
      if (!on.length) return;
      press(on.map((each) => each.value));
      send(on.map((each) => each.value).join("~"));
    };
  }
  const group = withAttributes(element("div", "svm-options", ...buttons), { role: "group", "aria-label": label });
  return { root: element("div", "svm-field", element("span", "", label), group), show: ({ value }) => press(value.split("~")) };
}

function menu({ label, options }, send) {
  const select = withAttributes(element("select"), { "aria-label": label });
  select.append(...options.map(([value, text]) => new Option(text, value)));
  select.onchange = () => send(select.value);
  return { root: element("label", "svm-menu", element("span", "", label), select), show: ({ value }) => (select.value = value) };
}

function toggle({ label }, send) {
  const box = withAttributes(element("input"), { type: "checkbox", role: "switch" });
  box.onchange = () => send(box.checked ? "1" : "0");
  return { root: element("label", "svm-switch", box, label), show: ({ value }) => (box.checked = value) };
}

function text({ label }, send) {
  const box = withAttributes(element("textarea"), { rows: 2, maxlength: 1000, spellcheck: false, "aria-label": label });
  box.oninput = () => send(box.value, true);
  box.onchange = () => send(box.value);
  const show = ({ value }) => box.value !== value && (box.value = value);
  return { root: element("label", "svm-field", element("span", "", label), box), show };
}

function entry({ label, placeholder }, send) {
  const box = Object.assign(input("text", label), { placeholder, spellcheck: false });
  box.oninput = () => (box.dataset.editing = "true");
  box.onblur = () => delete box.dataset.editing;
  box.onchange = () => (box.onblur(), send(box.value.trim()));
  const show = ({ value }) => box.dataset.editing || (box.value = value);
  return { root: element("label", "svm-field", element("span", "", label), box), show };
}

// A folded group of controls. Only the visitor opens or closes it.
function group({ label }) {
  const inside = element("div", "svm-controls");
  return { root: element("details", "svm-group", element("summary", "", label), inside), inside, show() {} };
}

function withGroups(specs) {
  const heading = (spec, index) => spec.group && spec.group !== specs[index - 1]?.group;
  return specs.flatMap((spec, index) => (heading(spec, index) ? [groupOf(spec), spec] : [spec]));
}

const groupOf = (spec) => ({ kind: "group", name: spec.group, label: spec.group });

function button({ label }, send) {
  const root = element("button", "svm-button", label);
  root.onclick = () => send(null);
  const show = ({ enabled, primary }) => ((root.disabled = !enabled), root.classList.toggle("svm-primary", primary));
  return { root, show };
}

const MAKERS = { slider, choice: pressable, chips: pressable, menu, switch: toggle, text, entry, group, button };
const keyOf = ({ kind, name, label, span, stops, options }) => JSON.stringify([kind, name, label, span, stops, options]);

export class Controls {
  constructor(parent, send) {
    Object.assign(this, { parent, send, parts: new Map(), last: null });
  }

  // Until the server has caught up, the control in the visitor's hand knows better than the scene.
  show(specs, settled) {
    const make = (spec) =>
      MAKERS[spec.kind](spec, (value, moving) => ((this.last = spec.name), this.send(spec.name, value, moving)));
    const parentOf = (spec) => (spec.group ? this.parts.get(keyOf(groupOf(spec))).inside : this.parent);
    keyed(this.parts, withGroups(specs), keyOf, make, parentOf);
    for (const spec of specs) {
      if (settled || spec.name !== this.last || spec.kind === "button") this.parts.get(keyOf(spec)).show(spec);
    }
  }
}
