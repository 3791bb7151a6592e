// A slider that reports while it moves, with a box for typing a value, and perhaps a button that plays it.
import { element, filled, icon, setText, withAttributes } from "./dom.js";

const CHARACTERS_THAT_FIT = 6;
const DECADES_PER_STEP = 0.05;
// Playing aims to take this long, within the limits for one step.
const PLAY_MS = 15000;
const STEP_MS = { least: 40, most: 300 };
const PLAY = "M5 3v10l8-5z";
const PAUSE = "M4.5 3.5h2v9h-2zM9.5 3.5h2v9h-2z";

function rounded(value, digits) {
  return String(Number(value.toPrecision(digits)));
}

export class Slider {
  constructor(spec, send, labels) {
    this.send = send;
    this.labels = labels;
    this.spec = spec;
    this.label = element("b");
    this.hint = element("small");
    this.range = withAttributes(element("input"), { type: "range" });
    this.typed = withAttributes(element("input"), { type: "text" });
    this.root = element("div", "svm-slider", element("span", "svm-name", this.label, this.hint), this.typed);
    this.root.classList.toggle("svm-compact", spec.compact);
    this.track = element("div", "svm-track", this.range);
    this.root.append(this.track);
    if (spec.play) this.addPlayButton();
    this.listen();
    this.rescale(spec);
  }

  close() {
    clearTimeout(this.timer);
    // Nothing else would tell the server that the movement is over.
    if (this.playing) this.send(this.chosen());
  }

  listen() {
    const { range, typed } = this;
    range.onpointerdown = () => this.hold();
    range.oninput = () => {
      this.setPlaying(false);
      this.announce(this.chosen());
      this.moving = true;
      this.send(this.chosen(), true);
    };
    range.onchange = () => this.endMove();
    typed.oninput = () => {
      this.setPlaying(false);
      this.editing = true;
    };
    typed.onblur = () => {
      this.editing = false;
    };
    typed.onchange = () => {
      this.editing = false;
      this.send(typed.value.trim());
    };
  }

  endMove() {
    this.moving = false;
    this.send(this.chosen());
  }

  // While the handle is held, its scale stays as it is: a new span would move it away from the pointer.
  hold() {
    this.held = true;
    const listening = new AbortController();
    const release = () => {
      listening.abort();
      this.held = false;
      // A handle that is let go where it started reports no change.
      setTimeout(() => {
        if (this.moving) this.endMove();
      });
    };
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, release, { signal: listening.signal });
  }

  position(value) {
    return this.scale.step ? value : Math.log10(value);
  }

  rescale({ span, step, stops, whole }) {
    this.scale = { step, stops, whole };
    const [min, max] = span.map((end) => this.position(end));
    const steps = stops.length ? stops.length - 1 : Math.round((max - min) / DECADES_PER_STEP);
    // Slightly under a whole share of the span, so that rounding cannot put the upper end out of reach.
    const stride = step ?? (max - min) / steps - 1e-12;
    Object.assign(this.range, { min, max, step: stride });
    this.typed.inputMode = span[0] < 0 ? "text" : "decimal";
  }

  // The value under the handle, as text.
  chosen() {
    const { step, stops, whole } = this.scale;
    const position = Number(this.range.value);
    if (stops.length) {
      const away = (stop) => Math.abs(this.position(stop) - position);
      return String(stops.reduce((best, stop) => (away(stop) < away(best) ? stop : best)));
    }
    if (step) return this.range.value;
    if (whole) return String(Math.round(10 ** position));
    return rounded(10 ** position, 2);
  }

  announce(text) {
    this.typed.value = text;
    // The box grows for a long number, which would read as another one if its end were cut off.
    this.root.style.setProperty("--characters", Math.max(text.length, CHARACTERS_THAT_FIT));
    this.range.setAttribute("aria-valuetext", text);
  }

  show(spec) {
    this.spec = spec;
    setText(this.label, spec.label);
    setText(this.hint, spec.hint);
    this.range.setAttribute("aria-label", spec.label);
    this.typed.setAttribute("aria-label", filled(this.labels.typed, spec.label));
    if (!this.editing) this.announce(spec.whole ? String(spec.value) : rounded(spec.value, 4));
    if (!this.held) {
      this.rescale(spec);
      if (Number(this.chosen()) !== spec.value) this.range.value = this.position(spec.value);
    }
    if (this.playing) this.planNextStep();
  }

  addPlayButton() {
    this.button = element("button", "svm-play");
    this.button.onclick = () => (this.playing ? this.pause() : this.play());
    this.track.prepend(this.button);
    this.setPlaying(false);
  }

  setPlaying(playing) {
    if (!this.button || playing === this.playing) return;
    this.playing = playing;
    clearTimeout(this.timer);
    this.timer = null;
    const label = playing ? this.labels.pause : this.labels.play;
    withAttributes(this.button, { "aria-label": label, title: label });
    this.button.replaceChildren(icon(playing ? PAUSE : PLAY));
  }

  get isAtTheEnd() {
    return Number(this.range.value) + Number(this.range.step) / 2 > Number(this.range.max);
  }

  play() {
    this.setPlaying(true);
    if (this.isAtTheEnd) this.range.value = this.range.min;
    else this.range.stepUp();
    this.sendStep();
  }

  pause() {
    this.setPlaying(false);
    this.send(this.chosen());
  }

  sendStep() {
    this.steppedAt = performance.now();
    this.announce(this.chosen());
    this.send(this.chosen(), true);
  }

  // This is called once the server has drawn the last step, so playing never runs ahead of the chart.
  planNextStep() {
    if (this.timer) return;
    const { min, max, step } = this.range;
    const stepMs = Math.min(Math.max((PLAY_MS * step) / (max - min), STEP_MS.least), STEP_MS.most);
    const advance = () => {
      this.timer = null;
      if (this.isAtTheEnd || !this.root.isConnected) {
        this.pause();
      } else {
        this.range.stepUp();
        this.sendStep();
      }
    };
    this.timer = setTimeout(advance, this.steppedAt + stepMs - performance.now());
  }
}
