/** Scalar access to a buffer of any C type. This entry point does not load the runtime. */
export { Column, columnsOf } from "./data/column.ts";
export * from "./data/element.ts";
export * from "./data/scalar-types.ts";
export * from "./data/statistics.ts";
