/**
 * WGSL's limit on a function's variables counts every declaration, even those whose scopes are disjoint. So a long
 * function declares only its first variables inline, and reuses pooled ones for the rest.
 */

/** With a loop counter beside each, these take 6,144 of the 8,192 bytes. */
const maxUnpooledCount = 768;

export class VariablePool {
  /** The lines that declare the pooled variables, at the start of the function. */
  readonly declarations: string[] = [];
  private readonly idleByType = new Map<string, string[]>();
  private readonly live: { readonly name: string; readonly type: string }[] = [];
  private unpooledCount = 0;

  get isActive(): boolean {
    return this.unpooledCount === maxUnpooledCount;
  }

  get liveCount(): number {
    return this.live.length;
  }

  /** Returns the name of an unused variable of a WGSL `type`, or `undefined` if the caller may declare its own. */
  acquire(type: string): string | undefined {
    if (!this.isActive) {
      this.unpooledCount++;
      return undefined;
    }
    const name = this.idleByType.get(type)?.pop() ?? this.declareVariable(type);
    this.live.push({ name, type });
    return name;
  }

  /** Releases the variables that were acquired since `liveCount` had this value. */
  releaseFrom(liveCount: number): void {
    for (const { name, type } of this.live.splice(liveCount)) {
      this.idleByType.getOrInsertComputed(type, () => []).push(name);
    }
  }

  private declareVariable(type: string): string {
    const name = `pooled${this.declarations.length}`;
    this.declarations.push(`  var ${name}: ${type};`);
    return name;
  }
}
