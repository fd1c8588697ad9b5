import type { CompiledKernel, Diagnostic, Layout, LinkedSource } from "@ndrange/compiler";
import type { AdapterKernel } from "../adapter.ts";
import type { KernelOffloader } from "../building/offload.ts";
import type { ProgramOrigin } from "../runtime/build.ts";
import type { Allocation } from "../runtime/lifetime.ts";
import type { ProgramTypes } from "../typed/signatures.ts";
import type { Context } from "./context.ts";
import type { Kernel } from "./kernel.ts";
import { Resource } from "./resource.ts";

export interface BuildOptions {
  /** The source's file name, for diagnostics. */
  readonly name?: string;
  /** OpenCL's build options, such as `-D N=4 -I dir`. */
  readonly options?: string;
  /** Macros by name, defined after those of `options`. A boolean is 1 or 0, and `undefined` defines nothing. */
  readonly defines?: Readonly<Record<string, string | number | bigint | boolean | undefined>>;
  /** Text by path. An `#include` searches here first, then, in Node, the `-I` directories on disk. */
  readonly files?: Readonly<Record<string, string>>;
  /** If false, the `-I` directories refer only to `files`, and nothing is read from disk. */
  readonly disk?: boolean;
  /** The program's other sources, as text, as an imported `.cl` file, or with a name and options of their own. */
  readonly link?: readonly (string | LinkedSource)[];
}

/** The result of a successful build. */
export interface Build {
  readonly name: string;
  readonly kernels: readonly CompiledKernel[];
  readonly layouts: Readonly<Record<string, Layout>>;
  readonly diagnostics: readonly Diagnostic[];
  readonly log: string;
  readonly uniformGroups: boolean;
  readonly includedFiles: readonly string[];
  readonly isCurrent: () => boolean;
  readonly origin: ProgramOrigin;
}

export class Program<T extends ProgramTypes = ProgramTypes> extends Resource {
  /** Exists only for type inference. */
  declare readonly "~types"?: T;
  readonly kind = "program";
  readonly context: Context;
  readonly name: string;
  readonly kernelNames: readonly string[];
  /** Its structs and unions, by typedef name or tag. `structsOf` packs them. */
  readonly layouts: Readonly<Record<string, Layout>>;
  /** The build's warnings. */
  readonly diagnostics: readonly Diagnostic[];
  /** `diagnostics` as text; empty after a clean build. */
  readonly buildLog: string;
  /** Whether a launch's local size must divide its global size, as it must before OpenCL C 2.0. */
  readonly uniformGroups: boolean;
  /** The headers that it read from disk. */
  readonly includedFiles: readonly string[];
  /** Whether every include would still resolve to the same text on disk. */
  readonly isCurrent: () => boolean;
  /** The bytes of device memory that its writable program-scope variables take. */
  readonly globalVariableSize: number;
  /** @internal Holds those variables. The program and each of its kernel objects own a reference to it. */
  readonly storage: Allocation | undefined;
  /** @internal */
  readonly compiled: readonly CompiledKernel[];
  /** @internal */
  readonly origin: ProgramOrigin;
  /** @internal Set at a kernel's first use. Undefined for one whose code is generated on the calling thread. */
  readonly offloaders: Map<CompiledKernel, KernelOffloader | undefined> = new Map();
  /** @internal Kernel objects with the same name share their device code. */
  readonly loaded: Map<CompiledKernel, AdapterKernel> = new Map();

  constructor(context: Context, build: Build, storage?: Allocation) {
    super();
    this.storage = storage;
    this.globalVariableSize = storage?.memory.size ?? 0;
    this.context = context;
    this.name = build.name;
    this.kernelNames = build.kernels.map((kernel) => kernel.name);
    this.layouts = build.layouts;
    this.diagnostics = build.diagnostics;
    this.buildLog = build.log;
    this.uniformGroups = build.uniformGroups;
    this.includedFiles = build.includedFiles;
    this.isCurrent = build.isCurrent;
    this.compiled = build.kernels;
    this.origin = build.origin;
  }

  kernel<Name extends keyof T["kernels"] & string>(name: Name): Kernel<T["kernels"][Name]> {
    return this.context.calls.createKernel(this, name) as Kernel<T["kernels"][Name]>;
  }
}
