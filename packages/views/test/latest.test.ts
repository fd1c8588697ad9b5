import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { Latest } from "../src/latest.ts";

function createFixture() {
  const sent = new Map();
  const delivered = [];
  const send = (request) => new Promise((resolve, reject) => sent.set(request, { resolve, reject }));
  return { sent, delivered, latest: new Latest(send, (outcome) => delivered.push(outcome)) };
}

test("only the newest pending request is sent, even after an error", async () => {
  const { sent, delivered, latest } = createFixture();
  for (const request of [1, 2, 3]) latest.submit(request);
  sent.get(1).reject(new Error("gone"));
  await setImmediate();
  sent.get(3).resolve("three");
  await setImmediate();
  expect([...sent.keys()]).toEqual([1, 3]);
  expect(delivered).toEqual([
    { request: 1, error: "gone" },
    { request: 3, response: "three" },
  ]);
});

test("a response that arrives after close() is discarded", async () => {
  const { sent, delivered, latest } = createFixture();
  latest.submit(1);
  latest.submit(2);
  latest.close();
  sent.get(1).resolve("late");
  await setImmediate();
  expect([[...sent.keys()], delivered]).toEqual([[1], []]);
});
