/**
 * The types in the declarations of a `.cl` file, and the argument types derived from them. The declarations import
 * nothing, so that they work with whichever ndrange package is installed.
 */
import type { DeviceBuffer } from "../api/buffer.ts";
import type { Image } from "../api/image.ts";
import type { Sampler } from "../api/sampler.ts";
import type { CustomArgument, KernelArgument, LocalArgument, TypedBuffer } from "../arguments/kinds.ts";

export interface ProgramTypes {
  readonly kernels: Readonly<Record<string, Signature>>;
  readonly structs: Readonly<Record<string, StructTypes>>;
}

export interface Signature {
  /** For each parameter "buffer", "local", "image", "sampler", or the JavaScript form of its value. */
  readonly args: readonly unknown[];
  readonly names: readonly string[];
  /** By parameter name, for those that are or point to a struct or a union. */
  readonly structs: Readonly<Record<string, StructTypes>>;
}

/** `read` and `written` differ for a union, which is read as all of its fields and written as one. */
export interface StructTypes {
  readonly read: unknown;
  readonly written: unknown;
}

/** The `args` of a launch. */
export type ArgumentsOf<S extends Signature> = ArgumentList<S["args"]>;

/** The `args` of a launch, as a list or by parameter name. An object type with no names would accept anything. */
export type LaunchArgumentsOf<S extends Signature> =
  ArgumentsOf<S> | (S["args"] extends readonly [] ? never : ArgumentsByName<S>);

type ArgumentsByName<S extends Signature> = number extends S["args"]["length"]
  ? Readonly<Record<string, KernelArgument>>
  : {
      readonly [I in keyof S["args"] & `${number}` as S["names"][I & keyof S["names"]] & string]: ArgumentFor<
        S["args"][I]
      >;
    };

/** Some of the arguments, by parameter name or index. */
export type NamedArgumentsOf<S extends Signature> = number extends S["args"]["length"]
  ? Readonly<Record<string | number, KernelArgument>>
  : {
      readonly [I in keyof S["args"] & `${number}` as I | (S["names"][I & keyof S["names"]] & string)]?: ArgumentFor<
        S["args"][I]
      >;
    };

/** The values accepted for the decoded type `T`. `Uint8Array` represents a type that has only raw bytes. */
export type ValueFor<T> = unknown extends T
  ? unknown
  : T extends undefined
    ? undefined
    : T extends Uint8Array
      ? CustomArgument
      : T extends bigint
        ? bigint | number | CustomArgument
        : T extends number | boolean
          ? T | CustomArgument
          : { readonly [K in keyof T]: ValueFor<T[K]> } | TypedArrayFor<T> | CustomArgument;

type TypedArrayFor<T> = T extends readonly (infer Element extends number | bigint)[]
  ? ArrayBufferView & ArrayLike<Element | number>
  : never;

type ArgumentList<Args> = { readonly [I in keyof Args]: ArgumentFor<Args[I]> };

interface Objects {
  buffer: DeviceBuffer | TypedBuffer | null;
  local: LocalArgument;
  image: Image;
  sampler: Sampler;
}

type ArgumentFor<P> = unknown extends P ? KernelArgument : P extends keyof Objects ? Objects[P] : ValueFor<P>;
