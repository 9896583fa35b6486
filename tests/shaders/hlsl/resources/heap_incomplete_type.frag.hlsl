struct Later;
Later fetch() { return ResourceDescriptorHeap[0]; }  // error: incomplete type 'Later'
void main() {}
