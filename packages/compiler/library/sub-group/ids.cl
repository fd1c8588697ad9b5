// A sub-group is a run of consecutive linear local ids. Only the last one of a group may be smaller.
uint get_max_sub_group_size(void) { return __sub_group_size(); }
uint get_sub_group_id(void) { return get_local_linear_id() / __sub_group_size(); }
uint get_sub_group_local_id(void) { return get_local_linear_id() & (__sub_group_size() - 1); }
uint get_num_sub_groups(void) { return (__group_size() + __sub_group_size() - 1) / __sub_group_size(); }
uint get_enqueued_num_sub_groups(void) {
  return (__enqueued_group_size() + __sub_group_size() - 1) / __sub_group_size();
}

// True if `id` is a work-item of this sub-group. It folds to a constant if the group has only full sub-groups.
bool __is_in_sub_group(uint id) {
  uint size = __sub_group_size();
  return __group_size() % size == 0 || (get_local_linear_id() & -size) + id < __group_size();
}

uint get_sub_group_size(void) {
  uint size = __sub_group_size();
  return __is_in_sub_group(size - 1) ? size : __group_size() % size;
}
