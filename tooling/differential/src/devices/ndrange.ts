import { type ContextOptions, createContext, local } from "ndrange";
import { floatBuildOption } from "../generator/floats.ts";
import { isNonUniform } from "../generator/launch.ts";
import { scratchSize } from "../generator/sample.ts";
import { createBuffers, type Device, outputNames } from "./device.ts";
import { createPaddedBuffer } from "./padded-buffer.ts";

export async function openNdrangeDevice(name: string, options: ContextOptions): Promise<Device> {
  const context = await createContext(options);
  const { queue } = context;
  return {
    name,
    async run(testInput) {
      const { source, launch, scalars } = testInput;
      const options = isNonUniform(launch) ? `${floatBuildOption} -cl-std=CL2.0` : floatBuildOption;
      const program = await context.buildProgram(source, { options });
      const kernel = program.kernel("k");
      const padded = createBuffers(testInput, (data) =>
        createPaddedBuffer(context, data, launch.bufferOffsets?.[testInput.buffers.indexOf(data)] ?? 0),
      );
      const buffers = padded.map(({ buffer }) => buffer);
      try {
        const args = [...buffers, local(scratchSize), ...scalars];
        await queue.launch(kernel, { global: launch.global, local: launch.local, offset: launch.offset, args }).wait();
        return await Promise.all(padded.slice(0, outputNames.length).map(({ read }) => read()));
      } finally {
        for (const resource of [...new Set(padded), kernel, program]) resource.release();
      }
    },
    release: () => context.release(),
  };
}
