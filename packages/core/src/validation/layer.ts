import type { Context, ContextOptions } from "../api/context.ts";
import type { Queue } from "../api/queue.ts";
import { describeValue } from "../describe.ts";
import type { Calls, Layer } from "../layer.ts";
import { checkQueryArguments } from "./arguments.ts";
import { checkBuild } from "./build.ts";
import {
  checkObject,
  checkOptions,
  checkWaitList,
  isCallback,
  isCount,
  throwCallError,
  throwInvalidValue,
} from "./checks.ts";
import { validateImages } from "./images.ts";
import { checkLaunch } from "./launch.ts";
import { validateMaps } from "./maps.ts";
import {
  checkCopy,
  checkCreateBuffer,
  checkDiscard,
  checkFill,
  checkRead,
  checkSubBuffer,
  checkWrite,
} from "./memory.ts";
import { validateRects } from "./rects.ts";
import { checkReplay } from "./replay.ts";
import { checkCreateQueue, validateSync } from "./sync.ts";

/** Rejects an invalid call before it has any effect. */
export const validationLayer: Layer = {
  intercept: (next, context) => ({
    ...validateObjects(next, context),
    ...validateCommands(next, context),
    ...validateSync(next, context),
    ...validateRects(next, context),
    ...validateMaps(next, context),
    ...validateImages(next, context),
  }),
};

export function checkContextOptions(options: ContextOptions): void {
  const call = "createContext";
  checkOptions(call, options, [
    "device",
    "threads",
    "specialise",
    "instructionSet",
    "emulateDouble",
    "layers",
    "checkLeaks",
    "trace",
    "limits",
    "onPrint",
  ]);
  if (!isCallback(options.onPrint)) throwInvalidValue("INVALID_VALUE", call, "onPrint", options.onPrint, "a function");
  const { threads = 1, specialise = "auto", instructionSet = "auto", onChipSize = 0, layers = [] } = options;
  if (!isCount(onChipSize)) throwInvalidValue("INVALID_VALUE", call, "onChipSize", onChipSize, "a number of bytes");
  if (!isCount(threads) || threads === 0)
    throwInvalidValue("INVALID_VALUE", call, "threads", threads, "an integer above 0");
  if (!["auto", "always", "never"].includes(specialise)) {
    throwInvalidValue("INVALID_VALUE", call, "specialise", specialise, '"auto", "always" or "never"');
  }
  if (!["auto", "wasm", "avx2", "avx512", "neon"].includes(instructionSet)) {
    const expected = '"auto", "wasm", "avx2", "avx512" or "neon"';
    throwInvalidValue("INVALID_VALUE", call, "instructionSet", instructionSet, expected);
  }
  if (typeof (options.emulateDouble ?? false) !== "boolean")
    throwInvalidValue("INVALID_VALUE", call, "emulateDouble", options.emulateDouble, "true or false");
  if (!Array.isArray(layers) || !layers.every((layer) => typeof layer?.intercept === "function")) {
    throwInvalidValue("INVALID_VALUE", call, "layers", layers, "an array of objects that have intercept()");
  }
}

function validateObjects(next: Calls, context: Context): Partial<Calls> {
  return {
    buildProgram(source, options) {
      checkBuild(context, source, options);
      return next.buildProgram(source, options);
    },
    buildProgramSync(source, options) {
      checkBuild(context, source, options);
      return next.buildProgramSync(source, options);
    },
    createKernel(program, name) {
      checkObject("kernel", "the program", program, "program", context);
      if (!program.kernelNames.includes(name)) {
        const names = program.kernelNames.join(", ") || "none";
        throwCallError(
          "INVALID_KERNEL_NAME",
          "kernel",
          `${program.name} has no kernel ${describeValue(name)}; it has ${names}`,
        );
      }
      return next.createKernel(program, name);
    },
    compileKernel(kernel, options = {}) {
      checkObject("compile", "the kernel", kernel, "kernel", context);
      checkOptions("compile", options, ["nativeCode"]);
      const { nativeCode = true } = options;
      if (typeof nativeCode !== "boolean")
        throwInvalidValue("INVALID_VALUE", "compile", "nativeCode", nativeCode, "a boolean");
      return next.compileKernel(kernel, options);
    },
    workGroupInfo(kernel, args) {
      checkObject("workGroupInfo", "the kernel", kernel, "kernel", context);
      checkQueryArguments(kernel, args);
      return next.workGroupInfo(kernel, args);
    },
    createBuffer(options) {
      checkCreateBuffer(context, options);
      return next.createBuffer(options);
    },
    createSubBuffer(parent, options) {
      checkSubBuffer(context, parent, options);
      return next.createSubBuffer(parent, options);
    },
    createQueue(options) {
      checkCreateQueue(context, options);
      return next.createQueue(options);
    },
  };
}

function validateCommands(next: Calls, context: Context): Partial<Calls> {
  function checkQueue(call: string, queue: Queue, waitFor?: unknown): void {
    checkObject(call, "the queue", queue, "queue", context);
    checkWaitList(call, waitFor, context);
  }

  return {
    launch(queue, kernel, options) {
      checkLaunch(context, kernel, options);
      checkQueue("launch", queue, options.waitFor);
      return next.launch(queue, kernel, options);
    },
    write(queue, buffer, data, options) {
      checkWrite(context, buffer, data, options);
      checkQueue("write", queue, options.waitFor);
      return next.write(queue, buffer, data, options);
    },
    fill(queue, buffer, pattern, options) {
      checkFill(context, buffer, pattern, options);
      checkQueue("fill", queue, options.waitFor);
      return next.fill(queue, buffer, pattern, options);
    },
    copy(queue, source, destination, options) {
      checkCopy(context, source, destination, options);
      checkQueue("copy", queue, options.waitFor);
      return next.copy(queue, source, destination, options);
    },
    discard(queue, buffer, options) {
      checkDiscard(context, buffer, options);
      checkQueue("discard", queue, options.waitFor);
      return next.discard(queue, buffer, options);
    },
    read(queue, buffer, type, options) {
      checkRead(context, buffer, type, options);
      checkQueue("read", queue, options.waitFor);
      return next.read(queue, buffer, type, options);
    },
    replay(queue, sequence, options) {
      checkReplay(sequence, options);
      checkQueue("replay", queue, options.waitFor);
      return next.replay(queue, sequence, options);
    },
  };
}
