/* Questions to the JSON report of a run. */
#include "tests/support/findings.h"

json_t *json_at(const json_t *root, const char *path)
{
    json_t *value = (json_t *)root;
    while (value && *path) {
        size_t length = strcspn(path, ".");
        value = json_is_array(value) ? json_array_get(value, strtoul(path, NULL, 10))
                                     : json_object_get(value, kept(strndup(path, length)));
        path += length + (path[length] == '.');
    }
    return value;
}

long long number_at(const json_t *root, const char *path)
{
    const json_t *value = json_at(root, path);
    return json_is_integer(value) ? json_integer_value(value) : -1;
}

const char *text_at(const json_t *root, const char *path)
{
    const char *text = json_string_value(json_at(root, path));
    return text ? text : "";
}

static bool has_text(const json_t *finding, const char *field, const char *wanted)
{
    return !wanted || strcmp(text_at(finding, field), wanted) == 0;
}

json_t *findings_of(const struct run *run, const char *id, const char *kind)
{
    cr_assert_not_null(run->report, "there is no report\n%s", run_describe(run));
    json_t *matches = kept(json_array());
    size_t index;
    json_t *finding;
    json_array_foreach (json_at(run->report, "findings"), index, finding)
        if (has_text(finding, "id", id) && has_text(finding, "kind", kind))
            json_array_append(matches, finding);
    return matches;
}

size_t count_findings(const struct run *run, const char *id, const char *kind)
{
    return json_array_size(findings_of(run, id, kind));
}

long long count_objects(const struct run *run, const char *id, const char *kind)
{
    const json_t *matches = findings_of(run, id, kind);
    long long total = 0;
    size_t index;
    json_t *finding;
    json_array_foreach (matches, index, finding)
        total += number_at(finding, "count");
    return total;
}

json_t *assert_finding(const struct run *run, const char *id, const char *kind)
{
    const json_t *matches = findings_of(run, id, kind);
    cr_assert_eq(json_array_size(matches), 1, "%zu findings of %s and %s, not one\n%s",
                 json_array_size(matches), id ? id : "any id", kind ? kind : "any kind",
                 run_describe(run));
    return json_array_get(matches, 0);
}

void assert_clean(const struct run *run)
{
    assert_status(run, 0);
    assert_run(run, count_findings(run, NULL, NULL) == 0);
    assert_run(run, number_at(run->report, "summary.objects_created") > 0);
}

long long marked_line(const struct run *run, const char *name)
{
    const char *prefix = text_format("mark %s ", name);
    const char *found = strstr(run->out, prefix);
    cr_assert_not_null(found, "the program did not reach %s\n%s", name, run_describe(run));
    return found ? strtoll(found + strlen(prefix), NULL, 10) : -1;
}

void assert_frame(const struct run *run, const json_t *finding, const char *frame, const char *mark)
{
    long long line = number_at(finding, text_format("stacks.%s.line", frame));
    cr_assert_eq(line, marked_line(run, mark), "frame %s is on line %lld, not at %s\n%s", frame,
                 line, mark, run_describe(run));
}
