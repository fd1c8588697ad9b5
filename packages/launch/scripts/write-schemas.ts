/** Generates the JSON Schemas for editors from the zod schemas that validate launch and project files. */
import { writeFileSync } from "node:fs";
import { toJSONSchema } from "zod/mini";
import { createEditorSchema } from "../src/format/schema.ts";
import { projectSchema } from "../src/project/schema.ts";

const outputDirectory = new URL("../dist/", import.meta.url);
for (const [name, schema] of Object.entries({ launch: createEditorSchema(), project: projectSchema })) {
  const json = { ...toJSONSchema(schema, { target: "draft-7" }), allowComments: true, allowTrailingCommas: true };
  writeFileSync(new URL(`${name}.schema.json`, outputDirectory), `${JSON.stringify(json, undefined, 2)}\n`);
}
