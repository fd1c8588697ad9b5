import { getDevices, getMissingDevices, type InstructionSetSupport } from "ndrange";
import table from "text-table";

export async function runDevicesCommand(): Promise<void> {
  const rows: string[][] = [];
  for (const { id, name, type, limits, extensions, instructionSets } of await getDevices()) {
    rows.push(
      [id, name],
      ["  type", type === "software-gpu" ? "software GPU, taken only when asked for" : type.toUpperCase()],
      ...(instructionSets ? [["  instruction set", formatInstructionSets(instructionSets)]] : []),
      ["  compute units", String(limits.computeUnits)],
      ["  largest group", `${limits.maxWorkGroupSize} (${limits.maxWorkItemSizes.join(" x ")})`],
      ["  local memory", `${limits.localMemorySize / 2 ** 10} KiB`],
      ["  largest buffer", `${Math.floor(limits.maxBufferSize / 2 ** 20)} MiB`],
      ...extensions.map((extension, index) => [index === 0 ? "  extensions" : "", extension]),
      [""],
    );
  }
  for (const { id, reason, cure: remedy } of await getMissingDevices()) {
    rows.push([id, "not available"], ["  reason", reason], ["  cure", remedy], [""]);
  }
  console.log(table(rows).trimEnd());
}

function formatInstructionSets({ default: selected, available, reason }: InstructionSetSupport): string {
  if (reason !== undefined) return `${selected}, because ${reason}`;
  return `${selected} (also ${available.filter((name) => name !== selected).join(", ")})`;
}
