// The players, playgrounds and exercises, whose HTML comes from widgets.py.

// Keep a player's frame as tall as its page.
function fit(frame) {
  const watch = () => {
    const main = frame.contentDocument?.querySelector("main");
    const resize = () => (frame.style.height = `${main.offsetHeight + 1}px`);
    if (main) new frame.contentWindow.ResizeObserver(() => setTimeout(resize)).observe(main);
  };
  frame.addEventListener("load", watch);
  watch();
}

// Make a form call a Python function. Its worker starts when first needed, and Stop ends it.
function connect(form, name, values, show = () => {}) {
  const [run, stop, status] = [".run", ".stop", ".status"].map((x) => form.querySelector(x));
  let worker = null;
  function say(state, text) {
    const hadFocus = document.activeElement === stop;
    [status.dataset.state, status.textContent] = [state, text];
    stop.disabled = !["loading", "running"].includes(state);
    run.ariaDisabled = !stop.disabled; // and not disabled, which would lose the keyboard's place
    if (hadFocus && stop.disabled) run.focus();
  }
  function end(state, text) {
    worker.terminate();
    worker = null;
    say(state, text);
  }
  function receive({ data }) {
    if (data.started) return say("running", "Running…");
    (data.broken ? end : say)(data.ok ? "right" : "wrong", data.text);
    show(data);
  }
  form.onsubmit = (event) => {
    event.preventDefault();
    if (!stop.disabled) return;
    say("loading", worker ? "Running…" : "Loading Python…");
    try {
      worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    } catch (error) {
      return say("wrong", `Python could not be loaded. ${error.message}`);
    }
    worker.onmessage = receive;
    worker.onerror = () => end("wrong", "Python could not be loaded.");
    worker.postMessage({ name, values: values() });
  };
  stop.onclick = () => end("stopped", "Stopped.");
}

function playground(form) {
  const $ = (selector) => form.querySelector(selector);
  const shapes = JSON.parse(form.dataset.shapes), pad = $(".pad"), earlier = [];
  let rows = shapes[$(".shape").value];
  function draw() {
    pad.innerHTML = rows.map(([x, y, kind], i) => {
      const [left, top] = [100 * x, 100 - 100 * y];
      const dot = `<circle cx="${left}" cy="${top}" r="1.3" class="${$(".class") ? kind : ""}"/>`;
      return dot + (rows.length > 40 ? "" : `<text x="${left + 1.4}" y="${top - 1}">${i + 1}</text>`);
    }).join("");
  }
  function change(now) {
    earlier.push(rows);
    rows = now;
    if (!Object.values(shapes).includes(rows)) $(".shape").selectedIndex = -1;
    draw();
  }
  pad.onclick = (event) => {
    const { x, y } = new DOMPoint(event.clientX, event.clientY)
      .matrixTransform(pad.getScreenCTM().inverse());
    const rounded = (percent) => Math.round(10 * Math.max(0, Math.min(100, percent))) / 1000;
    change([...rows, [rounded(x), rounded(100 - y), $(".class")?.value ?? "A"]]);
  };
  $(".shape").onchange = (event) => change(shapes[event.target.value]);
  $(".clear").onclick = () => change([]);
  $(".undo").onclick = () => {
    rows = earlier.pop() ?? rows;
    $(".shape").selectedIndex = Object.values(shapes).indexOf(rows);
    draw();
  };
  const values = () => [form.dataset.method, rows, Object.fromEntries(new FormData(form))];
  connect(form, "book.runs:play", values, ({ html }) => {
    $("iframe").hidden = !html;
    if (html) $("iframe").srcdoc = html;
  });
  draw();
}

function exercise(form) {
  const editor = form.querySelector("textarea"), key = `pyclust ${form.dataset.lesson}`;
  const type = (text) => document.execCommand("insertText", false, text); // which can be undone
  function numberLines() {
    const lines = editor.value.split("\n");
    editor.previousElementSibling.textContent = lines.map((_, i) => i + 1).join("\n");
    editor.rows = Math.max(8, lines.length + 1);
  }
  try { editor.value = localStorage.getItem(key) ?? editor.value; } catch { /* storage is off */ }
  editor.oninput = () => {
    numberLines();
    try { localStorage.setItem(key, editor.value); } catch { /* storage is off */ }
  };
  let lastKey = "Escape"; // so that Tab passes through, until something else is pressed
  editor.onblur = () => (lastKey = "Escape");
  editor.onpointerdown = () => (lastKey = "");
  editor.onkeydown = (event) => {
    const line = editor.value.slice(0, editor.selectionStart).split("\n").pop();
    const indents = event.key === "Tab" && !event.shiftKey && lastKey !== "Escape";
    lastKey = event.key;
    if (event.isComposing || !(indents || event.key === "Enter")) return;
    event.preventDefault();
    if (indents) {
      editor.selectionEnd = editor.selectionStart; // so that a selection is not lost
      type("    ");
    } else if (event.ctrlKey || event.metaKey) form.requestSubmit();
    else type(`\n${line.match(/^ */)[0]}${line.endsWith(":") ? "    " : ""}`);
  };
  form.querySelector(".again").onclick = () => {
    editor.focus();
    editor.select();
    type(editor.defaultValue);
  };
  connect(form, "book.editor:mark_step", () => [form.dataset.lesson, editor.value]);
  numberLines();
}

document.querySelectorAll("iframe.player").forEach(fit);
document.querySelectorAll(".playground").forEach(playground);
document.querySelectorAll(".exercise").forEach(exercise);
