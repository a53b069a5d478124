// One picture of a live view, and what the hand does to it. canvas.py joins this to canvas.js.
// All geometry happens in Python; places here are in a panel's own units, from its top left.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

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
    const beside =
      this.view.panels.length === 1 && this.view.root.querySelector(".sl-controls:not(:empty)");
    (beside && data.rows.length && this.view.frame.columns === 1 ? beside : this.cell).append(
      this.table,
    );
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
      const click = () =>
        this.hand.report("clicks", (all = []) => [...all, [handle.name, handle.index]]);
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
    if (!this.can("orbit") || !(event.ctrlKey || event.metaKey || document.fullscreenElement))
      return;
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
    } else if (arrow && event.shiftKey && this.can("probe"))
      this.probe(step(this.probed ?? middle, 10));
    else if (arrow && this.can("orbit")) this.hand.orbit(...step([0, 0], 0.03));
    else if ("+=-".includes(event.key) && this.can("orbit"))
      this.hand.zoom(event.key === "-" ? -0.2 : 0.2);
    else if (event.key === "Enter" && !event.shiftKey && this.can("probe"))
      this.probe(this.probed ?? middle);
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
