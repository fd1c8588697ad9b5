import { parseArgs } from "node:util";
import { groups, START_UP } from "./workloads/groups.ts";

export const USAGE = `Usage: npm run bench -- [options]

  --browser            time cpu in Chromium beside Node, with no native peer (default filter: kernels)
  --device NAME        ndrange's device: cpu, webgpu or opencl (default: cpu)
  --directory DIR      time the workloads that DIR/*.workloads.mjs export; --filter then takes prefixes of their names
  --filter A,B         only these workloads, or groups of them: ${Object.keys(groups).join(", ")}
  --instruction-set S  wasm, avx2, avx512 or neon, for cpu; start-up is timed with the default (default: auto)
  --json FILE          also write every figure to FILE
  --node BINARY        the Node that runs ndrange (default: this one)
  --peers FOLDER       where the CPU peers are, or are to be installed (default: $NDRANGE_PEERS, else .cache/peers)
  --no-peers           time ndrange alone
  --quick              take fewer samples, and do not wait for a GPU's clock to settle before timing bursts`;

export type Options = ReturnType<typeof parseOptions>;

export function parseOptions(args: string[]) {
  const { values } = parseArgs({
    args,
    options: {
      browser: { type: "boolean", default: false },
      device: { type: "string", default: "cpu" },
      directory: { type: "string" },
      filter: { type: "string", multiple: true },
      "instruction-set": { type: "string", default: "auto" },
      json: { type: "string" },
      node: { type: "string", default: process.execPath },
      peers: { type: "string", default: process.env.NDRANGE_PEERS || ".cache/peers" },
      "no-peers": { type: "boolean", default: false },
      quick: { type: "boolean", default: false },
      help: { type: "boolean", short: "h", default: false },
    },
  });
  if (!["cpu", "webgpu", "opencl"].includes(values.device)) {
    throw new Error(`--device is cpu, webgpu or opencl, not "${values.device}"`);
  }
  if (values.browser && values.device !== "cpu") throw new Error("--browser times only the cpu device");
  const filters = values.filter?.flatMap((list) => list.split(","));
  if (values.directory) {
    if (values.browser) throw new Error("--browser does not time a --directory");
    return { ...values, workloads: filters ?? [""], startUp: false };
  }
  const names = Object.values(groups).flat();
  const members = new Map([...names.map((name): [string, string[]] => [name, [name]]), ...Object.entries(groups)]);
  const expandFilter = (name: string): string[] => {
    const found = members.get(name);
    if (!found) throw new Error(`--filter names no workload "${name}". There are: ${[...members.keys()].join(", ")}`);
    return found;
  };
  const chosen = filters?.flatMap(expandFilter) ?? (values.browser ? groups.kernels : names);
  if (values.browser && chosen.includes(START_UP)) throw new Error(`--browser does not time ${START_UP}`);
  const workloads = names.filter((name) => name !== START_UP && chosen.includes(name));
  return { ...values, workloads, startUp: chosen.includes(START_UP) };
}
