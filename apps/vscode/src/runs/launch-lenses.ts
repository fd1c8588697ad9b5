import { kernelCommands } from "@ndrange/language-server/protocol";
import { CodeLens, type Disposable, languages, Range, workspace } from "vscode";
import { launchSuffix } from "../runner/protocol.ts";

const titles = { run: "Run", runOn: "Run on...", debug: "Debug", check: "Check", compare: "Compare devices" } as const;

/** Provides launch files with the same code lenses that the server shows above a kernel. */
export function provideLaunchLenses(): Disposable {
  return languages.registerCodeLensProvider(
    { scheme: "file", pattern: `**/*${launchSuffix}` },
    {
      onDidChangeCodeLenses: workspace.onDidGrantWorkspaceTrust,
      provideCodeLenses: ({ uri }) =>
        Object.entries(workspace.isTrusted ? kernelCommands : {}).map(([key, command]) => {
          const title = titles[key as keyof typeof titles];
          return new CodeLens(new Range(0, 0, 0, 0), { title, command: String(command), arguments: [uri] });
        }),
    },
  );
}
