function examField(view, send) {
  const input = make("input", { type: "date", value: view.exam, max: "9999-12-31" });
  const set = () => send({ do: "exam", date: input.value });
  return make("span", { className: "ag-exam" }, make("label", {}, "Exam ", input), button("Set", "", set));
}

export default widget("Flashcards", (view, send, root) => {
  const header = make("header", {}, make("strong", {}, "Flashcards"), make("span", {}, view.left));
  const exam = examField(view, send);
  if (!view.card) {
    const look = () => send({ do: "look" });
    const footer = make("footer", {}, button("Look again", "Space", look), exam);
    return { parts: [header, make("p", { className: "ag-card" }, view.outlook), footer], keys: { " ": look } };
  }

  const front = make("div", { className: "ag-card", innerHTML: view.question });
  const back = make("div", { className: "ag-card ag-back", ariaLive: "polite" });
  const footer = make("footer", {}, button("Show the answer", "Space", reveal, "ag-main"), exam);
  const keys = { " ": reveal, Enter: reveal };

  function reveal() {
    root.focus({ preventScroll: true });
    front.hidden = view.cloze;
    back.innerHTML = view.answer;
    const ratings = view.choices.map(([name, wait], index) => {
      const rate = () => send({ do: "rate", rating: index + 1 });
      keys[index + 1] = rate;
      return button(`${name} · ${wait}`, `${index + 1}`, rate);
    });
    footer.replaceChildren(...ratings, exam);
  }

  return { parts: [header, front, back, footer], keys };
});
