// input: 0 1 2 3 9
// output: 11 10 7 5 5
#include "../put.hlsli"
int pick(int key) {
    int sum = 0;
    switch (key) {
    case 0: {
        sum += 1;
    case 1:
        sum += 10;
        break;
    }
    case 2: {
        int seven = 7;
        { sum = seven; }
        break;
        {
        case 3:
        default: sum = 5;
        }
    }
    }
    return sum;
}
[numthreads(1, 1, 1)] void main() {
    for (int i = 0; i < 5; ++i) put(pick(given[i]));
}
