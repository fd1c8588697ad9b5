import { spawn } from "node:child_process";
import { once } from "node:events";
import { decode, encode } from "fast-png";
import { beforeAll, expect, test } from "vitest";
import { getExampleCommand } from "./support.ts";

let url = "";
beforeAll(async () => {
  const command = getExampleCommand("image-service/server.ts", "--device", "cpu", "--port", "0");
  const server = spawn(process.execPath, command, { stdio: ["ignore", "pipe", "inherit"] });
  const [greeting] = await once(server.stdout, "data");
  [url] = /http:\/\/127\.0\.0\.1:\d+/.exec(greeting);
  return () => server.kill();
});

const postImage = (body) => fetch(url, { method: "POST", body });
async function requestBlur(width, channels, samples) {
  const height = samples.length / channels / width;
  const response = await postImage(encode({ width, height, channels, data: Uint8Array.from(samples) }));
  return [...decode(await response.arrayBuffer()).data];
}

test("requests at the same time each get their own image, blurred channel by channel", async () => {
  const [dot, pair] = await Promise.all([
    requestBlur(3, 1, [0, 0, 0, 0, 160, 0, 0, 0, 0]),
    requestBlur(2, 3, [200, 0, 40, 0, 100, 40]),
  ]);
  expect(dot).toEqual([10, 20, 10, 20, 40, 20, 10, 20, 10]);
  expect(pair).toEqual([150, 25, 40, 50, 75, 40]);
});

test.each([
  ["text", "not a picture", "Send a PNG"],
  ["16-bit samples", encode({ width: 1, height: 1, channels: 1, depth: 16, data: Uint16Array.of(1) }), "8-bit"],
])("%s is rejected, and the service keeps running", async (_, body, reason) => {
  const response = await postImage(body);
  expect([response.status, await response.text()]).toEqual([400, expect.stringContaining(reason)]);
  expect(await requestBlur(1, 1, [7])).toEqual([7]);
});
