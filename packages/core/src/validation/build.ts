import type { Context } from "../api/context.ts";
import type { BuildOptions } from "../api/program.ts";
import { describeValue } from "../describe.ts";
import { checkIsObject, checkLive, checkOptions, throwInvalidValue } from "./checks.ts";

const call = "buildProgram";
const pathPattern = /^(?!\/\/)[^\n;{}#*]+\.o?cl$/;

export function checkBuild(context: Context, source: unknown, build: BuildOptions): void {
  checkLive(call, context);
  if (typeof source !== "string") {
    throwInvalidValue("INVALID_VALUE", call, "source", source, "a string, or the default export of a .cl file");
  }
  if (pathPattern.test(source))
    throwInvalidValue("INVALID_VALUE", call, "source", source, "the text of the file, not its path");
  checkBuildOptions(build);
}

export function checkBuildOptions(build: BuildOptions): void {
  checkOptions(call, build, ["name", "options", "defines", "files", "disk", "link"]);
  const { disk = true, link = [], defines = {} } = build;
  checkSourceOptions(build, "");
  checkIsRecord("defines", defines);
  for (const [name, value] of Object.entries(defines)) {
    if (name.includes("=")) throwInvalidValue("INVALID_BUILD_OPTIONS", call, "a key of defines", name, "a macro name");
    if (!["string", "number", "bigint", "boolean", "undefined"].includes(typeof value))
      throwInvalidValue("INVALID_BUILD_OPTIONS", call, `defines.${name}`, value, "a string, a number or a boolean");
    if (String(value).trimEnd().endsWith("\\"))
      throwInvalidValue(
        "INVALID_BUILD_OPTIONS",
        call,
        `defines.${name}`,
        value,
        "text that does not end in a backslash",
      );
  }
  if (typeof disk !== "boolean") throwInvalidValue("INVALID_VALUE", call, "disk", disk, "a boolean");
  if (!Array.isArray(link)) throwInvalidValue("INVALID_VALUE", call, "link", link, "an array of sources");
  for (const [index, linked] of link.entries()) {
    if (typeof linked === "string") continue;
    if (typeof linked?.source !== "string")
      throwInvalidValue("INVALID_VALUE", call, `link[${index}]`, linked, "a string, or an object with a source");
    checkOptions(call, linked, ["source", "name", "options", "files", "layouts"]);
    checkSourceOptions(linked, `link[${index}].`);
  }
}

/** `prefix` precedes the option's name in an error message. */
function checkSourceOptions({ name = "", options = "", files = {} }: BuildOptions, prefix: string): void {
  if (typeof name !== "string") throwInvalidValue("INVALID_VALUE", call, `${prefix}name`, name, "a string");
  if (typeof options !== "string")
    throwInvalidValue("INVALID_BUILD_OPTIONS", call, `${prefix}options`, options, "a string");
  checkIsRecord(`${prefix}files`, files);
  for (const [path, text] of Object.entries(files)) {
    if (typeof text !== "string")
      throwInvalidValue("INVALID_VALUE", call, `${prefix}files[${describeValue(path)}]`, text, "a string");
  }
}

/** The entries of a `Map` are not properties, so it would pass for an empty object. */
function checkIsRecord(name: string, value: unknown): void {
  checkIsObject(call, name, value);
  if (value instanceof Map) throwInvalidValue("INVALID_VALUE", call, name, value, "a plain object");
}
