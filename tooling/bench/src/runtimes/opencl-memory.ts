import { type BufferArgument, type Elements, isSingleChannel } from "../workloads/arguments.ts";
import { CL, cl, type Handle, NO_EVENTS } from "./opencl-api.ts";
import type { Storage } from "./runtime.ts";

/** A buffer or an image, with blocking transfers. */
export interface Memory {
  readonly handle: Handle;
  write(data: Elements): void;
  read(destination: Elements): void;
}

export function createMemory(context: Handle, queue: Handle, argument: BufferArgument): Memory {
  const { data, imageSide } = argument;
  return imageSide ? createImage(context, queue, argument, imageSide) : createBuffer(context, queue, data.byteLength);
}

function createBuffer(context: Handle, queue: Handle, size: number): Memory {
  const handle = cl.createBuffer(context, CL.MEM_READ_WRITE, size, null);
  return {
    handle,
    write: (data) => cl.enqueueWriteBuffer(queue, handle, CL.TRUE, 0, size, data, ...NO_EVENTS),
    read: (destination) => cl.enqueueReadBuffer(queue, handle, CL.TRUE, 0, size, destination, ...NO_EVENTS),
  };
}

function createImage(context: Handle, queue: Handle, argument: BufferArgument, side: number): Memory {
  const format = Uint32Array.of(
    isSingleChannel(argument) ? CL.R : CL.RGBA,
    argument.data instanceof Float32Array ? CL.FLOAT : CL.UNORM_INT8,
  );
  // A cl_image_desc has nine 64-bit words, and starts with the type, the width and the height.
  const descriptor = BigUint64Array.from([CL.MEM_OBJECT_IMAGE2D, side, side, 0, 0, 0, 0, 0, 0], BigInt);
  const handle = cl.createImage(context, CL.MEM_READ_WRITE, format, descriptor, null);
  const fullRegion = [new BigUint64Array(3), BigUint64Array.from([side, side, 1], BigInt), 0, 0];
  return {
    handle,
    write: (data) => cl.enqueueWriteImage(queue, handle, CL.TRUE, ...fullRegion, data, ...NO_EVENTS),
    read: (destination) => cl.enqueueReadImage(queue, handle, CL.TRUE, ...fullRegion, destination, ...NO_EVENTS),
  };
}

export function allocateStorage(context: Handle, queue: Handle, size: number, data?: Uint32Array): Storage {
  const memory = createBuffer(context, queue, size);
  if (data) memory.write(data);
  return {
    write: async (words) => memory.write(words),
    async read(destination = new Uint32Array(size / 4)) {
      memory.read(destination);
      return destination;
    },
    async fill(pattern) {
      cl.enqueueFillBuffer(queue, memory.handle, pattern, pattern.byteLength, 0, size, ...NO_EVENTS);
      cl.finish(queue);
    },
    release: () => cl.releaseMemObject(memory.handle),
  };
}
