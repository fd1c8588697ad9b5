/**
 * For a scalar loop whose stores have data-dependent addresses. A processor may delay each load until the addresses of
 * all earlier stores are known, so the loop loads a batch of elements before it stores any.
 */
export const batchSource: string = /* c */ `
#define BATCH_LENGTH 8
#define FOR_BATCH(k) _Pragma("unroll") for (uint k = 0; k < BATCH_LENGTH; k++)
`;
