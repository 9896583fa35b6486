[numthreads(1, 1, 1)] void main() {
    vk::ReadClock(vk::WorkgroupScope);  // error: requires the scope vk::DeviceScope or vk::SubgroupScope, got 2
}
