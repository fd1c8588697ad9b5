import { type Handle, nullPointer } from "./api.ts";
import type { Driver } from "./driver.ts";

/** A reference-counted `cl_context`, which is created on another thread. Its creator holds the first reference. */
export class SharedContext {
  readonly creation: Promise<Handle>;
  private readonly driver: Driver;
  private handle: Handle | undefined;
  private referenceCount = 1;

  constructor(driver: Driver, device: Handle) {
    this.driver = driver;
    this.creation = driver
      .createInBackground("clCreateContext", nullPointer, 1, BigUint64Array.of(device), nullPointer, nullPointer)
      .then((handle) => (this.handle = handle));
  }

  retain(): void {
    this.referenceCount++;
  }

  release(): void {
    if (--this.referenceCount === 0 && this.handle !== undefined) this.driver.functions.clReleaseContext(this.handle);
  }
}
