/* Reads and writes binary files, and asks the cache what it did. */
#include "tests/objects/program_fixture.h"

#include <sys/stat.h>
#include <unistd.h>

struct blob read_blob(const char *path)
{
    struct stat status;
    FILE *file = fopen(path, "rb");
    cr_assert(file && fstat(fileno(file), &status) == 0, "%s", path);
    struct blob blob = {kept(calloc(1, (size_t)status.st_size + 1)), (size_t)status.st_size};
    cr_assert_eq(fread(blob.data, 1, blob.size, file), blob.size);
    fclose(file);
    return blob;
}

const char *write_blob(const char *path, const void *data, size_t size)
{
    unlink(path);
    FILE *file = fopen(path, "wb");
    cr_assert(file && fwrite(data, 1, size, file) == size && fclose(file) == 0, "%s", path);
    return path;
}

void use_cache(size_t max_bytes)
{
    cr_assert_eq(chdir(scratch_path("")), 0);
    assert_ok(clt_context_cache_programs(
        context, CLT_WITH(clt_cache_options, .folder = "cache", .max_bytes = max_bytes)));
}

clt_program assert_build_at(int line, const char *source, const char *options, const char *answer)
{
    clt_cache_counts before, after;
    assert_ok(clt_context_cache_counts(context, &before));
    clt_program program = clt_program_build(context, source, options);
    cr_assert(program.id, "line %d: %s", line, clt_last_error()->message);
    assert_ok(clt_context_cache_counts(context, &after));
    const char *got = text_format("%s%s%s", after.loaded > before.loaded ? "loaded" : "",
                                  after.stored > before.stored ? "stored" : "",
                                  after.uncached > before.uncached ? "uncached" : "");
    cr_assert_str_eq(got, answer, "line %d: '%s' with '%s' was %s, not %s", line, source,
                     options ? options : "", got, answer);
    return program;
}
