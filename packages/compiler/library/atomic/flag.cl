bool atomic_flag_test_and_set(volatile atomic_flag *flag) { return atomic_exchange(flag, 1); }
void atomic_flag_clear(volatile atomic_flag *flag) { atomic_store(flag, 0); }
