/** The built-ins of the sub-group extensions. */
import { defineFixed, defineScalar, gentype, numbers, type Row } from "./patterns.ts";

function createIntelShuffleRow(names: string, form: string): Row {
  return [names, gentype("int uint float", form), defineScalar("long ulong half double", form)];
}

function createBlockRows(width: string): Row[] {
  const listImages = (access: string): string[] => [access, "read_write"].map((each) => `${each} image2d_t, int2`);
  const reads = ["global const *uint", ...listImages("read_only")].map((source) => `uint${width}(${source})`);
  const writes = ["global *uint", ...listImages("write_only")].map((target) => `void(${target}, uint${width})`);
  return [
    [`intel_sub_group_block_read${width}`, defineFixed(...reads)],
    [`intel_sub_group_block_write${width}`, defineFixed(...writes)],
  ];
}

export function createSubGroupRows(): Row[] {
  const addPrefix = (names: string): string => names.replace(/\w+/g, "sub_group_$&");
  const collectives = "reduce scan_inclusive scan_exclusive".replace(/\w+/g, "$&_add $&_min $&_max");
  const ballotQueries = "bit_count inclusive_scan exclusive_scan find_lsb find_msb".replace(/\w+/g, "ballot_$&");
  return [
    ["get_sub_group_id get_sub_group_local_id get_sub_group_size get_max_sub_group_size", defineFixed("uint()")],
    ["get_num_sub_groups get_enqueued_num_sub_groups", defineFixed("uint()")],
    ["sub_group_barrier", defineFixed("void(uint)", "void(uint, uint)")],
    [addPrefix(collectives), defineScalar(numbers, "T(T)")],

    [addPrefix("all any non_uniform_all non_uniform_any"), defineFixed("int(int)")],
    ["sub_group_elect", defineFixed("int()")],
    ["sub_group_non_uniform_all_equal", defineScalar(numbers, "int(T)")],

    [addPrefix("broadcast non_uniform_broadcast"), gentype(numbers, "T(T, uint)")],
    ["sub_group_broadcast_first", defineScalar(numbers, "T(T)")],
    [addPrefix("shuffle shuffle_xor shuffle_up shuffle_down"), defineScalar(numbers, "T(T, uint)")],

    ["sub_group_ballot", defineFixed("uint4(int)")],
    ["sub_group_inverse_ballot", defineFixed("int(uint4)")],
    ["sub_group_ballot_bit_extract", defineFixed("int(uint4, uint)")],
    [addPrefix(ballotQueries), defineFixed("uint(uint4)")],
    ["eq ge gt le lt".replace(/\w+/g, "get_sub_group_$&_mask"), defineFixed("uint4()")],

    createIntelShuffleRow("intel_sub_group_shuffle intel_sub_group_shuffle_xor", "T(T, uint)"),
    createIntelShuffleRow("intel_sub_group_shuffle_up intel_sub_group_shuffle_down", "T(T, T, uint)"),
    ...["", "2", "4", "8"].flatMap(createBlockRows),
  ];
}
