// Text only ever reaches the page as text nodes.
export function element(tag, className = "", ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

export function withAttributes(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

// Writing the same text again would still make the browser lay the page out.
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

export function nextPaint() {
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}

// Complete one of the labels from labels.py.
export function filled(label, name) {
  return label.replace("{name}", () => name);
}

export function icon(outline) {
  const namespace = "http://www.w3.org/2000/svg";
  const picture = document.createElementNS(namespace, "svg");
  picture.append(withAttributes(document.createElementNS(namespace, "path"), { d: outline }));
  return withAttributes(picture, { class: "svm-icon", viewBox: "0 0 16 16", "aria-hidden": "true" });
}

// Make `parts` match `specs`, keeping the parts that stay, so that focus, drags and zoom survive a redraw.
export function keyed(parts, specs, keyOf, make, parentOf) {
  const keys = new Set(specs.map(keyOf));
  for (const [key, part] of parts) {
    if (keys.has(key)) continue;
    part.close?.();
    part.root.remove();
    parts.delete(key);
  }
  const placed = new Map();
  for (const spec of specs) {
    const key = keyOf(spec);
    if (!parts.has(key)) parts.set(key, make(spec));
    const node = parts.get(key).root;
    const parent = parentOf(spec);
    const position = placed.get(parent) ?? 0;
    if (parent.children[position] !== node) parent.insertBefore(node, parent.children[position] ?? null);
    placed.set(parent, position + 1);
  }
}
