int work_group_any(int predicate) {
  local int *found = __group_scratch();
  if (get_local_linear_id() == 0) *found = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (predicate) atomic_or(found, 1);
  barrier(CLK_LOCAL_MEM_FENCE);
  int result = *found;
  barrier(CLK_LOCAL_MEM_FENCE);
  return result;
}

int work_group_all(int predicate) { return !work_group_any(!predicate); }
