export type {
  AddressingMode,
  ChannelOrder,
  ChannelType,
  Diagnostic,
  FilterMode,
  ImageFormat,
  ImageType,
  KernelParameter,
  Layout,
  ScalarName,
  Target,
} from "@ndrange/compiler";
export type { Triple } from "@ndrange/compiler/ir";
export * from "./adapter.ts";
export type * from "./api/buffer.ts";
export { type Context, type ContextOptions, createContext } from "./api/context.ts";
export type * from "./api/event.ts";
export type * from "./api/image.ts";
export type * from "./api/kernel.ts";
export type * from "./api/mapping.ts";
export type { Build, BuildOptions, Program } from "./api/program.ts";
export type * from "./api/queue.ts";
export type * from "./api/rect.ts";
export type * from "./api/resource.ts";
export type * from "./api/sampler.ts";
export { getValueCodec, type TypeMismatch, type ValueCodec } from "./arguments/codec.ts";
export type { KernelArgument, LocalArgument, ValueArgument } from "./arguments/kinds.ts";
export { local, TypedBuffer } from "./arguments/kinds.ts";
export * from "./building/job.ts";
export { getByteView, type HostData, isHostData } from "./bytes.ts";
export { describeValue } from "./describe.ts";
export { Device, getDevices, getMissingDevices, type MissingDevice, registerAdapter } from "./devices.ts";
export { type ErrorCode, NDRangeError, type NDRangeErrorOptions } from "./error.ts";
export * from "./extensibility/index.ts";
export * from "./finding.ts";
export type { ImageLimits } from "./images/geometry.ts";
export { getAdapterContext, getBufferMemory } from "./interop.ts";
export type { Calls, Layer } from "./layer.ts";
export type { Leak, LeakReporter } from "./layers/leaks.ts";
export type { LayerOptions } from "./layers/optional.ts";
export { type LimitProfile, limitProfiles } from "./layers/profiles.ts";
export type { TraceDestination } from "./layers/trace.ts";
export { loadPrintDecoder } from "./printf/printer.ts";
export * from "./rect.ts";
export { runAfter } from "./runtime/abort.ts";
export { buildSource, type ProgramOrigin, readInclude } from "./runtime/build.ts";
export * from "./transfer.ts";
export type { KernelModule } from "./typed/module.ts";
export type * from "./typed/signatures.ts";
export { type StructCodec, structOf, structsOf } from "./typed/structs.ts";
export {
  getLocalMemoryUses,
  type LocalMemoryUse,
  type WorkGroupInfo,
  type WorkGroupQuery,
  workGroupInfoOf,
} from "./work-group-info.ts";
