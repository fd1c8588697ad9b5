// The number of work-items in this group, which may be smaller in the last group of an axis.
uint __group_size(void) { return get_local_size(0) * get_local_size(1) * get_local_size(2); }

uint __enqueued_group_size(void) {
  return get_enqueued_local_size(0) * get_enqueued_local_size(1) * get_enqueued_local_size(2);
}
