import { control, controlAddress } from "../memory-map.ts";
import { pollInterval } from "../vectorize/polling.ts";
import type { LiveRange } from "./allocate-variables.ts";
import {
  beginBlock,
  beginLoop,
  type Code,
  call,
  encodeInt32,
  encodeMemoryOp,
  encodeRareIf,
  end,
  jump,
  jumpIf,
  op,
  unreachable,
} from "./code.ts";
import { pauseFunction } from "./module.ts";

/**
 * Repeats `body`, in which label 1 is the exit. `elapsedCost` is given where kernels suspend: it counts the
 * instructions since the last suspension.
 */
export function encodeLoop(body: Code, pollCost: number | undefined, elapsedCost: LiveRange | undefined): Code {
  const repeat = (start: Code): Code => [beginBlock, beginLoop, start, body, jump(0), end, end];
  if (pollCost === undefined) return repeat([]);
  const stopWord = encodeMemoryOp("i32.atomic.load", controlAddress + 4 * control.stop, [encodeInt32(0)], 4);
  const poll = encodeRareIf(stopWord, unreachable);
  if (!elapsedCost) return repeat(poll);

  const { getCode, setCode } = elapsedCost;
  const isDue = op("i32.ge_u", getCode, encodeInt32(pollInterval));
  const suspend = encodeRareIf(isDue, [call(pauseFunction), poll, encodeInt32(0), setCode]);
  const addCost = [op("i32.add", getCode, encodeInt32(pollCost)), setCode];
  // A call spills every register, so it lies in a second loop around the first.
  return [beginLoop, suspend, repeat([jumpIf(2, isDue, "unlikely"), addCost]), end];
}
