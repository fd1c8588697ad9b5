import { cpuCapabilities, type Target } from "@ndrange/compiler";
import { getEngineFeatures } from "./wasm/features.ts";

export const cpuTarget: Target = {
  name: "cpu",
  ...cpuCapabilities,
  get fusedMultiplyAdd(): boolean {
    return getEngineFeatures().fusedMultiplyAdd;
  },
  hardwareMath: false,
  ieeeFloats: true,
};
