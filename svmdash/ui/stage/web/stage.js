// Shows a scene from scene.py, and sends back what the visitor does. No mathematics is done here.
import { Chart } from "./chart.js";
import { Controls } from "./controls.js";
import { element, keyed } from "./dom.js";
import { showWords } from "./words.js";

const LOST_AFTER_MS = 8000;
const POLL_MS = 60;
const stages = new WeakMap();

export function show(component, scene, Plotly) {
  const parent = component.parentElement;
  if (!stages.get(parent)?.root.isConnected) stages.set(parent, new Stage(parent, Plotly));
  stages.get(parent).receive(scene, component.setStateValue);
}

class Stage {
  constructor(parent, Plotly) {
    const part = (name, tag = "div") => (this[name] = element(tag, `svm-${name}`));
    this.root = element("div", "svm-stage");
    this.root.append(part("status"), part("main"), part("panel"), part("words"), part("more"), part("explanation"));
    this.panel.append(part("controls"), part("readouts", "dl"));
    this.status.append(part("problem", "p"), part("progress"));
    this.progress.append(part("activity", "span"), part("bar", "progress"), part("halt", "button"));
    this.words.append(part("caption", "p"), part("formulas"), part("notes"));
    this.problem.setAttribute("role", "alert");
    this.caption.setAttribute("aria-live", "polite");
    this.bar.setAttribute("aria-label", "Progress");
    this.halt.onclick = () => this.send(this.scene.progress.stopped ? "resume" : "stop", null);
    parent.replaceChildren(this.root);

    Object.assign(this, { Plotly, charts: new Map(), queue: [], sent: 0, awaited: null, moving: false });
    this.prefix = Math.random().toString(36).slice(2);
    this.inputs = new Controls(this.controls, (...event) => this.send(...event));
    // Streamlit changes theme without a rerun, and tells nobody.
    this.watcher = setInterval(() => {
      if (!this.root.isConnected) this.close();
      else if (this.isDark() !== this.dark) this.drawCharts();
    }, 400);
  }

  close() {
    clearInterval(this.watcher);
    this.charts.forEach((chart) => chart.close());
  }

  isDark() {
    return getComputedStyle(this.root).color.match(/\d+/)?.[0] > 128;
  }

  // One batch is in flight at a time. A move that is still waiting gives way to the next of its kind.
  send(name, value, moving = false) {
    if (this.queue.at(-1)?.name === name && this.queue.at(-1).moving) {
      const replaced = this.queue.pop().value;
      if (replaced?.first) value = { ...value, first: true };
    }
    this.queue.push({ name, value, moving });
    this.moving = moving;
    if (!this.awaited) this.flush();
  }

  flush() {
    clearTimeout(this.timer);
    if (!this.root.isConnected) return;
    this.awaited = `${this.prefix}-${++this.sent}`;
    this.root.dataset.busy = "true";
    this.post("batch", { id: this.awaited, events: this.queue.splice(0), moving: this.moving });
    this.timer = setTimeout(() => this.flush(), LOST_AFTER_MS);
  }

  receive(scene, post) {
    Object.assign(this, { scene, post });
    if (scene.answers === this.awaited) this.awaited = null;
    if (this.awaited) return this.render();
    clearTimeout(this.timer);
    if (this.queue.length) {
      // Streamlit sends on a timer. Drawing after it lets the server work on the next move meanwhile.
      this.flush();
      return setTimeout(() => this.render());
    }
    if (scene.progress && !scene.progress.stopped) this.timer = setTimeout(() => this.flush(), POLL_MS);
    this.render();
  }

  render() {
    const { scene } = this;
    this.root.classList.toggle("svm-present", scene.present);
    this.inputs.show(scene.controls, !this.awaited);
    this.showStatus();
    // While a result is on its way, the last one stays in place, faded.
    const outdated = Boolean(scene.progress && !scene.progress.stopped && !scene.charts.length);
    this.root.classList.toggle("svm-outdated", outdated);
    if (!outdated) {
      this.shown = scene.charts;
      showWords(this, scene);
      this.root.classList.toggle("svm-bare", !scene.controls.length && !scene.readouts.length);
      this.root.classList.toggle("svm-charted", scene.charts.length > 0);
      this.drawCharts();
    }
    this.root.dataset.busy = Boolean(this.awaited || (scene.progress && !scene.progress.stopped));
    this.root.dataset.drawn = Number(this.root.dataset.drawn ?? 0) + 1;
  }

  showStatus() {
    const { problem, progress } = this.scene;
    this.problem.textContent = problem;
    this.problem.hidden = !problem;
    this.progress.hidden = !progress;
    if (!progress) return;
    this.activity.textContent = progress.stopped ? "Stopped." : `${progress.activity}…`;
    this.bar.hidden = progress.stopped;
    if (progress.share) this.bar.value = progress.share;
    else this.bar.removeAttribute("value");
    this.halt.textContent = progress.stopped ? "Resume" : "Stop";
    this.halt.hidden = progress.share === null && !progress.stopped;
  }

  drawCharts() {
    this.dark = this.isDark();
    const specs = this.shown ?? [];
    const look = { swaps: this.dark ? this.scene.dark : null, present: this.scene.present };
    const light = (id) => this.charts.forEach((chart) => chart.spec.linked && chart.light(id));
    const make = (spec) => new Chart(this.Plotly, (...event) => this.send(spec.name, ...event), light);
    keyed(this.charts, specs, (spec) => spec.name, make, (spec) => (spec.size === "more" ? this.more : this.main));
    this.main.style.setProperty("--widest", Math.max(...specs.filter((spec) => spec.size !== "more").map((spec) => spec.span), 1));
    // Every chart takes its place before any is drawn, so that each is drawn once, at its final size.
    specs.forEach((spec) => this.charts.get(spec.name).describe(spec));
    for (const spec of specs) {
      const chart = this.charts.get(spec.name);
      // A new chart below the fold is left to its resize observer, and so does not hold up those in view.
      if (chart.look || spec.size !== "more") chart.draw(look);
      else chart.look = look;
    }
  }
}
