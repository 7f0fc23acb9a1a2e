/* Reads a program's announcements, and looks for each in the report. */
#include "tests/e2e/expectations.h"

#define MARKS_MAX 16

const char *const announcing_programs[] = {"correct_handles",
                                           "correct_callbacks",
                                           "leaks",
                                           "misuse",
                                           "notes",
                                           "extensions",
                                           "twins",
                                           "waits",
                                           NULL};

struct mark {
    const char *role;
    long long line;
    const char *function;
};

struct expectation {
    const char *scenario;
    const char *id;
    const char *kind;
    const char *call;
    const char *cause; /* a part of it, or NULL */
    long long count;
    long long bytes;
    struct mark marks[MARKS_MAX];
    size_t mark_count;
};

static const char *next_word(char **line)
{
    const char *word = strsep(line, " ");
    return word ? word : "";
}

static long long next_number(char **line)
{
    return strtoll(next_word(line), NULL, 10);
}

static bool starts_at(const json_t *finding, const struct mark *mark)
{
    const json_t *frame = json_at(finding, text_format("stacks.%s.0", mark->role));
    return number_at(frame, "line") == mark->line &&
           strcmp(text_at(frame, "function"), mark->function) == 0 &&
           strstr(text_at(frame, "file"), "tests/programs/");
}

static bool matches(const json_t *finding, const struct expectation *expected)
{
    for (size_t i = 0; i < expected->mark_count; i++)
        if (!starts_at(finding, &expected->marks[i]))
            return false;
    return strcmp(text_at(finding, "call"), expected->call) == 0;
}

static void assert_present(const struct run *run, const struct expectation *expected)
{
    const json_t *candidates = findings_of(run, expected->id, expected->kind);
    size_t index;
    json_t *finding;
    json_array_foreach (candidates, index, finding) {
        if (!matches(finding, expected))
            continue;
        long long count = number_at(finding, "count");
        long long bytes = number_at(finding, "bytes");
        cr_assert(count == expected->count && bytes == expected->bytes,
                  "%s: a count of %lld and %lld bytes\n%s", expected->scenario, count, bytes,
                  run_describe(run));
        cr_assert(!expected->cause || strstr(text_at(finding, "cause"), expected->cause),
                  "%s: the cause lacks \"%s\"\n%s", expected->scenario, expected->cause,
                  run_describe(run));
        return;
    }
    cr_assert_fail("%s: no %s of a %s with the marked stacks\n%s", expected->scenario, expected->id,
                   expected->kind, run_describe(run));
}

static void read_mark(char *line, struct expectation *expected)
{
    cr_assert_lt(expected->mark_count, MARKS_MAX);
    struct mark *mark = &expected->marks[expected->mark_count++];
    mark->role = next_word(&line);
    mark->line = next_number(&line);
    mark->function = next_word(&line);
}

static void read_finding(char *line, struct expectation *expected)
{
    expected->id = next_word(&line);
    expected->kind = next_word(&line);
    expected->call = next_word(&line);
    expected->count = next_number(&line);
    expected->bytes = next_number(&line);
}

size_t assert_as_announced(const struct run *run)
{
    struct expectation expected = {.scenario = ""};
    size_t announced = 0;
    char *rest = text_format("%s", run->out);
    for (char *line; (line = strsep(&rest, "\n"));) {
        const char *verb = next_word(&line);
        if (strcmp(verb, "scenario") == 0) {
            expected.scenario = next_word(&line);
        } else if (strcmp(verb, "passed") == 0) {
            expected.mark_count = 0;
        } else if (strcmp(verb, "cause") == 0) {
            expected.cause = line;
        } else if (strcmp(verb, "mark") == 0) {
            read_mark(line, &expected);
        } else if (strcmp(verb, "expect") == 0) {
            read_finding(line, &expected);
            assert_present(run, &expected);
            expected.mark_count = 0;
            expected.cause = NULL;
            announced++;
        }
    }
    assert_run(run, count_findings(run, NULL, NULL) == announced);
    assert_run(run, number_at(run->report, "summary.objects_created") > 0);
    return announced;
}

size_t assert_announced_outcome(const struct run *run, enum way way)
{
    bool has_errors = number_at(run->report, "summary.errors") > 0;
    assert_status(run, has_errors && way == WAY_COMMAND ? 23 : 0);
    return assert_as_announced(run);
}
