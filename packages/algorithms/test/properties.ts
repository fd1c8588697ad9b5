/** Each property compares an algorithm with plain JavaScript, for a type and a length. `variant` selects options. */
import assert from "node:assert/strict";
import {
  createArray,
  fft,
  fillRandom,
  filter,
  gather,
  gemm,
  histogram,
  map,
  reduce,
  scan,
  scatter,
  sort,
} from "../src/index.ts";
import {
  allTypes,
  assertElements,
  floatTypes,
  generateArray,
  generateValues,
  getEpsilon,
  integerTypes,
  isBig,
  isFloat,
  readAndRelease,
  toScalar,
} from "./values.ts";

const selectMinimum = (a, b) => (Number.isNaN(a) || a < b ? a : b);
const selectMaximum = (a, b) => (Number.isNaN(a) || a > b ? a : b);
const getLimits = (Type) => {
  if (isFloat(Type)) return [-Infinity, Infinity];
  const count = 1n << BigInt(8 * Type.BYTES_PER_ELEMENT);
  return (Type.name.includes("Uint") ? [0n, count - 1n] : [-count / 2n, count / 2n - 1n]).map(
    isBig(Type) ? BigInt : Number,
  );
};

/** Compensated, so that the reference is more accurate than a sum of doubles. */
function computePrefixSums(values, heads?) {
  if (!isFloat(values.constructor)) {
    const sums = values.slice();
    for (let index = 1; index < sums.length; index++) if (!heads?.[index]) sums[index] += sums[index - 1];
    return sums;
  }
  let [sum, error] = [0, 0];
  return generateArray(Float64Array, values.length, (index) => {
    if (heads?.[index]) [sum, error] = [0, 0];
    const value = values[index];
    const next = sum + value;
    if (Number.isFinite(next)) error += Math.abs(sum) > Math.abs(value) ? sum - next + value : value - next + sum;
    sum = next;
    return sum + error;
  });
}

/** Positive floats with a sum that `half` can hold. A sequential sum of many would drift far beyond the tolerance. */
function generateTerms(Type, length, random) {
  const values = generateValues(Type, length, random, random() < 0.3 ? 2 : 0);
  const scale = Type === Float16Array ? Math.min(1, 2 ** 14 / length) : 1;
  return isFloat(Type) ? values.map((value) => (Number.isFinite(value) ? Math.abs(value) * scale : value)) : values;
}

async function checkSum({ context, Type, length, random }) {
  const values = generateTerms(Type, length, random);
  using array = createArray(context, values);
  const isNarrowInteger = !isFloat(Type) && Type.BYTES_PER_ELEMENT < 4;
  const sums = computePrefixSums(
    isNarrowInteger ? new (Type.name.includes("Uint") ? Uint32Array : Int32Array)(values) : values,
  );
  const expected = sums.at(-1) ?? toScalar(Type, 0);
  const sum = await reduce(array);
  assertElements([sum], [expected], "sum", isFloat(Type) ? () => 8 * getEpsilon(Type) * expected : undefined);
  assert.equal(await reduce(array), sum);
}

async function checkExtreme({ context, Type, length, random, variant }) {
  const values = generateValues(Type, length, random, random() < 0.5 ? 3 : 0);
  using array = createArray(context, values);
  const [operator, select, identity] =
    variant % 2 ? ["max", selectMaximum, getLimits(Type)[0]] : ["min", selectMinimum, getLimits(Type)[1]];
  const expected = values.reduce(select, identity);
  assertElements([await reduce(array, { operator })], [expected], operator, isFloat(Type) ? () => 0 : undefined);
  const index = values.findIndex((value) => value === expected || Object.is(value, expected));
  assert.equal(await reduce(array, { operator: `arg${operator}` }), index);
}

async function checkScan({ context, Type, length, random, variant }) {
  const values = generateTerms(Type, length, random);
  const exclusive = variant % 2 === 1;
  const heads =
    variant % 4 >= 2 ? generateArray(Uint8Array, length, () => (random() < 20 / length ? 7 : 0)) : undefined;
  using array = createArray(context, values);
  using segments = heads && createArray(context, heads);
  const sums = computePrefixSums(values, heads);
  const expected = exclusive
    ? sums.map((_, index) => (index === 0 || heads?.[index] ? toScalar(Type, 0) : sums[index - 1]))
    : sums;
  const getTolerance = isFloat(Type) ? (index) => 12 * getEpsilon(Type) * expected[index] : undefined;
  const results = await readAndRelease(scan(array, { exclusive, segments }));
  assertElements(results, expected, "scan", getTolerance);
  assertElements(await scan(array, { exclusive, segments, output: array }).read(), results, "scan in place");
}

/** The last value that is not zero: associative, but not commutative. */
async function checkCustomScan({ context, Type, length, random }) {
  const zero = toScalar(Type, 0);
  const values = generateValues(Type, length, random).map((value) => (random() < 30 / length ? value || zero : zero));
  using array = createArray(context, values);
  let last = zero;
  const expected = values.map((value) => {
    last = value || last;
    return last;
  });
  const operator = { expression: "b != 0 ? b : a", identity: 0 };
  assertElements(await readAndRelease(scan(array, { operator })), expected, "scan");
}

async function checkSort({ context, Type, length, random, variant }) {
  let keys = generateValues(Type, length, random, length / 20);
  // Many equal keys test the stability. Every second NaN gets a sign bit.
  if (random() < 0.5) keys = keys.map(() => keys[Math.floor(random() * Math.min(length, 40))]);
  const bytes = new Uint8Array(keys.buffer);
  for (let index = 0; index < length; index += 2)
    if (Number.isNaN(keys[index])) bytes[(index + 1) * Type.BYTES_PER_ELEMENT - 1] |= 0x80;
  const descending = variant % 2 === 1;
  using array = createArray(context, keys);
  using values =
    variant % 4 < 2
      ? createArray(
          context,
          generateArray(variant % 2 ? Float64Array : Uint32Array, length, (index) => index),
        )
      : undefined;
  sort(array, { values, descending });
  const expected = descending ? keys.toSorted().reverse() : keys.toSorted();
  assertElements(await array.read(), expected, "keys");
  if (!values) return;
  const order = await values.read();
  assertElements(
    generateArray(Type, length, (index) => keys[order[index]]),
    expected,
    "the values' keys",
  );
  const unstableIndex = order.findIndex(
    (origin, index) => Object.is(expected[index], expected[index - 1]) && origin <= order[index - 1],
  );
  assert.equal(unstableIndex, -1);
}

async function checkFilter({ context, Type, length, random }) {
  const values = generateValues(Type, length, random, length / 20);
  const limit = values[0] ?? toScalar(Type, 0);
  using array = createArray(context, values);
  const kept = await filter(array, "x > limit || i % 97 == 3", { scalars: { limit: Type.of(limit) } });
  assertElements(
    await readAndRelease(kept),
    values.filter((x, i) => x > limit || i % 97 === 3),
    "filter",
  );
}

async function checkHistogram({ context, Type, length, random, variant }) {
  const min = Type.name.includes("Uint") ? 3 : -5;
  const [bins, width] = [
    [100, 100],
    [8, 64],
    [7, 100],
    [70000, 70000],
  ][isFloat(Type) && variant % 4 === 2 ? 1 : variant % 4];
  const values = isFloat(Type)
    ? generateValues(Type, length, random, length / 20).map((value) => Math.round(value * 440) / 4)
    : generateArray(Type, length, () => toScalar(Type, Math.floor(random() * 130) - 10));
  const expected = new Uint32Array(bins);
  for (const value of values)
    if (value >= min && value < min + width) expected[Math.floor(((Number(value) - min) * bins) / width)]++;
  using array = createArray(context, values);
  using output = createArray(context, new Uint32Array(bins).fill(9));
  assertElements(await histogram(array, { bins, min, max: min + width, output }).read(), expected, "histogram");
}

async function checkPermutation({ context, Type, length, random, variant }) {
  const values = generateValues(Type, length, random, length / 20);
  const IndexType = variant % 2 ? BigInt64Array : Uint32Array;
  const order = generateArray(IndexType, length, (index) => toScalar(IndexType, (index * 7919 + 5) % length));
  using array = createArray(context, values);
  using indices = createArray(context, order);
  using gathered = gather(array, indices);
  assertElements(
    await gathered.read(),
    generateArray(Type, length, (index) => values[order[index]]),
    "gather",
  );
  using restored = createArray(context, Type, length);
  scatter(gathered, indices, restored);
  assertElements(await restored.read(), values, "scatter");
}

/** On slices at odd offsets, whose neighbors must not change. */
async function checkMap({ context, Type, length, random }) {
  const values = generateValues(Type, length + 2, random, length / 20);
  const flags = generateArray(Uint8Array, length, () => random() * 2);
  using whole = createArray(context, values);
  using x = whole.subarray(1, -1);
  using flag = createArray(context, flags);
  map("flag ? x : i % 8 + bias", { x, flag, bias: 3 }, { output: x });
  const expected = values.map((value, index) =>
    flags[index - 1] === 0 ? toScalar(Type, ((index - 1) % 8) + 3) : value,
  );
  assertElements(await whole.read(), expected, "map");
}

export function computePhilox(counter, seed) {
  let [x, y, z, w] = [BigInt(counter), 0n, 0n, 0n];
  for (let round = 0n; round < 10n; round++) {
    const [first, second] = [0xd2511f53n * x, 0xcd9e8d57n * z];
    const [keyLow, keyHigh] = [seed + round * 0x9e3779b9n, (seed >> 32n) + round * 0xbb67ae85n];
    [x, y, z, w] = [(second >> 32n) ^ y ^ keyLow, second, (first >> 32n) ^ w ^ keyHigh, first].map(
      (word) => word & 0xffffffffn,
    );
  }
  return [x, y, z, w];
}

async function checkRandom({ context, Type, length, random, variant }) {
  const seed = BigInt(Math.floor(random() * 2 ** 53)) * 2047n;
  const wordBits = Type.BYTES_PER_ELEMENT === 8 ? 64n : 32n;
  const getWord = (index) => {
    const block = computePhilox(Math.floor(index / (wordBits === 64n ? 2 : 4)), seed);
    return wordBits === 64n ? block[(index % 2) * 2] | (block[(index % 2) * 2 + 1] << 32n) : block[index % 4];
  };
  const getUnit = (index) =>
    wordBits === 64n ? Number(getWord(index) >> 11n) / 2 ** 53 : Number(getWord(index) >> 8n) / 2 ** 24;
  const isNormal = isFloat(Type) && variant % 2 === 1;
  const [min, max] = isFloat(Type) || variant % 2 ? [10, 42] : [];
  const computeElement = (index) => {
    if (isNormal) {
      const radius = Math.sqrt(-2 * Math.log(getUnit(index & ~1) + (wordBits === 64n ? 2 ** -53 : 2 ** -24)));
      return 10 + 2 * radius * (index % 2 ? Math.sin : Math.cos)(2 * Math.PI * getUnit(index | 1));
    }
    if (isFloat(Type)) return Type.of(10 + 32 * getUnit(index))[0] % 42 || 10;
    const [lowest, width] = min ? [10n, 32n] : [BigInt(getLimits(Type)[0]), 1n << BigInt(8 * Type.BYTES_PER_ELEMENT)];
    return (isBig(Type) ? BigInt : Number)(lowest + ((getWord(index) * width) >> wordBits));
  };
  using array = createArray(context, Type, length);
  fillRandom(array, isNormal ? { seed, distribution: "normal", mean: 10, standardDeviation: 2 } : { seed, min, max });
  const values = await array.read();
  const samples = Array.from({ length: Math.min(length, 200) }, (_, rank) =>
    rank < 5 ? length - 1 - rank : Math.floor(random() * length),
  );
  const getTolerance = isFloat(Type) ? () => (Type === Float16Array ? 32 : 128) * getEpsilon(Type) : undefined;
  assertElements(
    samples.map((index) => values[index]),
    samples.map(computeElement),
    "fillRandom",
    getTolerance,
  );
}

/** Small integers make every product and sum exact. A large product is checked at random elements. */
async function checkGemm({ context, Type, length, random, variant }) {
  const m = Math.ceil(Math.sqrt(length));
  const [n, k] = [Math.min(length, m + 3), length === 2 ? 0 : 19];
  const [transposeA, transposeB] = [variant % 2 === 1, variant % 4 >= 2];
  const generateMatrix = (count) => generateArray(Type, count, () => toScalar(Type, Math.floor(random() * 9) - 4));
  const [left, right, addend] = [m * k, k * n, m * n].map(generateMatrix);
  if (isFloat(Type) && m * k > 0) [left[0], right[right.length - 1]] = [Number.NaN, Infinity];
  using a = createArray(context, left);
  using b = createArray(context, right);
  using output = createArray(context, addend);
  const results = await gemm(a, b, { m, n, k, transposeA, transposeB, alpha: 2, beta: 3, output }).read();
  const samples = Array.from({ length: Math.min(m * n, 20000) }, (_, rank) =>
    m * n <= 20000 ? rank : Math.floor(random() * m * n),
  );
  const expected = Type.from(samples, (index) => {
    const [row, column] = [Math.floor(index / n), index % n];
    const toNumber = isFloat(Type) ? Number : BigInt;
    let sum = toNumber(0);
    for (let term = 0; term < k; term++)
      sum +=
        toNumber(left[transposeA ? term * m + row : row * k + term]) *
        toNumber(right[transposeB ? column * k + term : term * n + column]);
    const result = toNumber(2) * sum + toNumber(3) * toNumber(addend[index]);
    return isFloat(Type) || isBig(Type) ? result : Number(BigInt.asIntN(32, result));
  });
  assertElements(
    samples.map((index) => results[index]),
    expected,
    "gemm",
    isFloat(Type) ? () => 0 : undefined,
  );
}

/** Compares some frequencies with the definition, and checks all of them through the inverse. */
export async function checkTransform({ context, Type, random }, [batchCount, rowCount, columnCount]) {
  const size = rowCount * columnCount;
  const values = generateValues(Type, 2 * batchCount * size, random);
  const shape = rowCount === 1 ? columnCount : [rowCount, columnCount];
  using array = createArray(context, values);
  using spectrum = fft(array, { shape });
  const results = await spectrum.read();
  const tolerance = (Type === Float16Array ? 4 : 24) * getEpsilon(Type);
  for (let sample = 0; sample < Math.min(batchCount * size, size > 2 ** 20 ? 1 : 12); sample++) {
    const index = Math.floor(random() * batchCount * size);
    const [start, row, column] = [
      index - (index % size),
      Math.floor((index % size) / columnCount),
      index % columnCount,
    ];
    const expected = [0, 0];
    for (let term = 0; term < size; term++) {
      const turns =
        ((Math.floor(term / columnCount) * row) % rowCount) / rowCount +
        (((term % columnCount) * column) % columnCount) / columnCount;
      const [cosine, sine] = [Math.cos(2 * Math.PI * turns), Math.sin(2 * Math.PI * turns)];
      const [real, imaginary] = [values[2 * (start + term)], values[2 * (start + term) + 1]];
      expected[0] += real * cosine + imaginary * sine;
      expected[1] += imaginary * cosine - real * sine;
    }
    const referenceError = size * 2 ** -52;
    assertElements(
      results.subarray(2 * index, 2 * index + 2),
      expected,
      `frequency ${index} of ${shape}`,
      () => tolerance * Math.sqrt(size) + referenceError,
    );
  }
  assertElements(
    await fft(spectrum, { shape, inverse: true, output: spectrum }).read(),
    values,
    `inverse of ${shape}`,
    () => tolerance,
  );
}

async function checkFft(trial) {
  const { length, variant } = trial;
  if (length > 2 ** 24) await checkTransform(trial, variant % 2 ? [1, 1, 9_000_000] : [1, 3000, 3072]);
  else if (length < 5000) await checkTransform(trial, [Math.min(length, 19), 1, 60]);
  else await checkTransform(trial, variant % 2 ? [1, 1, 4320] : [2, 40, 48]);
}

export const properties = [
  { name: "reduce sums", check: checkSum, types: allTypes, variantCount: 1 },
  { name: "reduce finds an extreme and its index", check: checkExtreme, types: allTypes, variantCount: 2 },
  { name: "scan sums", check: checkScan, types: allTypes, variantCount: 4 },
  { name: "scan keeps the order of operands", check: checkCustomScan, types: integerTypes, variantCount: 1 },
  { name: "sort", check: checkSort, types: allTypes, variantCount: 4 },
  { name: "filter", check: checkFilter, types: allTypes, variantCount: 1 },
  { name: "histogram", check: checkHistogram, types: allTypes, variantCount: 4 },
  { name: "gather and scatter", check: checkPermutation, types: allTypes, variantCount: 2 },
  { name: "map", check: checkMap, types: allTypes, variantCount: 1 },
  { name: "fillRandom", check: checkRandom, types: allTypes, variantCount: 2 },
  { name: "gemm", check: checkGemm, types: allTypes, variantCount: 4 },
  { name: "fft", check: checkFft, types: floatTypes, variantCount: 2 },
];
