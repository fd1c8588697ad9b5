/** Defines `Accumulator` and `combine` from the macros of `createAccumulator`. */
export const accumulatorSource: string = /* c */ `
#define HAS_TAG (HAS_INDEX || HAS_HEAD)

typedef struct {
  VALUE value;
#if HAS_TAG
  uint tag;
#endif
} Accumulator;

Accumulator create_accumulator(OPERAND value, uint tag) {
  Accumulator result;
  result.value = value;
#if HAS_TAG
  result.tag = tag;
#endif
  return result;
}

#define EMPTY create_accumulator(IDENTITY, HAS_INDEX ? UINT_MAX : 0)

Accumulator combine(Accumulator a, Accumulator b) {
#if HAS_INDEX
  // NaN precedes every number. The lower index breaks a tie.
  bool is_a_first = PRECEDES(a.value, b.value) | (IS_NAN(a.value) & !IS_NAN(b.value));
  bool is_b_first = PRECEDES(b.value, a.value) | (IS_NAN(b.value) & !IS_NAN(a.value));
  bool takes_a = is_a_first | (!is_b_first & (a.tag < b.tag));
  return create_accumulator(takes_a ? a.value : b.value, takes_a ? a.tag : b.tag);
#elif HAS_HEAD
  VALUE joined = apply_operator(a.value, b.value);
  return create_accumulator(b.tag ? b.value : joined, a.tag | b.tag);
#else
  return create_accumulator(apply_operator(a.value, b.value), 0);
#endif
}
`;

/** Defines `scan_group`, given `Accumulator`, `combine`, `EMPTY` and `GROUP_SIZE`. */
export const groupScanSource: string = /* c */ `
// The work-items form rows of 16. A row's total follows its prefixes, which also avoids bank conflicts.
#define ROW_LENGTH (GROUP_SIZE < 16 ? GROUP_SIZE : 16)
#define ROW_COUNT (GROUP_SIZE / ROW_LENGTH)
#define SCAN_STORAGE_LENGTH (ROW_COUNT * (ROW_LENGTH + 1))

// Returns the exclusive prefix of this work-item's value. A barrier must precede the next use of storage.
Accumulator scan_group(local Accumulator *storage, Accumulator value, Accumulator *total) {
  uint id = get_local_id(0), row = id / ROW_LENGTH;
  storage[id + row] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (id < ROW_COUNT) {
    local Accumulator *cells = storage + id * (ROW_LENGTH + 1);
    Accumulator running = EMPTY;
#pragma unroll
    for (uint k = 0; k < ROW_LENGTH; k++) {
      Accumulator cell = cells[k];
      cells[k] = running;
      running = combine(running, cell);
    }
    cells[ROW_LENGTH] = running;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  Accumulator running = EMPTY, prefix = EMPTY;
#pragma unroll
  for (uint k = 0; k < ROW_COUNT; k++) {
    if (k == row) prefix = running;
    running = combine(running, storage[k * (ROW_LENGTH + 1) + ROW_LENGTH]);
  }
  *total = running;
  return combine(prefix, storage[id + row]);
}
`;

/** The same definitions as `accumulatorSource`, for plain counts. */
export const counterSource: string = /* c */ `
typedef uint Accumulator;
#define EMPTY 0u
#define combine(a, b) ((a) + (b))
`;
