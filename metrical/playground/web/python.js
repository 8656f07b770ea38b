// A worker that runs Python. Stopping ends it, and the next request starts another.
export class Stopped extends Error {}

export class Python {
  #worker = null;
  #waiting = [];
  onStop = () => {};

  ask(request, { file, onProgress } = {}) {
    return new Promise((resolve, reject) => {
      if (this.#waiting.push({ request, file, onProgress, resolve, reject }) === 1) this.#send();
    });
  }

  stop(cause = new Stopped()) {
    this.#worker?.terminate();
    this.#worker = null;
    for (const { reject } of this.#waiting.splice(0)) reject(cause);
    this.onStop();
  }

  #send() {
    if (!this.#worker) {
      this.#worker = new Worker("worker.js", { type: "module" });
      this.#worker.onmessage = ({ data }) => this.#receive(data);
      this.#worker.onerror = () => this.stop(new Error("Python could not be started."));
    }
    const { request, file } = this.#waiting[0];
    this.#worker.postMessage({ request, file });
  }

  #receive({ progress, answer, failure }) {
    if (failure) return this.stop(new Error(failure));
    if (!answer) return this.#waiting[0].onProgress?.(progress);
    this.#waiting.shift().resolve(answer);
    if (this.#waiting.length) this.#send();
  }
}

// Calls `task` once more when it has finished, however many times it was asked for meanwhile.
export function latestOnly(task) {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    try {
      while (wanted) {
        wanted = false;
        await task();
      }
    } finally {
      running = false;
    }
  };
}
