import { findDevice, getExtensions } from "@ndrange/bench/opencl";
import { CL, cl, HANDLE_SIZE, NO_EVENTS } from "@ndrange/bench/opencl-api";
import { floatBuildOption } from "../generator/floats.ts";
import { scratchSize } from "../generator/sample.ts";
import { createBuffers, type Device, outputNames } from "./device.ts";

const toSizeArray = (list?: readonly number[]): BigUint64Array | null =>
  list ? BigUint64Array.from(list, BigInt) : null;

/** Opens the first CPU device of the native drivers that the environment selects. It builds the original source. */
export function openNativeDevice(): Device {
  const { device } = findDevice("cpu");
  const context = cl.createContext(null, 1, BigUint64Array.of(device), null, null);
  const queue = cl.createCommandQueue(context, device, 0);
  return {
    name: "native",
    lacksHalf: !getExtensions(device).includes("cl_khr_fp16"),
    async run(testInput) {
      const program = cl.createProgramWithSource(context, 1, [testInput.source], null);
      cl.buildProgram(program, 0, null, `-w ${floatBuildOption}`, null, null);
      const kernel = cl.createKernel(program, "k");
      const buffers = createBuffers(testInput, (data) => {
        const handle = cl.createBuffer(context, CL.MEM_READ_WRITE, data.byteLength, null);
        cl.enqueueWriteBuffer(queue, handle, CL.TRUE, 0, data.byteLength, data, ...NO_EVENTS);
        return { handle, length: data.length };
      });
      let index = 0;
      for (const { handle } of buffers) cl.setKernelArg(kernel, index++, HANDLE_SIZE, BigUint64Array.of(handle));
      cl.setKernelArg(kernel, index++, scratchSize, null);
      for (const scalar of testInput.scalars) cl.setKernelArg(kernel, index++, 4, Uint32Array.of(scalar));

      const { global, local, offset } = testInput.launch;
      cl.enqueueNDRangeKernel(
        queue,
        kernel,
        global.length,
        toSizeArray(offset),
        toSizeArray(global),
        toSizeArray(local),
        ...NO_EVENTS,
      );
      const outputs = buffers.slice(0, outputNames.length).map(({ handle, length }) => {
        const data = new Uint32Array(length);
        cl.enqueueReadBuffer(queue, handle, CL.TRUE, 0, data.byteLength, data, ...NO_EVENTS);
        return data;
      });
      for (const { handle } of new Set(buffers)) cl.releaseMemObject(handle);
      cl.releaseKernel(kernel);
      cl.releaseProgram(program);
      return outputs;
    },
    release: () => cl.finish(queue),
  };
}
