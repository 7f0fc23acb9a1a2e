/* Runs replay and scripts for the tests of traces. */
#include "tests/trace/traces.h"

#include <unistd.h>

#define FLAGS_MAX 8

const char *observer(const char *name)
{
    return text_format("observer=%s", program_path(text_format("lib%s.so", name)));
}

const char *observer_flag(const char *name)
{
    return text_format("--%s", observer(name));
}

const char *trace_folder(void)
{
    return scratch_path("trace");
}

const char *trace_option(void)
{
    return text_format("trace=%s", trace_folder());
}

struct run *replay(const char *folder, const char *const *flags)
{
    const char *json = scratch_path("replayed.json");
    const char *arguments[FLAGS_MAX] = {"replay", folder, text_format("--json=%s", json)};
    for (size_t i = 0; flags && flags[i]; i++)
        arguments[3 + i] = flags[i];
    unlink(json);
    struct run *run = RUN(.program = command_path(), .way = WAY_NONE, .arguments = arguments);
    run->report = json_load_file(json, 0, NULL);
    return run;
}

struct run *shell(const char *script)
{
    struct run *run = RUN(.program = "sh", .way = WAY_NONE, .arguments = LIST("-ec", script),
                          .directory = scratch_path("."));
    assert_status(run, 0);
    return run;
}

const char *lines_starting(const char *text, const char *start)
{
    const char *lines = "";
    for (size_t length; *text; text += length + (text[length] != '\0')) {
        length = strcspn(text, "\n");
        if (strncmp(text, start, strlen(start)) == 0)
            lines = text_format("%s%.*s\n", lines, (int)length, text);
    }
    return lines;
}
