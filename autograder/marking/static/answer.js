// Drawing an answer and its files. Its HTML was sanitised when the page was made, and the page's policy
// lets no script run but these.

const addresses = [];

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function drawAnswer(answer) {
  const { html, files } = readJson(`answer-${ANSWERS.indexOf(answer)}`);
  addresses.splice(0).forEach((address) => URL.revokeObjectURL(address));
  byId("answer").innerHTML = html;
  for (const link of byId("answer").querySelectorAll("a")) link.target = "_blank";
  const rest = byId("answer").querySelector(":scope > .rest");
  for (const { label, key } of files) {
    const parts = [element("h3", {}, label), ...fileParts(label, readJson(key))];
    byId("answer").insertBefore(element("div", { className: "file" }, ...parts), rest);
  }
  byId("place").textContent = `Answer ${answer.place + 1} of ${answer.question.answers.length}`;
  const copies = answer.members.length > 1 ? `the same from ${answer.members.length} students` : "";
  const who = answer.names.join(", ") || copies;
  byId("who").textContent = who && `· ${who}`;
  byId("sheet").scrollTop = 0;
  window.scrollTo(0, 0);
}

function fileParts(label, file) {
  if (file.kind === "picture") return [element("img", { src: file.data, alt: "A picture that was handed in" })];
  if (file.kind === "text") return [element("pre", {}, file.text)];
  if (file.kind === "absent") {
    const words = "This file is too large, or not of a kind to put here. Ask for it from the student's folder.";
    return [element("p", { className: "unshown" }, words)];
  }
  const text = atob(file.data);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  const download = file.kind === "other" ? `${label}.bin` : label;
  const href = addressOf(bytes, "application/octet-stream");
  const link = element("p", {}, element("a", { href, download }, "Download it"));
  if (file.kind !== "pdf" || !navigator.pdfViewerEnabled) return [link];
  const src = `${addressOf(bytes, "application/pdf")}#navpanes=0&view=FitH`;
  const viewer = element("iframe", { src, title: label });
  // A click in the viewer takes the keyboard away from the page.
  viewer.onmouseleave = () => document.activeElement === viewer && byId("sheet").focus({ preventScroll: true });
  return [link, viewer];
}

// With its type stated, the browser never takes the file for a page.
function addressOf(bytes, type) {
  addresses.push(URL.createObjectURL(new Blob([bytes], { type })));
  return addresses.at(-1);
}

function drawReference(question) {
  for (const part of ["title", "task", "model", "advice"]) byId(part).innerHTML = question[part];
  for (const part of ["model", "advice"]) byId(`${part}-part`).hidden = !question[part];
  for (const link of byId("reference").querySelectorAll("a")) link.target = "_blank";
  byId("reference").scrollTop = 0;
}
