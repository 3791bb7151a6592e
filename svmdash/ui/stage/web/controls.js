// The controls of a scene. Each maker returns its node, and how to show a value from the server.
import { element, keyed, setText, withAttributes } from "./dom.js";
import { Slider } from "./slider.js";

const SEPARATOR = "~";

function field(tag, label, content) {
  return element(tag, "svm-field", element("span", "", label), content);
}

function slider(spec, send, labels) {
  return new Slider(spec, send, labels);
}

// A choice has one option pressed. Chips have one or more.
function pressable({ label, options, kind }, send) {
  const buttons = options.map(([value, text]) => Object.assign(element("button", "", text), { value }));
  let pressed = [];
  function press(values) {
    pressed = values;
    for (const button of buttons) button.setAttribute("aria-pressed", values.includes(button.value));
  }
  function toggled(value) {
    const values = options.map(([each]) => each);
    return values.filter((each) => (each === value ? !pressed.includes(each) : pressed.includes(each)));
  }
  for (const button of buttons) {
    button.onclick = () => {
      const values = kind === "chips" ? toggled(button.value) : [button.value];
      if (!values.length) return;
      press(values);
      send(values.join(SEPARATOR));
    };
  }
  const group = withAttributes(element("div", "svm-options", ...buttons), { role: "group", "aria-label": label });
  return {
    root: field("div", label, group),
    show({ value }) {
      press(kind === "chips" ? value.split(SEPARATOR) : [value]);
    },
  };
}

function menu({ label, options }, send) {
  const select = withAttributes(element("select"), { "aria-label": label });
  select.append(...options.map(([value, text]) => new Option(text, value)));
  select.onchange = () => send(select.value);
  return {
    root: element("label", "svm-menu", element("span", "", label), select),
    show({ value }) {
      if (select.value !== value) select.value = value;
    },
  };
}

function toggle({ label }, send) {
  const box = withAttributes(element("input"), { type: "checkbox", role: "switch" });
  box.onchange = () => send(box.checked ? "1" : "0");
  return {
    root: element("label", "svm-switch", box, label),
    show({ value }) {
      box.checked = value;
    },
  };
}

function text({ label }, send) {
  const box = element("textarea");
  withAttributes(box, { rows: 2, maxlength: 1000, spellcheck: false, "aria-label": label });
  box.oninput = () => send(box.value, true);
  box.onchange = () => send(box.value);
  return {
    root: field("label", label, box),
    show({ value }) {
      if (box.value !== value) box.value = value;
    },
  };
}

function entry({ label }, send) {
  const box = withAttributes(element("input"), { type: "text", spellcheck: false, "aria-label": label });
  let editing = false;
  box.oninput = () => {
    editing = true;
  };
  box.onblur = () => {
    editing = false;
  };
  box.onchange = () => {
    editing = false;
    send(box.value.trim());
  };
  return {
    root: field("label", label, box),
    show({ value, placeholder }) {
      box.placeholder = placeholder;
      if (!editing) box.value = value;
    },
  };
}

function button(spec, send) {
  const root = element("button", "svm-button");
  root.onclick = () => send(null);
  return {
    root,
    show({ label, enabled, primary }) {
      setText(root, label);
      root.disabled = !enabled;
      root.classList.toggle("svm-primary", primary);
    },
  };
}

// A folded group of controls. Only the visitor opens or closes it.
function group({ label }) {
  const inside = element("div", "svm-controls");
  return { root: element("details", "svm-group", element("summary", "", label), inside), inside };
}

const MAKERS = { slider, choice: pressable, chips: pressable, menu, switch: toggle, text, entry, group, button };

function groupOf(spec) {
  return { kind: "group", name: spec.group, label: spec.group };
}

function withGroups(specs) {
  return specs.flatMap((spec, index) => {
    const opensGroup = spec.group && spec.group !== specs[index - 1]?.group;
    return opensGroup ? [groupOf(spec), spec] : [spec];
  });
}

// A control is made anew when its key changes, which would end a drag or take the focus away.
function keyOf({ kind, name, label, options, compact, play }) {
  if (kind === "slider" || kind === "button") return JSON.stringify([kind, name, compact, play]);
  return JSON.stringify([kind, name, label, options]);
}

export class Controls {
  constructor(send) {
    this.send = send;
    this.root = element("div", "svm-controls");
    this.parts = new Map();
    this.lastUsed = null;
  }

  make(spec, labels) {
    const send = (value, moving) => {
      this.lastUsed = spec.name;
      this.send(spec.name, value, moving);
    };
    const part = MAKERS[spec.kind](spec, send, labels);
    part.root.dataset.control = spec.name;
    part.show?.(spec);
    return part;
  }

  show(specs, labels, settled) {
    // Labels change only with the language, and then every control is made anew.
    if (labels !== this.labels) keyed(this.parts, [], keyOf);
    this.labels = labels;
    const parentOf = (spec) => (spec.group ? this.parts.get(keyOf(groupOf(spec))).inside : this.root);
    keyed(this.parts, withGroups(specs), keyOf, (spec) => this.make(spec, labels), parentOf);
    for (const spec of specs) {
      // Until the server has caught up, the control in the visitor's hand knows better than the scene.
      const isInHand = !settled && spec.name === this.lastUsed && spec.kind !== "button";
      if (!isInHand) this.parts.get(keyOf(spec)).show(spec);
    }
  }
}
