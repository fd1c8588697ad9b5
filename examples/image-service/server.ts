// Blurs the PNG that is posted to it: node server.ts [--device cpu|webgpu] [--port N]
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { parseArgs } from "node:util";
import { decode, encode } from "fast-png";
import { createContext, NDRangeError } from "ndrange";

const { values: flags } = parseArgs({
  options: { device: { type: "string" }, port: { type: "string", default: "8080" } },
});
const maxBytes = 32 * 2 ** 20;
const maxPixels = 2 ** 25;

// One context and one kernel serve every request.
const context = await createContext({ device: flags.device });
const source = await readFile(new URL("blur.cl", import.meta.url), "utf8");
const kernel = (await context.buildProgram(source, { name: "blur.cl" })).kernel("blur");

async function blurPng(png: Buffer): Promise<Uint8Array> {
  // A small file can decode to a huge image, so check the header's width and height first.
  if (png.length < 24 || png.readUInt32BE(16) * png.readUInt32BE(20) > maxPixels) {
    throw new Error(`Send a PNG of at most ${maxPixels} pixels.`);
  }
  const { width, height, channels, depth, palette, data } = decode(png);
  if (depth !== 8 || palette) throw new Error("Send a PNG with 8-bit channels and no palette.");

  // With a queue of its own, a request's transfers do not wait for another request's kernel.
  using queue = context.createQueue();
  using input = context.createBuffer({ data });
  using output = context.createBuffer({ size: data.length });
  queue.launch(kernel, { global: [width * channels, height], args: [input, output, channels] });
  // The event loop serves other requests while the kernel runs.
  return encode({ width, height, channels, data: await queue.read(output, Uint8Array) });
}

const server = createServer(async (request, response) => {
  try {
    const length = Number(request.headers["content-length"]);
    if (!(length <= maxBytes)) throw new Error(`Post a PNG with a Content-Length of at most ${maxBytes}.`);
    const blurred = await blurPng(await buffer(request));
    response.writeHead(200, { "content-type": "image/png" }).end(blurred);
  } catch (error) {
    response.writeHead(error instanceof NDRangeError ? 500 : 400, { "content-type": "text/plain" }).end(`${error}\n`);
  }
});
server.listen(Number(flags.port), "127.0.0.1", () => {
  console.log(`Blurring on ${context.device.id} at http://127.0.0.1:${(server.address() as AddressInfo).port}`);
});
