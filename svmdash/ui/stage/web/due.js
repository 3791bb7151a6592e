// Redraws a part of the page at once while it is in view. Out of view it waits for a pause, or to be seen.
const PAUSE_MS = 250;

export class Due {
  constructor(node, draw) {
    this.node = node;
    this.draw = draw;
    this.spotter = new IntersectionObserver((entries) => {
      this.isInView = entries.at(-1).isIntersecting;
      if (this.isInView && node.hasAttribute("aria-busy")) this.drawNow();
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
    clearTimeout(this.timer);
    this.node.removeAttribute("aria-busy");
    this.draw();
  }
}
