/** Runs pass tables, and reports each pass to the observers that dump, verify or time it. It works on any IR. */

export interface Pass<Context, Input, Output = Input> {
  /** In kebab case, as `ndrange check --dump-ir` takes it. */
  readonly name: string;
  /** Returns `ir` itself if there is nothing to change. */
  run(ir: Input, context: Context): Output;
  /** Passes that follow only if `run` returned new IR. */
  readonly cleanup?: readonly Pass<Context, Output>[];
}

/** How to print and verify one kind of IR. */
export interface IrFormat<Ir> {
  print(ir: Ir): string;
  /** Throws if `ir` is malformed. */
  verify(ir: Ir): void;
}

/** The passes of one pipeline stage, in order. The first may translate from another kind of IR, `Input`. */
export interface PassTable<Context, Ir, Input = Ir> {
  readonly name: string;
  readonly format: IrFormat<Ir>;
  readonly passes: readonly [Pass<Context, Input, Ir>, ...Pass<Context, Ir>[]];
}

/** One finished run of a pass. Call `print` and `verify` at once, because a later pass may mutate its IR. */
export interface PassRun {
  readonly table: PassTable<never, unknown>;
  readonly name: string;
  /** The name of the pass whose cleanup this is. */
  readonly cleanupOf?: string;
  /** It excludes the observers, and the passes of any table that this pass ran. */
  readonly milliseconds: number;
  print(): string;
  verify(): void;
}

export type PassObserver = (run: PassRun) => void;

const observers = new Set<PassObserver>();
/** The total time of the observed runs and their observers, which an enclosing pass subtracts from its own. */
let reportedMilliseconds = 0;

/** Calls `observer` after every pass that runs on this thread, until the returned function is called. */
export function observePasses(observer: PassObserver): () => void {
  observers.add(observer);
  return () => observers.delete(observer);
}

export function runPasses<Context, Ir, Input>(
  table: PassTable<Context, Ir, Input>,
  input: Input,
  context: Context,
): Ir {
  const runPass = <Source>(pass: Pass<Context, Source, Ir>, source: Source, cleanupOf?: string): Ir => {
    const run = (): Ir => pass.run(source, context);
    const result = observers.size === 0 ? run() : runObserved(table, { name: pass.name, cleanupOf }, run);
    if (Object.is(result, source) || !pass.cleanup) return result;
    return pass.cleanup.reduce<Ir>((ir, cleanup) => runPass(cleanup, ir, pass.name), result);
  };
  const [first, ...rest] = table.passes;
  return rest.reduce((ir, pass) => runPass(pass, ir), runPass(first, input));
}

function runObserved<Context, Ir, Input>(
  table: PassTable<Context, Ir, Input>,
  names: Pick<PassRun, "name" | "cleanupOf">,
  runPass: () => Ir,
): Ir {
  const readClock = (): number => performance.now() - reportedMilliseconds;
  const start = readClock();
  const ir = runPass();
  const run: PassRun = {
    ...names,
    table,
    milliseconds: readClock() - start,
    print: () => table.format.print(ir),
    verify: () => table.format.verify(ir),
  };
  for (const observer of observers) observer(run);
  const elapsed = readClock() - start;
  reportedMilliseconds += elapsed;
  return ir;
}
