#pragma types float double

T sign(T x) { return isnan(x) ? (T)0 : as_U(x) << 1 == 0 ? x : copysign((T)1, x); }
