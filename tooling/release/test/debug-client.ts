import { spawn } from "node:child_process";
import { DebugClient } from "@vscode/debugadapter-testsupport";

/** A client of `ndrange dap`. */
export class CommandDebugClient extends DebugClient {
  constructor(command, onFinished) {
    super("", "", "ndrange");
    const child = spawn(process.execPath, [command, "dap"], { stdio: ["pipe", "pipe", "inherit"] });
    onFinished(() => void child.kill());
    this.defaultTimeout = 60_000;
    this.connect(child.stdout, child.stdin);
  }
}
