/** The entry point of the debug adapter's process. */
import "../polyfills.ts";
import { startDebugAdapter } from "@ndrange/debug-adapter";

startDebugAdapter();
