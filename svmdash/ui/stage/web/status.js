// The strip over the charts: what is being computed, and what went wrong.
import { element, filled, setText, withAttributes } from "./dom.js";

export class Status {
  constructor(send) {
    this.activity = element("span", "svm-activity");
    this.bar = element("progress", "svm-bar");
    this.halt = element("button", "svm-halt");
    this.halt.onclick = () => send(this.stopped ? "resume" : "stop", null);
    this.progress = element("div", "svm-progress", this.activity, this.bar, this.halt);
    this.problem = withAttributes(element("p", "svm-problem"), { role: "alert" });
    this.root = element("div", "svm-status", element("div", "svm-strip", this.progress), this.problem);
    this.refusal = "";
  }

  show({ problem, refusal, progress, labels }) {
    // A refusal stays until the visitor does something else, however often the scene is refreshed.
    this.refusal = refusal ?? this.refusal;
    setText(this.problem, problem || this.refusal);
    this.problem.hidden = !this.problem.textContent;
    this.progress.hidden = !progress;
    if (!progress) return;
    const { activity, share, stopped } = progress;
    this.stopped = stopped;
    setText(this.activity, stopped ? labels.stopped : filled(labels.working, activity));
    this.activity.title = this.activity.textContent;
    this.bar.setAttribute("aria-label", labels.progress);
    this.bar.hidden = stopped;
    if (share) this.bar.value = share;
    else this.bar.removeAttribute("value");
    setText(this.halt, stopped ? labels.resume : labels.stop);
    this.halt.hidden = share === null && !stopped;
  }
}
