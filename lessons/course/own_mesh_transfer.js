// The browser's half of own_mesh_transfer.py: one request at a time, each with a piece of a file.

const PATIENCE = 8000; // milliseconds before a silent kernel is mentioned

function add(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function megabytes(bytes) {
  return `${(bytes / 2 ** 20).toFixed(1)} MB`;
}

// Runs one job at a time, and shows its progress, its result or its error.
function connect(model, el) {
  const bar = add(el, "progress", { hidden: true, ariaLabel: "Progress of the transfer" });
  const status = add(el, "span", { role: "status", className: "own-status" });
  const cancel = add(el, "button", { textContent: "Stop waiting", hidden: true });
  let waiting = null;
  model.on("msg:custom", (answer, buffers) => {
    if (answer.id !== waiting?.id) return;
    if (answer.error) waiting.reject(new Error(answer.error));
    else waiting.resolve({ ...answer, data: buffers?.[0] });
  });
  cancel.onclick = () => waiting.reject(new Error("stopped. Run the cell again if the kernel restarted."));

  function say(text, share) {
    status.textContent = text;
    if (share === undefined) bar.removeAttribute("value");
    else bar.value = share;
  }

  function ask(request, buffers = []) {
    const timer = setTimeout(() => {
      status.textContent += " Still waiting for the kernel.";
      cancel.hidden = false;
    }, PATIENCE);
    return new Promise((resolve, reject) => {
      waiting = { id: Math.random(), resolve, reject };
      model.send({ id: waiting.id, ...request }, undefined, buffers);
    }).finally(() => {
      clearTimeout(timer);
      cancel.hidden = true;
    });
  }

  async function run(job) {
    if (!bar.hidden) return;
    bar.hidden = false;
    el.ariaBusy = "true";
    status.classList.remove("own-error");
    try {
      say(await job(ask, say));
    } catch (error) {
      status.classList.add("own-error");
      say(`Not done: ${error.message}`);
    }
    bar.hidden = true;
    el.ariaBusy = "false";
  }
  return { run, say };
}

async function upload(model, files, ask, say) {
  const [piece, most] = [model.get("piece"), model.get("most")];
  const size = files.reduce((sum, file) => sum + file.size, 0);
  if (size > most) throw new Error(`that is ${megabytes(size)}, and the limit is ${megabytes(most)}.`);
  say("Sending…", 0);
  await ask({ step: "begin", names: files.map((file) => file.name) });
  let sent = 0;
  for (const file of files) {
    for (let start = 0; start < file.size; start += piece) {
      const data = await file.slice(start, start + piece).arrayBuffer();
      sent += data.byteLength;
      await ask({ step: "piece", name: file.name }, [data]);
      say(`Sent ${megabytes(sent)} of ${megabytes(size)}.`, sent / size);
    }
  }
  say("Opening…");
  return (await ask({ step: "end", size })).text;
}

async function download(suffix, ask, say) {
  say("Writing…");
  const { name, size } = await ask({ step: "begin", suffix });
  const pieces = [];
  for (let start = 0; start < size; start += pieces.at(-1).byteLength) {
    say(`Fetched ${megabytes(start)} of ${megabytes(size)}.`, start / size);
    pieces.push((await ask({ step: "piece", start })).data);
  }
  const href = URL.createObjectURL(new Blob(pieces));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
  return `Your browser has ${name}.`;
}

function renderUpload(model, el) {
  const button = add(el, "button", { textContent: model.get("label") });
  const input = add(el, "input", { type: "file", multiple: true, hidden: true });
  const { run, say } = connect(model, el);
  const send = (files) => files.length && run((ask) => upload(model, files, ask, say));
  say(model.get("hint"));
  button.onclick = () => input.click();
  input.onchange = () => {
    send([...input.files]);
    input.value = ""; // so that the same file can be chosen again
  };
  for (const type of ["dragover", "dragleave", "drop"]) {
    el.addEventListener(type, (event) => {
      event.preventDefault();
      event.stopPropagation();
      el.classList.toggle("own-over", type === "dragover");
      if (type === "drop") send([...event.dataTransfer.files]);
    });
  }
}

function renderDownload(model, el) {
  for (const suffix of model.get("suffixes")) {
    const textContent = `Download ${suffix.slice(1).toUpperCase()}`;
    add(el, "button", { textContent, onclick: () => run((ask, say) => download(suffix, ask, say)) });
  }
  const { run } = connect(model, el);
}

export default {
  render({ model, el }) {
    el.classList.add("own-transfer", `own-${model.get("role")}`);
    el.dataset.lmSuppressShortcuts = "true";
    (model.get("role") === "upload" ? renderUpload : renderDownload)(model, el);
  },
};
