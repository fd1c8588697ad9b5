/** The launches of applications-integer.cl and applications-float.cl. */
import {
  createFloat,
  createInput,
  createInt,
  createLocal,
  createOutput,
  fillRandom,
  generateBytes,
  generateFloats,
} from "./arguments.ts";
import {
  createLinearRange,
  createSquareRange,
  createZeroOutput,
  defineWorkload,
  type Launch,
  type Workload,
} from "./workloads.ts";

const FIELD_MODULUS = 0x78000001;

const generateWords = (length: number, limit = 2 ** 32): Uint32Array =>
  fillRandom(new Uint32Array(length), (u) => u * limit);
const generateBases = (length: number): Uint8Array => fillRandom(new Uint8Array(length), (u) => u * 4);
const generatePositive = (length: number): Float32Array => fillRandom(new Float32Array(length), (u) => 0.1 + u);

/** The fractional bits of the cube roots of the first 64 primes. */
function computeSha256Constants(): Uint32Array {
  const primes: number[] = [];
  for (let n = 2; primes.length < 64; n++) if (primes.every((prime) => n % prime !== 0)) primes.push(n);
  return Uint32Array.from(primes, (prime) => (Math.cbrt(prime) % 1) * 2 ** 32);
}

/** Atoms on a perturbed cubic lattice of `side`³ cells. Each lists its 26 adjacent cells, in an order of its own. */
function createLennardJonesLaunch(side: number): Launch {
  const [atomCount, neighborCount] = [side ** 3, 26];
  const getCell = (atom: number, axis: number): number => Math.floor(atom / side ** axis) % side;
  const positions = fillRandom(new Float32Array(4 * atomCount), (u, i) => 1.125 * getCell(i >> 2, i & 3) + 0.1 * u);
  const offsets = Array.from(
    { length: 27 },
    (_, i) => (i % 3) + side * (Math.floor(i / 3) % 3) + side ** 2 * Math.floor(i / 9),
  )
    .map((offset) => offset - (1 + side + side ** 2))
    .filter((offset) => offset !== 0);
  const rotations = generateWords(atomCount, neighborCount);
  const neighbors = new Int32Array(neighborCount * atomCount).map((_, i) => {
    const atom = i % atomCount;
    const offset = offsets[((i - atom) / atomCount + Number(rotations[atom])) % neighborCount];
    return (atom + Number(offset) + atomCount) % atomCount;
  });
  return {
    ...createLinearRange(Math.ceil(atomCount / 128) * 128, 128),
    args: [
      createInput(positions),
      createInput(neighbors),
      createZeroOutput(4 * atomCount),
      createInt(neighborCount),
      // Between the second and the third shell of neighbors, so that rounding never decides the cutoff.
      createFloat(3.125),
      createInt(atomCount),
    ],
  };
}

export const applicationWorkloads: readonly Workload[] = [
  defineWorkload("sha256", { reduced: 64, cpu: 2 ** 16, gpu: 2 ** 21 }, (n) => ({
    ...createLinearRange(n, 64),
    args: [
      createInput(generateWords(16 * n)),
      createInput(computeSha256Constants()),
      createOutput(new Uint32Array(8 * n)),
    ],
  })),
  defineWorkload("minhash", { reduced: 2, cpu: 256, gpu: 16_384 }, (n) => ({
    global: [128, n],
    local: [128, 1],
    args: [createInput(generateBases(150 * n)), createOutput(new Uint32Array(256 * n)), createInt(150), createInt(128)],
  })),
  defineWorkload("philox", { reduced: 256, cpu: 2 ** 14, gpu: 2 ** 21 }, (n) => ({
    ...createLinearRange(n),
    args: [createOutput(new Int32Array(n)), createInt(2027), createInt(64)],
  })),
  defineWorkload("field_horner", { reduced: 256, cpu: 2 ** 15, gpu: 2 ** 21 }, (n) => ({
    ...createLinearRange(n),
    args: [
      createInput(generateWords(256, FIELD_MODULUS)),
      createInput(generateWords(n, FIELD_MODULUS)),
      createOutput(new Uint32Array(n)),
      createInt(255),
    ],
  })),
  defineWorkload("bitonic_sort", { reduced: 2 ** 10, cpu: 2 ** 18, gpu: 2 ** 24 }, (n) => ({
    ...createLinearRange(n / 2),
    args: [createInput(generateWords(n)), createOutput(new Uint32Array(n))],
  })),
  defineWorkload("smith_waterman", { reduced: 128, cpu: 2 ** 12, gpu: 2 ** 18 }, (n) => ({
    ...createLinearRange(n, 128),
    args: [
      createInput(generateBases(32)),
      createInput(generateBases(100 * n)),
      createOutput(new Int32Array(n)),
      createInt(100),
    ],
  })),
  defineWorkload("int8_matmul", { reduced: 32, cpu: 512, gpu: 2048 }, (n) => ({
    ...createSquareRange(n),
    args: [
      createInput(generateBytes(n * n)),
      createInput(generateBytes(n * n).reverse()),
      createOutput(new Uint8Array(n * n)),
      createInt(n),
      createInt(12),
    ],
  })),
  defineWorkload("fft_pass", { reduced: 2 ** 12, cpu: 2 ** 20, gpu: 2 ** 24 }, (n) => ({
    ...createLinearRange(n / 4),
    args: [createInput(generateFloats(2 * n)), createZeroOutput(2 * n), createInt(256)],
  })),
  defineWorkload("lennard_jones", { reduced: 6, cpu: 40, gpu: 110 }, createLennardJonesLaunch),
  defineWorkload("wave_3d", { reduced: 12, cpu: 140, gpu: 300 }, (n) => ({
    global: [Math.ceil(n / 32) * 32, n, n],
    local: [32, 4, 2],
    args: [
      createInput(generateFloats(n ** 3, 1)),
      createInput(generateFloats(n ** 3, 2)),
      createZeroOutput(n ** 3),
      createFloat(0.1),
      ...[n, n, n].map(createInt),
    ],
  })),
  defineWorkload("lattice_boltzmann", { reduced: 32, cpu: 640, gpu: 1920 }, (n) => ({
    global: [n, n],
    local: [32, 4],
    args: [
      createInput(generatePositive(9 * n * n)),
      createZeroOutput(9 * n * n),
      createFloat(1.7),
      createInt(n),
      createInt(n),
    ],
  })),
  defineWorkload("gaussian_mixture", { reduced: 256, cpu: 2 ** 14, gpu: 2 ** 21 }, (n) => ({
    ...createLinearRange(n),
    args: [
      createInput(generateFloats(2 * n)),
      createInput(fillRandom(new Float32Array(4 * 256), (u, i) => (i % 4 === 2 ? 100 * u : u))),
      createZeroOutput(n),
      createInt(256),
    ],
  })),
  defineWorkload("kl_divergence", { reduced: 16, cpu: 2 ** 11, gpu: 2 ** 17 }, (n) => ({
    global: [n, 32],
    args: [
      createInput(generateFloats(100 * n)),
      createInput(generatePositive(100 * 32)),
      createZeroOutput(32 * n),
      createInt(100),
    ],
  })),
  defineWorkload("fourier_sum", { reduced: 256, cpu: 2 ** 13, gpu: 2 ** 20 }, (n) => ({
    ...createLinearRange(n),
    args: [
      createInput(generateFloats(4 * n, 1)),
      createInput(generateFloats(4 * 256, 2)),
      createZeroOutput(2 * n),
      createInt(256),
    ],
  })),
  defineWorkload("shepard", { reduced: 16, cpu: 128, gpu: 1280 }, (n) => ({
    ...createSquareRange(n),
    args: [createInput(generateFloats(4 * 100)), createZeroOutput(n * n), createInt(100), createFloat(2.5)],
  })),
  defineWorkload("q4_matvec", { reduced: 8, cpu: 2048, gpu: 32_000 }, (rows) => ({
    ...createLinearRange(64 * rows, 64),
    args: [
      createInput(generateBytes(2048 * rows)),
      createInput(generateFloats(128 * rows)),
      createInput(generateFloats(4096, 1)),
      createZeroOutput(rows),
      createInt(4096),
      createLocal(256),
    ],
  })),
];
