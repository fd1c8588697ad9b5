// A sub-group has at most 32 work-items, so only the first word of a mask is used.
#define MASK(bits) (uint4)(bits, 0, 0, 0)
#define LOW_BITS(count) (UINT_MAX >> (32 - (count)))
#define OWN_BIT (1u << get_sub_group_local_id())
#define MEMBER_BITS(mask) (mask.x & LOW_BITS(get_sub_group_size()))

uint4 sub_group_ballot(int predicate) { return MASK(__sub_group_ballot(predicate)); }
int sub_group_inverse_ballot(uint4 mask) { return (mask.x & OWN_BIT) != 0; }
int sub_group_ballot_bit_extract(uint4 mask, uint index) { return mask.x >> index & 1; }
uint sub_group_ballot_bit_count(uint4 mask) { return __popcount(MEMBER_BITS(mask)); }
uint sub_group_ballot_inclusive_scan(uint4 mask) { return __popcount(mask.x & (2 * OWN_BIT - 1)); }
uint sub_group_ballot_exclusive_scan(uint4 mask) { return __popcount(mask.x & (OWN_BIT - 1)); }
uint sub_group_ballot_find_lsb(uint4 mask) { return __ctz(MEMBER_BITS(mask)); }
uint sub_group_ballot_find_msb(uint4 mask) { return 31 - __clz(MEMBER_BITS(mask)); }

uint4 get_sub_group_eq_mask(void) { return MASK(OWN_BIT); }
uint4 get_sub_group_lt_mask(void) { return MASK(OWN_BIT - 1); }
uint4 get_sub_group_le_mask(void) { return MASK(2 * OWN_BIT - 1); }
uint4 get_sub_group_ge_mask(void) { return MASK(-OWN_BIT & LOW_BITS(__sub_group_size())); }
uint4 get_sub_group_gt_mask(void) { return MASK(-(2 * OWN_BIT) & LOW_BITS(__sub_group_size())); }
