/** A Vitest setup file: every test verifies the IR after every pass that runs on its thread. */
import { afterAll } from "vitest";
import { observePasses } from "../src/passes/pass-manager.ts";

const stopObserving = observePasses(({ table, name, verify }) => {
  try {
    verify();
  } catch (cause) {
    throw new Error(`The pass ${name} of the table ${table.name} produced invalid IR: ${cause}`, { cause });
  }
});

// A process may run several files, and this setup before each.
afterAll(stopObserving);
