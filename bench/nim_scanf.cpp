// P1247 with scanf and printf, as a baseline for `sprague judge`.
#include <cstdio>
#include <vector>

int main() {
    int count = 0, total = 0;
    if (std::scanf("%d", &count) != 1) return 2;
    std::vector<int> heaps(count);
    for (int& heap : heaps)
        if (std::scanf("%d", &heap) == 1) total ^= heap;
    if (!total) return std::puts("lose"), 0;
    int at = 0;
    while ((heaps[at] ^ total) > heaps[at]) at++;
    std::printf("%d %d\n", heaps[at] - (heaps[at] ^ total), at + 1);
    heaps[at] ^= total;
    for (int i = 0; i < count; i++) std::printf("%d%c", heaps[i], i + 1 < count ? ' ' : '\n');
}
