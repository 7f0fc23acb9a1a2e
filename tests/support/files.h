/*
 * Paths, text and files for tests. What these return lasts until the test ends and is never freed
 * by the caller. On failure they fail the test.
 */
#ifndef TESTS_SUPPORT_FILES_H
#define TESTS_SUPPORT_FILES_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Keeps heap memory reachable for the rest of the test, and returns it. */
void *kept(void *memory);

char *text_format(const char *format, ...) __attribute__((format(printf, 1, 2)));
size_t text_count(const char *text, const char *part);

/*
 * A path in the build tree. That is $CLTRACK_TEST_BUILD, or else the folder above the nearest
 * "tests" that holds this executable, so a copy of the tree works anywhere.
 */
char *build_path(const char *relative);
char *command_path(void);
char *library_path(void);
char *test_driver_path(void);
/* A program of cltrack_test_program(), or a library of cltrack_test_module() by its file name. */
char *program_path(const char *name);

/* A path in a folder of this test's own, which is removed when the test ends. */
char *scratch_path(const char *name);
/* Writes a file there, and returns its path. */
char *scratch_file(const char *name, const char *text);

/* The whole file, or NULL if it cannot be opened. */
char *file_text(const char *path);
bool file_exists(const char *path);

#ifdef __cplusplus
}
#endif

#endif
