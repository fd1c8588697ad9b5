import type { Context } from "@ndrange/core";
import type { Case } from "../../case.ts";

export function createCaseGroup(
  title: string,
  requires: readonly string[],
  rules: Readonly<Record<string, (context: Context) => Promise<void>>>,
): Case[] {
  return Object.entries(rules).map(([rule, run]) => ({
    area: "extensions",
    name: `${title}: ${rule}`,
    requires,
    run: ({ context }) => run(context),
  }));
}
