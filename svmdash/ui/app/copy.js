// Text with a button that copies it.
export default function ({ data, parentElement }) {
  const text = Object.assign(document.createElement("code"), { textContent: data.text, tabIndex: 0 });
  const button = Object.assign(document.createElement("button"), { textContent: data.copy });
  const box = Object.assign(document.createElement("div"), { className: "svm-copy" });
  button.onclick = () => {
    getSelection().selectAllChildren(text);
    // navigator.clipboard does not exist on plain HTTP, which is how a laptop serves a room.
    if (document.execCommand("copy")) button.textContent = data.copied;
  };
  box.append(text, button);
  parentElement.querySelector(".svm-copy")?.remove();
  parentElement.append(box);
}
