#pragma types half

half modf(half x, half *integral) {
  float truncated;
  half fraction = modf((float)x, &truncated);
  *integral = truncated;
  return fraction;
}

half fract(half x, half *integral) {
  float floored;
  half fraction = fract((float)x, &floored);
  *integral = floored;
  // Just below an integer the fraction rounds up to 1, which is outside the range of `fract`.
  return as_ushort(fraction) == as_ushort(1.0h) ? 0x1.ffcp-1h : fraction;
}

half sincos(half x, half *cosine) {
  float wideCosine;
  half sine = sincos((float)x, &wideCosine);
  *cosine = wideCosine;
  return sine;
}
