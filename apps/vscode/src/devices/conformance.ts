import type { CaseResult, Mode } from "@ndrange/cts";
import {
  type CancellationToken,
  CancellationTokenSource,
  commands,
  type TestController,
  type TestItem,
  TestMessage,
  type TestRun,
  type TestRunProfile,
  TestRunProfileKind,
  TestRunRequest,
  tests,
} from "vscode";
import { type RunnerOptions, RunnerProcess } from "../runner/process.ts";

/**
 * Shows the conformance suite in the Test Explorer, by device, area and case. A device is added only on request, so
 * that "Run All Tests" in the user's project does not start the suite.
 */
export class ConformanceTests {
  private readonly setup: RunnerOptions;
  private readonly controller: TestController = tests.createTestController("ndrange", "ndrange conformance");
  private readonly quickProfile: TestRunProfile;
  private readonly cases = new WeakMap<TestItem, { readonly id: string; readonly device: string }>();

  constructor(setup: RunnerOptions) {
    this.setup = setup;
    this.quickProfile = this.addProfile("Quick", "quick");
    this.addProfile("Full", "full");
  }

  async runOn(device: string): Promise<void> {
    const item = this.controller.items.get(device) ?? (await this.addDevice(device));
    await commands.executeCommand("workbench.view.testing.focus");
    await this.run(
      new TestRunRequest([item], undefined, this.quickProfile),
      "quick",
      new CancellationTokenSource().token,
    );
  }

  dispose(): void {
    this.controller.dispose();
  }

  private addProfile(label: string, mode: Mode): TestRunProfile {
    const handleRunRequest = (request: TestRunRequest, token: CancellationToken): Promise<void> =>
      this.run(request, mode, token);
    return this.controller.createRunProfile(label, TestRunProfileKind.Run, handleRunRequest, mode === "quick");
  }

  private async addDevice(device: string): Promise<TestItem> {
    const { controller } = this;
    const runnerProcess = new RunnerProcess(this.setup);
    const cases = await (await runnerProcess.getRunner()).listCases().finally(() => runnerProcess.kill());
    const root = controller.createTestItem(device, device);
    root.description = "conformance";
    for (const { area, name } of cases) {
      const areaItem = root.children.get(area) ?? controller.createTestItem(area, area);
      const item = controller.createTestItem(name, name);
      root.children.add(areaItem);
      areaItem.children.add(item);
      this.cases.set(item, { id: `${area}/${name}`, device });
    }
    controller.items.add(root);
    return root;
  }

  /** Each run uses its own process, which is killed on cancellation and restarted if a case crashes it. */
  private async run(request: TestRunRequest, mode: Mode, token: CancellationToken): Promise<void> {
    const run = this.controller.createTestRun(request);
    const runnerProcess = new RunnerProcess(this.setup);
    const tokens = [token, run.token];
    const isCanceled = (): boolean => tokens.some((cancellationToken) => cancellationToken.isCancellationRequested);
    for (const cancellationToken of tokens) cancellationToken.onCancellationRequested(() => runnerProcess.kill());

    const roots = request.include ?? [...this.controller.items].map(([, item]) => item);
    const items = roots.flatMap((item) => collectLeaves(item, request.exclude ?? []));
    for (const item of items) run.enqueued(item);
    for (const item of items) {
      const testCase = this.cases.get(item);
      if (!testCase || isCanceled()) continue;
      run.started(item);
      try {
        reportResult(run, item, await (await runnerProcess.getRunner()).runCase(testCase.id, testCase.device, mode));
      } catch (error) {
        if (!isCanceled()) run.errored(item, new TestMessage((error as Error).message));
      }
    }
    runnerProcess.kill();
    run.end();
  }
}

function collectLeaves(item: TestItem, excluded: readonly TestItem[]): TestItem[] {
  if (excluded.includes(item)) return [];
  return item.children.size === 0
    ? [item]
    : [...item.children].flatMap(([, childItem]) => collectLeaves(childItem, excluded));
}

/** Reports a known failure as skipped, with its reason. */
function reportResult(
  run: TestRun,
  item: TestItem,
  { area, name, outcome, message = "", milliseconds }: CaseResult,
): void {
  const line = `${outcome} ${area}/${name}${message && `: ${message}`}\n`;
  run.appendOutput(line.replaceAll("\n", "\r\n"), undefined, item);
  const isSkipped = outcome === "skip" || outcome === "known-failure";
  item.description = isSkipped ? message : undefined;
  if (isSkipped) run.skipped(item);
  else if (outcome === "pass") run.passed(item, milliseconds);
  else run.failed(item, new TestMessage(message), milliseconds);
}
