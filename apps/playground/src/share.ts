/** Links that contain a kernel and its launch in the URL fragment, which a browser does not send to the host. */
/// <reference lib="es2026.typedarrays" />
import type { Example } from "./examples.ts";

const fragmentPrefix = "#kernel=";
/** In bytes, after decompression. */
const maxPayloadSize = 2 ** 20;

type SharedKernel = Pick<Example, "source" | "launch" | "isSimulation">;

export async function createLink({ source, launch, isSimulation }: SharedKernel): Promise<string> {
  const payload = new Blob([JSON.stringify({ source, launch, isSimulation })]);
  if (payload.size > maxPayloadSize) throw new Error(`A link holds at most ${maxPayloadSize} bytes.`);
  const compressed = await new Response(payload.stream().pipeThrough(new CompressionStream("deflate"))).bytes();
  return new URL(fragmentPrefix + compressed.toBase64({ alphabet: "base64url", omitPadding: true }), location.href)
    .href;
}

/** Returns undefined if `fragment` is not from `createLink`, and throws if it is damaged. */
export async function readLink(fragment: string): Promise<Example | undefined> {
  if (!fragment.startsWith(fragmentPrefix)) return undefined;
  const compressed = Uint8Array.fromBase64(fragment.slice(fragmentPrefix.length), { alphabet: "base64url" });
  const { source, launch, isSimulation } = JSON.parse(await decompressText(compressed));
  const { version, kernel, options = "", global, local, args } = Object(launch);
  const isValid =
    version === 1 &&
    [source, kernel, options].every((text) => typeof text === "string") &&
    [global, local].every((sizes = []) => Array.isArray(sizes) && sizes.every(Number.isInteger));
  if (!isValid) throw new Error("It does not contain a source and a launch of version 1.");
  // The stream ends with a checksum. As the file name, it keeps the edits of different links apart.
  const file = `shared-${compressed.subarray(-4).toHex()}.cl`;
  return {
    title: `Shared: ${kernel}`,
    // The editor uses line feeds, and would otherwise see a difference from its own text.
    source: source.replace(/\r\n?/g, "\n"),
    launch: { version, source: file, kernel, options, global, local, args: Object(args) },
    isSimulation: isSimulation === true,
    fragment,
  };
}

function decompressText(compressed: Uint8Array<ArrayBuffer>): Promise<string> {
  let size = 0;
  const sizeLimit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller): void {
      size += chunk.length;
      if (size > maxPayloadSize) throw new Error(`It holds more than ${maxPayloadSize} bytes.`);
      controller.enqueue(chunk);
    },
  });
  const stream = new Blob([compressed]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream.pipeThrough(sizeLimit)).text();
}
