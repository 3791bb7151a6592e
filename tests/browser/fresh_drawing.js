// Moves every control of the open view. After each, it compares the charts with those of a new stage.
// It returns the names of what it moved, and the first difference for each chart that had one.
async () => {
  const stage = () => document.querySelector(".svm-stage");
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

  let latest;
  const show = window.svmdashShow;
  window.svmdashShow = (component) => {
    latest = component;
    show(component);
  };

  // Return a node's look, which must match exactly, and its geometry in pixels.
  function described(node) {
    const { fill, fillOpacity, stroke, strokeWidth, strokeDasharray, opacity } = getComputedStyle(node);
    const outline = stroke === "none" || strokeWidth === "0px" ? [] : [stroke, strokeWidth, strokeDasharray];
    const look = [node.tagName, node.textContent, fill, fillOpacity, opacity, ...outline];
    const { left, top, right, bottom } = node.getBoundingClientRect();
    const corner = node.closest(".svm-plot").getBoundingClientRect();
    const box = [left - corner.left, top - corner.top, right - corner.left, bottom - corner.top];
    return { look: look.join(), box };
  }

  function picture(chart) {
    const plot = chart.querySelector(".svm-plot");
    if (plot.hidden) return [];
    const nodes = plot.querySelectorAll(":is(.cartesianlayer, .infolayer, .shapelayer) :is(path, text, image)");
    const isDrawn = (node) => node.tagName !== "path" || /[lhvac]/i.test(node.getAttribute("d") ?? "");
    // Heatmaps and 3-D charts are pixels, so their numbers stand for them.
    const numbers = plot.data.map(({ x, y, z }) => ({ look: String([x, y, z]), box: [] }));
    return [...[...nodes].filter(isDrawn).map(described), ...numbers];
  }

  // Plotly's margins depend on the last drawing by a pixel, and by more for whatever lies far outside them.
  function isSame(part, other) {
    const isClose = (edge, index) => Math.abs(edge - other.box[index]) <= 2 + 0.01 * Math.abs(edge);
    return part?.look === other?.look && part.box.every(isClose);
  }

  function pictures() {
    return [...stage().querySelectorAll(".svm-chart")].map((chart) => [chart.dataset.chart, picture(chart)]);
  }

  // A chart is drawn again a frame or two after its size has changed.
  async function settled() {
    const isAtRest = () => stage()?.dataset.busy === "false" && !stage().querySelector("[aria-busy]");
    for (let calm = 0; calm < 4; calm = isAtRest() ? calm + 1 : 0) await frame();
  }

  function use(control) {
    const change = (input) => input.dispatchEvent(new Event("change"));
    const input = control.querySelector('[type="range"], select, textarea, [type="checkbox"], .svm-options');
    if (control.matches("button")) {
      control.click();
    } else if (input?.matches(".svm-options")) {
      input.querySelector('[aria-pressed="false"]')?.click();
    } else if (input?.matches("select")) {
      input.selectedIndex = (input.selectedIndex + 1) % input.length;
      change(input);
    } else if (input?.matches("textarea")) {
      input.value += " a";
      change(input);
    } else if (input?.type === "checkbox") {
      input.click();
    } else if (input) {
      const share = (input.value - input.min) / (input.max - input.min);
      input.value = Number(input.min) + (input.max - input.min) * ((share + 0.41) % 1);
      change(input);
    }
  }

  function drag(canvas) {
    for (const key of ["n", "ArrowLeft"]) canvas.dispatchEvent(new KeyboardEvent("keydown", { key, shiftKey: true }));
  }

  // Controls come and go as others are used, so the next is looked for anew each time.
  function nextMove(moved) {
    for (const canvas of stage().querySelectorAll('[role="application"]')) {
      const name = `${canvas.closest(".svm-chart").dataset.chart} chart`;
      if (!moved.includes(name)) return { name, move: () => drag(canvas), repeats: true };
    }
    const controls = [...stage().querySelectorAll("[data-control]:not(details, :disabled)")];
    // Sliders come first, as a switch may replace the chart that they move.
    for (const control of [...controls.filter((each) => each.matches(".svm-slider")), ...controls]) {
      const name = control.dataset.control;
      if (!moved.includes(name)) return { name, move: () => use(control), repeats: control.matches(".svm-slider") };
    }
    return null;
  }

  const moved = [];
  const differences = [];
  for (let next = nextMove(moved); next; next = nextMove(moved)) {
    const { name, move, repeats } = next;
    moved.push(name);
    move();
    await settled();
    // A second move starts from a partial redraw.
    if (repeats) move();
    await settled();
    const after = pictures();
    // Streamlit is given an answer only after it has been drawn.
    for (let waited = 0; !latest && waited < 30; waited++) await frame();
    if (!latest) continue;
    // The new stage holds no pieces, so it has to ask the server for the whole scene.
    stage().remove();
    show(latest);
    await settled();
    const fresh = new Map(pictures());
    for (const [chart, parts] of after) {
      const expected = fresh.get(chart) ?? [];
      const longer = parts.length > expected.length ? parts : expected;
      const index = longer.findIndex((_, position) => !isSame(parts[position], expected[position]));
      const shown = (part) => JSON.stringify(part)?.slice(0, 200);
      if (index >= 0) differences.push([name, chart, shown(parts[index]), shown(expected[index])]);
    }
  }
  return { moved, differences };
}
