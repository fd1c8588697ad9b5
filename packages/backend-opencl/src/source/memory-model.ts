/** The limits on addresses that the generated code relies on. */

/** The widest access, a vector of four words. */
export const vectorSize = 16;

/**
 * The zeroed bytes after a buffer's size, rounded up to `vectorSize`. A load that the host cannot prove in bounds is
 * clamped to the rounded end of its sub-buffer, so it reads at most this far.
 */
export const paddingSize: number = 2 * vectorSize;

/** A smaller constant term of an address is added in 64 bits, where the driver can fold it into the instruction. */
export const maximumDisplacement: number = 2 ** 23;

/** An address without its displacement must still fit in a signed word. */
export const maximumBufferSize: number = 2 ** 31 - 2 * maximumDisplacement;
