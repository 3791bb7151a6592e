// Runs once in each tab: it keeps the session's token, and keeps the browser's history tidy.
const KEY = "svmdash-token";
const VOTER = "svmdash-voter";

// A page change makes Streamlit write the address two or three times. Back should undo one action.
function oneEntryForEachAction() {
  const push = history.pushState;
  let acted = false;
  for (const type of ["pointerdown", "keydown", "input", "change", "drop"]) {
    addEventListener(type, () => (acted = true), true);
  }
  addEventListener("popstate", () => (acted = false));
  history.pushState = function (...entry) {
    (acted ? push : history.replaceState).apply(history, entry);
    acted = false;
  };
}

// All the tabs of a browser share this random number, so that a room counts them as one student.
function voter() {
  if (!new URLSearchParams(location.search).has("room")) return "";
  try {
    if (!localStorage.getItem(VOTER)) localStorage.setItem(VOTER, crypto.getRandomValues(new Uint32Array(4)).join("-"));
    return localStorage.getItem(VOTER);
  } catch {
    return ""; // Without storage, each tab is a student.
  }
}

export default function ({ data, setStateValue }) {
  if (!window.svmdashTab) oneEntryForEachAction();
  const tab = (window.svmdashTab ??= {});
  try {
    tab.token ??= sessionStorage.getItem(KEY);
    if (data.settled || !tab.token) sessionStorage.setItem(KEY, data.token);
  } catch {
    // A frame may be denied storage. The token then lasts until the page is reloaded.
  }
  const hasNews = tab.token && tab.token !== data.token;
  if (!data.settled && (hasNews || data.waiting) && tab.answered !== data.token) {
    tab.answered = data.token;
    setStateValue("answer", { offered: data.token, held: tab.token ?? "", voter: voter() });
  }
  if (data.settled || !tab.token) tab.token = data.token;
}
