#pragma types char uchar short ushort int uint long ulong half float double

T sub_group_shuffle(T x, uint index) {
#if T_BITS == 64
  return as_T(upsample(__sub_group_shuffle((uint)(as_U(x) >> 32), index), __sub_group_shuffle((uint)as_U(x), index)));
#else
  return as_T((U)__sub_group_shuffle(as_U(x), index));
#endif
}

T sub_group_shuffle_xor(T x, uint mask) { return sub_group_shuffle(x, get_sub_group_local_id() ^ mask); }
T sub_group_shuffle_up(T x, uint delta) { return sub_group_shuffle(x, get_sub_group_local_id() - delta); }
T sub_group_shuffle_down(T x, uint delta) { return sub_group_shuffle(x, get_sub_group_local_id() + delta); }

T sub_group_broadcast(T x, uint index) { return sub_group_shuffle(x, index); }
T sub_group_non_uniform_broadcast(T x, uint index) { return sub_group_shuffle(x, index); }
T sub_group_broadcast_first(T x) { return sub_group_shuffle(x, __ctz(__sub_group_ballot(1))); }

int sub_group_non_uniform_all_equal(T x) { return !__sub_group_ballot(x != sub_group_broadcast_first(x)); }
