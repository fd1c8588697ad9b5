#pragma types char uchar short ushort int uint long ulong half float double

T bitselect(T clear, T set, T mask) { return as_T((U)(as_U(clear) ^ ((as_U(clear) ^ as_U(set)) & as_U(mask)))); }
