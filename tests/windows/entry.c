/* An entry for Bash's game with k = 3. Its argument says how it is to fail. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int main(int count, char **words) {
    const char *way = count > 1 ? words[1] : "";
    long long cases, heap;
    if (strcmp(way, "outlive") == 0) {
        sleep(4);
        return fclose(fopen("survivor", "w"));
    }
    if (strcmp(way, "hang") == 0) {
        char child[4096];
        snprintf(child, sizeof child, "%s outlive", words[0]);
        return system(child);
    }
    if (strcmp(way, "crash") == 0 || scanf("%lld", &cases) != 1) return 7;
    while (cases-- && scanf("%lld", &heap) == 1) {
        puts(heap % (strcmp(way, "wrong") == 0 ? 5 : 4) ? "First" : "Second");
    }
}
