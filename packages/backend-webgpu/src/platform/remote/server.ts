import type { ObjectReference, Reply, Request } from "./protocol.ts";

/**
 * The main function of the process that runs Dawn for a worker thread. It is started from its source text, so that no
 * bundler has to know of it: it may use only its argument and globals, and may declare no function.
 */
export async function serveGpu(gpuPromise: Promise<GPU>): Promise<void> {
  const send: ((reply: Reply) => void) | undefined = process.send?.bind(process);
  if (!send) throw new Error("Internal error: the GPU process has no IPC channel");
  // A send fails only once the worker has ended. Unlike a worker's, this exit finalizes none of Dawn's promises.
  process.on("disconnect", () => process.exit()).on("error", () => process.exit());
  if (!process.connected) process.exit();
  const objects = new Map<number, unknown>();
  const mappedRanges = new WeakMap<GPUBuffer, Uint8Array>();
  try {
    objects.set(0, await gpuPromise);
    send({ kind: "resolved", id: 0 });
  } catch (error) {
    return send({ kind: "fatal", message: (error as Error).message });
  }

  process.on("message", (requests: readonly Request[]) => {
    try {
      for (const request of requests) {
        const target = objects.get(request.id);
        const buffer = target as GPUBuffer;
        if (request.kind === "release") {
          objects.delete(request.id);
          continue;
        }
        if (request.kind === "writeMapped") {
          // A buffer that was mapped at creation has no range yet.
          const range = mappedRanges.get(buffer) ?? new Uint8Array(buffer.getMappedRange());
          mappedRanges.set(buffer, range);
          range.set(request.bytes, request.offset);
          continue;
        }

        const { kind, member, args, resultId: id } = request;
        // The list grows while it is iterated.
        const containers: object[] = [args];
        for (const container of containers) {
          for (const [key, value] of Object.entries(container)) {
            if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) continue;
            if ("remoteId" in value) Reflect.set(container, key, objects.get((value as ObjectReference).remoteId));
            else containers.push(value);
          }
        }
        const property: unknown = Reflect.get(target as object, member);
        const result: unknown = typeof property === "function" ? property.apply(target, args) : property;
        if (id === undefined) continue;
        if (kind === "call") {
          objects.set(id, result);
          continue;
        }

        (result as Promise<unknown>)
          .then((value) => {
            if (member === "mapAsync") {
              const [, offset, size] = args as (number | undefined)[];
              const bytes = new Uint8Array(buffer.getMappedRange(offset, size));
              mappedRanges.set(buffer, bytes);
              return send({ kind: "resolved", id, bytes });
            }
            if (value && /^(request|create)/.test(member)) objects.set(id, value);
            if (member === "requestDevice") {
              (value as GPUDevice).addEventListener("uncapturederror", ({ error }) => {
                send({ kind: "uncapturedError", id, message: error.message });
              });
            }
            // WebGPU's attributes are getters of the prototype, which a structured clone would drop.
            const json = JSON.stringify(value, (key, attribute: unknown) => {
              if (key === "queue" || key === "lost") return undefined;
              if (typeof attribute !== "object" || attribute === null) return attribute;
              if (Symbol.iterator in attribute) return [...(attribute as Iterable<unknown>)];
              const attributes: Record<string, unknown> = {};
              for (const name in attribute) attributes[name] = Reflect.get(attribute, name);
              return attributes;
            });
            send({ kind: "resolved", id, json });
          })
          .catch(({ name, message }: Error) => send({ kind: "rejected", id, name, message }));
      }
    } catch (error) {
      // The caller has returned, so it can't be thrown there. Skipping the call would give wrong results.
      process.removeAllListeners("message");
      send({ kind: "fatal", message: `a WebGPU call threw ${error}` });
    }
  });
}
