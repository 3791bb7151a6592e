// Text only ever reaches the page as text nodes.
export function element(tag, className = "", ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

export function withAttributes(node, attributes) {
  Object.entries(attributes).forEach(([name, value]) => node.setAttribute(name, value));
  return node;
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
    if (!parts.has(keyOf(spec))) parts.set(keyOf(spec), make(spec));
    const [node, parent] = [parts.get(keyOf(spec)).root, parentOf(spec)];
    const position = placed.get(parent) ?? 0;
    if (parent.children[position] !== node) parent.insertBefore(node, parent.children[position] ?? null);
    placed.set(parent, position + 1);
  }
}
