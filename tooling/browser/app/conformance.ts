import "ndrange";
import { type Report, runSuite, type Selection } from "@ndrange/cts";

function runConformance(device: string, shard: Selection["shard"]): Promise<Report> {
  return runSuite({ device, shard });
}

Object.assign(globalThis, { app: { runConformance } });
