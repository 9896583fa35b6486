[numthreads(4, 1, 1)]
void main(uint index : SV_GroupIndex) {
    Barrier(index, GROUP_SYNC);  // error@13: requires a resource, ALL_MEMORY, or a constant mask
    Barrier(4, GROUP_SYNC);      // error@13: requires a resource, ALL_MEMORY, or a constant mask
    Barrier(UAV_MEMORY, 16);     // error@25: requires a constant mask of GROUP_SYNC
}
