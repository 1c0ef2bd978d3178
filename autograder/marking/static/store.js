// Keeping marks in the browser, and the file that goes back. `marksfile.py` reads that file.
"use strict";

const byId = (id) => document.getElementById(id);
const readJson = (id) => JSON.parse(byId(id).textContent);
const DATA = readJson("data");

// Each student's mark has a key of its own, so that two tabs never write over each other's work.
const store = {
  prefix: `autograder-marking/${DATA.storage}/`,
  values: new Map(),
  // Whether something is only in this tab's memory, and whether it has gone into a file since.
  isFailing: false,
  isAtRisk: false,

  load() {
    try {
      for (const key of Object.keys(localStorage)) this.take(key, localStorage.getItem(key));
    } catch {
      this.isFailing = true;
    }
  },

  take(key, text) {
    if (!key?.startsWith(this.prefix)) return;
    const name = key.slice(this.prefix.length);
    try {
      const value = JSON.parse(text);
      const isNewerMark = isMark(value) && value.at >= (this.values.get(name)?.at ?? 0);
      if (name.startsWith("mark/") ? isNewerMark : value !== null) this.values.set(name, value);
    } catch {
      // One damaged entry must not cost the others.
    }
  },

  get(name) {
    return this.values.get(name);
  },

  set(name, value) {
    this.values.set(name, value);
    try {
      localStorage.setItem(this.prefix + name, JSON.stringify(value));
    } catch {
      this.isFailing = true;
    }
    if (this.isFailing && name.startsWith("mark/")) this.isAtRisk = true;
  },

  forget(name) {
    this.values.delete(name);
    try {
      localStorage.removeItem(this.prefix + name);
    } catch {
      this.isFailing = true;
    }
  },

  marks() {
    return [...this.values].filter(([name]) => name.startsWith("mark/")).map(([, mark]) => mark);
  },
};

// An older page may show other work of the same student's, so the work is part of the name.
const nameOf = ({ code, work }) => `mark/${code}/${work}`;

function isMark(value) {
  const texts = ["code", "work", "knew", "rubric", "comment"];
  return texts.every((name) => typeof value?.[name] === "string") && Array.isArray(value.chosen) && value.at > 0;
}

function marksFile() {
  store.load();
  const members = DATA.questions.flatMap(({ answers }) => answers.flatMap((answer) => answer.members));
  const works = new Map(members.map(({ code, work }) => [code, work]));
  // Marks on answers that have since gone to another marker go back too, but not those on replaced work.
  const isCurrent = (mark) => (works.get(mark.code) ?? mark.work) === mark.work;
  const marks = store.marks().filter((mark) => isCurrent(mark) && store.get(`rubric/${mark.rubric}`));
  const rubrics = Object.fromEntries(marks.map((mark) => [mark.rubric, store.get(`rubric/${mark.rubric}`)]));
  const { format, version, assignment, marker } = DATA;
  const content = { format, version, assignment, marker, rubrics, marks };
  return { ...content, check: checksum(content) };
}

function saveFile() {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([JSON.stringify(marksFile(), null, 1)], { type: "application/json" }));
  link.download = `${DATA.assignment}-${DATA.marker}-marks.json`;
  link.click();
  store.set("saved", Math.max(0, ...store.marks().map((mark) => mark.at)));
  store.isAtRisk = false;
}

// Of two marks for one student, the later is kept. Returns what is wrong with the file, if anything.
function openFile(text) {
  let file;
  try {
    file = JSON.parse(text);
  } catch {
    return "That file is cut short, or is not a file of marks.";
  }
  const { check, ...content } = file ?? {};
  if (content.format !== DATA.format || check !== checksum(content)) return "That is not a file of marks as it was saved.";
  if (content.assignment !== DATA.assignment || content.marker !== DATA.marker) {
    return `That file has ${content.marker}'s marks for ${content.assignment}.`;
  }
  for (const [id, rubric] of Object.entries(content.rubrics)) store.set(`rubric/${id}`, rubric);
  for (const mark of content.marks) {
    if (mark.at > (store.get(nameOf(mark))?.at ?? 0)) store.set(nameOf(mark), mark);
  }
  return "";
}

// The CRC-32 of the JSON with its keys sorted and no spaces.
function checksum(content) {
  const sorted = (_, value) =>
    value?.constructor === Object
      ? Object.fromEntries(Object.keys(value).sort().map((key) => [key, value[key]]))
      : value;
  let crc = ~0;
  for (const byte of new TextEncoder().encode(JSON.stringify(content, sorted))) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? (crc >>> 1) ^ 0xedb88320 : crc >>> 1;
  }
  return ~crc >>> 0;
}
