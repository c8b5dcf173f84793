// Programs for Luogu P1290 that are wrong only on large numbers. The argument picks the mistake.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <string>

// Twice the smaller number may not fit in 32 bits.
bool wins_by_doubling(int large, int small) {
    bool is_first = true;
    while (large != small && large < int(2u * small)) {
        large -= small;
        std::swap(large, small);
        is_first = !is_first;
    }
    return is_first;
}

// The ratio may be too near the golden ratio for the type.
template <class Real> bool wins_by_ratio(int large, int small) {
    return large == small || Real(large) / Real(small) > (1 + std::sqrt(Real(5))) / 2;
}

int main(int, char **arguments) {
    std::string mistake = arguments[1];
    auto wins = mistake == "overflow" ? wins_by_doubling : mistake == "float" ? wins_by_ratio<float> : wins_by_ratio<double>;
    int cases, a, b;
    if (std::scanf("%d", &cases) != 1) return 1;
    while (std::scanf("%d %d", &a, &b) == 2) std::puts(wins(std::max(a, b), std::min(a, b)) ? "Stan wins" : "Ollie wins");
}
