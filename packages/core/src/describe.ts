import { Resource } from "./api/resource.ts";
import { CustomArgument, LocalArgument, TypedBuffer } from "./arguments/kinds.ts";

const maximumQuotedLength = 40;
const maximumListedLength = 4;

/** Formats `value` for an error message. */
export function describeValue(value: unknown): string {
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (typeof value === "string") return JSON.stringify(value.slice(0, maximumQuotedLength));
  if (typeof value !== "object" || value === null) return String(value);
  if (value instanceof LocalArgument) return `local(${describeValue(value.size)})`;
  if (value instanceof CustomArgument) return value.description;
  if (value instanceof TypedBuffer) return `an array of ${value.scalarName}`;
  if (value instanceof Resource) return prependArticle(value.kind);
  if (Array.isArray(value)) {
    const isShort = value.length <= maximumListedLength && value.every((element) => typeof element !== "object");
    return isShort ? `[${value.map(describeValue).join(", ")}]` : `an array of ${value.length}`;
  }
  const type = Object.prototype.toString.call(value).slice("[object ".length, -1);
  return prependArticle(type === "Object" ? "object" : type);
}

export function prependArticle(noun: string): string {
  return `${/^[aeio]/i.test(noun) ? "an" : "a"} ${noun}`;
}
