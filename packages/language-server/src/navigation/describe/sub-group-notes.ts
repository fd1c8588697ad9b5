import type { Row } from "./builtin-notes.ts";

const collective = "The whole sub-group must call it.";

export const subGroupFunctions: readonly Row[] = [
  ["get_sub_group_id", "", "This sub-group's index in its work-group."],
  ["get_sub_group_local_id", "", "This work-item's index in its sub-group."],
  ["get_sub_group_size", "", "The number of work-items in this sub-group. The last of a group may be smaller."],
  ["get_max_sub_group_size", "", "The size of a full sub-group: 32, or the kernel's `intel_reqd_sub_group_size`."],
  ["get_num_sub_groups", "", "The number of sub-groups in this work-group."],
  ["get_enqueued_num_sub_groups", "", "The number of sub-groups in a work-group of the enqueued size."],
  [
    "get_sub_group_\\w+_mask",
    "",
    "The mask of the sub-group local ids that compare in this way with this work-item's.",
  ],
  ["sub_group_barrier", "flags scope", `Waits for the sub-group, and orders its memory accesses. ${collective}`],
  ["sub_group_(all|any)", "predicate", `Whether \`predicate\` holds for all, or any, of the sub-group. ${collective}`],
  ["sub_group_broadcast", "value index", `The \`value\` of work-item \`index\`, which must be uniform. ${collective}`],
  ["sub_group_reduce_\\w+", "value", `Combines \`value\` over the sub-group. ${collective}`],
  ["sub_group_scan_inclusive_\\w+", "value", `Combines \`value\` up to and including this work-item. ${collective}`],
  ["sub_group_scan_exclusive_\\w+", "value", `Combines \`value\` over the work-items before this one. ${collective}`],
  ["sub_group_elect", "", "True only in the first active work-item of the sub-group."],
  ["sub_group_non_uniform_(all|any)", "predicate", "Whether `predicate` holds for all, or any, active work-items."],
  ["sub_group_non_uniform_all_equal", "value", "Whether `value` is equal in all active work-items."],
  [
    "sub_group_non_uniform_broadcast",
    "value index",
    "The `value` of the active work-item `index`, which must be uniform.",
  ],
  ["sub_group_broadcast_first", "value", "The `value` of the first active work-item of the sub-group."],
  ["sub_group_ballot", "predicate", "A mask with a bit set for each active work-item whose `predicate` holds."],
  ["sub_group_inverse_ballot", "mask", "Whether this work-item's bit of `mask` is set."],
  ["sub_group_ballot_bit_extract", "mask index", "Whether bit `index` of `mask` is set."],
  ["sub_group_ballot_bit_count", "mask", "The number of the sub-group's bits that are set in `mask`."],
  ["sub_group_ballot_inclusive_scan", "mask", "The number of set bits of `mask` up to and including this work-item's."],
  ["sub_group_ballot_exclusive_scan", "mask", "The number of set bits of `mask` below this work-item's."],
  ["sub_group_ballot_find_(lsb|msb)", "mask", "The lowest, or highest, sub-group local id whose bit of `mask` is set."],
  ["(intel_)?sub_group_shuffle", "value index", "The `value` of the active work-item `index` of the sub-group."],
  ["(intel_)?sub_group_shuffle_xor", "value mask", "The `value` of the work-item whose id is this one's XOR `mask`."],
  ["sub_group_shuffle_up", "value delta", "The `value` of the work-item whose id is this one's minus `delta`."],
  ["sub_group_shuffle_down", "value delta", "The `value` of the work-item whose id is this one's plus `delta`."],
  [
    "intel_sub_group_shuffle_up",
    "previous current delta",
    "Shifts `current` up by `delta`, and fills from `previous`.",
  ],
  ["intel_sub_group_shuffle_down", "current next delta", "Shifts `current` down by `delta`, and fills from `next`."],
  [
    "intel_sub_group_block_read\\d?",
    "image position|block",
    `Reads adjacent words, one for each work-item. ${collective}`,
  ],
  [
    "intel_sub_group_block_write\\d?",
    "image position data|block data",
    `Writes adjacent words, one for each work-item. ${collective}`,
  ],
];
