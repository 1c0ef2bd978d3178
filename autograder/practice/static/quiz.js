const LETTERS = "abcdefghij";

const lettered = (tag, label, html, properties = {}) =>
  make(
    tag,
    { className: "ag-option", ...properties },
    make("span", { className: "ag-letter" }, label),
    make("div", { innerHTML: html }),
  );

const given = (view) => [...(view.answer ?? "")].filter((letter) => LETTERS.includes(letter));

// Each control gives its `parts`, its `keys`, and `read()`, the answer as a student would type it.

function picker(view, submit, root) {
  let picked = given(view);
  const places = view.options.map(() => make("span", { className: "ag-place" }));
  const buttons = view.options.map((html, index) => {
    const option = lettered("button", LETTERS[index], html, { type: "button", disabled: !!view.result });
    option.onclick = (event) => {
      toggle(LETTERS[index]);
      // After a click with the mouse, Enter should check the answer and not undo the click.
      if (event.detail) root.focus({ preventScroll: true });
    };
    option.append(places[index]);
    return option;
  });

  function paint() {
    buttons.forEach((option, index) => {
      const place = picked.indexOf(LETTERS[index]) + 1;
      option.ariaPressed = String(place > 0);
      places[index].textContent = place && view.control === "order" ? `step ${place}` : "";
    });
  }

  function toggle(letter) {
    if (view.control === "one") picked = [letter];
    else picked = picked.includes(letter) ? picked.filter((other) => other !== letter) : [...picked, letter];
    paint();
    if (view.control === "one") submit();
  }

  paint();
  const keys = view.options.map((_, index) => [LETTERS[index], () => toggle(LETTERS[index])]);
  return { parts: buttons, keys: Object.fromEntries(keys), read: () => picked.join(",") };
}

function matcher(view) {
  const letters = [...LETTERS.slice(0, view.options.length)];
  const lists = view.rows.map((_, row) => {
    const entries = ["", ...letters].map((letter) => make("option", { value: letter }, letter));
    const list = make("select", { ariaLabel: `Letter for item ${row + 1}`, disabled: !!view.result }, ...entries);
    list.value = view.answer?.split(",")[row] ?? "";
    return list;
  });
  const rows = view.rows.map((html, row) => {
    const line = lettered("div", `${row + 1}`, html, { className: "ag-option ag-row" });
    line.append(lists[row]);
    return line;
  });
  const options = view.options.map((html, n) => lettered("div", letters[n], html, { className: "ag-option ag-bare" }));
  const firstEmpty = () => lists.find((list) => !list.value) ?? lists.at(-1);
  const lastFilled = () => lists.findLast((list) => list.value) ?? lists[0];
  const keys = letters.map((letter) => [letter, () => (firstEmpty().value = letter)]);
  keys.push(["Backspace", () => (lastFilled().value = "")]);
  const read = () => lists.map((list) => list.value).join(",");
  return { parts: [...rows, ...options], keys: Object.fromEntries(keys), read };
}

function field(view) {
  const input = make("input", {
    type: "text",
    ariaLabel: "Your answer",
    autocomplete: "off",
    spellcheck: false,
    maxLength: 1000,
    value: view.answer ?? "",
    disabled: !!view.result,
  });
  return { parts: [input], keys: {}, read: () => input.value, focus: input };
}

const CONTROLS = { one: picker, many: picker, order: picker, match: matcher, text: field };

// Each page gives its `parts` and `keys`, what to `focus`, and what of it must be `seen`.

function questionPage(view, link, root) {
  const submit = () => link.sendForTurn({ do: "answer", answer: control.read() });
  const vary = () => link.sendForTurn({ do: "vary" });
  const control = CONTROLS[view.control](view, submit, root);
  const { result, position, count } = view;
  const go = (to) => link.sendForTurn(result ? { do: "go", to } : { do: "go", to, draft: control.read() });
  const next = () => go(position + 1);
  const back = () => position > 0 && go(position - 1);

  const title = make("strong", {}, `Question ${position + 1} of ${count}`);
  const header = make("header", {}, title, make("span", {}, view.tally));
  const hint = view.hint && make("div", { className: "ag-problem", role: "alert", innerHTML: view.hint });
  const verdict =
    result &&
    make(
      "div",
      { className: `ag-result ${result.right ? "ag-right" : "ag-wrong"}`, role: "alert" },
      make("strong", {}, result.verdict),
      make("div", { innerHTML: result.html }),
      result.note && make("p", { className: "ag-quiet" }, result.note),
    );
  const footer = make(
    "footer",
    {},
    !result && view.control !== "one" && button("Check", "Enter", submit, "ag-main"),
    button(position + 1 < count ? "Next" : "Finish", result ? "Enter" : "→", next, result ? "ag-main" : ""),
    position > 0 && button("Back", "←", back),
    (result || view.varies) && button(view.varies ? "New numbers" : "Try again", "V", vary),
  );
  const prompt = make("div", { className: "ag-prompt", innerHTML: view.prompt });
  const instruction = make("p", { className: "ag-quiet", innerHTML: view.instruction });
  const parts = [header, prompt, instruction, ...control.parts, hint, verdict, footer];
  const seen = [footer, verdict || hint || header];
  const keys = { ArrowRight: next, ArrowLeft: back, v: vary };
  if (result) return { parts, seen, keys: { ...keys, Enter: next } };
  return { parts, seen, keys: { ...keys, ...control.keys, Enter: submit }, focus: control.focus };
}

function endPage(view, link) {
  const go = (to) => () => link.sendForTurn({ do: "go", to });
  const back = go(view.count - 1);
  const header = make("header", {}, make("strong", {}, "Finished"), make("span", {}, view.tally));
  const advice = make("p", { className: "ag-quiet" }, "Choose a question to see it, or to try it again.");
  const lines = view.verdicts.map((verdict, n) => button(`Question ${n + 1}: ${verdict}`, "", go(n), "ag-option"));
  const restart = button("Start again", "", () => link.sendForTurn({ do: "restart" }));
  const footer = make("footer", {}, button("Back", "←", back), restart);
  return { parts: [header, advice, ...lines, footer], seen: [footer, header], keys: { ArrowLeft: back } };
}

export default widget("Practice questions", (link, body, root) => {
  let turn, page;

  function update(view) {
    if (view.turn === turn) return;
    turn = view.turn;
    const focused = root.contains(document.activeElement);
    page = view.verdicts ? endPage(view, link) : questionPage(view, link, root);
    fill(body, ...page.parts);
    if (!focused) return;
    page.focus?.focus({ preventScroll: true });
    bringIntoView(...page.seen);
  }

  return { update, keys: () => page.keys };
});
