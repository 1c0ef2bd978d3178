// What each key and button does.

const ACTIONS = {
  next: showNextUnmarked,
  previous: () => step(-1),
  accept: acceptOffer,
  full: () => act(() => giveFullMarks(current)),
  nothing: () => act(() => change(current, { chosen: [], number: 0 })),
  save: () => act(saveFile),
  "save-last": () => act(saveFile),
  "show-overview": showOverview,
  "show-help": () => byId("help").showModal(),
};

const KEYS = {
  enter: ACTIONS.next,
  arrowleft: ACTIONS.previous,
  arrowright: () => step(1),
  a: ACTIONS.accept,
  f: ACTIONS.full,
  n: ACTIONS.nothing,
  g: ACTIONS["show-overview"],
  "?": ACTIONS["show-help"],
  s: focusNumber,
  c: () => byId("comment").focus(),
  z: () => show(undo() ?? current),
};

function focusNumber() {
  byId("number").focus();
  byId("number").select();
}

function onKey(event) {
  const key = event.key.toLowerCase();
  const action = actionFor(event, key);
  if (!action) return;
  event.preventDefault();
  // A key that is held down must not mark a run of answers unseen.
  if (!event.repeat || key.startsWith("arrow")) action();
}

// What a key does where the focus is. With no action, the browser handles the key.
function actionFor(event, key) {
  if (event.altKey) return null;
  if (event.ctrlKey || event.metaKey) return key === "s" ? ACTIONS.save : null;
  if (event.isComposing || byId("overview").open || byId("help").open) return null;
  if (event.target.matches("input, textarea, #reusable button")) return inField(event, key);
  if (key === "enter" && event.target.matches("button, select, summary, a")) return null;
  if (!current.question.items.length && /^[\d.,]$/.test(key)) {
    // The browser then types the digit into the box.
    focusNumber();
    return null;
  }
  return KEYS[key] ?? forItem(event, key);
}

function forItem(event, key) {
  // On a French keyboard the digits need Shift, so their place counts too.
  const name = event.code.match(/^Digit(\d)$/)?.[1] ?? key;
  const index = [...ITEM_KEYS].indexOf(name);
  if (index < 0 || index >= current.question.items.length) return null;
  return () => act(() => toggleItem(current, index));
}

function inField(event, key) {
  const field = event.target;
  const [comment, reusable] = [byId("comment"), byId("reusable")];
  if (key === "escape") return backToSheet;
  if (field.parentElement === reusable) {
    const neighbours = { arrowdown: field.nextSibling ?? field, arrowup: field.previousSibling ?? comment };
    return neighbours[key] && (() => neighbours[key].focus());
  }
  if (field === comment) {
    const isOnLastLine = !comment.value.includes("\n", comment.selectionEnd);
    if (key === "arrowdown" && isOnLastLine && reusable.firstChild) return () => reusable.firstChild.focus();
    return key === "enter" && !event.shiftKey ? ACTIONS.next : null;
  }
  if (!byId("number-problem").hidden) return null;
  return key === "c" || key === "enter" ? KEYS[key] : null;
}

for (const [id, action] of Object.entries(ACTIONS)) byId(id).onclick = action;
document.addEventListener("keydown", onKey);
byId("number").oninput = typeNumber;
byId("comment").oninput = () => {
  change(current, { comment: byId("comment").value }, "comment");
  drawMark(current);
};
byId("question").onchange = () => {
  const { answers } = DATA.questions[byId("question").selectedIndex];
  show(answers.find((answer) => !isDone(answer)) ?? answers[0]);
};
byId("answer").onclick = (event) => {
  if (event.target.matches("img")) event.target.classList.toggle("enlarged");
};
// A click on a fold or a link would otherwise keep Enter for itself.
document.addEventListener("click", (event) => {
  const isByMouse = event.detail > 0;
  if (isByMouse && event.target.closest("summary, a")) backToSheet();
});
for (const id of ["overview", "help"]) {
  byId(id).onclose = backToSheet;
  byId(id).onclick = (event) => {
    if (event.target === byId(id)) byId(id).close();
  };
}
byId("open").onchange = async () => {
  const [file] = byId("open").files;
  if (!file) return;
  warn(openFile(await file.text()));
  byId("open").value = "";
  byId("help").close();
  act(loadMarks);
};
window.addEventListener("storage", (event) => {
  store.take(event.key, event.newValue);
  // If the browser's storage was cleared, this tab has the only copy.
  if (event.key === null) for (const [name, value] of store.values) store.set(name, value);
  drawMark(current);
});
window.addEventListener("beforeunload", (event) => store.isAtRisk && event.preventDefault());

start();
