/** The entry point for `ndrange types`. It loads no bundler code. */
export { type BuiltFile, type KernelFile, type OnDependency, readKernelFile } from "../kernel-file/read.ts";
export { areDeclarationsCurrent, getDeclarationsPath, updateDeclarations } from "./file.ts";
