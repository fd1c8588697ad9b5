import { type Context, type DeviceBuffer, getByteView, type ScalarName, TypedBuffer } from "@ndrange/core";
import {
  type ArrayType,
  type ElementType,
  findElementType,
  getArrayType,
  resolveArrayType,
  type TypedArray,
} from "./support/element-types.ts";
import { checkInteger, throwCallError, throwInvalidValue } from "./support/errors.ts";

/** Kernels index with 32 bits, and may step past the end by one tile. */
const maximumLength = 2 ** 31;

/** A typed array in device memory. Its commands, and those of the algorithms, run in order on `context.queue`. */
export class DeviceArray<T extends TypedArray = TypedArray> extends TypedBuffer implements Disposable {
  readonly context: Context;
  /** Such as `Float32Array`. */
  readonly type: ArrayType<T>;
  readonly scalarName: ScalarName;
  readonly length: number;
  /** @internal */
  readonly element: ElementType;
  readonly #buffer: DeviceBuffer | null;
  readonly #ownsBuffer: boolean;
  #isReleased = false;

  static {
    // For Node's `console.log`.
    Object.defineProperty(DeviceArray.prototype, Symbol.for("nodejs.util.inspect.custom"), {
      value(this: DeviceArray): string {
        const contents = this.released ? "released" : "await read() for the elements";
        return `DeviceArray<${this.type.name}>(${this.length}) [ ${contents} ]`;
      },
    });
  }

  /** @internal */
  constructor(context: Context, element: ElementType, buffer: DeviceBuffer | null, ownsBuffer = true) {
    super();
    this.context = context;
    this.element = element;
    this.type = getArrayType(element) as ArrayType<T>;
    this.scalarName = element.name;
    this.length = (buffer?.size ?? 0) / element.size;
    this.#buffer = buffer;
    this.#ownsBuffer = ownsBuffer;
  }

  /** Its storage, which is null if the array is empty. */
  get buffer(): DeviceBuffer | null {
    if (this.#isReleased) throwCallError("buffer", "the array has been released", "INVALID_MEM_OBJECT");
    return this.#buffer;
  }

  get released(): boolean {
    return this.#isReleased || this.context.released || this.#buffer?.released === true;
  }

  /** Returns a copy of the elements, after the commands queued so far. */
  async read(): Promise<T> {
    checkArray("read", "the array", this);
    return this.#buffer ? await this.context.queue.read(this.#buffer, this.type) : new this.type(0);
  }

  /** Replaces the elements from index `start`. `data` is copied before this returns. */
  write(data: T | (T extends Uint8Array ? Uint8ClampedArray : never), start = 0): void {
    checkArray("write", "the array", this);
    if (findElementType(data) !== this.element) throwInvalidValue("write", "data", data, `of type ${this.type.name}`);
    checkInteger("write", "start", start, 0);
    if (start + data.length > this.length)
      throwCallError("write", `${data.length} elements from index ${start} exceed the length of ${this.length}`);
    if (this.#buffer && data.length > 0)
      this.context.queue.write(this.#buffer, data, { offset: start * this.element.size });
  }

  /** A slice that shares this array's storage. The indices are those of `TypedArray.subarray`. */
  subarray(start = 0, end: number = this.length): DeviceArray<T> {
    checkArray("subarray", "the array", this);
    const resolveIndex = (name: string, index: number): number => {
      if (!Number.isInteger(index)) throwInvalidValue("subarray", name, index, "an integer");
      return index < 0 ? Math.max(0, this.length + index) : Math.min(index, this.length);
    };
    const first = resolveIndex("start", start);
    const length = resolveIndex("end", end) - first;
    if (length <= 0 || !this.#buffer) return new DeviceArray(this.context, this.element, null);
    const { parent = this.#buffer, offset, access, hostAccess } = this.#buffer;
    if (parent.released)
      throwCallError("subarray", "the array that this one is a slice of has been released", "INVALID_MEM_OBJECT");
    const { size } = this.element;
    const slice = parent.subBuffer({ offset: offset + first * size, size: length * size, access, hostAccess });
    return new DeviceArray(this.context, this.element, slice);
  }

  /** Pending commands still run. The storage is freed after them, once its slices are released too. */
  release(): void {
    if (this.#ownsBuffer) this.#buffer?.release();
    this.#isReleased = true;
  }

  [Symbol.dispose](): void {
    this.release();
  }
}

/** Creates a `Uint8Array` with a copy of `data`, such as the pixels of a canvas. */
export function createArray(context: Context, data: Uint8ClampedArray): DeviceArray<Uint8Array>;
/** Creates an array with a copy of `data`. */
export function createArray<T extends TypedArray>(context: Context, data: T): DeviceArray<T>;
/** Creates an array of `length` zeros, or a view of a buffer, which the view does not release. */
export function createArray<T extends TypedArray>(
  context: Context,
  type: ArrayType<T>,
  lengthOrBuffer: number | DeviceBuffer,
): DeviceArray<T>;
export function createArray(
  context: Context,
  source: TypedArray | Uint8ClampedArray | ArrayType,
  storage?: number | DeviceBuffer,
): DeviceArray {
  const call = "createArray";
  if (context?.kind !== "context") throwInvalidValue(call, "context", context, "a context");
  if (context.released) throwCallError(call, "the context has been released", "INVALID_CONTEXT");
  if (typeof source !== "function") {
    const element = findElementType(source) ?? throwInvalidValue(call, "data", source, "a typed array");
    if (storage !== undefined) throwCallError(call, "it takes either data, or a type and a length");
    checkCapacity(call, context, element, source.length);
    return new DeviceArray(
      context,
      element,
      source.length ? context.createBuffer({ data: getByteView(source) }) : null,
    );
  }
  const element = resolveArrayType(call, "type", source);
  if (typeof storage !== "object" || storage?.kind !== "buffer") {
    checkInteger(call, "length", storage, 0);
    return allocateArray(call, context, element, storage);
  }
  if (storage.context !== context) throwCallError(call, "the buffer belongs to another context", "INVALID_CONTEXT");
  if (storage.size % element.size !== 0 || storage.offset % element.size !== 0)
    throwCallError(call, `the buffer's size and offset must be multiples of ${element.size} for ${element.arrayName}`);
  checkCapacity(call, context, element, storage.size / element.size);
  return new DeviceArray(context, element, storage, false);
}

function checkCapacity(call: string, context: Context, { size, name }: ElementType, length: number): void {
  const limit = Math.min(maximumLength, Math.floor(context.device.limits.maxBufferSize / size));
  if (length > limit)
    throwCallError(call, `an array of ${length} ${name} exceeds the device's limit of ${limit}`, "INVALID_BUFFER_SIZE");
}

export function allocateArray<T extends TypedArray>(
  call: string,
  context: Context,
  element: ElementType,
  length: number,
): DeviceArray<T> {
  checkCapacity(call, context, element, length);
  return new DeviceArray(context, element, length > 0 ? context.createBuffer({ size: length * element.size }) : null);
}

export interface ArrayRequirements {
  readonly context?: Context;
  readonly element?: ElementType;
  readonly length?: number;
}

export function checkArray(
  call: string,
  name: string,
  array: unknown,
  { context, element, length }: ArrayRequirements = {},
): asserts array is DeviceArray {
  if (!(array instanceof DeviceArray)) throwInvalidValue(call, name, array, "an array from createArray");
  if (array.released) throwCallError(call, `${name} has been released`, "INVALID_MEM_OBJECT");
  if (context && array.context !== context)
    throwCallError(call, `${name} belongs to another context`, "INVALID_CONTEXT");
  if (element && array.element !== element)
    throwCallError(call, `${name} has type ${array.type.name}, but must have type ${element.arrayName}`);
  if (length !== undefined && array.length !== length)
    throwCallError(call, `${name} has length ${array.length}, but must have length ${length}`);
}

export function checkIntegerArray(call: string, name: string, array: unknown, requirements: ArrayRequirements): void {
  checkArray(call, name, array, requirements);
  if (array.element.kind === "float")
    throwCallError(call, `${name} has type ${array.type.name}, but must have an integer type`);
}

/**
 * Throws if `output` shares bytes with one of `inputs`. With `allowsInPlace`, it may have exactly the same elements.
 */
export function checkOverlap(
  call: string,
  outputName: string,
  output: DeviceArray | undefined,
  inputs: Readonly<Record<string, DeviceArray | undefined>>,
  allowsInPlace = false,
): void {
  const written = output?.buffer;
  if (!written) return;
  for (const [name, input] of Object.entries(inputs)) {
    const read = input?.buffer;
    if (!read || (read.parent ?? read) !== (written.parent ?? written)) continue;
    if (read.offset >= written.offset + written.size || written.offset >= read.offset + read.size) continue;
    if (allowsInPlace && read.offset === written.offset && read.size === written.size) continue;
    throwCallError(call, `${outputName} ${allowsInPlace ? "partly overlaps" : "overlaps"} ${name}`, "MEM_COPY_OVERLAP");
  }
}

/** Runs `enqueue` on the caller's `output`, or on a new array, which is released if `enqueue` throws. */
export function writeOutput<T extends TypedArray>(
  call: string,
  output: DeviceArray | undefined,
  requirements: Required<ArrayRequirements>,
  enqueue: (output: DeviceArray) => void,
): DeviceArray<T> {
  if (output !== undefined) checkArray(call, "output", output, requirements);
  const result = output ?? allocateArray(call, requirements.context, requirements.element, requirements.length);
  try {
    enqueue(result);
  } catch (error) {
    if (!output) result.release();
    throw error;
  }
  return result as DeviceArray<T>;
}
