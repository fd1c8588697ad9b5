/** Assigns locals and globals to live ranges by linear scan. */
import { type Code, getLocal, setLocal, type ValueType } from "./code.ts";

/** Engines allow 50,000. Only a branch or loop with thousands of results comes near; the rest become globals. */
const maximumLocals = 10_000;

/** Numbers the locals of a function, or the globals of a module, and reuses those that are released. */
export class VariablePool {
  readonly types: ValueType[] = [];
  private readonly released: Record<ValueType, number[]> = { i32: [], i64: [], f32: [], f64: [], v128: [] };

  /** Undefined if it would make the pool larger than `maximumSize`. */
  acquire(type: ValueType, maximumSize: number): number | undefined {
    return this.released[type].pop() ?? (this.types.length < maximumSize ? this.types.push(type) - 1 : undefined);
  }

  release(type: ValueType, index: number): void {
    this.released[type].push(index);
  }
}

/** The positions, in the order of the code with every call inlined, at which a value occupies a variable. */
export interface LiveRange {
  readonly type: ValueType;
  start: number;
  end: number;
  /** The locals of the one function that accesses it, or else the module's globals. */
  pool: VariablePool;
  index: number;
  /** Placeholders for the instructions that read and write the variable, which allocation fills in. */
  readonly getCode: Code[];
  readonly setCode: Code[];
}

export function createLiveRange(type: ValueType, pool: VariablePool, start: number, end: number): LiveRange {
  return { type, start, end, pool, index: 0, getCode: [], setCode: [] };
}

export function allocateVariables(ranges: readonly LiveRange[], globals: VariablePool, parameterCount: number): void {
  const endings = ranges.toSorted((a, b) => b.end - a.end);
  for (const range of ranges.toSorted((a, b) => a.start - b.start)) {
    for (let ended = endings.at(-1); ended && ended.end < range.start; ended = endings.at(-1)) {
      ended.pool.release(ended.type, ended.index);
      endings.pop();
    }
    const local = range.pool === globals ? undefined : range.pool.acquire(range.type, maximumLocals);
    if (local === undefined) range.pool = globals;
    range.index = local ?? (globals.acquire(range.type, Infinity) as number);
    const variable = local === undefined ? ~range.index : parameterCount + local;
    range.getCode.push(getLocal(variable));
    range.setCode.push(setLocal(variable));
  }
}
