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

  function described(node) {
    const { fill, fillOpacity, stroke, strokeWidth, strokeDasharray, opacity } = getComputedStyle(node);
    const shape = ["d", "transform", "x", "y", "href"].map((name) => node.getAttribute(name));
    return [node.tagName, ...shape, node.textContent, fill, fillOpacity, stroke, strokeWidth, strokeDasharray, opacity];
  }

  function picture(chart) {
    const nodes = chart.querySelectorAll(":is(.cartesianlayer, .infolayer, .shapelayer) :is(path, text, image)");
    const isDrawn = (node) => node.tagName !== "path" || /L|H|V|A|C|l|h|v|a|c/.test(node.getAttribute("d") ?? "");
    const solids = chart.querySelector(".svm-plot").data?.filter((trace) => trace.z && trace.type !== "heatmap");
    return [...[...nodes].filter(isDrawn).map(described), solids].map((each) => JSON.stringify(each));
  }

  function pictures() {
    return [...stage().querySelectorAll(".svm-chart")].map((chart) => [chart.dataset.chart, picture(chart)]);
  }

  // A chart below the fold is drawn a few frames after the rest.
  async function settled() {
    const isAtRest = () => stage()?.dataset.busy === "false";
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
      input.value = Number(input.min) + (input.max - input.min) * (share > 0.45 ? share - 0.2 : share + 0.2);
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
      if (!moved.includes(name)) return [name, () => drag(canvas)];
    }
    const controls = [...stage().querySelectorAll("[data-control]:not(details, :disabled)")];
    // Sliders come first, as a switch may replace the chart that they move.
    for (const control of [...controls.filter((each) => each.matches(".svm-slider")), ...controls]) {
      if (!moved.includes(control.dataset.control)) return [control.dataset.control, () => use(control)];
    }
    return null;
  }

  const moved = [];
  const differences = [];
  for (let next = nextMove(moved); next; next = nextMove(moved)) {
    const [name, move] = next;
    moved.push(name);
    move();
    await settled();
    const after = pictures();
    if (!latest) continue;
    // The new stage holds no pieces, so it has to ask the server for the whole scene.
    stage().remove();
    show(latest);
    await settled();
    const fresh = new Map(pictures());
    for (const [chart, parts] of after) {
      const expected = fresh.get(chart) ?? [];
      const index = [...parts, null].findIndex((part, position) => part !== (expected[position] ?? null));
      if (index >= 0) differences.push([name, chart, parts[index]?.slice(0, 300), expected[index]?.slice(0, 300)]);
    }
  }
  return { moved, differences };
}
