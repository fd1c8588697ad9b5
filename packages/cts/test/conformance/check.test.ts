import "ndrange";
import { getShard } from "@ndrange/testing";
import { describe } from "vitest";
import { testConformance } from "../../src/vitest.ts";

describe("conformance on check", () => testConformance({ device: "check", shard: getShard(5) }));
