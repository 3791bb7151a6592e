// Fetches Plotly and the stage's own files, once in each tab, and tries again after a cut.
const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 8000;

let notice = null;
let started = false;

function say(text) {
  notice.querySelector("span").textContent = text;
}

function addToHead(tag, properties) {
  return new Promise((resolve, reject) => {
    const node = Object.assign(document.createElement(tag), properties);
    node.onload = resolve;
    node.onerror = () => {
      node.remove();
      reject(new Error(`${node.src ?? node.href} did not load.`));
    };
    document.head.append(node);
  });
}

async function fetchIntoCache(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} did not load.`);
  await response.arrayBuffer();
}

async function load(data) {
  const root = location.pathname.replace(new RegExp(`/(${data.pages.join("|")})?/?$`), "");
  const url = (path) => `${location.origin}${root}/component/${path}`;

  async function persistently(attempt) {
    for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
      try {
        return await attempt();
      } catch {
        say(data.retrying);
        await new Promise((resolve) => setTimeout(resolve, pause));
      }
    }
  }

  async function loadPlotly() {
    await addToHead("script", { src: url(data.plotly) });
    // Streamlit's own copy also sets window.Plotly, so ours is taken the moment that it loads.
    return window.Plotly;
  }

  async function loadStage() {
    // A browser never repeats a failed import, so the modules are imported only once all are in its cache.
    await Promise.all(data.modules.map((path) => persistently(() => fetchIntoCache(url(path)))));
    return import(url(data.entry));
  }

  const loadStyle = (path) => persistently(() => addToHead("link", { rel: "stylesheet", href: url(path) }));
  const [Plotly, stage] = await Promise.all([persistently(loadPlotly), loadStage(), ...data.styles.map(loadStyle)]);
  window.svmdashShow = (component) => stage.show(component, Plotly);
  notice.remove();
  dispatchEvent(new Event("svmdash-loaded"));
}

export default function ({ data: [data], parentElement }) {
  if (window.svmdashShow) return;
  if (!started) {
    started = true;
    notice = document.createElement("label");
    notice.className = "svm-loading";
    notice.append(document.createElement("progress"), document.createElement("span"));
    say(data.loading);
    load(data).catch((error) => {
      notice.querySelector("progress").remove();
      say(data.failed);
      throw error;
    });
  }
  parentElement.append(notice);
}
