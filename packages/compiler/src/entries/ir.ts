/** `@ndrange/compiler/ir`. The scalar IR: its nodes, builder, printer, parser and verifier. */
export * from "../ir/builder.ts";
export * from "../ir/driver-functions.ts";
export * from "../ir/evaluate.ts";
export * from "../ir/half.ts";
export * from "../ir/nodes.ts";
export * from "../ir/opcodes.ts";
export * from "../ir/parse.ts";
export * from "../ir/print.ts";
export * from "../ir/transfer.ts";
export * from "../ir/validate.ts";
export * from "../ir/values.ts";
export * from "../ir/walk.ts";
