// The mark that each answer has. An answer stands for all its `members`, the students who wrote the same.

const ANSWERS = DATA.questions.flatMap((question) =>
  question.answers.map((answer, place) => Object.assign(answer, { question, place })),
);
const undoable = [];

function loadMarks() {
  store.load();
  for (const question of DATA.questions) store.set(`rubric/${question.rubricId}`, question.rubric);
  for (const answer of ANSWERS) {
    for (const member of answer.members) {
      // `mark --read` has entered this draft, so the gradebook's mark counts now.
      if (store.get(nameOf(member))?.at <= member.read) store.forget(nameOf(member));
    }
    // Late work may have joined an answer that is marked.
    const draft = draftOf(answer);
    if (!draft || !answer.waiting) continue;
    for (const { code, work } of answer.members) {
      if (!store.get(nameOf({ code, work }))) store.set(nameOf({ code, work }), { ...draft, code, work });
    }
  }
}

// What the marker has entered and the gradebook did not have when this page was made.
function draftOf(answer) {
  let newest;
  for (const member of answer.members) {
    const mark = store.get(nameOf(member));
    if (mark?.at > (newest?.at ?? member.read) && store.get(`rubric/${mark.rubric}`)) newest = mark;
  }
  return newest;
}

// One that has a score but is not `done` is on offer: it counts once it is accepted.
function markOf(answer) {
  const draft = draftOf(answer);
  if (!draft) return { ...answer.start, done: !answer.waiting };
  if (draft.rubric === answer.question.rubricId) return draft;
  // `mark --read` follows a changed rubric. Here only the items with the same words are found again.
  const [then, now] = [store.get(`rubric/${draft.rubric}`), answer.question.rubric];
  const words = now.items.map((item) => item.text);
  const chosen = draft.chosen.map((index) => words.indexOf(then.items[index].text)).filter((index) => index >= 0);
  const scale = then.max_score ? now.max_score / then.max_score : 1;
  const number = draft.number && Math.min(Math.round(draft.number * scale * 1e6) / 1e6, now.max_score);
  // A number keeps its share under a new weight. New points in the master make it only an offer.
  const isSameQuestion = then.max_score > 0 && (then.written_points ?? then.max_score) === now.written_points;
  const holds = isSameQuestion || then.max_score === now.max_score || chosen.length > 0;
  const earlier = hasScore(draft) && { score: scoreOf(then, draft), most: then.max_score };
  return { ...draft, chosen, number, done: draft.done && holds, earlier };
}

function hasScore(mark) {
  return mark.chosen.length > 0 || mark.number !== null;
}

function scoreOf({ items, max_score }, mark) {
  const total = mark.chosen.reduce((sum, index) => sum + items[index].points, mark.number ?? 0);
  return Math.min(Math.max(total, 0), max_score);
}

// Typing in one field is a single step to undo.
function change(answer, changes, field) {
  const before = markOf(answer);
  const last = undoable.at(-1);
  if (!field || last?.answer !== answer || last.field !== field) undoable.push({ answer, before, field });
  const mark = { ...before, ...changes };
  // A comment alone accepts no offer.
  const onlyComments = Object.keys(changes).join() === "comment";
  write(answer, { ...mark, done: onlyComments ? before.done : hasScore(mark) });
}

function undo() {
  const step = undoable.pop();
  if (step) write(step.answer, step.before);
  return step?.answer;
}

function write(answer, { chosen, number, comment, done }) {
  // A correction must count as later, even on a clock that is behind.
  const earlier = answer.members.map((member) => Math.max(member.read, store.get(nameOf(member))?.at ?? 0));
  const at = Math.max(Date.now(), ...earlier.map((time) => time + 1));
  const rubric = answer.question.rubricId;
  // Half an emoji would be written as an escape, and spoil the file's checksum.
  const wellFormed = new TextDecoder().decode(new TextEncoder().encode(comment));
  for (const { code, work } of answer.members) {
    store.set(nameOf({ code, work }), { code, work, knew: answer.knew, rubric, chosen, number, comment: wellFormed, at, done });
  }
}

function toggleItem(answer, index) {
  const mark = markOf(answer);
  const chosen = mark.chosen.includes(index) ? mark.chosen.filter((other) => other !== index) : [...mark.chosen, index];
  // A bare score from elsewhere, or "no marks", gives way to the items.
  const wasBare = !mark.chosen.length && (!mark.number || !draftOf(answer));
  change(answer, { chosen: chosen.sort((a, b) => a - b), number: wasBare ? null : mark.number });
}

function giveFullMarks(answer) {
  const { items, max_score } = answer.question.rubric;
  const chosen = [...items.keys()].filter((index) => items[index].points > 0);
  change(answer, { chosen, number: chosen.length ? null : max_score });
}

// Null for an empty box, and NaN for what is no number.
function readNumber(text) {
  const typed = text.trim().replace("−", "-").replace(",", ".").replace("½", ".5");
  if (!typed) return null;
  const parts = typed.match(/^([-+]?(?:\d+\.?\d*|\.\d+))(?:\/([1-9]\d*))?$/);
  return parts ? Math.round((parts[1] / (parts[2] ?? 1)) * 1e4) / 1e4 : NaN;
}

// The comments given on this question, the most used first.
function commentsOf(question) {
  const counts = new Map();
  for (const answer of question.answers) {
    const lines = markOf(answer).comment.split(/\n\s*\n/).map((line) => line.trim());
    for (const line of lines.filter(Boolean)) counts.set(line, (counts.get(line) ?? 0) + 1);
  }
  return [...counts.keys()].sort((a, b) => counts.get(b) - counts.get(a));
}
