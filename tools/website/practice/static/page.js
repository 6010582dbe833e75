// Put an editor and buttons on each task of LESSON (see lessons.py), and keep the learner's work.
(() => {
  const STOPPED = "You stopped the check. Look for a loop that never ends, or a very slow one.";
  const sources = Object.fromEntries(LESSON.notebook.cells.map((cell) => [cell.id, cell.source]));
  const cellOnPage = (id) => document.querySelector(`.tag_id-${CSS.escape(id)}`);

  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }
  const button = (label, onclick) => element("button", { type: "button", onclick }, label);

  // Mathematics passes through Markdown untouched, for MathJax.
  const markdown = new marked.Marked({
    extensions: [
      {
        name: "maths",
        level: "inline",
        start: (text) => text.indexOf("$"),
        tokenizer(text) {
          const [raw, fence, tex] = /^(\$\$?)([^$]+)\1/.exec(text) ?? [];
          if (raw) return { type: "maths", raw, tex: fence === "$" ? `\\(${tex}\\)` : `\\[${tex}\\]` };
        },
        renderer: ({ tex }) => element("span", { className: "math" }, tex).outerHTML,
      },
    ],
  });

  function render({ data = {}, text, traceback }) {
    const html = data["text/markdown"] ? markdown.parse(data["text/markdown"]) : data["text/html"];
    if (html) return element("div", { innerHTML: html });
    return element("pre", {}, text ?? traceback?.join("\n") ?? data["text/plain"]);
  }

  async function show(box, outputs) {
    box.replaceChildren(...outputs.map(render));
    if (box.querySelector(".math")) {
      await window.MathJax?.startup?.promise;
      await window.MathJax?.typesetPromise?.([box]);
    }
  }

  class Task {
    // `work` is what is stored: the `source`, the `outputs` of running it, and a problem's `drawn`.
    constructor(about) {
      Object.assign(this, about);
      this.key = `coursekit/${LESSON.topic}/${this.draw ? this.variable + "/" : ""}${this.name}`;
      this.hintsShown = 0;
      this.status = element("p", { className: "practice-status", role: "status" });
      this.verdict = element("div", { className: "practice-verdict", ariaLive: "polite" });
      this.help = element("div", { className: "practice-help", ariaLive: "polite" });
      this.buttons = [
        button("Run", () => this.check()),
        this.draw ? button("New numbers", () => this.redraw()) : button("Hint", () => this.hint()),
        button("Solution", () => this.solution()),
        button("Start again", () => this.startAgain()),
      ];
      this.stopButton = button("Stop", () => python.stop(STOPPED));
      this.stopButton.hidden = true;

      const cell = cellOnPage(this.cell);
      const input = element("div", { className: "practice-editor" });
      const keys = element("span", { className: "remark" }, "Shift+Enter runs. Esc leaves the editor.");
      const bar = element("div", { className: "practice-bar" }, ...this.buttons, this.stopButton, keys);
      cell.classList.add("practice");
      cell.dataset.task = this.name;
      cell.replaceChildren(input, bar, this.status, this.verdict, this.help);
      this.editor = this.makeEditor(input);
      this.load();
      this.editor.clearHistory();
      this.editor.on("focus", () => python.start());
      this.editor.on("change", () => this.edited());
      // Another tab's work is taken up at once, so that neither tab overwrites the other's.
      addEventListener("storage", ({ key }) => key === this.key && (this.load(), showProgress()));
    }

    makeEditor(parent) {
      const editor = CodeMirror(parent, {
        mode: "python",
        theme: "course",
        indentUnit: 4,
        inputStyle: "contenteditable",
        lineNumbers: !this.draw,
        lineWrapping: true,
        matchBrackets: true,
        viewportMargin: Infinity,
        screenReaderLabel: `Your answer to ${this.name}`,
        extraKeys: {
          "Shift-Enter": () => void this.check(),
          "Ctrl-Enter": () => void this.check(),
          Tab: "indentMore",
          "Shift-Tab": "indentLess",
          Esc: () => this.buttons[0].focus(),
        },
      });
      Object.assign(editor.getInputField(), { role: "textbox", ariaMultiLine: "true", tabIndex: 0 });
      return editor;
    }

    load() {
      this.work = { source: sources[this.cell], outputs: [] };
      try {
        Object.assign(this.work, JSON.parse(localStorage.getItem(this.key)));
      } catch {
        // The browser forbids storage. `save` says so.
      }
      if (this.editor.getValue() !== this.work.source) this.editor.setValue(this.work.source);
      show(this.verdict, this.work.outputs);
      if (this.work.drawn) this.showStatement();
    }

    save(changes) {
      Object.assign(this.work, changes);
      try {
        localStorage.setItem(this.key, JSON.stringify(this.work));
      } catch {
        this.status.textContent = "This browser cannot keep your work. Download it before you leave.";
      }
      showProgress();
    }

    edited() {
      const source = this.editor.getValue();
      if (source === this.work.source) return;
      // The last verdict stays in sight, to work from, but it no longer counts.
      if (this.work.outputs.length) this.status.textContent = "Changed since the verdict below.";
      this.save({ source, outputs: [] });
    }

    startAgain() {
      if (confirm("Discard your answer?")) this.editor.setValue(sources[this.cell]);
    }

    get isPassed() {
      const texts = this.work.outputs.map((output) => output.data?.["text/plain"] ?? "");
      return texts.findLast((text) => /^(✓|✗|Not tried)/.test(text))?.startsWith("✓") ?? false;
    }

    get drawSource() {
      return this.work.drawn?.source ?? sources[this.draw];
    }

    // An answer may call the learner's earlier ones. Each stub stands in for one that is broken.
    get earlier() {
      if (this.draw) return [this.drawSource];
      const before = tasks.slice(0, tasks.indexOf(this)).filter((task) => !task.draw);
      return before.flatMap((task) => [sources[task.cell], task.work.source]);
    }

    // Resolves to the outputs, or to nothing if Python was stopped or this task is busy.
    async run(source, earlier = []) {
      if (!this.stopButton.hidden) return;
      this.setBusy(true);
      this.status.textContent = python.isReady ? "Running…" : "Loading Python…";
      try {
        const outputs = await python.run(LESSON.setup, earlier, source);
        this.status.textContent = "";
        return outputs;
      } catch (error) {
        this.status.textContent = error.message;
      } finally {
        this.setBusy(false);
      }
    }

    setBusy(isBusy) {
      if (document.activeElement === this.stopButton) this.buttons[0].focus();
      this.stopButton.hidden = !isBusy;
      for (const each of this.buttons) each.ariaDisabled = String(isBusy);
    }

    async check() {
      if (!this.stopButton.hidden) return;
      const { source } = this.work;
      const outputs = (await this.run(source, this.earlier)) ?? [];
      show(this.verdict, outputs);
      if (source === this.work.source) this.save({ outputs });
      else if (outputs.length) this.status.textContent = "Changed since the verdict below.";
    }

    async hint() {
      const exercise = `exercises.${this.name}`;
      const outputs = await this.run(`${exercise}._hints_shown = ${this.hintsShown}\n${exercise}.hint()`);
      if (!outputs) return;
      this.hintsShown += 1;
      show(this.help, outputs);
    }

    async solution() {
      const outputs = this.draw
        ? await this.run(`${this.variable}.solution()`, this.earlier)
        : await this.run(`exercises.${this.name}.solution()`);
      if (outputs) show(this.help, outputs);
    }

    async redraw() {
      const seed = Math.floor(Math.random() * 10000);
      const source = sources[this.draw].replace(/seed=\d+/, `seed=${seed}`);
      const outputs = await this.run(source);
      if (!outputs) return;
      this.save({ drawn: { source, outputs }, source: sources[this.cell], outputs: [] });
      this.editor.setValue(this.work.source);
      this.verdict.replaceChildren();
      this.help.replaceChildren();
      this.showStatement();
    }

    showStatement() {
      const cell = cellOnPage(this.draw);
      cell.querySelector(".cell_input pre").textContent = this.work.drawn.source;
      show(cell.querySelector(".cell_output"), this.work.drawn.outputs);
    }
  }

  function download() {
    const notebook = structuredClone(LESSON.notebook);
    const cells = Object.fromEntries(notebook.cells.map((cell) => [cell.id, cell]));
    for (const { cell, draw, work } of tasks) {
      Object.assign(cells[cell], { source: work.source, outputs: work.outputs });
      if (work.drawn) Object.assign(cells[draw], work.drawn);
    }
    const file = new Blob([JSON.stringify(notebook, null, 1)], { type: "application/x-ipynb+json" });
    element("a", { href: URL.createObjectURL(file), download: `${LESSON.name}.ipynb` }).click();
  }

  function showProgress() {
    const count = (some, noun) =>
      some.length ? [`${some.filter((task) => task.isPassed).length} of ${some.length} ${noun}`] : [];
    const counts = [
      ...count(tasks.filter((task) => !task.draw), "exercises"),
      ...count(tasks.filter((task) => task.draw), "problems"),
    ];
    progress.textContent = `You have passed ${counts.join(" and ")}. Your work is kept in this browser.`;
  }

  const progress = element("span", { className: "practice-progress" });
  const tasks = LESSON.tasks.map((about) => new Task(about));
  const save = button("Download the notebook with your answers", download);
  document.querySelector("article h1").after(element("p", { className: "practice-bar" }, progress, save));
  showProgress();
})();
