import type { KernelMemory } from "@ndrange/language-server";
import { defaultTarget, targetChoices } from "@ndrange/language-server/protocol";
import { applyEdits, type EditStorage, findRenamedKernel, type LaunchEdits } from "@ndrange/launch/controller";
import { Analysis, type Report } from "./analysis/analysis.ts";
import type { Problems } from "./editor/diagnostics.ts";
import { Editor } from "./editor/editor.ts";
import { type Example, examples, getExampleLaunch } from "./examples.ts";
import type { DeviceList } from "./runs/runner.ts";
import { type Job, Runs } from "./runs/runs.ts";
import { createLink, readLink } from "./share.ts";
import { Simulation } from "./simulation/simulation.ts";
import { Storage, type StoredFile } from "./storage.ts";

export interface State {
  /** The built-in examples, and those from the links that this tab has opened. */
  readonly examples: readonly Example[];
  readonly example: Example;
  readonly isEdited: boolean;
  readonly canUndoReset: boolean;
  readonly kernels: readonly string[];
  readonly kernel: string;
  readonly options: string;
  readonly optionsError?: string;
  readonly devices?: DeviceList;
  readonly device?: string;
  readonly target: string;
  readonly problems?: Problems;
  readonly report?: Report;
  /** From the last source that compiled. */
  readonly memory: readonly KernelMemory[];
  readonly isBusy: boolean;
  readonly warning?: string;
  /** The link to the current source, once the user has asked for it. */
  readonly link?: string;
}

export type Panes = Readonly<Record<"editor" | "output" | "results" | "simulation", HTMLElement>>;

const noChanges = { source: undefined, kernel: undefined, options: undefined, arguments: undefined };

/** The state and actions of the page's controls. */
export class Playground {
  readonly editor: Editor;
  state: State;
  readonly #onChange: () => void;
  readonly #output: HTMLElement;
  readonly #storage = new Storage(() => this.#setState({ warning: "This browser is not saving your edits." }));
  readonly #analysis: Analysis;
  readonly #runs: Runs;
  readonly #simulation: Simulation;
  #lastJob: Job | undefined;
  /** False for a file from a link, until the user presses Run. */
  #mayRun = true;

  constructor(panes: Panes, onChange: () => void) {
    const settings = this.#storage.getSettings();
    const target = targetChoices.find(({ name }) => name === settings.target)?.name ?? defaultTarget;
    const example = examples.find(({ launch }) => launch.source === settings.example) ?? examples[0];
    const flags = { isEdited: false, canUndoReset: false, isBusy: false };
    this.state = { examples, example, kernels: [], kernel: "", options: "", target, memory: [], ...flags };
    this.#onChange = onChange;
    this.#output = panes.output;
    this.#analysis = new Analysis(target, {
      onKernels: (kernels) => this.#updateKernels(kernels),
      onProblems: (problems) => this.#setState({ problems }),
      onReport: (report) => this.#setState({ report, memory: report.kernels ?? this.state.memory }),
      onOptionsError: (optionsError) => this.#setState({ optionsError }),
    });
    this.editor = new Editor(panes.editor, this.#analysis.client, (source) => this.#handleEdit(source));
    const listener = {
      onBusy: (isBusy: boolean) => this.#setState({ isBusy }),
      reveal: this.editor.reveal.bind(this.editor),
    };
    const editStorage: EditStorage = {
      readEdits: (file) => this.#storage.getFile(file).arguments ?? {},
      writeEdits: (file, edits) => {
        this.#storage.updateFile(file, { arguments: Object.keys(edits).length > 0 ? edits : undefined });
        this.loadChanges();
      },
    };
    this.#simulation = new Simulation(panes.simulation, listener);
    this.#runs = new Runs(panes.results, editStorage, {
      ...listener,
      run: (changes) => {
        this.#launch(changes);
        this.#revealOutput();
      },
      onError: (warning) => this.#setState({ warning }),
    });
  }

  async start(): Promise<void> {
    if (!(await this.openLink())) this.openExample(this.#file);
    try {
      this.#setState({ devices: await this.#runs.listDevices() });
      this.#startExample();
    } catch (error) {
      this.#setState({ warning: `Nothing can run. ${(error as Error).message}` });
    }
  }

  /** Opens the kernel in the URL's fragment as a separate file. Returns false if there is none. */
  async openLink(): Promise<boolean> {
    const example = await readLink(location.hash).catch(() =>
      this.#setState({ warning: "This link is damaged or incomplete, so its kernel cannot be opened." }),
    );
    if (!example) return false;
    const others = this.state.examples.filter(({ launch }) => launch.source !== example.launch.source);
    this.#setState({ examples: [...others, example] });
    this.openExample(example.launch.source);
    return true;
  }

  openExample(file: string): void {
    const example = this.state.examples.find(({ launch }) => launch.source === file) ?? examples[0];
    const { source = example.source, kernel = example.launch.kernel } = this.#storage.getFile(file);
    this.#clearResults();
    this.#mayRun = example.fragment === undefined;
    if (this.#mayRun) this.#storage.updateSettings({ example: file });
    history.replaceState(null, "", example.fragment ?? location.pathname + location.search);
    const kernels = kernel ? [kernel] : [];
    this.#setState({ example, kernel, kernels, problems: undefined, report: undefined, memory: [], link: undefined });
    this.editor.open(file, source);
    this.loadChanges();
    this.#startExample();
  }

  /** Updates the editor and the state from storage, which another tab may have changed. */
  loadChanges(): void {
    const { example } = this.state;
    const stored = this.#storage.getFile(this.#file);
    const { source = example.source, options = example.launch.options ?? "" } = stored;
    const isEdited = (stored.source ?? stored.options ?? stored.arguments) !== undefined;
    this.editor.replaceSource(source);
    if (options !== this.state.options) void this.#analysis.setBuildOptions(options);
    this.#setState({ options, isEdited, canUndoReset: !isEdited && stored.beforeReset !== undefined, link: undefined });
    const isOutdated = source !== this.#lastJob?.source || options !== this.#lastJob.launch.options;
    this.#runs.controller.setOutdated(isOutdated);
    this.#simulation.setCurrentSource(source, options);
  }

  reset(): void {
    const { beforeReset: _, ...beforeReset } = this.#storage.getFile(this.#file);
    this.#replaceChanges({ beforeReset });
    this.#runAutomatically();
  }

  /** Like opening an edited example, it does not run the kernel. */
  undoReset(): void {
    this.#replaceChanges({ ...this.#storage.getFile(this.#file).beforeReset, beforeReset: undefined });
  }

  selectKernel(kernel: string): void {
    this.#storage.updateFile(this.#file, { kernel });
    this.#setState({ kernel });
    this.#runAutomatically();
  }

  selectDevice(device: string): void {
    // The check device is too slow to carry over to the next example, so it is not saved.
    if (device !== "check") this.#storage.updateSettings({ device });
    this.#setState({ device });
    this.#runAutomatically();
  }

  selectTarget(target: string): void {
    this.#storage.updateSettings({ target });
    this.#setState({ target });
    this.#analysis.setTarget(target);
  }

  setBuildOptions(options: string): void {
    const isOriginal = options === (this.state.example.launch.options ?? "");
    this.#storage.updateFile(this.#file, { options: isOriginal ? undefined : options });
    this.loadChanges();
  }

  /** Runs at the user's request. */
  async run(): Promise<void> {
    this.#mayRun = true;
    await this.#runCurrentKernel();
    this.#revealOutput();
  }

  stop(): void {
    this.#runs.controller.stop();
    this.#simulation.stop();
  }

  async share(): Promise<void> {
    await this.#analysis.waitForAnalysis();
    const { subject, source, launch } = this.#describeKernel();
    const edited = applyEdits(launch, this.#runs.controller.edits.loadEdits(subject, undefined));
    try {
      const link = await createLink({ ...this.state.example, source, launch: { ...edited, kernel: subject.kernel } });
      this.#setState({ link });
    } catch (error) {
      this.#setState({ warning: (error as Error).message });
    }
  }

  get #file(): string {
    return this.state.example.launch.source;
  }

  #describeKernel(): Omit<Job, "device"> {
    const { example, kernel, kernels, options } = this.state;
    return {
      subject: { path: this.#file, kernel, kernelNames: kernels },
      source: this.editor.source,
      launch: { ...getExampleLaunch(example, kernel), options },
    };
  }

  /** Does not run edited code automatically: it may be why the user reloaded the page. */
  #startExample(): void {
    const { example, devices, isEdited } = this.state;
    const preferredDevice = example.launch.device ?? this.#storage.getSettings().device;
    this.#setState({ device: devices?.present.find(({ id }) => id === preferredDevice)?.id ?? devices?.defaultId });
    if (!isEdited) this.#runAutomatically();
  }

  #runAutomatically(): void {
    if (this.#mayRun && this.editor.source !== "") void this.#runCurrentKernel();
  }

  async #runCurrentKernel(): Promise<void> {
    const file = this.#file;
    // The last keystrokes may have renamed the kernel.
    if (this.state.isEdited) await this.#analysis.waitForAnalysis();
    const { example, kernel, kernels, device, options } = this.state;
    if (device === undefined || file !== this.#file) return;
    const displayed = this.#lastJob?.subject;
    const displayedKernel =
      displayed && (findRenamedKernel(displayed.kernel, displayed.kernelNames, kernels) ?? displayed.kernel);
    if (example.isSimulation) void this.#simulation.play({ file, source: this.editor.source, kernel, device, options });
    // The view adds the text in its form, and then calls `#launch`.
    else if (displayedKernel === kernel) this.#runs.view.run();
    else this.#launch();
  }

  #launch(changes?: LaunchEdits): void {
    const { device } = this.state;
    if (device === undefined) return;
    this.#lastJob = { ...this.#describeKernel(), device };
    void this.#runs.run(this.#lastJob, changes);
  }

  /** In the single-column layout, the output may be scrolled out of view. */
  #revealOutput(): void {
    this.#output.scrollIntoView({ block: "start" });
  }

  #updateKernels(kernels: readonly string[]): void {
    const { kernel, kernels: previous } = this.state;
    const fallback = findRenamedKernel(kernel, previous, kernels) ?? kernels[0] ?? kernel;
    this.#setState({ kernels, kernel: kernels.includes(kernel) ? kernel : fallback });
  }

  #handleEdit(source: string): void {
    const { example, canUndoReset } = this.state;
    // Undo in the editor has restored the text from before Reset, so restore the other changes too.
    if (canUndoReset && source === this.#storage.getFile(this.#file).beforeReset?.source) this.undoReset();
    else {
      this.#storage.updateFile(this.#file, { source: source === example.source ? undefined : source });
      this.loadChanges();
    }
  }

  #replaceChanges(stored: StoredFile): void {
    this.#clearResults();
    this.#storage.updateFile(this.#file, { ...noChanges, ...stored });
    this.#setState({ kernel: stored.kernel ?? this.state.example.launch.kernel });
    this.loadChanges();
  }

  #clearResults(): void {
    this.#lastJob = undefined;
    this.#runs.clear();
    this.#simulation.clear();
  }

  #setState(change: Partial<State>): void {
    this.state = { ...this.state, ...change };
    this.#onChange();
  }
}
