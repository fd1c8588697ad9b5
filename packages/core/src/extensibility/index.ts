/** The public interface of extensions. */
export { CustomArgument } from "../arguments/kinds.ts";
export type { MemoryPartition, MemoryTopology, Placement } from "./placement.ts";
export { defaultMemoryTopology } from "./placement.ts";
export type { PreparedCommand, PreparedLaunch, PreparedLaunchOptions, ReplayOptions } from "./prepared.ts";
export { prepareCommand, prepareLaunch } from "./prepared.ts";
export type { BufferProperty, BufferRequest, PropertyHandler } from "./properties.ts";
export { type Extension, registerExtension } from "./registry.ts";
export { CommandSequence } from "./sequence.ts";
