/** Persists each kernel's edits, and follows a kernel that is renamed. */
import { applyPatch, extractEdits, type LaunchEdits, sizeKeys } from "../edits.ts";
import type { Launch } from "../launch.ts";
import type { RunSubject } from "./state.ts";

export interface KernelEdits {
  readonly edits: LaunchEdits;
  /** The digest of the launch file that was edited, if any. The edits apply only while it is unchanged. */
  readonly basis?: string;
  /** The file's kernels when the edits were stored. */
  readonly kernelNames: readonly string[];
}

/** By kernel name. */
export type FileEdits = Readonly<Record<string, KernelEdits>>;

export interface EditStorage {
  readEdits(path: string): FileEdits;
  writeEdits(path: string, edits: FileEdits): void;
}

/** The first stored format: the whole edited launch, and the kernel's parameters at that time. */
export interface StoredLaunch {
  readonly launch: Launch;
  readonly signature: readonly { readonly name: string }[];
}

/** Every size and parameter gets an edit, so that a setting which the user had cleared is still inferred. */
export function migrateStoredLaunch({ launch, signature }: StoredLaunch, basis?: string): KernelEdits {
  const names = new Set([...Object.keys(launch.args ?? {}), ...signature.map(({ name }) => name)]);
  return { edits: extractEdits(launch, sizeKeys, [...names]), basis, kernelNames: [] };
}

/** Returns the new name of `kernel` if the change from `previousNames` to `currentNames` renamed it. */
export function findRenamedKernel(
  kernel: string,
  previousNames: readonly string[],
  currentNames: readonly string[],
): string | undefined {
  if (currentNames.includes(kernel)) return undefined;
  const removed = previousNames.filter((name) => !currentNames.includes(name));
  const added = currentNames.filter((name) => !previousNames.includes(name));
  return added.length === 1 && removed.length <= 1 ? added[0] : added[removed.indexOf(kernel)];
}

export class EditStore {
  readonly #storage: EditStorage;

  constructor(storage: EditStorage) {
    this.#storage = storage;
  }

  /** `basis` is the digest of the kernel's current launch file. */
  loadEdits(subject: RunSubject, basis: string | undefined): LaunchEdits | undefined {
    const entry = this.#findEntry(subject);
    if (!entry) return undefined;
    const [name, stored] = entry;
    // A launch file names its kernel, so a renamed kernel has another basis.
    return name !== subject.kernel || stored.basis === basis ? stored.edits : undefined;
  }

  saveEdits(subject: RunSubject, basis: string | undefined, edits: LaunchEdits): void {
    this.#replaceEntry(subject, { edits, basis, kernelNames: subject.kernelNames });
  }

  deleteEdits(subject: RunSubject): void {
    this.#replaceEntry(subject, undefined);
  }

  /** The entry under the kernel's name, or else under its previous name. */
  #findEntry({ path, kernel, kernelNames }: RunSubject): [name: string, stored: KernelEdits] | undefined {
    const entries = Object.entries(this.#storage.readEdits(path));
    return (
      entries.find(([name]) => name === kernel) ??
      entries.find(([name, stored]) => findRenamedKernel(name, stored.kernelNames, kernelNames) === kernel)
    );
  }

  #replaceEntry(subject: RunSubject, stored: KernelEdits | undefined): void {
    const { path, kernel } = subject;
    const [previousName = kernel] = this.#findEntry(subject) ?? [];
    const changes = { [previousName]: undefined, [kernel]: stored };
    this.#storage.writeEdits(path, applyPatch(this.#storage.readEdits(path), changes));
  }
}
