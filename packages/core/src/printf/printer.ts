import { firstArgumentAddress, firstArgumentOffset, printBufferSize, slotOffsets } from "@ndrange/compiler";
import type { LaunchCommand, Memory, PrintOptions } from "../adapter.ts";
import { runAfter } from "../runtime/abort.ts";
import type { Connection } from "../runtime/lifetime.ts";
import type { decodeOutput } from "./decode.ts";

const countSize = 4;
const capacity = printBufferSize - countSize;

/** The decoder is loaded on demand, since most programs never print. */
export async function loadPrintDecoder(): Promise<typeof decodeOutput> {
  return (await import("./decode.ts")).decodeOutput;
}

/** Runs the launches that call `printf`, one at a time. They share one buffer, which is zeroed between launches. */
export class Printer {
  readonly #connection: Connection;
  #memory: Memory | undefined;
  #last: Promise<unknown> = Promise.resolve();

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /** Resolves when the output has been delivered. */
  run(command: LaunchCommand, printing: PrintOptions): Promise<void> {
    const ended = runAfter(this.#last, command.signal, () => this.#launch(command, printing));
    this.#last = Promise.allSettled([this.#last, ended]).then(() => {});
    return ended;
  }

  /** `command` as the adapter sees it, with the buffer as its last argument. */
  bindBuffer(command: LaunchCommand): LaunchCommand {
    const memory = this.#getMemory();
    const { argumentBuffer, bindings } = command;
    argumentBuffer[(firstArgumentOffset + slotOffsets.size) / 4] = printBufferSize;
    argumentBuffer[(firstArgumentOffset + slotOffsets.address) / 4] = firstArgumentAddress - printBufferSize;
    const buffer = { kind: "buffer", memory, offset: 0, size: printBufferSize, access: "read-write" } as const;
    return { ...command, bindings: [...bindings, buffer] };
  }

  #getMemory(): Memory {
    const connection = this.#connection;
    this.#memory ??=
      connection.backend.allocatePrintBuffer?.() ?? connection.allocate(printBufferSize, undefined).memory;
    return this.#memory;
  }

  async #launch(command: LaunchCommand, printing: PrintOptions): Promise<void> {
    const memory = this.#getMemory();
    try {
      await this.#connection.backend.execute(this.bindBuffer(command));
      command.timer?.stop();
    } finally {
      // Deliver the output of a failed launch too, since it helps to debug the failure.
      await this.#deliverOutput(memory, printing);
    }
  }

  async #deliverOutput(memory: Memory, { sites, onPrint }: PrintOptions): Promise<void> {
    const { backend } = this.#connection;
    const count = new Uint8Array(countSize);
    await backend.execute({ kind: "read", memory, offset: 0, into: count });
    const requestedSize = 4 * new DataView(count.buffer).getUint32(0, true);
    if (requestedSize === 0) return;
    const records = new Uint8Array(Math.min(requestedSize, capacity));
    const size = countSize + records.length;
    await backend.execute({ kind: "read", memory, offset: countSize, into: records });
    await backend.execute({ kind: "fill", memory, offset: 0, size, pattern: new Uint8Array(4) });

    const decodeOutput = await loadPrintDecoder();
    for (const text of decodeOutput(records, sites)) onPrint(text);
    if (requestedSize > capacity)
      onPrint(`\n[printf: output truncated; a launch can record ${printBufferSize} bytes of calls]\n`);
  }
}
