// Puts a scene together from the pieces of pieces.py. A piece that did not change is the same object as before.

// A message that is still on its way may rely on the pieces of an earlier scene.
const SCENES_KEPT = 4;

export async function unpack(bytes) {
  // A `Response` would do this in a line, but over several tasks, and a frame can come between any two.
  const { writable, readable } = new DecompressionStream("deflate");
  const writer = writable.getWriter();
  writer.write(bytes);
  writer.close();
  const reader = readable.getReader();
  const decoder = new TextDecoder();
  let text = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    text += decoder.decode(chunk.value, { stream: true });
  }
  return JSON.parse(text);
}

class MissingPiece extends Error {}

export class Pieces {
  constructor() {
    // For each recent scene, the latest first, its pieces by name.
    this.scenes = [];
  }

  get names() {
    return [...(this.scenes[0]?.keys() ?? [])];
  }

  // Return the scene, or null if the message leaves out a piece that is not here.
  assemble(message) {
    const used = new Map();
    try {
      const scene = this.resolve(message.root, message, used);
      this.scenes = [used, ...this.scenes].slice(0, SCENES_KEPT);
      return scene;
    } catch (error) {
      if (error instanceof MissingPiece) return null;
      throw error;
    }
  }

  resolve(name, message, used) {
    const known = used.get(name) ?? this.scenes.find((pieces) => pieces.has(name))?.get(name);
    const branch = known ? known.branch : message.branches[name];
    let value;
    if (branch) {
      const items = Object.entries(branch).map(([key, item]) => [key, this.resolve(item, message, used)]);
      value = Array.isArray(branch) ? items.map(([, item]) => item) : Object.fromEntries(items);
    } else if (name in message.leaves) {
      value = message.leaves[name];
    } else if (!known) {
      throw new MissingPiece(name);
    }
    used.set(name, known ?? { branch, value });
    return used.get(name).value;
  }
}
