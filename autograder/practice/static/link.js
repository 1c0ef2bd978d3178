// The line to the kernel. Python puts this file and frame.js in front of each widget's own.

const PATIENCE = 1500; // milliseconds before a missing receipt is pointed out
const GONE = ["starting", "restarting", "autorestarting", "terminating", "dead"];

/** Sends actions, and knows which have no receipt yet. It fires "change" when there is news. */
class Link extends EventTarget {
  dead = false;
  #model;
  #waiting = new Map();
  #late = new Set();

  constructor(model) {
    super();
    this.#model = model;
    model.on("change:view", () => this.#announce());
    model.on("msg:custom", ({ id }) => {
      this.#waiting.delete(id);
      this.#late.delete(id);
      this.#announce();
    });
    // Editors that do not show their kernel are covered by the receipts alone.
    const kernel = model.widget_manager?.kernel;
    kernel?.statusChanged?.connect((_, status) => GONE.includes(status) && this.#die());
    kernel?.disposed?.connect(() => this.#die());
  }

  get view() {
    return this.#model.get("view");
  }

  /** Whether anything done now would be lost. */
  get closed() {
    return this.dead || this.#awaits((action) => action.do === "settle");
  }

  get warning() {
    const unsaved = this.#awaits((action) => ["rate", "undo", "exam"].includes(action.do));
    if (this.dead) {
      const loss = unsaved ? " Your last change may not have been saved." : "";
      return `The kernel was restarted or stopped.${loss} Run this cell again to go on.`;
    }
    if (!this.#late.size) return "";
    const loss = unsaved ? "Not saved yet. " : "";
    return `${loss}Waiting for the kernel. If no other cell is running, run this one again.`;
  }

  /** Send an action on what is shown. Only the first on each card or question counts. */
  sendForTurn(action) {
    const { turn } = this.view;
    if (!this.#awaits((earlier) => earlier.turn === turn)) this.send({ ...action, turn });
  }

  /** Send an action that is valid whatever is shown, such as setting the exam. */
  send(action) {
    if (this.dead) return;
    const id = Math.random();
    this.#waiting.set(id, action);
    setTimeout(() => {
      if (!this.#waiting.has(id)) return;
      this.#late.add(id);
      this.#announce();
    }, PATIENCE);
    try {
      this.#model.send({ ...action, id });
    } catch {
      this.#die();
    }
  }

  #awaits(test) {
    return [...this.#waiting.values()].some(test);
  }

  #die() {
    this.dead = true;
    this.#announce();
  }

  #announce() {
    this.dispatchEvent(new Event("change"));
  }
}
