// Reductions and scans. A group is processed in batches, so the local memory is the same for every group size.
#pragma types int uint long ulong float double

#define BATCH 256u
#define SEGMENT 16u

#define ADD 0
#define MIN 1
#define MAX 2

#define TOTAL 0
#define INCLUSIVE 1
#define EXCLUSIVE 2

#if T_IS_FLOAT
#define HIGHEST ((T)INFINITY)
#define LOWEST ((T)-INFINITY)
#else
#define HIGHEST ((T)T_MAX)
#define LOWEST ((T)T_MIN)
#endif

T __group_combine(int operation, T a, T b) {
  return operation == ADD ? a + b : operation == MIN ? min(a, b) : max(a, b);
}

T __group_scan(T x, int operation, int resultKind) {
  local T *values = __group_scratch();
  // The exclusive prefix of each segment, followed by the running total.
  local T *prefixes = values + BATCH;
  uint id = get_local_linear_id();
  uint size = __group_size();
  T total = operation == ADD ? (T)0 : operation == MIN ? HIGHEST : LOWEST;
  T result = total;

  // A partial group has the trip count of a full one, which keeps the barriers uniform.
  for (uint first = 0; first < __enqueued_group_size(); first += BATCH) {
    uint count = min(size - min(size, first), BATCH);
    uint slot = id - first;
    if (slot < count) values[slot] = x;
    barrier(CLK_LOCAL_MEM_FENCE);

    if (id * SEGMENT < count) {
      T running = values[id * SEGMENT];
      uint end = min(id * SEGMENT + SEGMENT, count);
      for (uint i = id * SEGMENT + 1; i < end; i++)
        values[i] = running = __group_combine(operation, running, values[i]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    if (id == 0) {
      T running = total;
      for (uint segment = 0; segment * SEGMENT < count; segment++) {
        prefixes[segment] = running;
        running = __group_combine(operation, running, values[min(segment * SEGMENT + SEGMENT, count) - 1]);
      }
      prefixes[BATCH / SEGMENT] = running;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    total = prefixes[BATCH / SEGMENT];
    if (resultKind != TOTAL && slot < count) {
      result = prefixes[slot / SEGMENT];
      if (resultKind == INCLUSIVE) result = __group_combine(operation, result, values[slot]);
      else if (slot % SEGMENT) result = __group_combine(operation, result, values[slot - 1]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  return resultKind == TOTAL ? total : result;
}

T work_group_reduce_add(T x) { return __group_scan(x, ADD, TOTAL); }
T work_group_reduce_min(T x) { return __group_scan(x, MIN, TOTAL); }
T work_group_reduce_max(T x) { return __group_scan(x, MAX, TOTAL); }
T work_group_scan_inclusive_add(T x) { return __group_scan(x, ADD, INCLUSIVE); }
T work_group_scan_inclusive_min(T x) { return __group_scan(x, MIN, INCLUSIVE); }
T work_group_scan_inclusive_max(T x) { return __group_scan(x, MAX, INCLUSIVE); }
T work_group_scan_exclusive_add(T x) { return __group_scan(x, ADD, EXCLUSIVE); }
T work_group_scan_exclusive_min(T x) { return __group_scan(x, MIN, EXCLUSIVE); }
T work_group_scan_exclusive_max(T x) { return __group_scan(x, MAX, EXCLUSIVE); }
