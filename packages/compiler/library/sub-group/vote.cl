int sub_group_any(int predicate) { return __sub_group_ballot(predicate) != 0; }
int sub_group_all(int predicate) { return __sub_group_ballot(!predicate) == 0; }
int sub_group_non_uniform_any(int predicate) { return sub_group_any(predicate); }
int sub_group_non_uniform_all(int predicate) { return sub_group_all(predicate); }
int sub_group_elect(void) { return get_sub_group_local_id() == __ctz(__sub_group_ballot(1)); }
