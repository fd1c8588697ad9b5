// Reductions and scans. The order of their operations is fixed here, so every target and variant rounds alike.
#pragma types char uchar short ushort int uint long ulong half float double

#define ADD 0
#define MIN 1
#define MAX 2

// Log2 of the maximum sub-group size.
#define STAGE_COUNT 5

#if T_IS_FLOAT
#define HIGHEST ((T)INFINITY)
#define LOWEST ((T)-INFINITY)
#define MINIMUM fmin
#define MAXIMUM fmax
#else
#define HIGHEST ((T)T_MAX)
#define LOWEST ((T)T_MIN)
#define MINIMUM min
#define MAXIMUM max
#endif

// A driver must neither reassociate the stages nor contract the first with the caller's product.
#if T_IS_FLOAT && T_BITS == 32 && !HAS_IEEE_FLOATS
#define ROUNDED(x) __fence(x)
#else
#define ROUNDED(x) (x)
#endif

T __sub_group_combine(const int operation, T a, T b) {
  return operation == ADD ? (T)(ROUNDED(a) + b) : operation == MIN ? MINIMUM(a, b) : MAXIMUM(a, b);
}

// A tree that halves its width at each stage. In a partial sub-group, only work-item 0 ends with the total.
T __sub_group_reduce(const int operation, T x) {
  for (uint stage = 0; stage < STAGE_COUNT; stage++) {
    uint distance = 1u << (STAGE_COUNT - 1 - stage);
    if (distance < __sub_group_size()) {
      uint partner = get_sub_group_local_id() ^ distance;
      T combined = __sub_group_combine(operation, x, sub_group_shuffle(x, partner));
      x = __is_in_sub_group(partner) ? combined : x;
    }
  }
  return sub_group_shuffle(x, 0u);
}

// The Hillis-Steele scan.
T __sub_group_scan(const int operation, T x) {
  for (uint stage = 0; stage < STAGE_COUNT; stage++) {
    uint distance = 1u << stage;
    if (distance < __sub_group_size()) {
      T combined = __sub_group_combine(operation, x, sub_group_shuffle_up(x, distance));
      x = get_sub_group_local_id() >= distance ? combined : x;
    }
  }
  return x;
}

T __sub_group_scan_exclusive(const int operation, T x, T identity) {
  T previous = sub_group_shuffle_up(__sub_group_scan(operation, x), 1u);
  return get_sub_group_local_id() == 0 ? identity : previous;
}

T sub_group_reduce_add(T x) { return __sub_group_reduce(ADD, x); }
T sub_group_reduce_min(T x) { return __sub_group_reduce(MIN, x); }
T sub_group_reduce_max(T x) { return __sub_group_reduce(MAX, x); }
T sub_group_scan_inclusive_add(T x) { return __sub_group_scan(ADD, x); }
T sub_group_scan_inclusive_min(T x) { return __sub_group_scan(MIN, x); }
T sub_group_scan_inclusive_max(T x) { return __sub_group_scan(MAX, x); }
T sub_group_scan_exclusive_add(T x) { return __sub_group_scan_exclusive(ADD, x, (T)0); }
T sub_group_scan_exclusive_min(T x) { return __sub_group_scan_exclusive(MIN, x, HIGHEST); }
T sub_group_scan_exclusive_max(T x) { return __sub_group_scan_exclusive(MAX, x, LOWEST); }
