import {
  type Context,
  getByteView,
  type KernelArgument,
  type LaunchOptions,
  type Program,
  type TypedArrayType,
} from "@ndrange/core";

export interface KernelRun extends Pick<LaunchOptions, "global" | "local" | "offset"> {
  /** Defaults to the program's last kernel. */
  readonly kernel?: string;
  /** Each typed array is copied to a buffer, and overwritten with the buffer's contents after the launch. */
  readonly args: readonly KernelArgument[];
}

/** Builds `source` with the build options in `run.options`, and launches it once. */
export async function runKernel(
  context: Context,
  source: string,
  run: KernelRun & { readonly options?: string },
): Promise<void> {
  await launch(await context.buildProgram(source, { options: run.options }), run);
}

export async function launch(program: Program, run: KernelRun): Promise<void> {
  const { context } = program;
  const { global, local, offset, kernel = program.kernelNames.at(-1) ?? "" } = run;
  const buffers = run.args.map((data) =>
    ArrayBuffer.isView(data) ? context.createBuffer({ data: getByteView(data) }) : undefined,
  );
  const args = run.args.map((argument, i) => buffers[i] ?? argument);
  await context.queue.launch(program.kernel(kernel), { global, local, offset, args }).wait();
  await Promise.all(
    run.args.map(async (data, i) => {
      const buffer = buffers[i];
      if (!buffer || !ArrayBuffer.isView(data)) return;
      const bytes = await context.queue.read(buffer, Uint8Array as TypedArrayType<Uint8Array>);
      new Uint8Array(data.buffer, data.byteOffset, data.byteLength).set(bytes);
      buffer.release();
    }),
  );
}
