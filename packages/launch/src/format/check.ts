import { type core, safeParse } from "zod/mini";
import { isRecord } from "../data/values.ts";
import { LaunchError, throwLaunchError } from "../error.ts";
import type { JsonPath } from "../json/error.ts";
import { formatIssueRule, selectValidationIssue } from "../json/issues.ts";
import { argumentSchemas } from "./schema.ts";

const usageHints: Readonly<Record<keyof typeof argumentSchemas, string>> = {
  buffer: 'a buffer takes a list, null, or an object such as {"generate": "zeros", "length": 64} or {"file": "x.npy"}',
  image: 'an image takes a list, or an object such as {"shape": [640, 480]} or {"file": "x.png"}',
  sampler: 'a sampler takes an object such as {"filter": "linear"}',
  local: 'a local pointer takes an object such as {"localBytes": 1024}',
};

export function checkArgument(kind: keyof typeof argumentSchemas, name: string, argument: unknown): void {
  if (!isRecord(argument)) throwLaunchError(["args", name], usageHints[kind]);
  validateSchema(argumentSchemas[kind], argument, ["args", name]);
}

export function validateSchema(schema: core.$ZodType, value: unknown, base: JsonPath): void {
  const { error } = safeParse(schema, value, { error: formatIssueRule, reportInput: true });
  if (!error) return;
  const { path, reason } = selectValidationIssue(error.issues, base);
  throw new LaunchError(reason, { path });
}
