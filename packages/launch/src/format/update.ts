/** Updates the text of a launch file with minimal edits. */
import { isRecord } from "../data/values.ts";
import { LaunchError } from "../error.ts";
import { JsonError } from "../json/error.ts";
import { maxLength, parseValue } from "../json/syntax.ts";
import type { Launch } from "../launch.ts";
import { type Fields, hasOnlyComments, JsonEditor } from "./editor.ts";
import { launchSchema } from "./schema.ts";
import { checkVersion } from "./version.ts";

const keyOrder = Object.keys(launchSchema.def.shape);

/** Keeps the comments, order, byte order mark and line endings, and any `$schema` or `tune` that `launch` lacks. */
export function updateLaunchText(existing: string | undefined, launch: Launch): string {
  const [, byteOrderMark = "", text = ""] = /^(\ufeff?)(.*)$/s.exec(existing ?? "") ?? [];
  const newline = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
  const old = parseExistingLaunch(text);
  const entries = Object.entries({
    ...launch,
    $schema: launch.$schema ?? old?.$schema,
    tune: launch.tune ?? old?.tune,
  });
  entries.sort(([a], [b]) => keyOrder.indexOf(a) - keyOrder.indexOf(b));
  // JSON has no NaN and no infinities, and `stringify` drops the sign of zero.
  const replaceSpecialNumber = (_: string, value: unknown): unknown =>
    Object.is(value, -0) ? "-0" : typeof value === "number" && !Number.isFinite(value) ? String(value) : value;
  const desired: Fields = JSON.parse(JSON.stringify(Object.fromEntries(entries), replaceSpecialNumber));

  const createEditor = (body: string): JsonEditor => new JsonEditor(body, newline);
  const baseText = old ? text : `${text.trim() ? text.trimEnd() + newline : ""}{${newline}}${newline}`;
  // Keys are added in a second pass, because insertions could overlap removals.
  const updated = createEditor(createEditor(baseText).updateValues(desired)).addMissingKeys(desired);
  if (updated.length > maxLength)
    throw new LaunchError("the launch is too large for a file; put its values in .npy files");
  return byteOrderMark + updated;
}

function parseExistingLaunch(text: string): Fields | undefined {
  if (hasOnlyComments(text)) return undefined;
  try {
    const value = parseValue(text, "the existing file");
    if (!isRecord(value)) throw new LaunchError("the existing file is no launch file");
    if (value.version !== undefined) checkVersion(value);
    return value;
  } catch (error) {
    throw error instanceof JsonError ? new LaunchError(error.reason, { location: error }) : error;
  }
}
