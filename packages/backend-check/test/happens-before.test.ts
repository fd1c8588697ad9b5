import { expect, test } from "vitest";
import { createRelease, HappensBefore, joinNodes } from "../src/checks/happens-before.ts";

test.for([1, 2, 3])("queries agree with plain vector clocks, seed %i", (seed) => {
  let state = seed;
  const drawBelow = (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  const [itemCount, wordCount] = [100, 12];
  const createAgents = (length) => Array.from({ length }, () => ({ node: undefined, times: Array(itemCount).fill(0) }));
  const [items, words] = [createAgents(itemCount), createAgents(wordCount)];
  const mergeTimes = (a, b) => a.times.map((time, id) => Math.max(time, b.times[id]));
  const order = new HappensBefore(4);
  const answers = new Set();
  for (let time = 1; time < 3000; time++) {
    const id = drawBelow(itemCount);
    const [item, word] = [items[id], words[drawBelow(wordCount)]];
    if (drawBelow(2)) {
      word.node = createRelease(time, id, 0, word.node, item.node);
      word.times = mergeTimes(word, item).with(id, time);
    } else {
      item.node = joinNodes(item.node, word.node);
      item.times = mergeTimes(item, word);
    }
    if (!item.node || drawBelow(2)) continue;
    const other = drawBelow(itemCount);
    const accessTime = Math.max(1, item.times[other] - drawBelow(2));
    const expected = accessTime < item.times[other];
    expect(order.precedes(other, accessTime, true, item.node, true)).toBe(expected);
    answers.add(expected);
  }
  expect(answers.size).toBe(2);
});
