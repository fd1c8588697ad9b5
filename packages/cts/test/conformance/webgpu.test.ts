import "ndrange";
import { describeOnGpu, getShard } from "@ndrange/testing";
import { testConformance } from "../../src/vitest.ts";

describeOnGpu("conformance on webgpu", () => testConformance({ device: "webgpu", shard: getShard(11) }));
