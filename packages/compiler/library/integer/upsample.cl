short upsample(char high, uchar low) { return (uint)high << 8 | low; }
ushort upsample(uchar high, uchar low) { return (uint)high << 8 | low; }
int upsample(short high, ushort low) { return (uint)high << 16 | low; }
uint upsample(ushort high, ushort low) { return (uint)high << 16 | low; }
long upsample(int high, uint low) { return (ulong)high << 32 | low; }
ulong upsample(uint high, uint low) { return (ulong)high << 32 | low; }
