// This travels with every scene, so it only hands over to what loader.js fetches.
export default function (component) {
  const show = () => window.svmdashShow(component);
  if (window.svmdashShow) show();
  else addEventListener("svmdash-loaded", show, { once: true });
}
