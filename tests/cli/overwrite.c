/* No output replaces the program, an input or another output. */
#include "tests/cli/cli.h"

static void make_files(void)
{
    struct run *run =
        SCRIPT("cp $1 app; echo 'exec ./app leak' >script; ln -s app soft; ln app hard;"
               "mkdir out trace; $0 --json=r.json ./app leak; cp r.json out/a.json;"
               "echo leak:nothing >rules; ln -s absent dangling;"
               "echo text >trace/metadata; cksum app script r.json rules */* >sums");
    assert_status(run, 0);
}

static void expect_files_unchanged(void)
{
    struct run *run = SCRIPT("cksum app script r.json rules */* | cmp - sums");
    assert_status(run, 0);
}

Test(overwrite, is_refused_before_any_work, .init = make_files)
{
    static const char *const cases[][2] = {
        {"$0 --json=app ./app", "overwrite the program './app'"},
        {"$0 --html=soft ./app", "overwrite the program"},
        {"$0 sweep --log-path=hard ./app", "overwrite the program"},
        {"PATH=$PATH:$PWD; cd out; $0 --json=../app app", "overwrite the program 'app'"},
        {"CLTRACK_OPTIONS=json=app $0 ./app", "overwrite the program"},
        {"$0 --json=script sh script", "overwrite the input 'script'"},
        {"$0 --log-path=app sh -c 'true; ./app leak'", "overwrite the input"},
        {"$0 --json=r.json true --read=r.json", "overwrite the input"},
        {"$0 --json=r.json true <r.json", "overwrite the input '/dev/stdin'"},
        {"$0 --json=app --observer=soft true", "observer and json both name"},
        {"$0 --json=new --html=out/../new true", "json and html both name"},
        {"$0 --json=absent --html=dangling true", "json and html both name"},
        {"$0 report --html=r.json r.json", "overwrite the input 'r.json'"},
        {"$0 report --output=./r.json r.json", "overwrite the input 'r.json'"},
        {"$0 report --json=r.json - <r.json", "overwrite the input"},
        {"$0 report --html=out/a.json out", "overwrite the input 'out'"},
        {"$0 report --suppressions=rules --output=rules r.json", "both name"},
        {"$0 report --json=new --output=new r.json", "both name"},
        {"$0 diff --json=out/a.json out r.json", "overwrite the input 'out'"},
        {"$0 snapshot --suppressions=rules --json=rules 1", "both name"},
    };
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
        struct run *run = SCRIPT(cases[index][0]);
        assert_status(run, 2);
        assert_reported(run, cases[index][1]);
    }
    /* A build without babeltrace2 refuses this for a reason of its own. */
    struct run *run = SCRIPT("$0 replay --log-path=trace/metadata trace");
    assert_run(run, run->status != 0 && !strstr(run->err, "there is no trace"));
    expect_files_unchanged();
}

Test(overwrite, goes_to_another_path_once_it_is_too_late_to_refuse, .init = make_files)
{
    static const char *const cases[] = {
        "$0 --json=app sh script",
        "CLTRACK_OPTIONS=json=soft ./app leak",
        "CLTRACK_OPTIONS=log-path=hard ./app leak",
        "CLTRACK_OPTIONS=suppressions=rules:gen-suppressions=rules ./app leak",
        "CLTRACK_OPTIONS=json=both:html=both ./app leak",
    };
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
        struct run *run = SCRIPT(
            cases[index], .environment = LIST(text_format("OPENCL_LAYERS=%s", library_path())));
        assert_reported(run, "so this goes to '");
        char *path = strstr(run->err, "goes to '") + strlen("goes to '");
        cr_expect(strstr(file_text(strtok(path, "'")), "leak"), "%s", cases[index]);
    }
    expect_files_unchanged();
}

Test(overwrite, streams_may_be_shared)
{
    struct run *run =
        SCRIPT("$0 --json=/dev/stdout --log-path=/dev/fd/1 --html=/dev/null $1 leak >out");
    assert_status(run, 23);
    char *text = file_text(scratch_path("out"));
    cr_expect(strstr(text, "cltrack-report") && strstr(text, "SUMMARY"));
}
