// The browser half of the live view. It shows the frames that Python sends, and reports the hand.
// All geometry happens in Python; places here are in a panel's own units, from its top left.

const REST_MS = 160;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ICONS = {
  "Zoom out": "M3 8h10",
  "Zoom in": "M3 8h10M8 3v10",
  "Reset the view": "M2.6 6.2a5.6 5.6 0 1 1 0 3.7M2.2 2.4v4h4",
  "Full screen": "M2 6V2h4M10 2h4v4M14 10v4h-4M6 14H2v-4",
};

function add(parent, tag, className, attributes = {}) {
  const element = parent.appendChild(document.createElement(tag));
  element.className = className;
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

// Running totals and latest places, so that merged updates lose nothing.
class Hand {
  constructor(model) {
    this.model = model;
  }
  report(name, change) {
    const hand = this.model.get("hand");
    this.model.set("hand", { ...hand, [name]: change(hand[name]) });
    this.model.save_changes();
    this.lastMoved = performance.now();
  }
  counted(name, fields) {
    this.report(name, (old) => ({ ...fields, count: (old?.count ?? 0) + 1 }));
  }
  orbit(right, down) {
    this.report("orbit", ([x, y] = [0, 0]) => [x + right, y + down]);
  }
  zoom(by, at = null) {
    this.report("zoom", (old) => ({ total: (old?.total ?? 0) + by, at }));
  }
}

class Panel {
  constructor(parent, view) {
    this.view = view;
    this.hand = view.hand;
    this.cell = add(parent, "div", "sl-cell");
    this.element = add(this.cell, "div", "sl-panel", { role: "group" });
    this.canvas = add(this.element, "canvas", "", { role: "img" });
    this.overlay = add(this.element, "div", "sl-overlay", { "aria-hidden": "true" });
    this.table = add(this.cell, "dl", "sl-probe");
    this.buttons = [];
    this.pointers = new Map();
    this.element.onpointerdown = (event) => this.press(event);
    this.element.onpointermove = (event) => this.move(event);
    this.element.onpointerup = this.element.onpointercancel = (event) => this.release(event);
    this.element.onkeydown = (event) => this.key(event);
    this.element.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
  }

  show(data, bitmap) {
    this.data = data;
    const { element, canvas } = this;
    const [width, height] = bitmap ? [bitmap.width, bitmap.height] : [1, 1];
    if (canvas.width !== width || canvas.height !== height || !bitmap)
      Object.assign(canvas, { width, height });
    if (bitmap) canvas.getContext("2d").drawImage(bitmap, 0, 0);
    bitmap?.close();
    canvas.setAttribute("aria-label", data.alt);
    if (this.svg !== data.svg) this.overlay.innerHTML = this.svg = data.svg; // escaped in svg.py
    const keys = [
      this.can("orbit") && "Arrow keys orbit; plus and minus zoom.",
      this.can("probe") && "Enter probes; Shift and arrows move the probe; Delete clears it.",
    ].filter(Boolean);
    element.setAttribute("aria-label", ["Picture.", ...keys].join(" "));
    if (keys.length) element.tabIndex = 0;
    element.classList.toggle("sl-orbits", this.can("orbit"));
    this.showHandles(data.handles);
    // A single picture has its controls beside it, and room under those.
    const beside = this.view.panels.length === 1 && this.view.root.querySelector(".sl-controls:not(:empty)");
    (beside && data.rows.length && this.view.frame.columns === 1 ? beside : this.cell).append(this.table);
    this.table.replaceChildren();
    for (const [name, color, text] of data.rows) {
      const term = add(this.table, "dt", "");
      const swatch = name.startsWith("■") ? add(term, "span", "sl-swatch") : null;
      if (swatch) swatch.style.background = color;
      else term.style.color = color;
      term.append(name.replace("■ ", ""));
      add(this.table, "dd", "").textContent = text;
    }
  }

  remove() {
    this.cell.remove();
    this.table.remove();
  }

  showHandles(handles) {
    const [width, height] = this.view.frame.box;
    while (this.buttons.length > handles.length) this.buttons.pop().remove();
    handles.forEach((handle, i) => {
      const button = (this.buttons[i] ??= add(this.element, "button", "sl-handle"));
      button.handle = handle;
      button.style.left = `${(100 * handle.x) / width}%`;
      button.style.top = `${(100 * handle.y) / height}%`;
      button.ariaLabel = handle.label;
      button.ariaPressed = handle.pressed;
      const click = () => this.hand.report("clicks", (all = []) => [...all, [handle.name, handle.index]]);
      button.onclick = handle.pressed === null ? null : click;
    });
  }

  can(tool) {
    return this.data.deep && this.view.frame.tools.includes(tool);
  }

  place(event) {
    const rect = this.element.getBoundingClientRect();
    const scale = this.view.frame.box[0] / rect.width;
    return [(event.clientX - rect.left) * scale, (event.clientY - rect.top) * scale];
  }

  press(event) {
    const handle = event.target.handle;
    if (event.button !== 0 || (handle && handle.pressed !== null)) return;
    const at = this.place(event);
    const offset = handle ? [handle.x - at[0], handle.y - at[1]] : null;
    this.pointers.set(event.pointerId, { at, start: at, handle, offset, moved: false });
    if (this.pointers.size > 1) for (const pointer of this.pointers.values()) pointer.moved = true;
    event.target.setPointerCapture(event.pointerId);
  }

  move(event) {
    const pointer = this.pointers.get(event.pointerId);
    if (!pointer) return;
    const [from, to] = [pointer.at, this.place(event)];
    const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
    pointer.moved ||= !!pointer.handle || apart(pointer.start, to) > 4;
    if (!pointer.moved) return;
    pointer.at = to;
    const other = [...this.pointers.values()].find((p) => p !== pointer);
    const height = this.view.frame.box[1];
    if (pointer.handle) {
      this.grab(pointer.handle, [to[0] + pointer.offset[0], to[1] + pointer.offset[1]]);
    } else if (this.can("orbit") && other) {
      const middle = [(to[0] + other.at[0]) / 2, (to[1] + other.at[1]) / 2];
      this.hand.zoom(Math.log((1 + apart(to, other.at)) / (1 + apart(from, other.at))), middle);
    } else if (this.can("orbit")) {
      this.hand.orbit((to[0] - from[0]) / height, (to[1] - from[1]) / height);
    }
  }

  release(event) {
    const pointer = this.pointers.get(event.pointerId);
    this.pointers.delete(event.pointerId);
    const clicked = pointer && !pointer.moved && !pointer.handle && event.type === "pointerup";
    if (clicked && this.can("probe")) this.probe(pointer.at);
  }

  wheel(event) {
    // The plain wheel scrolls the page. A pinch on a trackpad arrives as a wheel with Ctrl.
    if (!this.can("orbit") || !(event.ctrlKey || event.metaKey || document.fullscreenElement)) return;
    event.preventDefault();
    this.hand.zoom(Math.max(-0.25, Math.min(0.25, -event.deltaY / 100)), this.place(event));
  }

  key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = ARROWS[event.key];
    const handle = event.target.handle;
    const middle = this.view.frame.box.map((side) => side / 2);
    const step = (at, size) => [at[0] + size * arrow[0], at[1] + size * arrow[1]];
    if (handle) {
      if (!arrow || handle.pressed !== null) return;
      // Keys may outrun the frames, and a handle may snap back: go on from the last key's place.
      const recent = this.keyed?.button === event.target && event.timeStamp - this.keyed.time < 600;
      const at = step(recent ? this.keyed.at : [handle.x, handle.y], event.shiftKey ? 2 : 8);
      this.keyed = { button: event.target, time: event.timeStamp, at };
      this.grab(handle, at);
    } else if (arrow && event.shiftKey && this.can("probe")) this.probe(step(this.probed ?? middle, 10));
    else if (arrow && this.can("orbit")) this.hand.orbit(...step([0, 0], 0.03));
    else if ("+=-".includes(event.key) && this.can("orbit")) this.hand.zoom(event.key === "-" ? -0.2 : 0.2);
    else if (event.key === "Enter" && !event.shiftKey && this.can("probe")) this.probe(this.probed ?? middle);
    else if (["Delete", "Backspace"].includes(event.key)) this.probe(null);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  grab({ name, index }, at) {
    this.hand.counted("grab", { name, index, at });
  }

  probe(at) {
    this.hand.counted("probe", { at: (this.probed = at) });
  }
}

class View {
  constructor(model, el) {
    this.model = model;
    this.el = el;
    this.hand = new Hand(model);
    el.classList.add("sl-canvas");
    this.stage = add(el, "div", "sl-stage");
    this.grid = add(this.stage, "div", "sl-grid");
    this.error = add(this.stage, "pre", "sl-error", { role: "alert" });
    this.text = add(this.stage, "div", "sl-text");
    const bar = add(this.stage, "div", "sl-bar");
    this.hint = add(bar, "span", "sl-hint");
    const actions = [
      () => this.hand.zoom(-0.35),
      () => this.hand.zoom(0.35),
      () => this.hand.counted("reset", {}),
      () => (document.fullscreenElement ? document.exitFullscreen() : this.root.requestFullscreen()),
    ];
    this.buttons = Object.entries(ICONS).map(([name, path], i) => {
      const button = add(bar, "button", "", { title: name, "aria-label": name });
      button.innerHTML = `<svg viewBox="0 0 16 16" aria-hidden="true"><path d="${path}"/></svg>`;
      button.onclick = actions[i];
      return button;
    });
    this.panels = [];
  }

  get root() {
    return this.el.closest(".sl-view") ?? this.el;
  }

  async update() {
    const frame = this.model.get("frame");
    if (!frame.panels) return;
    const decode = ({ image }) => image && createImageBitmap(new Blob([image]));
    const bitmaps = await Promise.all(frame.panels.map(decode));
    if (frame.serial < this.frame?.serial) return;
    this.frame = frame;
    while (this.panels.length > frame.panels.length) this.panels.pop().remove();
    frame.panels.forEach((data, i) => (this.panels[i] ??= new Panel(this.grid, this)).show(data, bitmaps[i]));
    setText(this.text, frame.text.join("\n"));
    setText(this.error, frame.error);
    this.arrange();
    Object.assign(this.stage.dataset, { serial: frame.serial, sharp: frame.sharp });
    if (!frame.sharp) this.restSoon();
  }

  arrange() {
    const { box, columns, panels, tools } = this.frame;
    const rows = Math.max(1, Math.ceil(panels.length / columns));
    const sizes = { columns, width: box[0] * columns, aspect: box[0] / box[1], rows };
    for (const [name, value] of Object.entries(sizes)) this.el.style.setProperty(`--sl-${name}`, value);
    this.el.classList.toggle("sl-wide", columns > 1);
    const handles = panels.flatMap((panel) => panel.handles);
    const orbits = tools.includes("orbit");
    const hints = [
      handles.some((h) => h.name === "*light") && "drag the sun",
      handles.some((h) => h.name !== "*light" && h.pressed === null) && "drag the ringed points",
      handles.some((h) => h.pressed !== null) && "click the circles",
      orbits && "drag the model to orbit",
      tools.includes("probe") && "click it to probe",
    ];
    setText(this.hint, hints.filter(Boolean).join(" · "));
    this.buttons[0].hidden = this.buttons[1].hidden = !orbits;
    this.buttons[2].hidden = !orbits && !handles.length;
    this.fit();
  }

  // In full screen, tell the style sheet how much height all else takes from the pictures.
  fit() {
    if (document.fullscreenElement !== this.root || !this.panels.length) return (this.taken = 0);
    const { columns, panels } = this.frame;
    const pictures = this.panels[0].element.offsetHeight * Math.ceil(panels.length / columns);
    const controls = columns > 1 ? this.root.querySelector(".sl-controls").offsetHeight : 0;
    const taken = this.stage.offsetHeight - pictures + controls + 28;
    this.taken = Math.max(this.taken ?? 0, Math.min(taken, innerHeight / 2));
    this.el.style.setProperty("--sl-taken", `${this.taken}px`);
  }

  // Once no frame has come for a moment, ask for a sharp one at the size that is really shown.
  restSoon() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      const width = this.panels[0]?.element.clientWidth;
      if (!width) return;
      if (performance.now() - this.hand.lastMoved < REST_MS) return this.restSoon();
      const scale = width / this.frame.box[0];
      this.model.set("rest", { serial: this.frame.serial, scale, density: devicePixelRatio });
      this.model.save_changes();
    }, REST_MS);
  }

  // ipywidgets gives its sliders no names, and its toggles no state that a screen reader can hear.
  nameControls() {
    const { root } = this;
    for (const control of root.querySelectorAll(".widget-slider, .widget-toggle-buttons")) {
      const name = control.querySelector(".widget-label")?.textContent;
      for (const knob of control.querySelectorAll("[role=slider]")) knob.ariaLabel = name;
      const readout = control.querySelector(".widget-readout");
      if (readout) Object.assign(readout, { role: "textbox", ariaLabel: `${name}, as a number` });
      else Object.assign(control, { role: "group", ariaLabel: name });
    }
    for (const button of root.querySelectorAll(".widget-toggle-button"))
      button.ariaPressed = button.classList.contains("mod-active");
  }
}

export default {
  render({ model, el }) {
    const view = new View(model, el);
    const update = () => view.update();
    model.on("change:frame", update);
    update();
    const changes = new MutationObserver(() => view.nameControls());
    let width = 0;
    const resizes = new ResizeObserver(() => {
      if (!el.clientWidth || el.clientWidth === width) return;
      width = el.clientWidth;
      const controls = view.root.querySelector(".sl-controls");
      changes.observe(controls ?? view.root, { subtree: true, childList: true, attributeFilter: ["class"] });
      view.nameControls();
      view.fit();
      view.restSoon();
    });
    resizes.observe(el);
    // JupyterLab would take the arrow keys, Enter and the letters for itself; Shift+Enter stays its own.
    const claimKeys = (event) => {
      if (!view.root.contains(event.target)) return;
      const labs = event.ctrlKey || event.metaKey || event.key === "Escape" || (event.key === "Enter" && event.shiftKey);
      view.root.toggleAttribute("data-lm-suppress-shortcuts", !labs);
    };
    window.addEventListener("keydown", claimKeys, true);
    return () => {
      window.removeEventListener("keydown", claimKeys, true);
      model.off("change:frame", update);
      resizes.disconnect();
      changes.disconnect();
      clearTimeout(view.timer);
    };
  },
};
