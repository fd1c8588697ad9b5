import "ndrange";
import { getShard } from "@ndrange/testing";
import { describe } from "vitest";
import { testConformance } from "../../src/vitest.ts";

describe("conformance on cpu", () => testConformance({ device: "cpu", shard: getShard(3) }));
