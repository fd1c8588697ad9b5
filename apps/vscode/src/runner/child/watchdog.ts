/**
 * A thread that kills the process when the editor exits, which closes stdin. The main thread cannot do this: it may be
 * blocked in a driver, and a normal exit would wait for a kernel that never terminates.
 */
import { Socket } from "node:net";

new Socket({ fd: 0, writable: false })
  .on("error", () => {})
  .on("close", () => process.kill(process.pid, "SIGKILL"))
  .resume();
