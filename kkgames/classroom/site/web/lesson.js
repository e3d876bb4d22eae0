// The bar above JupyterLab: the way back, what Python is doing, and where the work is.

import { Saving } from "./saving.js";
import { say } from "./words.js";
import { ROOT, canStore, downloadAll } from "./work.js";

const LONG_RUN = 10; // seconds after which a cell may be an endless loop
const LONG_START = 90;
const ROOM_FOR_FILES = 1200; // pixels: in a narrower window, the file browser would crowd the boards
// These load while the student reads: what the first board needs, and then the mazes and searches.
const FIRST_BOARD = "__import__('kkgames').play";
const THE_REST = "__import__('kkgames').review; __import__('kkgames').explore";
const PAUSE = 1000; // milliseconds between the two, in which a waiting cell goes first
// This kernel counts a silent request too, and its outputs' numbers would run one ahead.
const UNCOUNTED = "get_ipython().execution_count -= 1";

const bar = document.createElement("nav");
bar.id = "kk-bar";
bar.ariaLabel = say("Course");
bar.innerHTML = `<a href="${ROOT}index.html"></a>
  <p><span role="status"></span> <span aria-hidden="true"></span></p>
  <button disabled></button> <button></button>`;
document.body.prepend(bar);
new ResizeObserver(() => {
  document.body.style.setProperty("--kk-bar", `${bar.offsetHeight}px`);
  dispatchEvent(new Event("resize"));
}).observe(bar);

const [words, clock] = bar.querySelectorAll("span");
const [restart, download] = bar.querySelectorAll("button");
bar.querySelector("a").textContent = say("← All lessons");
restart.textContent = say("Restart Python");
download.textContent = say("Download my work");
const pythons = new WeakMap(); // for each kernel connection: {ready, used, restarted, since}
let app = null, saving = null, news = { until: 0 };

function show(tone, text, seconds = 0) {
  const time = seconds >= 2 ? `${Math.floor(seconds)} s` : "";
  if (bar.dataset.tone !== tone) bar.dataset.tone = tone;
  if (words.textContent !== text) words.textContent = text;
  if (clock.textContent !== time) clock.textContent = time;
}

/** Follows a kernel from its start, and from each restart, until it can run a cell. */
function pythonOf(panel) {
  const kernel = panel?.sessionContext?.session?.kernel;
  if (!kernel) return null;
  if (!pythons.has(kernel)) {
    const python = { ready: false, used: false, restarted: false, since: performance.now() };
    const becomeReady = () => Object.assign(python, { ready: true, since: performance.now() });
    const runSilently = (code) => {
      const usesKkgames = panel.model?.toString().includes("import kkgames");
      return kernel.requestExecute({ code: usesKkgames ? `${code}; ${UNCOUNTED}` : UNCOUNTED, silent: true, store_history: false }).done;
    };
    const loadTheRest = () => {
      if (python.ready && !python.used && !kernel.isDisposed) runSilently(THE_REST).catch(() => {});
    };
    const warmUp = () => {
      python.used = false;
      runSilently(FIRST_BOARD).then(becomeReady).then(() => setTimeout(loadTheRest, PAUSE), () => {});
    };
    kernel.statusChanged.connect((_, status) => {
      if (status === "restarting") Object.assign(python, { ready: false, restarted: true, since: performance.now() });
      else if (python.ready) python.since = performance.now();
    });
    kernel.iopubMessage.connect((_, { header, content }) => {
      if (python.restarted && content.execution_state === "idle") {
        python.restarted = false;
        setTimeout(warmUp);
      }
      // A quick student's cell may be ahead of the warm-up, and may never end.
      if (header.msg_type === "execute_input" && !content.code.endsWith(UNCOUNTED)) {
        python.used = true;
        becomeReady();
      }
    });
    pythons.set(kernel, python);
    if (innerWidth < ROOM_FOR_FILES) app.shell.collapseLeft();
    warmUp();
  }
  return { ...pythons.get(kernel), busy: kernel.status === "busy" };
}

function update() {
  if (!app) return show("waiting", say("Loading JupyterLab…"), performance.now() / 1000);
  const python = pythonOf(app.shell.currentWidget);
  const seconds = python ? (performance.now() - python.since) / 1000 : 0;
  restart.disabled = !python;
  if (saving.failure) {
    show("warning", say("Your latest changes are not saved. Keep them with File > Download."));
  } else if (performance.now() < news.until) {
    show("plain", news.text);
  } else if (python && !python.ready && seconds > LONG_START) {
    show("warning", say("Python is slow to start. Check the connection: if it is good, press Restart Python."), seconds);
  } else if (python && !python.ready) {
    show("waiting", say("Starting Python. You can read on, and the cells that you run will follow."), seconds);
  } else if (python?.busy && seconds > LONG_RUN) {
    show("warning", say("Still running. If it is an endless loop, press Restart Python: your notebook is kept."), seconds);
  } else if (python?.busy && seconds > 1) {
    show("waiting", say("Python is working…"), seconds);
  } else if (!navigator.serviceWorker) {
    show("plain", say("Your work is saved in this browser only. Python cannot open your files here: that needs https, outside a private window."));
  } else {
    show("plain", say("Your work is saved as you type, in this browser only."));
  }
}

/** Keeps the lesson's name in the address, so that a reload or a bookmark comes back to it. */
function keepAddress() {
  const path = app.shell.currentWidget?.context?.path;
  const address = new URL(location.href);
  if (!path || address.searchParams.get("path") === path) return;
  address.searchParams.set("path", path);
  history.replaceState(history.state, "", address);
}

restart.onclick = async () => {
  await saving.now();
  await app.shell.currentWidget.sessionContext.restartKernel();
};
download.onclick = async () => {
  await saving?.now();
  news = { text: await downloadAll().catch((error) => error.message), until: performance.now() + 6000 };
};
bar.querySelector("a").onclick = async (event) => {
  if (event.ctrlKey || event.metaKey || !saving?.isBehind) return;
  event.preventDefault();
  await saving.now();
  location.href = event.target.href;
};

// JupyterLite would wait for ever. The front page says what to do.
if (!(await canStore())) location.replace(`${ROOT}index.html`);
setInterval(update, 250);
update();
while (!window.jupyterapp) await new Promise((resolve) => setTimeout(resolve, 50));
saving = new Saving(window.jupyterapp.shell);
await window.jupyterapp.restored;
app = window.jupyterapp;
setInterval(keepAddress, 500);
// Asks the browser not to clear the work when it is short of space. Firefox would ask the student.
if (!navigator.userAgent.includes("Firefox")) navigator.storage?.persist?.();
