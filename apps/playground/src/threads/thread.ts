import type { BirpcReturn } from "birpc";
import { connect } from "./connect.ts";
import type { Role, Roles } from "./roles.ts";

type Remote<R extends Role> = BirpcReturn<Roles[R]["api"], object>;

/** A worker that starts lazily on first use, and restarts on the first use after termination. */
export class Thread<R extends Role> {
  readonly #role: R;
  readonly #events: Roles[R]["events"];
  #connection: { readonly worker: Worker; readonly remote: Remote<R> } | undefined;

  constructor(role: R, events: Roles[R]["events"]) {
    this.#role = role;
    this.#events = events;
  }

  get remote(): Remote<R> {
    if (this.#connection) return this.#connection.remote;
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module", name: this.#role });
    const { port1, port2: port } = new MessageChannel();
    worker.onerror = ({ message = "its script did not load" }) =>
      this.terminate(`The ${this.#role} failed: ${message}`);
    worker.postMessage({ role: this.#role, port }, [port]);
    this.#connection = { worker, remote: connect(port1, this.#events) };
    return this.#connection.remote;
  }

  /** Terminates the worker immediately, and rejects pending calls with `reason`. */
  terminate(reason = "Stopped"): void {
    if (!this.#connection) return;
    const { worker, remote } = this.#connection;
    this.#connection = undefined;
    worker.onerror = null;
    worker.terminate();
    remote.$rejectPendingCalls(({ reject }) => reject(new Error(reason)));
    remote.$close();
  }
}
