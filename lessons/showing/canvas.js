// The browser half of the live view. It lays out the frames that Python sends.

const REST_MS = 160;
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

// A Blob goes by way of the browser's main process, which can cost a moving picture a refresh.
// ImageDecoder needs none, but not every browser has it, and none does over plain remote HTTP.
async function decode(data, sharp) {
  if (sharp || !window.ImageDecoder) return createImageBitmap(new Blob([data]));
  const decoder = new ImageDecoder({ data, type: "image/jpeg" });
  const { image } = await decoder.decode();
  const bitmap = await createImageBitmap(image);
  image.close();
  decoder.close();
  return bitmap;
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
      () => {
        for (const panel of this.panels) panel.probed = null;
        this.hand.counted("reset", {});
      },
      () =>
        document.fullscreenElement ? document.exitFullscreen() : this.root.requestFullscreen(),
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
    const bitmaps = await Promise.all(
      frame.panels.map(({ image }) => image && decode(image, frame.sharp)),
    );
    if (frame.serial < this.frame?.serial) return;
    this.frame = frame;
    while (this.panels.length > frame.panels.length) this.panels.pop().remove();
    frame.panels.forEach((data, i) =>
      (this.panels[i] ??= new Panel(this.grid, this)).show(data, bitmaps[i]),
    );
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
    for (const [name, value] of Object.entries(sizes))
      this.el.style.setProperty(`--sl-${name}`, value);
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
    // The pictures keep their size while text comes and goes, until a probe is set or cleared.
    const probed = panels.some((panel) => panel.rows.length);
    if (probed !== this.probed) Object.assign(this, { probed, taken: 0 });
    const pictures = this.panels[0].element.offsetHeight * Math.ceil(panels.length / columns);
    const controls = columns > 1 ? this.root.querySelector(".sl-controls").offsetHeight : 0;
    const taken = this.stage.offsetHeight - pictures + controls + 28;
    this.taken = Math.max(this.taken ?? 0, Math.min(taken, innerHeight * 0.6));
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
      changes.observe(controls ?? view.root, {
        subtree: true,
        childList: true,
        attributeFilter: ["class"],
      });
      view.nameControls();
      view.fit();
      view.restSoon();
    });
    resizes.observe(el);
    // JupyterLab would take the arrow keys, Enter and the letters for itself; Shift+Enter stays its own.
    const claimKeys = (event) => {
      if (!view.root.contains(event.target)) return;
      const labs =
        event.ctrlKey ||
        event.metaKey ||
        event.key === "Escape" ||
        (event.key.startsWith("Page") && !document.fullscreenElement) ||
        (event.key === "Enter" && event.shiftKey);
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
