// Shows a scene from scene.py, and sends back what the visitor does. docs/stage.md describes the whole.
import { Chart } from "./chart.js";
import { readAhead, sendAtOnce } from "./compat.js";
import { Controls } from "./controls.js";
import { element, keyed, nextPaint, withAttributes } from "./dom.js";
import { Link } from "./link.js";
import { Pieces, unpack } from "./pieces.js";
import { Status } from "./status.js";
import { closeWords, showWords } from "./words.js";

const WATCH_MS = 400;
const stages = new WeakMap();

export function show(component, Plotly) {
  const parent = component.parentElement;
  if (!parent.isConnected) return;
  if (!stages.get(parent)?.root.isConnected) stages.set(parent, new Stage(parent, Plotly));
  stages.get(parent).mount(component);
}

class Stage {
  constructor(parent, Plotly) {
    this.Plotly = Plotly;
    this.charts = new Map();
    this.pieces = new Pieces();
    this.link = new Link((batch) => this.post(batch));
    this.inbox = Promise.resolve();
    this.taken = new WeakSet();
    this.unpainted = 0;
    // The latest scene, and the one whose charts and words are on show.
    this.scene = null;
    this.shown = null;
    this.build();
    parent.replaceChildren(this.root);

    this.listening = new AbortController();
    addEventListener("keydown", (event) => this.leaveOnEscape(event), { signal: this.listening.signal });
    // Streamlit removes a component, or changes the theme, and tells nobody.
    this.watcher = setInterval(() => {
      if (!this.root.isConnected) this.close();
      else if (this.shown && this.isDark() !== this.dark) this.drawCharts(this.isDark());
    }, WATCH_MS);
  }

  build() {
    const send = (name, value, moving) => this.send(name, value, moving);
    this.status = new Status(send);
    this.controls = new Controls(send);
    this.main = element("div", "svm-main");
    this.more = element("div", "svm-more");
    this.readouts = element("dl", "svm-readouts");
    this.caption = withAttributes(element("p", "svm-caption"), { "aria-live": "polite" });
    this.formulas = element("div", "svm-formulas");
    this.notes = element("div", "svm-notes");
    this.explanation = element("div", "svm-explanation");
    this.panel = element("div", "svm-panel", this.controls.root, this.readouts);
    this.words = element("div", "svm-words", this.caption, this.formulas, this.notes);
    this.root = element("div", "svm-stage");
    this.root.append(this.status.root, this.main, this.panel, this.words, this.more, this.explanation);
  }

  close() {
    clearInterval(this.watcher);
    this.listening.abort();
    this.link.close();
    this.charts.forEach((chart) => chart.close());
    closeWords(this);
  }

  isDark() {
    const redOfText = Number(getComputedStyle(this.root).color.match(/\d+/)?.[0]);
    return redOfText > 128;
  }

  leaveOnEscape(event) {
    if (event.key !== "Escape" || event.defaultPrevented || !this.scene?.present) return;
    // An open dialog or definition takes the key first.
    const open = [...document.querySelectorAll('[role="dialog"], dialog, [popover]')];
    if (!open.some((node) => node.getClientRects().length)) this.send("stop_presenting", null);
  }

  send(name, value, moving) {
    this.link.send(name, value, moving);
    this.root.dataset.busy = "true";
  }

  post(batch) {
    if (!this.root.isConnected) return;
    readAhead(this.component, (data) => this.take(data), () => this.isBusy);
    sendAtOnce(this.component, "batch", { ...batch, held: this.pieces.names });
  }

  get isBusy() {
    return this.root.isConnected && (!this.link.settled || this.unpainted > 0);
  }

  mount(component) {
    this.component = component;
    this.take(component.data);
  }

  // Unpacking takes a moment, so messages queue up to stay in order.
  take(data) {
    // What was read ahead comes again from Streamlit.
    if (this.taken.has(data)) return;
    this.taken.add(data);
    this.unpainted += 1;
    const message = unpack(data);
    this.inbox = this.inbox.then(async () => this.receive(await message)).catch(reportError);
    this.inbox.then(nextPaint).then(() => (this.unpainted -= 1));
  }

  receive(message) {
    if (!this.root.isConnected || this.link.isOvertaken(message)) return;
    const scene = this.pieces.assemble(message);
    if (!scene) {
      this.link.flush();
      return;
    }
    // This sends the next move, so that the server works on it while this one is drawn.
    this.link.acknowledge(message);
    const working = Boolean(scene.progress && !scene.progress.stopped);
    if (working) this.link.poll(1000 * scene.progress.poll_seconds);
    else if (scene.refreshSeconds) this.link.poll(1000 * scene.refreshSeconds);
    this.render(scene, working);
  }

  render(scene, working) {
    const { classList, dataset } = this.root;
    // Reading a style is cheap only before anything has been changed.
    const dark = this.isDark();
    this.scene = scene;
    classList.toggle("svm-present", scene.present);
    classList.toggle("svm-alone", scene.alone);
    // This picks the fonts and the rules for breaking lines, and the voice of a screen reader.
    // Setting it, even to the same value, restyles the whole page.
    const language = scene.language.replace("_", "-");
    if (document.documentElement.lang !== language) document.documentElement.lang = language;
    this.controls.show(scene.controls, scene.labels, this.link.settled);
    this.status.show(scene);
    // While a result is on its way, the last one stays in place, faded.
    const outdated = working && !scene.progress.behind && !scene.charts.length;
    classList.toggle("svm-outdated", outdated);
    if (!outdated) {
      this.shown = scene;
      classList.toggle("svm-bare", !scene.controls.length && !scene.readouts.length);
      showWords(this, scene);
      this.drawCharts(dark);
    }
    dataset.busy = working || !this.link.settled;
    dataset.drawn = Number(dataset.drawn ?? 0) + 1;
  }

  drawCharts(dark) {
    const { charts, present, labels, subject } = this.shown;
    this.dark = dark;
    const look = { swaps: dark ? this.shown.dark : null, present };
    const specs = charts.map((chart) => chart.spec);
    const isBelow = (spec) => spec.size === "more";
    const parentOf = (spec) => (isBelow(spec) ? this.more : this.main);
    keyed(this.charts, specs, (spec) => spec.name, (spec) => this.makeChart(spec.name), parentOf);
    const spans = specs.filter((spec) => !isBelow(spec)).map((spec) => spec.span);
    this.main.style.setProperty("--widest", Math.max(...spans, 1));
    // Every chart takes its place before any is drawn, so that each is drawn once, at its final size.
    for (const chart of charts) this.charts.get(chart.spec.name).describe(chart, { look, labels, subject });
    for (const chart of this.charts.values()) chart.measure();
    for (const chart of this.charts.values()) chart.drawWhenDue();
  }

  makeChart(name) {
    const send = (gesture, moving) => this.send(name, gesture, moving);
    return new Chart(this.Plotly, send, (id) => this.lightLinked(id));
  }

  lightLinked(id) {
    for (const chart of this.charts.values()) {
      if (chart.spec.linked) chart.light(id);
    }
  }
}
