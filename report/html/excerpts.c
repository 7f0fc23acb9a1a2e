/* Reads the lines around each frame from the source files. */
#include "report/html/excerpts.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "report/formats/text_format.h"
#include "report/html/words.h"
#include "report/support/file.h"
#include "report/support/unix_time.h"
#include "report/support/xalloc.h"
#include "report/symbols/source_path.h"

#define LINE_LENGTH_MAX 240
#define SOURCE_SIZE_MAX (16 << 20)

struct source {
    size_t index;
    const struct clt_source_frame *frame; /* one that is in it */
    struct clt_table lines;               /* the set of those that frames are at */
    struct clt_table modules;             /* the set of those that were built from it */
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

static char *read_source(const char *path, size_t *size, struct stat *status)
{
    char *real = path ? realpath(path, NULL) : NULL;
    bool is_source =
        real && is_source_name(real) && stat(real, status) == 0 && S_ISREG(status->st_mode);
    char *text = is_source ? clt_file_read(real, SOURCE_SIZE_MAX, size) : NULL;
    free(real);
    return text;
}

size_t clt_excerpts_want(struct clt_excerpts *excerpts, const struct clt_source_frame *frame)
{
    bool added;
    struct source *source =
        clt_table_get(&excerpts->sources, &frame->path, sizeof frame->path, sizeof *source, &added);
    if (added)
        *source = (struct source){.index = clt_table_count(&excerpts->sources) - 1, .frame = frame};
    clt_table_add(&source->lines, &(int64_t){frame->line}, sizeof(int64_t));
    if (frame->module)
        clt_table_add(&source->modules, frame->module, strlen(frame->module));
    return source->index;
}

static bool is_wanted(const struct source *source, int64_t number)
{
    for (int64_t line = number - CLT_LINES_AROUND; line <= number + CLT_LINES_AROUND; line++) {
        if (clt_table_find(&source->lines, &line, sizeof line))
            return true;
    }
    return false;
}

/* Its tabs stay. */
static json_t *line_json(char *line)
{
    struct clt_strbuf draft;
    FILE *out = clt_strbuf_open(&draft);
    size_t length = strcspn(line, "\r");
    if (length > LINE_LENGTH_MAX) {
        for (length = LINE_LENGTH_MAX; length > 0 && (line[length] & 0xc0) == 0x80;)
            length--;
    }
    line[length] = '\0';
    while (line) {
        clt_print_text(out, strsep(&line, "\t"));
        fputs(line ? "\t" : "", out);
    }
    json_t *words = clt_words_of_draft(&draft);
    return words ? words : json_string("");
}

static json_t *lines_json(const struct source *source, char *rest)
{
    json_t *lines = json_object();
    for (int64_t number = 1; rest && *rest; number++) {
        char *line = strsep(&rest, "\n");
        if (!is_wanted(source, number))
            continue;
        char key[24];
        snprintf(key, sizeof key, "%" PRId64, number);
        clt_json_put(lines, key, line_json(line));
    }
    return lines;
}

/* A time by which the first process had started. */
static uint64_t run_time(const struct clt_report *report)
{
    uint64_t earliest = report->oldest_file_ms ? report->oldest_file_ms : UINT64_MAX;
    for (size_t index = 0; index < report->process_count; index++) {
        uint64_t started = report->processes[index]->started_ms;
        if (started && started < earliest)
            earliest = started;
    }
    return earliest;
}

static bool is_newer_than_a_module(const struct source *source, uint64_t written)
{
    for (void *module = clt_table_first(&source->modules); module;
         module = clt_table_next(module)) {
        struct stat status;
        if (stat(clt_table_key(module), &status) == 0 &&
            written > clt_milliseconds_of(status.st_mtim))
            return true;
    }
    return false;
}

static json_t *source_json(const struct source *source, uint64_t ran)
{
    size_t size;
    struct stat status;
    char *text = read_source(clt_source_path_of_frame(source->frame), &size, &status);
    /* A report from another machine may be opened at the top of a checkout. */
    if (!text)
        text = read_source(source->frame->file, &size, &status);
    if (!text)
        return json_pack("{s{}}", "lines");
    json_t *lines = lines_json(source, text + clt_byte_order_mark(text, size));
    free(text);
    uint64_t written = clt_milliseconds_of(status.st_mtim);
    return json_pack("{so sb}", "lines", lines, "is_changed",
                     written > ran || is_newer_than_a_module(source, written));
}

void clt_excerpts_print(struct clt_excerpts *excerpts, const struct clt_report *report, FILE *out)
{
    uint64_t ran = run_time(report);
    for (struct source *source = clt_table_first(&excerpts->sources); source;
         source = clt_table_next(source)) {
        clt_json_print_item(source_json(source, ran), source->index, out);
        clt_table_clear(&source->lines);
        clt_table_clear(&source->modules);
    }
    clt_table_clear(&excerpts->sources);
}
