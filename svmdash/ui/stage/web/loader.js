// This source travels with every message, so it only fetches the rest, once.
export default function (component) {
  const scene = JSON.parse(component.data);
  const root = location.pathname.replace(new RegExp(`/(${scene.pages})?/?$`), "");
  const url = (path) => `${location.origin}${root}/component/${path}`;
  const add = (tag, properties) =>
    new Promise((onload) => document.head.append(Object.assign(document.createElement(tag), properties, { onload })));
  (window.svmdashAssets ??= Promise.all([
    // Streamlit's own copy also sets window.Plotly, so ours is taken the moment that it loads.
    add("script", { src: url(`${scene.plotly}/plotly.min.js`) }).then(() => window.Plotly),
    import(url(`${scene.web}/stage.js`)),
    ...["stage", "words"].map((name) => add("link", { rel: "stylesheet", href: url(`${scene.web}/${name}.css`) })),
  ])).then(([Plotly, stage]) => stage.show(component, scene, Plotly));
}
