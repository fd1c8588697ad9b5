#pragma types double

double exp10(double x) {
  const double2 ln10 = (double2)(M_LN10, -0x1.f48ad494ea3e9p-53);
  return __exp_join64(__wide_exp_parts(__wide_times(ln10, x)));
}
