/* Runs a harness without libFuzzer, on each file at or below the paths that it is given. */
#include <ftw.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static size_t replayed;

static int replay(const char *path, const struct stat *status, int type)
{
    if (type == FTW_D)
        return 0;
    FILE *in = fopen(path, "rb");
    if (!in)
        return -1;
    /* Of the exact size, so that a sanitizer sees a read past the end. */
    uint8_t *data = malloc(status->st_size);
    size_t size = fread(data, 1, status->st_size, in);
    fclose(in);
    fprintf(stderr, "%s\n", path);
    LLVMFuzzerTestOneInput(data, size);
    free(data);
    replayed++;
    return 0;
}

int main(int argc, char **argv)
{
    for (int index = 1; index < argc; index++) {
        if (ftw(argv[index], replay, 8) != 0) {
            perror(argv[index]);
            return EXIT_FAILURE;
        }
    }
    fprintf(stderr, "%zu inputs replayed\n", replayed);
    return replayed > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
