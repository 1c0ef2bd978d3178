// Drawing the mark, the rubric and the progress.

const ITEM_KEYS = "1234567890qwertyuiop";
const MOST_REUSABLE = 6;

const points = (number) => String(Math.round(number * 100) / 100).replace("-", "−");
const isDone = (answer) => markOf(answer).done;

function drawItems(question) {
  const buttons = question.rubric.items.map((item, index) =>
    element(
      "button",
      { className: item.points < 0 ? "item deduction" : "item", onclick: () => act(() => toggleItem(current, index)) },
      element("kbd", {}, ITEM_KEYS[index] ?? "·"),
      element("span", { className: "points" }, (item.points > 0 ? "+" : "") + points(item.points)),
      element("span", { className: "words", innerHTML: question.items[index] }),
      element("span", { className: "uses", title: "Answers that you gave it to" }),
    ),
  );
  byId("items").replaceChildren(...buttons);
  byId("most").textContent = points(question.rubric.max_score);
  byId("number-label").textContent = buttons.length ? "Adjust by" : "Score";
}

function drawMark(answer) {
  const mark = markOf(answer);
  const score = points(scoreOf(answer.question.rubric, mark));
  const isOffer = !mark.done && hasScore(mark);
  byId("score").textContent = mark.done ? score : "–";
  byId("state").textContent = mark.done ? "Marked" : "Not marked";
  byId("state").className = mark.done ? "good" : "soft";
  byId("accept").hidden = !isOffer;
  byId("offer").textContent = `Accept ${score} and go on`;
  const notes = [...answer.notes];
  if (mark.earlier) {
    notes.push(`You gave this ${points(mark.earlier.score)} out of ${points(mark.earlier.most)} under an earlier rubric.`);
  }
  byId("notes").textContent = notes.join("\n");
  byId("notes").hidden = !byId("notes").textContent;
  const given = answer.question.answers.map(markOf).filter((other) => other.done);
  [...byId("items").children].forEach((button, index) => {
    button.setAttribute("aria-pressed", mark.chosen.includes(index));
    button.lastChild.textContent = given.filter((other) => other.chosen.includes(index)).length || "";
  });
  // What is being typed stays as it is typed.
  if (document.activeElement !== byId("number")) {
    byId("number").value = mark.number ?? "";
    byId("number-problem").hidden = true;
  }
  if (byId("comment").value !== mark.comment) byId("comment").value = mark.comment;
  drawReusable(answer, mark.comment);
  drawProgress(answer);
}

// The paragraph that is being typed narrows the list, and a chosen comment takes its place.
function drawReusable(answer, comment) {
  const paragraphs = comment.split(/\n\s*\n/);
  const others = commentsOf(answer.question).filter((text) => !paragraphs.some((own) => own.trim() === text));
  const words = paragraphs.at(-1).toLowerCase().split(/\s+/).filter(Boolean);
  const fitting = others.filter((text) => words.every((word) => text.toLowerCase().includes(word)));
  const kept = fitting.length ? paragraphs.slice(0, -1) : paragraphs;
  const buttons = (fitting.length ? fitting : others).slice(0, MOST_REUSABLE).map((text) => {
    const reuse = () => act(() => change(answer, { comment: [...kept, text].filter(Boolean).join("\n\n") }));
    return element("button", { title: text, onclick: reuse }, text);
  });
  byId("reusable").replaceChildren(...buttons);
}

function drawProgress(answer) {
  const counts = DATA.questions.map((question) => question.answers.filter(isDone).length);
  const done = counts.reduce((sum, count) => sum + count);
  Object.assign(byId("progress"), { max: ANSWERS.length, value: done });
  byId("count").textContent = `${done} of ${ANSWERS.length} marked`;
  DATA.questions.forEach((question, index) => {
    byId("question").options[index].text = `${question.name} (${counts[index]}/${question.answers.length})`;
  });
  byId("question").selectedIndex = DATA.questions.indexOf(answer.question);
  const unsaved = ANSWERS.filter((other) => draftOf(other)?.at > (store.get("saved") ?? 0)).length;
  byId("save").textContent = unsaved ? `Save marks (${unsaved} new)` : "Save marks";
  if (store.isFailing) {
    warn("This browser is not keeping your marks: its storage is full or turned off. Save them before you close the tab.");
  }
}

function warn(words) {
  Object.assign(byId("warning"), { textContent: words, hidden: !words });
}
