/* Reads the lines around each frame from the source files. */
#include "report/formats/excerpts.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "report/formats/json_value.h"
#include "report/support/file.h"
#include "report/support/xalloc.h"
#include "report/symbols/source_path.h"

#define LINE_LENGTH_MAX 240
#define SOURCE_SIZE_MAX (16 << 20)

struct source {
    const struct clt_source_frame *frame; /* one that is in it */
    struct clt_table lines;               /* the set of those that frames are at */
};

/* A report may come from anyone, and its page may go to anyone: it must not carry off other files.
 */
static bool is_source_name(const char *path)
{
    static const char *const endings[] = {
        "c",   "h",   "cc",  "hh",    "cpp", "hpp", "cxx",  "hxx", "c++",   "h++",    "inc",
        "inl", "ipp", "tcc", "tpp",   "cl",  "cu",  "cuh",  "m",   "mm",    "f",      "for",
        "f77", "f90", "f95", "f03",   "f08", "rs",  "go",   "d",   "zig",   "pyx",    "adb",
        "ads", "pas", "nim", "swift", "py",  "pyw", "java", "kt",  "scala", "groovy", "clj"};
    const char *dot = strrchr(basename(path), '.');
    for (size_t index = 0; dot && index < sizeof endings / sizeof *endings; index++) {
        if (strcasecmp(dot + 1, endings[index]) == 0)
            return true;
    }
    return false;
}

static char *read_source(const char *path, size_t *size)
{
    char *real = path ? realpath(path, NULL) : NULL;
    struct stat status;
    bool is_source =
        real && is_source_name(real) && stat(real, &status) == 0 && S_ISREG(status.st_mode);
    char *text = is_source ? clt_file_read(real, SOURCE_SIZE_MAX, size) : NULL;
    free(real);
    return text;
}

static void want_stack(struct clt_table *sources, const struct clt_backtrace *stack)
{
    for (size_t index = 0; stack && index < stack->depth; index++) {
        const struct clt_source_frame *frame = stack->frames[index];
        if (!frame->path || !frame->line)
            continue;
        struct source *source =
            clt_table_get(sources, &frame->path, sizeof frame->path, sizeof *source, NULL);
        source->frame = frame;
        clt_table_add(&source->lines, &(int64_t){frame->line}, sizeof(int64_t));
    }
}

static bool is_wanted(const struct source *source, int64_t number)
{
    for (int64_t line = number - CLT_LINES_AROUND; line <= number + CLT_LINES_AROUND; line++) {
        if (clt_table_find(&source->lines, &line, sizeof line))
            return true;
    }
    return false;
}

static json_t *lines_json(const struct source *source)
{
    size_t size;
    char *text = read_source(clt_source_path_of_frame(source->frame), &size);
    /* A report from another machine may be opened at the top of a checkout. */
    if (!text)
        text = read_source(source->frame->file, &size);
    json_t *lines = json_object();
    char *rest = text ? text + clt_byte_order_mark(text, size) : NULL;
    for (int64_t number = 1; rest && *rest; number++) {
        char *line = strsep(&rest, "\n");
        if (!is_wanted(source, number))
            continue;
        size_t length = strcspn(line, "\r");
        line[length < LINE_LENGTH_MAX ? length : LINE_LENGTH_MAX] = '\0';
        char key[24];
        snprintf(key, sizeof key, "%" PRId64, number);
        clt_json_put(lines, key, clt_json_text(line));
    }
    free(text);
    return lines;
}

void clt_print_excerpts(const struct clt_report *report, FILE *out)
{
    struct clt_table sources = {0};
    for (size_t index = 0; index < report->finding_count; index++) {
        const struct clt_report_finding *finding = report->findings[index];
        for (int role = 0; role < CLT_ROLE_COUNT; role++)
            want_stack(&sources, finding->stacks[role]);
        for (size_t site = 0; site < finding->retained_site_count; site++)
            want_stack(&sources, finding->retained_sites[site]);
    }
    size_t printed = 0;
    for (struct source *source = clt_table_first(&sources); source;
         source = clt_table_next(source)) {
        clt_json_print_item(json_pack("{so so}", "path", clt_json_text(source->frame->path),
                                      "lines", lines_json(source)),
                            printed++, out);
        clt_table_clear(&source->lines);
    }
    clt_table_clear(&sources);
}
