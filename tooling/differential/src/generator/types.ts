export interface Type {
  readonly name: string;
  readonly bits: number;
  readonly signed: boolean;
  readonly lanes: number;
}

const elements: Record<number, string> = { 8: "char", 16: "short", 32: "int", 64: "long" };

export function createType(bits: number, signed: boolean, lanes = 1): Type {
  return { name: `${signed ? "" : "u"}${elements[bits]}${lanes > 1 ? lanes : ""}`, bits, signed, lanes };
}

export const int = createType(32, true);
export const uint = createType(32, false);
export const uchar = createType(8, false);

export const replaceLaneCount = ({ bits, signed }: Type, lanes: number): Type => createType(bits, signed, lanes);
export const replaceSignedness = ({ bits, lanes }: Type, signed: boolean): Type => createType(bits, signed, lanes);
export const getTypeSize = ({ bits, lanes }: Type): number => (bits / 8) * (lanes === 3 ? 4 : lanes);
