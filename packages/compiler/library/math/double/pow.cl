#pragma types double

// The special values of powr are just those of exp(y * log(x)).
double powr(double x, double y) { return __exp_join64(__wide_exp_parts(__wide_times(__wide_log(x), y))); }

double pow(double x, double y) {
  // Squares are common, and a constant exponent folds the call to a multiplication.
  if (y == 2) return x * x;
  double result = powr(__fabs(x), y);
  if (!(__fmin(result, x) > 0)) {
    bool isInteger = __rint(y) == y;
    bool isOdd = isInteger && __rint(y * 0.5) != y * 0.5;
    result = y == 0 || x == 1 || (x == -1 && isInteger) ? 1.0 : result;
    result = isOdd ? copysign(result, x) : result;
    result = x < 0 && x > -INFINITY && !isInteger ? NAN : result;
  }
  return result;
}

double pown(double x, int n) { return pow(x, (double)n); }

double rootn(double x, int n) {
  double2 logarithm = __wide_log(__fabs(x));
  double degree = n;
  double high = logarithm.x / degree;
  double2 product = __wide_product(high, degree);
  double low = (logarithm.x - product.x - product.y + logarithm.y) / degree;
  double root = __exp_join64(__wide_exp_parts((double2)(high, low)));
  return n & 1 ? copysign(root, x) : n == 0 || x < 0 ? NAN : root;
}
