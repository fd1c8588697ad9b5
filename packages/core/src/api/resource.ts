import type { Context } from "./context.ts";

export type ResourceKind = "context" | "program" | "kernel" | "buffer" | "image" | "sampler" | "queue" | "event";

/** What Node's `console.log` shows of each kind. Its default would print the internals of the whole context. */
const inspectedMembers: Readonly<Record<ResourceKind, readonly string[]>> = {
  context: ["device", "instructionSet"],
  program: ["name", "kernelNames"],
  kernel: ["name", "requiredGroupSize"],
  buffer: ["size", "offset", "access", "hostAccess"],
  image: ["type", "format", "extent"],
  sampler: ["normalizedCoords", "addressing", "filter"],
  queue: ["outOfOrder", "profiling"],
  event: ["status"],
};

type Inspect = (value: unknown, options: object) => string;

/** An object of a context. One that is never released is reclaimed after garbage collection. */
export abstract class Resource implements Disposable {
  abstract readonly kind: ResourceKind;
  abstract readonly context: Context;
  #released = false;

  static {
    Object.defineProperty(Resource.prototype, Symbol.for("nodejs.util.inspect.custom"), {
      value(this: Resource, depth: number | null, options: object, inspect: Inspect): string {
        const names = this.released ? ["released"] : inspectedMembers[this.kind];
        const members = Object.fromEntries(names.map((name) => [name, Reflect.get(this, name)]));
        return `${this.constructor.name} ${inspect(members, { ...options, depth: Math.min(depth ?? 1, 1) })}`;
      },
    });
  }

  get released(): boolean {
    return this.#released;
  }

  /**
   * Releases this object and returns immediately. Pending commands still run, and the resources that they use are freed
   * after them. Releasing twice does nothing.
   */
  release(): void {
    if (this.#released) return;
    this.context.calls.release(this);
    this.#released = true;
  }

  [Symbol.dispose](): void {
    this.release();
  }
}
