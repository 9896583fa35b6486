struct Cell {
    int count;
    bool seen;
    void visit() { count += 4, seen = true; }
};
RWStructuredBuffer<Cell> cells : register(u0);
[numthreads(1, 1, 1)] void main() {
    cells[0].count = 1;
    cells[0].visit();  // output: 5 1
}
