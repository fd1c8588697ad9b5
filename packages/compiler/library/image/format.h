// The parts of a format word and of a sampler. src/images.ts defines both.
#define ORDER (format >> 16)
#define TYPE (format & 0xffff)
#define ADDRESSING (sampler & 0xe)

#define IS_UNORM (TYPE == CLK_UNORM_INT8 || TYPE == CLK_UNORM_INT16)
#define IS_SNORM (TYPE == CLK_SNORM_INT8 || TYPE == CLK_SNORM_INT16)
#define IS_SIGNED (TYPE >= CLK_SIGNED_INT8 && TYPE <= CLK_SIGNED_INT32)
#define IS_UNSIGNED (TYPE >= CLK_UNSIGNED_INT8 && TYPE <= CLK_UNSIGNED_INT32)
