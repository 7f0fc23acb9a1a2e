/* Files and counts for the tests of saved programs and the cache. */
#ifndef TESTS_OBJECTS_PROGRAM_FIXTURE_H
#define TESTS_OBJECTS_PROGRAM_FIXTURE_H

#include "tests/objects/fixture.h"

struct blob {
    char *data;
    size_t size;
};

struct blob read_blob(const char *path);
/* Returns `path`. */
const char *write_blob(const char *path, const void *data, size_t size);

/* Moves into the test's own folder, and turns the context's cache on in "cache" there. */
void use_cache(size_t max_bytes);

/* Builds, and asserts that the cache's answer is "loaded", "stored" or "uncached". */
#define assert_build(...) assert_build_at(__LINE__, __VA_ARGS__)
clt_program assert_build_at(int line, const char *source, const char *options, const char *answer);

#endif
