#pragma types int uint long ulong half float double

T intel_sub_group_shuffle(T x, uint index) { return sub_group_shuffle(x, index); }
T intel_sub_group_shuffle_xor(T x, uint mask) { return sub_group_shuffle_xor(x, mask); }

// A shuffle takes its index modulo the sub-group size, so one index serves both operands.
T intel_sub_group_shuffle_down(T current, T next, uint delta) {
  T fromCurrent = sub_group_shuffle_down(current, delta);
  T fromNext = sub_group_shuffle_down(next, delta);
  return get_sub_group_local_id() + delta < __sub_group_size() ? fromCurrent : fromNext;
}

T intel_sub_group_shuffle_up(T previous, T current, uint delta) {
  T fromPrevious = sub_group_shuffle_up(previous, delta);
  T fromCurrent = sub_group_shuffle_up(current, delta);
  return get_sub_group_local_id() >= delta ? fromCurrent : fromPrevious;
}
