// What both widgets share. Python puts this file in front of quiz.js and of cards.js.

/** An element. Children that are strings stay text; only `innerHTML` takes what Python rendered. */
function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

function button(label, key, onclick, className = "") {
  const hint = key && make("kbd", { ariaHidden: "true" }, key);
  return make("button", { type: "button", onclick, className }, label, hint);
}

/** A widget from `draw(view, send)`, which returns its `parts`, its `keys`, and what to `focus`. */
function widget(label, draw) {
  return {
    render({ model, el }) {
      const root = make("div", { className: "ag-practice", tabIndex: 0, role: "group", ariaLabel: label });
      // Without this, JupyterLab takes A, B, D and the digits as commands on the notebook's cells.
      root.dataset.lmSuppressShortcuts = "true";
      const send = (action) => model.send({ ...action, turn: model.get("view").turn });
      let keys = {};

      function update() {
        const view = model.get("view");
        const focused = root.contains(document.activeElement);
        // Removing the focused element would hand the keyboard back to the notebook.
        if (focused) root.focus({ preventScroll: true });
        const drawn = draw(view, send, root);
        const problem = view.problem && make("p", { className: "ag-problem", role: "alert" }, view.problem);
        root.replaceChildren(...[...drawn.parts, problem].filter(Boolean));
        keys = drawn.keys;
        if (focused) drawn.focus?.focus({ preventScroll: true });
      }

      root.addEventListener("keydown", (event) => {
        if (event.ctrlKey || event.metaKey || event.altKey) return;
        event.stopPropagation();
        const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
        const typing = event.target.matches("input, select") && key !== "Enter";
        const pressing = event.target.matches("button, a, [type=date]") && ["Enter", " "].includes(key);
        if (typing || pressing || !keys[key]) return;
        event.preventDefault();
        if (!event.repeat) keys[key]();
      });
      model.on("change:view", update);
      el.append(root);
      update();
      return () => model.off("change:view", update);
    },
  };
}
