void count(inout uint total) { InterlockedAdd(total, 1); }  // error: requires buffer, image or shared memory
uint main(uint seen : SEEN) : SV_Target {
    count(seen);
    return seen;
}
