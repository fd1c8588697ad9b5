/** JavaScript reference implementations. Each has its kernel's parameters and returns its output. */

const single = Math.fround;
const rotateLeft = (x, bits) => (x << bits) | (x >>> (32 - bits));
const mapGrid = (out, n, element) => out.map((_, index) => element(index % n, Math.floor(index / n)));

function sumTerms(count, term) {
  let total = 0;
  for (let i = 0; i < count; i++) total += term(i);
  return total;
}

function computeNormalCdf(d) {
  const k = 1 / (1 + 0.2316419 * Math.abs(d));
  const coefficients = [0.31938153, -0.356563782, 1.781477937, -1.821255978, 1.330274429];
  const tail = (Math.exp((-d * d) / 2) / Math.sqrt(2 * Math.PI)) * sumTerms(5, (i) => coefficients[i] * k ** (i + 1));
  return d > 0 ? 1 - tail : tail;
}

function computeEscapeTime(cx, cy) {
  let [x, y, steps] = [0, 0, 0];
  for (; steps < 256 && x * x + y * y < 4; steps++) [x, y] = [single(x * x - y * y + cx), single(2 * x * y + cy)];
  return steps;
}

const matmul = (a, b, c, n) => mapGrid(c, n, (x, y) => sumTerms(n, (k) => a[y * n + k] * b[k * n + x]));

/** Maps a square RGBA image to another, with clamp-to-edge addressing. */
function mapImage(image, out, color) {
  const [side, n] = [image, out].map(({ length }) => Math.sqrt(length / 4));
  const clamp = (coordinate) => Math.min(Math.max(coordinate, 0), side - 1);
  return mapGrid(out, 4, (channel, pixel) =>
    color((x, y) => image[4 * (clamp(y) * side + clamp(x)) + channel], pixel % n, Math.floor(pixel / n)),
  );
}

function interpolate(coordinate, getValue) {
  const left = Math.floor(coordinate - 0.5);
  return getValue(left) + (coordinate - 0.5 - left) * (getValue(left + 1) - getValue(left));
}

const references = {
  image_tone: (image, out, exposure) => mapImage(image, out, (read, x, y) => 1 - 1 / (1 + read(x, y) * exposure)),
  image_blur(image, out, radius) {
    const side = 2 * radius + 1;
    const sumWindow = (read, x, y) =>
      sumTerms(side, (j) => sumTerms(side, (i) => read(x + i - radius, y + j - radius)));
    return mapImage(image, out, (read, x, y) => sumWindow(read, x, y) / 255 / side ** 2);
  },
  image_zoom: (image, out, step) =>
    mapImage(image, out, (read, x, y) =>
      interpolate((y + 0.5) * step, (j) => interpolate((x + 0.5) * step, (i) => read(i, j))),
    ),
  fir: (signal, taps, out, count) => out.map((_, i) => sumTerms(count, (k) => signal[i + k] * taps[k])),
  sum_streams: (a, b, c, d) => a.map((value, i) => value + b[i] + c[i] + d[i]),
  saxpy: (x, y, a) => y.map((value, i) => a * x[i] + value),
  matmul,
  matmul_tiled: matmul,
  reduce: (x, sums) => sums.map((_, group) => sumTerms(256, (i) => x[group * 256 + i])),
  nbody: (bodies, forces, n) =>
    mapGrid(forces, 4, (axis, self) => {
      const computeForce = (other) => {
        const d = [0, 1, 2].map((k) => bodies[4 * other + k] - bodies[4 * self + k]);
        return (d[axis] * bodies[4 * other + 3]) / (Math.hypot(...d) ** 2 + 0.01) ** 1.5;
      };
      return axis < 3 ? sumTerms(n, computeForce) : 0;
    }),
  black_scholes: (spot, strike, years, price) =>
    price.map((_, i) => {
      const [s, x, t] = [spot[i] + 1, strike[i] + 1, years[i] + 0.25];
      const spread = 0.3 * Math.sqrt(t);
      const d = (Math.log(s / x) + 0.065 * t) / spread;
      return s * computeNormalCdf(d) - x * Math.exp(-0.02 * t) * computeNormalCdf(d - spread);
    }),
  mandelbrot: (steps, n) => mapGrid(steps, n, (x, y) => computeEscapeTime((x * 3) / n - 2, (y * 3) / n - 1.5)),
  convolve(image, weights, out, n, radius) {
    const side = 2 * radius + 1;
    const getPixel = (x, y) => image[y * (n + 2 * radius) + x];
    return mapGrid(out, n, (x, y) =>
      sumTerms(side, (j) => sumTerms(side, (i) => getPixel(x + i, y + j) * weights[j * side + i])),
    );
  },
  hash: (out, rounds) =>
    out.map((_, id) => {
      let [h, g] = [id, 0x9e3779b9];
      for (let i = 0; i < rounds; i++) {
        h = (h + g) | 0;
        g = rotateLeft(g, 13) ^ h;
        h = (rotateLeft(h, 7) + i) | 0;
      }
      return h ^ g;
    }),
  histogram(bytes, bins) {
    const counts = bins.slice();
    for (const byte of bytes) counts[byte]++;
    return counts;
  },
  sobel: (image, out, width, height) =>
    mapGrid(out, width, (x, y) => {
      if (x < 1 || y < 1 || x >= width - 1 || y >= height - 1) return 0;
      const getNeighbor = (dx, dy) => image[(y + dy) * width + x + dx];
      const applySmoothing = (difference) => Math.abs(difference(-1) + 2 * difference(0) + difference(1));
      return Math.min(
        255,
        applySmoothing((dy) => getNeighbor(1, dy) - getNeighbor(-1, dy)) +
          applySmoothing((dx) => getNeighbor(dx, 1) - getNeighbor(dx, -1)),
      );
    }),
  spmv: (starts, columns, values, x, y) =>
    y.map((_, row) =>
      sumTerms(starts[row + 1] - starts[row], (j) => values[starts[row] + j] * x[columns[starts[row] + j]]),
    ),
};

export function computeExpectedOutput(name, launch) {
  const args = launch.args.map(({ kind, data }) => (kind === "scalar" ? data[0] : data));
  return references[name](...args);
}
