// What both widgets share: their place in the notebook, the keyboard, and messages.

/** An element. Children that are strings stay text; only `innerHTML` takes what Python rendered. */
function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

function button(label, key, onclick, className = "") {
  const hint = key && make("span", { className: "ag-key", ariaHidden: "true" }, key);
  return make("button", { type: "button", onclick, className }, label, hint);
}

/** Give `parent` these children. If it has them already it is left alone, so a click under way still lands. */
function fill(parent, ...children) {
  const wanted = children.filter(Boolean);
  const same = wanted.length === parent.children.length && wanted.every((child, n) => child === parent.children[n]);
  if (same) return;
  // Removing the focused element would hand the keyboard back to the notebook.
  if (parent.contains(document.activeElement)) parent.closest(".ag-practice").focus({ preventScroll: true });
  parent.replaceChildren(...wanted);
}

/** Scroll no further than is needed to show these. Where they do not all fit, the last wins. */
function bringIntoView(...elements) {
  for (const element of elements) element.scrollIntoView({ block: "nearest" });
}

function listenToKeys(root, link, keys) {
  // JupyterLab would take A, B, D and the digits as commands on cells, but Ctrl+S and the like are its own.
  const isChord = (event) => event.ctrlKey || event.metaKey || event.altKey;
  const claimPlainKeys = (event) => root.toggleAttribute("data-lm-suppress-shortcuts", !isChord(event));
  root.addEventListener("focusin", () => window.addEventListener("keydown", claimPlainKeys, true));
  root.addEventListener("focusout", () => window.removeEventListener("keydown", claimPlainKeys, true));

  root.addEventListener("keydown", (event) => {
    if (isChord(event)) return;
    event.stopPropagation();
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const leaving = key.startsWith("Arrow") && event.target.matches("[type=text]") && !event.target.value;
    const typing = event.target.matches("input, select") && key !== "Enter" && !leaving;
    const pressing = event.target.matches("button, a, [type=date]") && ["Enter", " "].includes(key);
    if (pressing && event.repeat) event.preventDefault();
    if (typing || pressing || event.isComposing || link.closed || !keys()[key]) return;
    event.preventDefault();
    if (!event.repeat) keys()[key]();
  });
}

/** Draw a widget in `place`. `start(link, body, root)` gives its `update(view)` and its `keys()`. */
function mount(place, link, label, start) {
  const body = make("fieldset", { role: "none" });
  const note = make("p", { className: "ag-quiet", role: "status" });
  const problem = make("p", { className: "ag-problem", role: "alert" });
  const root = make("div", { className: "ag-practice", tabIndex: 0, role: "group", ariaLabel: label });
  root.append(body, note, problem);
  const face = start(link, body, root);

  function update() {
    const focused = root.contains(document.activeElement);
    if (focused && link.closed) root.focus({ preventScroll: true });
    body.disabled = link.closed;
    face.update(link.view);
    note.textContent = link.dead ? "" : (link.view.note ?? "");
    const text = link.warning || link.view.problem || "";
    if (text === problem.textContent) return;
    problem.textContent = text;
    if (focused && text) bringIntoView(problem);
  }

  // The second click of a double click would land on whatever has taken the button's place.
  const dropSecondClick = (event) => event.detail > 1 && event.target.closest("button") && event.stopPropagation();
  root.addEventListener("click", dropSecondClick, true);
  listenToKeys(root, link, face.keys);
  link.addEventListener("change", update);
  place.replaceChildren(root);
  update();
}

/**
 * The module that anywidget loads. In JupyterLab the cell's output "settles" into plain HTML, which can be
 * saved and reopened, and the widget is drawn over it for as long as the kernel lives.
 */
function widget(label, start) {
  return () => {
    let link;
    const settle = () => document.querySelector(".jp-Notebook") && link.send({ do: "settle" });
    return {
      initialize({ model }) {
        link = new Link(model);
        const slots = document.getElementsByClassName(model.get("slot"));
        const observer = new MutationObserver(occupy);
        function occupy() {
          if (link.dead) return observer.disconnect();
          for (const slot of [...slots]) {
            if (!slot.querySelector(".ag-practice")) mount(slot, link, label, start);
          }
        }
        observer.observe(document.body, { childList: true, subtree: true });
        occupy();
        // An output that is never scrolled to may never be rendered.
        settle();
        return () => observer.disconnect();
      },
      render({ el }) {
        settle();
        mount(el, link, label, start);
      },
    };
  };
}
