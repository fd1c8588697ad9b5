/** Prints the GPU that Dawn finds. It runs as a process of its own, since library paths are read at start-up. */
import { create } from "webgpu";

const gpu = create([]);
Object.assign(globalThis, { gpu });
const adapter = await gpu.requestAdapter({ powerPreference: "high-performance" });
if (adapter) console.log(adapter.info.device);
