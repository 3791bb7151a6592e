// The read-outs, the caption, the notes and the explanation of a scene.
import { element } from "./dom.js";

export function showWords(stage, scene) {
  const { readouts, caption, formulas, notes } = scene;
  const marked = (text) => text.split("\x02").map((piece, index) => element(index % 2 ? "strong" : "span", "", piece));
  const lines = (texts) => texts.map((text) => element("p", "", ...marked(text)));
  stage.readouts.replaceChildren(
    ...readouts.map(([label, value]) => element("div", "", element("dt", "", label), element("dd", "", value))),
  );
  stage.caption.replaceChildren(...marked(caption));
  stage.formulas.replaceChildren(...lines(formulas));
  stage.notes.replaceChildren(...lines(notes));
  stage.explanation.replaceChildren(...lines(scene.explanation?.paragraphs ?? []));
}
