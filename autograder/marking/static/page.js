// Going from answer to answer, and the overview.

let current;
// Which answers of the question the arrow keys stop at.
let isWanted = () => true;

function show(answer) {
  if (answer.question !== current?.question) {
    drawReference(answer.question);
    drawItems(answer.question);
    drawFilters(answer.question);
  }
  current = answer;
  drawAnswer(answer);
  act(() => store.set("place", answer.members[0].code));
}

function act(action) {
  action();
  backToSheet();
}

// The keys then work again, wherever the focus was.
function backToSheet() {
  byId("sheet").focus({ preventScroll: true });
  drawMark(current);
}

function step(direction) {
  const place = ANSWERS.indexOf(current);
  const ahead = direction > 0 ? ANSWERS.slice(place + 1) : ANSWERS.slice(0, place).reverse();
  const next = ahead.find(isWanted);
  if (next) show(next);
}

function showNextUnmarked() {
  const place = ANSWERS.indexOf(current);
  const next = [...ANSWERS.slice(place + 1), ...ANSWERS.slice(0, place + 1)].find((answer) => !isDone(answer));
  if (next) show(next);
  else showOverview();
}

function acceptOffer() {
  if (byId("accept").hidden) return;
  change(current, {});
  showNextUnmarked();
}

function typeNumber() {
  const number = readNumber(byId("number").value);
  const { items, max_score } = current.question.rubric;
  const least = items.length ? -max_score : 0;
  const fits = number === null || (number >= least && number <= max_score);
  // "45" for "4.5" must not leave a 4 behind.
  change(current, { number: fits ? number : null }, "number");
  drawMark(current);
  byId("number-problem").textContent = `Type a number from ${points(least)} to ${points(max_score)}.`;
  byId("number-problem").hidden = fits;
}

function drawFilters(question) {
  const items = question.rubric.items.flatMap((item, index) => [
    [`With item ${index + 1}`, (mark) => mark.done && mark.chosen.includes(index)],
    [`Without item ${index + 1}`, (mark) => mark.done && !mark.chosen.includes(index)],
  ]);
  const filters = [["All answers"], ["Not marked", (mark) => !mark.done], ["With a comment", (mark) => mark.comment], ...items];
  byId("filter").replaceChildren(...filters.map(([name]) => element("option", {}, name)));
  isWanted = () => true;
  byId("filter").onchange = () => {
    const [, fits] = filters[byId("filter").selectedIndex];
    isWanted = (answer) => !fits || (answer.question === question && fits(markOf(answer)));
    drawGrid();
  };
}

function drawGrid() {
  const buttons = current.question.answers.filter(isWanted).map((answer) => {
    const mark = markOf(answer);
    const onclick = () => {
      byId("overview").close();
      show(answer);
    };
    const look = { className: mark.done ? "done" : "", title: `Answer ${answer.place + 1}`, onclick };
    return element("button", look, mark.done ? points(scoreOf(answer.question.rubric, mark)) : "–");
  });
  byId("grid").replaceChildren(...buttons);
}

function showOverview() {
  backToSheet();
  byId("overview-title").innerHTML = current.question.title;
  byId("finished").hidden = !ANSWERS.every(isDone);
  drawGrid();
  byId("overview").showModal();
}

function start() {
  loadMarks();
  byId("question").append(...DATA.questions.map(() => element("option")));
  const last = ANSWERS.find((answer) => answer.members.some(({ code }) => code === store.get("place")));
  show(last ?? ANSWERS.find((answer) => !isDone(answer)) ?? ANSWERS[0]);
}
