// Redraws a part of the page at once while it is in view. Out of view it waits for a pause, and holds nothing up.
const PAUSE_MS = 100;

export class Due {
  constructor(node, draw) {
    this.node = node;
    this.draw = draw;
    this.spotter = new IntersectionObserver((entries) => {
      this.isInView = entries.at(-1).isIntersecting;
    });
    this.spotter.observe(node);
  }

  close() {
    clearTimeout(this.timer);
    this.spotter.disconnect();
  }

  // `isLikelyInView` decides until the browser has looked.
  request(isLikelyInView) {
    clearTimeout(this.timer);
    if (this.isInView ?? isLikelyInView) {
      this.drawNow();
    } else {
      this.timer = setTimeout(() => this.drawNow(), PAUSE_MS);
      this.node.setAttribute("aria-busy", "true");
    }
  }

  drawNow() {
    this.node.removeAttribute("aria-busy");
    this.draw();
  }
}
