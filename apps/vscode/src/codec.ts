import type { ChannelOptions } from "birpc";
import { parse, stringify } from "devalue";

/**
 * Serializes messages as text, preserving typed arrays, NaN and errors. V8 serialization is unsuitable: the editor and
 * the runner may run different V8 versions, and an older one rejects the output of a newer one.
 */
export const codec: Required<Pick<ChannelOptions, "serialize" | "deserialize">> = {
  serialize: (message: unknown) => stringify(message, { Error: (value) => value instanceof Error && [value.message] }),
  deserialize: (text: string) => parse(text, { Error: ([message]) => new Error(message) }),
};
