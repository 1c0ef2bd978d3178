/** The exam's date. Enter, "Set" and leaving the field all save it, and until then it says that it is not saved. */
function examField(link) {
  const input = make("input", { type: "date", max: "9999-12-31" });
  const state = make("span", { className: "ag-unsaved", role: "status" });
  const set = button("Set", "", save);
  let saved = "";

  function save() {
    // A half-typed date has the same value as an empty field, which clears the exam.
    if (!input.validity.badInput) link.send({ do: "exam", date: input.value });
    describe();
  }

  function describe() {
    const kept = saved ? ` It is still ${saved}.` : "";
    if (input.validity.badInput) state.textContent = `Not saved: the date is not complete.${kept}`;
    else state.textContent = input.value === saved ? "" : `Not saved yet.${kept}`;
  }

  input.oninput = input.onkeyup = describe;
  input.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    save();
  };
  input.onblur = (event) => {
    if (input.value && input.value !== saved && event.relatedTarget !== set) save();
  };

  function update(view) {
    if (view.exam !== saved) input.value = saved = view.exam;
    describe();
  }

  const label = make("label", {}, "Exam ", input);
  return { element: make("div", { className: "ag-exam" }, state, label, set), update };
}
