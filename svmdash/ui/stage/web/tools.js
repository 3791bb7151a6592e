// The small buttons at a chart's corner. They stand in for Plotly's own, which cannot be translated or touched.
import { element, filled, icon, withAttributes } from "./dom.js";
import { download } from "./download.js";

const LENS = "M7 2.5a4.5 4.5 0 1 0 0 9a4.5 4.5 0 0 0 0-9M10.3 10.3L14 14M5 7h4";
const CORNERS = "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10";

function tool(content, action) {
  const button = element("button", "", content);
  button.onclick = action;
  return button;
}

export class Tools {
  constructor(chart) {
    this.whole = tool(icon(CORNERS), () => chart.painter.zoomTo(null));
    this.zoomOut = tool(icon(LENS), () => chart.zoomOut());
    this.svg = tool("SVG", () => download(chart, "svg"));
    this.png = tool("PNG", () => download(chart, "png"));
    this.root = element("div", "svm-tools", this.whole, this.zoomOut, this.svg, this.png);
  }

  label(labels) {
    const name = (button, text) => withAttributes(button, { "aria-label": text, title: text });
    name(this.whole, labels.wholeChart);
    name(this.zoomOut, labels.zoomOut);
    name(this.svg, filled(labels.saveAs, "SVG"));
    name(this.png, filled(labels.saveAs, "PNG"));
  }

  show({ canZoomOut, canReturn }) {
    this.zoomOut.hidden = !canZoomOut;
    this.whole.hidden = !canReturn;
  }
}
