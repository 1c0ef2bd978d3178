export default widget("Flashcards", (link, body, root) => {
  const left = make("span");
  const front = make("div", { className: "ag-card" });
  const back = make("div", { className: "ag-card ag-back", ariaLive: "polite" });
  const footer = make("footer");
  const exam = examField(link);
  body.append(make("header", {}, make("strong", {}, "Flashcards"), left), front, back, footer, exam.element);

  const look = () => link.send({ do: "look" });
  const undo = () => link.sendForTurn({ do: "undo" });
  const rate = [1, 2, 3, 4].map((rating) => () => link.sendForTurn({ do: "rate", rating }));
  const labels = rate.map(() => make("span"));
  const rateButtons = rate.map((action, n) => button(labels[n], `${n + 1}`, action));
  const revealButton = button("Show the answer", "Space", reveal, "ag-main");
  const lookButton = button("Look again", "Space", look);
  const undoButton = button("Undo", "U", undo, "ag-aside");
  let turn, revealed;

  function reveal() {
    revealed = true;
    front.hidden = link.view.cloze;
    back.innerHTML = link.view.answer;
    update(link.view);
    bringIntoView(footer, back);
  }

  function update(view) {
    if (view.turn !== turn) {
      turn = view.turn;
      revealed = false;
      front.hidden = false;
      front.innerHTML = view.question ?? "";
      back.replaceChildren();
      if (root.contains(document.activeElement)) bringIntoView(front);
    }
    left.textContent = view.left ?? "";
    exam.update(view);
    let buttons = revealed ? rateButtons : [revealButton];
    if (view.card) {
      view.choices.forEach(([name, wait], n) => (labels[n].textContent = `${name} · ${wait}`));
    } else {
      front.textContent = view.outlook;
      buttons = [lookButton];
    }
    fill(footer, ...buttons, view.undoable && undoButton);
  }

  function keys() {
    if (!link.view.card) return { u: undo, " ": look };
    const ratings = revealed ? { 1: rate[0], 2: rate[1], 3: rate[2], 4: rate[3] } : {};
    return { u: undo, " ": reveal, Enter: reveal, ...ratings };
  }

  // Time passes, and questions are missed in other notebooks, so "Nothing is due" is checked when it is seen.
  const lookIfIdle = () => {
    if (!link.view.card) look();
  };
  root.addEventListener("pointerenter", lookIfIdle);
  new IntersectionObserver((entries) => entries.at(-1).isIntersecting && lookIfIdle()).observe(root);

  return { update, keys };
});
