import type { DebugMachine } from "@ndrange/backend-check/debug";
import { printBuffer } from "@ndrange/compiler";
import type { loadPrintDecoder } from "@ndrange/core";

export type PrintDecoder = Awaited<ReturnType<typeof loadPrintDecoder>>;

const countSize = 4;

/** Delivers `printf` output during the launch. A replay rewrites the same records, which are not delivered again. */
export class IncrementalPrinter {
  readonly #decode: PrintDecoder;
  readonly #print: (text: string) => void;
  #deliveredSize = 0;
  #isTruncated = false;

  constructor(decode: PrintDecoder, print: (text: string) => void) {
    this.#decode = decode;
    this.#print = print;
  }

  flush({ extents, program, launch }: DebugMachine): void {
    const { printSites } = launch.kernel;
    const extent = printSites && extents[program.sharedObjects.findIndex(({ object }) => object === printBuffer)];
    if (!extent) return;
    const requestedSize = 4 * extent.view.getUint32(0, true);
    const records = new Uint8Array(extent.view.buffer, countSize).subarray(this.#deliveredSize, requestedSize);
    const chunks = this.#decode(records, printSites);
    let chunk = chunks.next();
    for (; !chunk.done; chunk = chunks.next()) this.#print(chunk.value);
    this.#deliveredSize += chunk.value;
    if (this.#isTruncated || countSize + requestedSize <= extent.size) return;
    this.#isTruncated = true;
    this.#print(`\n[printf: output truncated; a launch can record ${extent.size} bytes of calls]\n`);
  }
}
