// Saves each open document a moment after it changes. JupyterLab alone waits two minutes.

const PAUSE = 600; // milliseconds from a change to its save

/** A document's content, less the notes that a kernel adds to a notebook when it starts. */
function substance(model) {
  if (!model.cells) return model.toString();
  const { cells, metadata } = model.toJSON();
  return JSON.stringify([cells, { ...metadata, kernelspec: undefined, language_info: undefined }]);
}

export class Saving {
  /** Why the last save failed, or null. */
  failure = null;
  #asOpened = new WeakMap(); // each document's substance, until it is first saved
  #pending = new Map(); // each document's context, and its timer
  #running = Promise.resolve();

  constructor(shell) {
    this.shell = shell;
    const watchAll = () => [...shell.widgets("main")].forEach((widget) => this.#watch(widget.context));
    shell.currentChanged.connect(watchAll);
    shell.layoutModified.connect(watchAll);
    watchAll();
    // A tablet may end a hidden page without notice.
    document.addEventListener("visibilitychange", () => this.now());
  }

  get isBehind() {
    return this.#contexts().some((context) => context.model.dirty);
  }

  #contexts() {
    return [...this.shell.widgets("main")].map((widget) => widget.context).filter((c) => c?.isReady);
  }

  async #watch(context) {
    if (!context || this.#asOpened.has(context)) return;
    this.#asOpened.set(context, null);
    await context.ready;
    this.#asOpened.set(context, substance(context.model));
    context.model.contentChanged.connect(() => this.#soon(context));
  }

  /** Resolves when everything is saved, or has failed to be. */
  now() {
    for (const context of this.#contexts()) this.#save(context);
    return this.#running;
  }

  #soon(context) {
    if (!this.#pending.has(context)) this.#pending.set(context, setTimeout(() => this.#save(context), PAUSE));
  }

  #save(context) {
    clearTimeout(this.#pending.get(context));
    this.#pending.delete(context);
    this.#running = this.#running.then(async () => {
      if (context.isDisposed || !context.model.dirty) return;
      // A lesson that was only looked at is not stored, and so still follows the site's newer builds.
      if (this.#asOpened.get(context) === substance(context.model)) {
        context.model.dirty = false;
        return;
      }
      this.#asOpened.set(context, null);
      let changedMeanwhile = false;
      const note = () => (changedMeanwhile = true);
      context.model.contentChanged.connect(note);
      try {
        await context.save();
        // JupyterLab calls the document clean, though the save began before that change.
        if (changedMeanwhile) context.model.dirty = true;
        this.failure = null;
      } catch (error) {
        this.failure = error;
      }
      context.model.contentChanged.disconnect(note);
    });
  }
}
