/* Paths, text and files for tests. */
#include "tests/support/files.h"

#include <criterion/criterion.h>
#include <errno.h>
#include <ftw.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>
#include <utarray.h>

#include "config.h"

static char *scratch_folder;
static pid_t scratch_owner;

void *kept(void *memory)
{
    static UT_array *all;
    if (!all)
        utarray_new(all, &ut_ptr_icd);
    utarray_push_back(all, &memory);
    return memory;
}

char *text_format(const char *format, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length < 0)
        abort();
    return kept(text);
}

size_t text_count(const char *text, const char *part)
{
    size_t count = 0;
    for (; (text = strstr(text, part)); text += strlen(part))
        count++;
    return count;
}

static const char *build_folder(void)
{
    const char *given = getenv("CLTRACK_TEST_BUILD");
    if (given)
        return given;
    char *path = kept(realpath("/proc/self/exe", NULL));
    for (char *slash; path && (slash = strrchr(path, '/'));) {
        *slash = '\0';
        if (strcmp(slash + 1, "tests") == 0)
            return path;
    }
    cr_assert_fail("this test is outside a build tree: name one in CLTRACK_TEST_BUILD");
    return "";
}

char *build_path(const char *relative)
{
    return text_format("%s/%s", build_folder(), relative);
}

char *command_path(void)
{
    return build_path(TEST_BINDIR "/cltrack");
}

char *library_path(void)
{
    return build_path(TEST_LIBDIR "/" CLT_LIBRARY_FILE);
}

char *test_driver_path(void)
{
    return build_path("tests/driver/libtest_driver.so");
}

char *program_path(const char *name)
{
    return build_path(text_format("tests/bin/%s", name));
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    return remove(path);
}

static void remove_scratch_folder(void)
{
    if (getpid() == scratch_owner)
        nftw(scratch_folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

char *scratch_path(const char *name)
{
    if (!scratch_folder) {
        const char *parent = getenv("TMPDIR");
        scratch_folder = text_format("%s/cltrack-test-XXXXXX", parent ? parent : "/tmp");
        cr_assert_not_null(mkdtemp(scratch_folder), "%s: %s", scratch_folder, strerror(errno));
        scratch_owner = getpid();
        atexit(remove_scratch_folder);
    }
    return text_format("%s/%s", scratch_folder, name);
}

char *scratch_file(const char *name, const char *text)
{
    char *path = scratch_path(name);
    FILE *file = fopen(path, "we");
    cr_assert(file && fputs(text, file) >= 0 && fclose(file) == 0, "%s: %s", path, strerror(errno));
    return path;
}

char *file_text(const char *path)
{
    FILE *file = fopen(path, "re");
    if (!file)
        return NULL;
    char *text = NULL;
    size_t capacity = 0;
    bool is_empty = getdelim(&text, &capacity, '\0', file) < 0;
    fclose(file);
    kept(text);
    return is_empty ? text_format("%s", "") : text;
}

bool file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}
