import { cpuCapabilities, type Target } from "@ndrange/compiler";

export const checkTarget: Target = {
  name: "check",
  ...cpuCapabilities,
  fusedMultiplyAdd: false,
  hardwareMath: false,
  ieeeFloats: true,
};
