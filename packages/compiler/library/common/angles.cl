#pragma types float double

T degrees(T angle) { return angle * (T)(180 / M_PI); }
T radians(T angle) { return angle * (T)(M_PI / 180); }
