// cl_khr_integer_dot_product. A sum of four products of bytes is exact in an `int`.

int __dot_widened(int4 a, int4 b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }

#define DOT(a, b) __dot_widened(convert_int4(a), convert_int4(b))

uint dot(uchar4 a, uchar4 b) { return DOT(a, b); }
int dot(char4 a, char4 b) { return DOT(a, b); }
int dot(uchar4 a, char4 b) { return DOT(a, b); }
int dot(char4 a, uchar4 b) { return DOT(a, b); }

uint dot_acc_sat(uchar4 a, uchar4 b, uint sum) { return add_sat(dot(a, b), sum); }
int dot_acc_sat(char4 a, char4 b, int sum) { return add_sat(dot(a, b), sum); }
int dot_acc_sat(uchar4 a, char4 b, int sum) { return add_sat(dot(a, b), sum); }
int dot_acc_sat(char4 a, uchar4 b, int sum) { return add_sat(dot(a, b), sum); }

uint dot_4x8packed_uu_uint(uint a, uint b) { return dot(as_uchar4(a), as_uchar4(b)); }
int dot_4x8packed_ss_int(uint a, uint b) { return dot(as_char4(a), as_char4(b)); }
int dot_4x8packed_us_int(uint a, uint b) { return dot(as_uchar4(a), as_char4(b)); }
int dot_4x8packed_su_int(uint a, uint b) { return dot(as_char4(a), as_uchar4(b)); }

uint dot_acc_sat_4x8packed_uu_uint(uint a, uint b, uint sum) { return add_sat(dot_4x8packed_uu_uint(a, b), sum); }
int dot_acc_sat_4x8packed_ss_int(uint a, uint b, int sum) { return add_sat(dot_4x8packed_ss_int(a, b), sum); }
int dot_acc_sat_4x8packed_us_int(uint a, uint b, int sum) { return add_sat(dot_4x8packed_us_int(a, b), sum); }
int dot_acc_sat_4x8packed_su_int(uint a, uint b, int sum) { return add_sat(dot_4x8packed_su_int(a, b), sum); }
