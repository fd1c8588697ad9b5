import { createContext } from "ndrange";
import { readScalars, runLaunch } from "../src/index.ts";

/** Never released, since the test files of one process share it. */
export const context = await createContext({ device: "cpu", threads: 1 });

const prelude =
  "typedef struct { int numRows; float3 tint; } Settings; typedef struct { char tag; long id; float2 at; } Item;";

/** Runs a kernel in which `x`, `y` and `l` are its ids. `files` holds bytes by name. */
export function runKernel(parameters, body, { attribute = "", files = {}, options = {}, ...launch } = {}) {
  const ids = `int x = get_global_id(0), l = get_local_id(0)${/\by\b/.test(body) ? ", y = get_global_id(1)" : ""};`;
  const source = `${prelude} ${attribute} kernel void k(${parameters}) { ${ids} ${body} }`;
  const read = async (name) => files[name] ?? Promise.reject(new Error("no such file"));
  return runLaunch({ version: 1, source: "k.cl", ...launch }, { context, source, files: { read }, ...options });
}

export function getScalars({ memory }, name = memory[0].name) {
  const { bytes, element } = memory.find((each) => each.name === name);
  return readScalars(bytes, element);
}

/** Returns the scalars of a buffer of `type` initialized from the argument `a`. */
export async function loadContents(type, a, files) {
  return getScalars(await runKernel(`global ${type} *a`, "", { args: { a }, files }));
}
