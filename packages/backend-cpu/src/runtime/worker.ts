/// <reference lib="esnext.sharedmemory" />
import type { control, stops } from "../memory-map.ts";
import type { Library } from "../native/runtime/ffi.ts";
import type { NativeLinkage } from "../native/runtime/interface.ts";
import type { Trampoline } from "../native/runtime/trampoline.ts";
import type { claimChunk } from "./claim-chunk.ts";
import type { createWakeAffinity, WakeAffinity } from "./wake-affinity.ts";

export type Run = (argumentBuffer: number, constants: number, scratch: number, first: number, end: number) => void;

export interface WorkerSetup {
  readonly memory: WebAssembly.Memory;
  readonly index: number;
  readonly queueCount: number;
  readonly controlAddress: number;
  readonly control: typeof control;
  readonly stops: typeof stops;
  /** Absent if the context runs only WebAssembly. */
  readonly linkage: NativeLinkage | undefined;
}

/**
 * The worker's main loop. It is started from its source text, so that no bundler has to know of it: it may use only its
 * arguments and globals, and may declare no function. It never returns to its event loop. Programs reach it through
 * shared memory, and the engine shares their machine code between threads.
 */
export function runWorker(
  { memory, index, queueCount, controlAddress, control, stops, linkage }: WorkerSetup,
  createAffinity: typeof createWakeAffinity,
  claim: typeof claimChunk,
): void {
  /** Long enough for the host to issue the next of several queued launches. */
  const spinMilliseconds = 0.25;
  const programCapacity = 256;
  const words = new Int32Array(memory.buffer, controlAddress, control.length);
  const issuedIndex = control.issued + (index % queueCount) * control.queueStride;
  const processorIndex = control.pinnedProcessor + (index % queueCount) * control.queueStride;
  const programs = new Map<number, Run>();
  let callTrampoline: Trampoline | undefined;
  let affinity: WakeAffinity | undefined;
  Atomics.add(words, control.ready, 1);

  for (let issued = 0, spinDeadline = 0; ;) {
    while (Atomics.load(words, issuedIndex) === issued) {
      if (Atomics.load(words, control.closed) !== 0) return;
      if (performance.now() < spinDeadline) {
        Atomics.pause?.();
        continue;
      }
      // A job with fewer tiles than workers leaves idle processors, which the system finds better.
      if ((words[control.tiles] as number) >= queueCount) words[processorIndex] = 1 + (affinity?.pin() ?? -1);
      Atomics.wait(words, issuedIndex, issued);
      affinity?.unpin();
      words[processorIndex] = 0;
    }
    issued = Atomics.load(words, issuedIndex);

    let finishedCount = 0;
    for (;;) {
      const chunk = claim(words, control, queueCount, index, issued);
      if (!chunk) break;
      finishedCount++;
      const { firstTile, endTile } = chunk;
      if (firstTile === endTile || Atomics.load(words, control.stop) !== 0) continue;
      const scratch = ((words[control.scratch] as number) + index * (words[control.scratchSize] as number)) >>> 0;
      const argumentBuffer = (words[control.argumentBuffer] as number) >>> 0;
      const constants = (words[control.constants] as number) >>> 0;
      const entry = linkage ? Atomics.load(linkage.entry, 0) : 0n;
      let hasTrapped = false;
      try {
        if (linkage && entry !== 0n) {
          if (!callTrampoline) {
            const { DynamicLibrary } = globalThis.process.getBuiltinModule(linkage.ffiModule);
            const library = new DynamicLibrary(null) as unknown as Library;
            const { signatures } = linkage;
            callTrampoline = library.toFunction<Trampoline>(Atomics.load(linkage.trampoline, 0), signatures.trampoline);
            affinity = createAffinity(library, signatures, index, queueCount);
          }
          if (words[control.ranNativeCode] === 0) Atomics.store(words, control.ranNativeCode, 1);
          const base = Atomics.load(linkage.memory, 0);
          hasTrapped = callTrampoline(base, argumentBuffer, constants, scratch, firstTile, endTile, entry) !== 0;
        } else {
          const id = Atomics.load(words, control.programId);
          let run = programs.get(id);
          if (!run) {
            // `grow(0)` makes this thread see the memory's current size.
            memory.grow(0);
            const code = new Uint8Array(
              memory.buffer,
              Atomics.load(words, control.codeAddress) >>> 0,
              Atomics.load(words, control.codeSize),
            );
            run = new WebAssembly.Instance(new WebAssembly.Module(code.slice()), { env: { memory } }).exports
              .run as Run;
            if (programs.size >= programCapacity) programs.clear();
            programs.set(id, run);
          }
          run(argumentBuffer, constants, scratch, firstTile, endTile);
        }
      } catch {
        hasTrapped = true;
      }
      if (hasTrapped) {
        memory.grow(0);
        const failure = new Int32Array(memory.buffer, scratch, 1);
        Atomics.compareExchange(words, control.stop, 0, Atomics.exchange(failure, 0, 0) || stops.trapped);
      }
    }

    const finished = (Atomics.add(words, control.finished, finishedCount) + finishedCount) | 0;
    const isLast = finishedCount > 0 && finished === Math.imul(issued, queueCount);
    if (isLast) Atomics.notify(words, control.finished);
    // The last thread sleeps at once, which leaves the host a core, unless it has kept one.
    spinDeadline = isLast && words[control.isShared] === 0 ? 0 : performance.now() + spinMilliseconds;
  }
}
