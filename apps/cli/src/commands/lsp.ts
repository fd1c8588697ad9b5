import { startServer } from "@ndrange/language-server/node";

const transportFlagPattern = /^--(stdio|node-ipc|socket|pipe)(=|$)/;

export function runLspCommand(): void {
  // The server reads its transport from the process's arguments.
  if (!process.argv.some((argument) => transportFlagPattern.test(argument))) process.argv.push("--stdio");
  startServer();
}
