// The page's handle on the worker, which is started when it is first needed.
const python = {
  address: new URL("worker.js", document.currentScript.src),
  worker: null,
  isReady: false,
  waiting: [],

  start() {
    if (this.worker || location.protocol === "file:") return;
    this.worker = new Worker(this.address, { type: "module" });
    const fail = (cause) => this.stop(`Python stopped. Your answer is kept: try again. (${cause})`);
    this.worker.onerror = (event) => fail(event.message ?? "It could not be loaded.");
    this.worker.onmessage = ({ data }) => {
      if (data.error) fail(data.error);
      else if (data.ready) this.isReady = true;
      else this.waiting.shift().resolve(data.outputs);
    };
  },

  // Resolves to the outputs of `source`, in a notebook's format. See runner.py.
  async run(setup, earlier, source) {
    if (location.protocol === "file:") {
      throw new Error(
        "A browser runs Python only on a page that comes from a web server. In the site's " +
          "folder, run “python -m http.server --bind 127.0.0.1”, and open the address it prints.",
      );
    }
    this.start();
    this.worker.postMessage({ setup, earlier, source });
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject }));
  },

  // Interrupting Python needs headers that a static host may not send, so the worker is ended.
  stop(reason) {
    this.worker?.terminate();
    this.worker = null;
    this.isReady = false;
    for (const { reject } of this.waiting.splice(0)) reject(new Error(reason));
  },
};
