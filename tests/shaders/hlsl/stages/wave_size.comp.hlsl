[WaveSize(48)] void invalid() {}  // error: must be a power of two from 4 to 128, not 48
[WaveSize(64)]                    // warning: SPIR-V cannot express 'WaveSize'
[numthreads(64, 1, 1)] void main() {}
