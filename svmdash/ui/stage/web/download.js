// A chart as a file for slides and papers: light, titled, and of one size whatever the window's.
const WIDTH = 900;
const HEIGHT = 560;
const PNG_SCALE = 3;
const TITLE = { size: 18, lineHeight: 24, characters: 84 };
const AXIS_TITLE_STANDOFF = 6;
const PLAIN_LOOK = { swaps: null, present: false };

function wrapped(text) {
  const lines = [];
  for (const word of text.split(/\s+/)) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && longer.length <= TITLE.characters) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

// Plotly reads tags, entities and TeX in a title, which may hold a user's text.
function literal(text) {
  return text.replace(/[&<>$%]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function fileName(parts, format) {
  const words = ["svmdash", ...new Set(parts)].join(" ").toLowerCase().match(/[\p{L}\p{N}]+/gu);
  return `${words.join("-")}.${format}`;
}

// A file is drawn only once, so its margins can fit its labels. In a fixed margin a title would touch the edge.
function freeMargins({ xaxis, yaxis }) {
  for (const axis of [xaxis, yaxis].filter(({ automargin }) => automargin === false)) {
    axis.automargin = true;
    axis.title.standoff = AXIS_TITLE_STANDOFF;
  }
}

function titledFigure({ figure, painter, plot, spec }) {
  const { data, layout } = painter.prepared(figure, PLAIN_LOOK, painter.zoom ?? painter.widened);
  if (painter.solid) layout.scene.camera = plot._fullLayout.scene.camera;
  freeMargins(layout);
  const lines = wrapped((spec.title || spec.about).replace(/\.$/, ""));
  // A file cannot count on the page's font.
  layout.font.family = "Helvetica, Arial, sans-serif";
  layout.title = {
    text: lines.map(literal).join("<br>"),
    subtitle: { text: literal(spec.footer) },
    font: { size: TITLE.size },
    x: 0.02,
    xanchor: "left",
    y: 1 - 32 / HEIGHT,
    yanchor: "bottom",
  };
  const titleLines = lines.length + (spec.footer ? 1 : 0);
  const { l, r, t, b } = layout.margin;
  layout.margin = { l: l + 16, r: r + 16, t: t + 24 + TITLE.lineHeight * titleLines, b: b + 12 };
  return { data, layout };
}

export async function download(chart, format) {
  const options = { format, width: WIDTH, height: HEIGHT, scale: format === "png" ? PNG_SCALE : 1 };
  const picture = await chart.painter.Plotly.toImage(titledFigure(chart), options);
  const link = document.createElement("a");
  link.href = picture;
  link.download = fileName([...chart.subject, chart.spec.name], format);
  link.click();
}
