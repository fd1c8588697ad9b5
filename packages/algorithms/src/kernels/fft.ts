import type { KernelSource } from "../support/workspace.ts";

/**
 * One pass of a Stockham FFT, whose radix is `LENGTH`. A work-group loads `WIDTH` sequences of that length into local
 * memory, transforms them in place by decimation in frequency, and stores them in the order of their frequencies.
 *
 * The inverse transform is the forward one with the real and imaginary parts swapped before and after.
 */
export const fftPassKernel: KernelSource = {
  name: "transform_pass",
  text: /* c */ `
#define UNROLLED_FOR(k, start, end) _Pragma("unroll") for (uint k = (start); k < (end); k++)

// FOR_EACH visits count indices of each sequence. If is_along_sequence, adjacent work-items get adjacent indices.
#if GROUP_SIZE == WIDTH
#define FOR_EACH(count) for (uint step = 0; step < (count); step++)
#define GET_SEQUENCE(count, is_along_sequence) get_local_id(0)
#define GET_INDEX(count, is_along_sequence) step
#else
#define FOR_EACH(count) \\
  UNROLLED_FOR(round, 0, (WIDTH * (count) + GROUP_SIZE - 1) / GROUP_SIZE) \\
  if (step = round * GROUP_SIZE + get_local_id(0), step < WIDTH * (count))
#define GET_SEQUENCE(count, is_along_sequence) ((is_along_sequence) ? step / (count) : step % WIDTH)
#define GET_INDEX(count, is_along_sequence) ((is_along_sequence) ? step % (count) : step / WIDTH)
#endif

// On a GPU, the padding avoids bank conflicts.
#define IS_SEQUENCE_MAJOR (GROUP_SIZE != WIDTH && INPUT_STRIDE == 1)
#if IS_SEQUENCE_MAJOR
#define SLOT(sequence, index) ((sequence) * (LENGTH + LENGTH / 32) + (index) + (LENGTH % 32 ? 0 : (index) / 32))
#else
#define SLOT(sequence, index) ((index) * (WIDTH + (GROUP_SIZE != WIDTH)) + (sequence))
#endif
#define SLOT_COUNT (SLOT(WIDTH - 1, LENGTH - 1) + 1)

COMPLEX multiply(COMPLEX a, COMPLEX b) {
  return (COMPLEX)(mad(a.x, b.x, -a.y * b.y), mad(a.x, b.y, a.y * b.x));
}

// Multiplies by -i.
COMPLEX rotate_clockwise(COMPLEX a) {
  return (COMPLEX)(a.y, -a.x);
}

void transform_2(COMPLEX *x) {
  COMPLEX difference = x[0] - x[1];
  x[0] += x[1];
  x[1] = difference;
}

void transform_3(COMPLEX *x) {
  COMPLEX sum = x[1] + x[2], middle = x[0] - LITERAL(0.5) * sum;
  COMPLEX side = LITERAL(0.86602540378443864676) * rotate_clockwise(x[1] - x[2]);
  x[0] += sum;
  x[1] = middle + side;
  x[2] = middle - side;
}

void transform_4(COMPLEX *x) {
  COMPLEX even_sum = x[0] + x[2], even_difference = x[0] - x[2];
  COMPLEX odd_sum = x[1] + x[3], odd_difference = rotate_clockwise(x[1] - x[3]);
  x[0] = even_sum + odd_sum;
  x[1] = even_difference + odd_difference;
  x[2] = even_sum - odd_sum;
  x[3] = even_difference - odd_difference;
}

void transform_5(COMPLEX *x) {
  const NUMBER cos_1 = LITERAL(0.30901699437494742410), cos_2 = LITERAL(-0.80901699437494742410);
  const NUMBER sin_1 = LITERAL(0.95105651629515357212), sin_2 = LITERAL(0.58778525229247312917);
  COMPLEX sum_1 = x[1] + x[4], difference_1 = rotate_clockwise(x[1] - x[4]);
  COMPLEX sum_2 = x[2] + x[3], difference_2 = rotate_clockwise(x[2] - x[3]);
  COMPLEX middle_1 = x[0] + cos_1 * sum_1 + cos_2 * sum_2, side_1 = sin_1 * difference_1 + sin_2 * difference_2;
  COMPLEX middle_2 = x[0] + cos_2 * sum_1 + cos_1 * sum_2, side_2 = sin_2 * difference_1 - sin_1 * difference_2;
  x[0] += sum_1 + sum_2;
  x[1] = middle_1 + side_1;
  x[2] = middle_2 + side_2;
  x[3] = middle_2 - side_2;
  x[4] = middle_1 - side_1;
}

void transform_8(COMPLEX *x) {
  COMPLEX even[] = {x[0], x[2], x[4], x[6]}, odd[] = {x[1], x[3], x[5], x[7]};
  transform_4(even);
  transform_4(odd);
  odd[1] = LITERAL(0.70710678118654752440) * (rotate_clockwise(odd[1]) + odd[1]);
  odd[2] = rotate_clockwise(odd[2]);
  odd[3] = LITERAL(0.70710678118654752440) * (rotate_clockwise(odd[3]) - odd[3]);
  UNROLLED_FOR(k, 0, 4) {
    x[k] = even[k] + odd[k];
    x[k + 4] = even[k] - odd[k];
  }
}

// 2 and 5 are coprime, so permuting the indices replaces the twiddle factors.
void transform_10(COMPLEX *x) {
  COMPLEX even[] = {x[0], x[2], x[4], x[6], x[8]}, odd[] = {x[5], x[7], x[9], x[1], x[3]};
  transform_5(even);
  transform_5(odd);
  UNROLLED_FOR(k, 0, 10) x[k] = k % 2 ? even[k % 5] - odd[k % 5] : even[k % 5] + odd[k % 5];
}

// Splits each block of radix * span elements into radix blocks. The stage's twiddle factors start at first_twiddle.
#define STAGE(radix, span, first_twiddle) \\
  FOR_EACH(LENGTH / radix) { \\
    uint sequence = GET_SEQUENCE(LENGTH / radix, IS_SEQUENCE_MAJOR); \\
    uint index = GET_INDEX(LENGTH / radix, IS_SEQUENCE_MAJOR); \\
    uint phase = index % span, first = index / span * span * radix + phase; \\
    COMPLEX x[radix]; \\
    UNROLLED_FOR(k, 0, radix) { \\
      uint slot = SLOT(sequence, first + k * span); \\
      x[k] = (COMPLEX)(real[slot], imaginary[slot]); \\
    } \\
    transform_##radix(x); \\
    UNROLLED_FOR(k, 0, radix) { \\
      if (k > 0 && span > 1) x[k] = multiply(x[k], twiddles[first_twiddle + (k - 1) * span + phase]); \\
      uint slot = SLOT(sequence, first + k * span); \\
      real[slot] = x[k].x; \\
      imaginary[slot] = x[k].y; \\
    } \\
  } \\
  barrier(CLK_LOCAL_MEM_FENCE);

// The sequences form lines of extent adjacent ones, and a work-group takes WIDTH sequences of one line.
__attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
kernel void transform_pass(global const INPUT *input, global OUTPUT *output, global const COMPLEX *twiddles,
                           uint extent, NUMBER scale) {
  local NUMBER real[SLOT_COUNT], imaginary[SLOT_COUNT];
  uint groups_per_line = (extent + WIDTH - 1) / WIDTH, step;
  uint line = get_group_id(0) / groups_per_line, first_column = get_group_id(0) % groups_per_line * WIDTH;
  FOR_EACH(LENGTH) {
    uint sequence = GET_SEQUENCE(LENGTH, INPUT_STRIDE == 1), index = GET_INDEX(LENGTH, INPUT_STRIDE == 1);
    uint column = first_column + sequence, source = 2 * (INPUT_START + index * INPUT_STRIDE);
    COMPLEX x = column < extent ? (COMPLEX)(input[source], input[source + 1]) : 0;
    if (IS_INVERSE) x = x.yx;
#if PREVIOUS_LENGTH > 1
    NUMBER half_turns = (NUMBER)(int)(column / AXIS_STRIDE * index) * (LITERAL(-2.0) / (PREVIOUS_LENGTH * LENGTH));
    x = multiply(x, (COMPLEX)(cospi(half_turns), sinpi(half_turns)));
#endif
    real[SLOT(sequence, index)] = x.x;
    imaginary[SLOT(sequence, index)] = x.y;
  }
  // An in-place pass overwrites what other work-items have loaded.
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  STAGES
  FOR_EACH(LENGTH) {
    uint sequence = GET_SEQUENCE(LENGTH, OUTPUT_STRIDE == 1), index = GET_INDEX(LENGTH, OUTPUT_STRIDE == 1);
    uint column = first_column + sequence, destination = 2 * (OUTPUT_START + index * OUTPUT_STRIDE);
    uint slot = SLOT(sequence, REVERSE_DIGITS(index));
    COMPLEX x = scale * (COMPLEX)(real[slot], imaginary[slot]);
    if (IS_INVERSE) x = x.yx;
    if (column < extent) {
      output[destination] = x.x;
      output[destination + 1] = x.y;
    }
  }
}`,
};
