// The Grundy value of square Chomp, by a memo on unordered_map. Usage: chomp SIDE
#include <algorithm>
#include <cstdio>
#include <string>
#include <unordered_map>
#include <vector>

static std::unordered_map<std::string, int> memo;

// Each character is the length of a row.
static int grundy(const std::string& rows) {
    if (auto known = memo.find(rows); known != memo.end()) return known->second;
    std::vector<bool> seen(rows.size() * rows.size() + 1);
    for (size_t i = 0; i < rows.size(); i++)
        for (char j = i == 0; j < rows[i]; j++) {
            std::string next = rows;
            for (size_t r = i; r < rows.size(); r++) next[r] = std::min(next[r], j);
            seen[grundy(next)] = true;
        }
    return memo[rows] = std::find(seen.begin(), seen.end(), false) - seen.begin();
}

int main(int argc, char** argv) {
    if (argc != 2) return 2;
    const int side = std::stoi(argv[1]);
    std::printf("{\"grundy\":%d}\n", grundy(std::string(side, side)));
}
