/* `cltrack report` and `cltrack diff`, as a user runs them. */
#include <sys/stat.h>

#include "tests/report/forge.h"
#include "tests/support/findings.h"

#define CLTRACK(...)                                                                               \
    RUN(.way = WAY_NONE, .program = command_path(), .directory = scratch_path(""),                 \
        .arguments = LIST(__VA_ARGS__))

static char *save_rank(const char *name, int rank, uint64_t leaks)
{
    struct clt_report *report = kept(clt_report_new(NULL, NULL));
    struct clt_report_process *process = clt_report_new_process(report);
    process->rank = rank;
    process->pid = 100 + rank;
    process->identity = 1 + rank;
    struct clt_report_finding leak = buffers_from(CLT_FINDING_LEAK, leaks, "halo@src/halo.c:12");
    if (leaks)
        clt_finding_add_process(clt_report_absorb(report, &leak), 0);
    cr_assert(clt_report_save(report, CLT_FORMAT_JSON, scratch_path(name)));
    return scratch_path(name);
}

static json_t *load(const char *name)
{
    return kept(json_load_file(scratch_path(name), 0, NULL));
}

Test(report_command, merges_a_folder_and_merges_that_again)
{
    cr_assert(mkdir(scratch_path("out"), 0700) == 0);
    for (int rank = 0; rank < 4; rank++)
        save_rank(text_format("out/%d.json", rank), rank, rank % 2);
    scratch_file("out/log.txt", "no report");
    struct run *run = CLTRACK("report", "--json=merged.json", "out");
    assert_status(run, 23);
    assert_printed(run, "in ranks 1, 3\n");

    run = CLTRACK("report", save_rank("late.json", 4, 5), "merged.json", "--format=json",
                  "--output=again.json");
    assert_run(run, run->status == 23 && !*run->out && !*run->err);
    json_t *again = load("again.json");
    cr_assert_eq(json_array_size(json_at(again, "findings")), 1);
    cr_assert_eq(number_at(again, "findings.0.count"), 7);
    cr_assert_str_eq(kept(json_dumps(json_at(again, "findings.0.ranks"), 0)), "[1, 3, 4]");
}

Test(report_command, counts_no_process_twice)
{
    save_rank("0.json", 0, 1);
    save_rank("1.json", 1, 1);
    CLTRACK("report", "--json=all.json", ".");
    struct run *run = CLTRACK("report", ".");
    assert_printed(run, "SUMMARY: 2 objects leaked");
    assert_reported(run, "0.json is passed over");

    save_rank("1.json", 1, 4);
    run = CLTRACK("report", "--json=all.json", ".");
    assert_printed(run, "SUMMARY: 5 objects leaked");
}

Test(report_command, names_a_damaged_file_and_keeps_the_others)
{
    save_rank("clean.json", 0, 0);
    scratch_file("cut.json", "{\"format\": \"cltrack-report\", \"ver");
    cr_assert(mkfifo(scratch_path("fifo.json"), 0600) == 0);
    struct run *run = CLTRACK("report", ".");
    assert_status(run, 2);
    assert_reported(run, "cut.json:1: the report is cut short");
    assert_reported(run, "fifo.json is not a regular file");

    run = CLTRACK("report", "cut.json", save_rank("leaky.json", 1, 3));
    assert_status(run, 23);
    assert_printed(run, "3 objects leaked");
}

Test(report_command, writes_nothing_when_it_could_read_nothing)
{
    struct run *run = CLTRACK("report", "--json=all.json", "missing.json", ".");
    assert_run(run, run->status == 2 && !*run->out && !file_exists(scratch_path("all.json")));
    assert_reported(run, "missing.json: No such file");
    assert_reported(run, "has no *.json file");
    run = CLTRACK("report", "--format=xml", "a.json");
    assert_status(run, 2);
    assert_reported(run, "'xml' is no format");
}

Test(report_command, passes_with_the_suppressions_that_it_generated)
{
    const char *sample = SAMPLES "/version1.json";
    CLTRACK("report", "--gen-suppressions=known.supp", sample);
    struct run *run = CLTRACK("report", "--suppressions=known.supp", "--quiet", sample);
    assert_run(run, run->status == 0 && !*run->out);
    run = CLTRACK("report", "--suppressions=known.supp", "--strict", sample);
    assert_status(run, 23);
}

Test(diff_command, fails_only_on_new_errors)
{
    save_rank("old.json", 0, 1);
    save_rank("new.json", 1, 4);
    struct run *run = CLTRACK("diff", "--json=diff.json", "old.json", "new.json");
    assert_status(run, 23);
    assert_printed(run, "leak: +3 buffers (+300 B), from 1 to 4 (a new error)\n  created by "
                        "clCreateBuffer\n    #0 halo src/halo.c:12\n");
    cr_assert_eq(number_at(load("diff.json"), "changes.0.after.bytes"), 400);

    run = CLTRACK("diff", "new.json", "old.json");
    assert_status(run, 0);
    assert_printed(run, "SUMMARY: 0 sites grew, 1 shrank, 0 new errors");
}

Test(diff_command, refuses_a_missing_side_and_spares_its_inputs)
{
    char *before = file_text(save_rank("old.json", 0, 1));
    struct run *run = CLTRACK("diff", "old.json", "missing.json");
    assert_run(run, run->status == 2 && !*run->out);
    run = CLTRACK("diff", "--json=old.json", "old.json", "old.json");
    assert_status(run, 2);
    cr_assert_str_eq(file_text(scratch_path("old.json")), before);
}

Test(diff_command, lists_only_what_grew_in_the_formats_for_ci)
{
    save_rank("old.json", 0, 1);
    save_rank("new.json", 1, 4);
    struct run *run = CLTRACK("diff", "--format=github", "old.json", "new.json");
    assert_status(run, 23);
    assert_printed(run, "::error file=src/halo.c,line=12,title=cltrack leak::leak: +3 buffers");
    run = CLTRACK("diff", "--format=github", "--no-error=leak", "old.json", "new.json");
    assert_status(run, 0);
    assert_printed(run, "::notice file=");
    run = CLTRACK("diff", "--format=github", "new.json", "old.json");
    assert_run(run, run->status == 0 && !*run->out);

    run = CLTRACK("diff", "--format=sarif", "--output=d.sarif", "--json=d.json", "old.json",
                  "new.json");
    assert_run(run, run->status == 23 && !*run->out);
    json_t *result = json_at(load("d.sarif"), "runs.0.results.0");
    const char *fingerprint = text_at(load("new.json"), "findings.0.fingerprint");
    cr_assert_str_eq(text_at(result, "partialFingerprints.primaryLocationLineHash"), fingerprint);
    cr_assert_str_eq(text_at(load("d.json"), "changes.0.fingerprint"), fingerprint);
    cr_assert_str_eq(text_at(result, "baselineState"), "updated");
    assert_reported(CLTRACK("diff", "--format=html", "old.json", "new.json"),
                    "'html' is no format");
}
