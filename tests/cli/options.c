/* The parser of options: names, values, quoting and paths. */
#include <criterion/criterion.h>
#include <criterion/redirect.h>
#include <limits.h>
#include <sys/utsname.h>

#include "core/options/parse.h"
#include "tests/support/files.h"

static struct clt_options given;
static struct clt_options resolved;

TestSuite(options, .init = cr_redirect_stderr);

static bool parse(const char *text)
{
    clt_options_clear(&given);
    return clt_options_parse(&given, text, "test: ");
}

static bool resolve(const char *text)
{
    cr_assert(parse(text), "%s", text);
    clt_options_clear(&resolved);
    return clt_options_resolve(&resolved, &given, 42, "/start");
}

Test(options, reads_every_kind_of_value)
{
    cr_assert(parse("quiet:strict=true:exitcode=0:on_misuse=refuse:stack-depth=256:attach=audit:"
                    "quarantine=7:fail=clCreateBuffer@3:fail-site=ffffffffffffff01:fail_alloc=9:"
                    "observer=a.so:observer=b.so:log_path=log"));
    cr_expect(given.quiet && given.strict && given.audit);
    cr_expect_eq(given.exitcode, 0);
    cr_expect_eq(given.on_misuse, CLT_MISUSE_REFUSE);
    cr_expect_eq(given.stack_depth, 256);
    cr_expect_eq(given.quarantine, 7);
    cr_expect_str_eq(given.fail_function, "clCreateBuffer");
    cr_expect_eq(given.fail_nth, 3);
    cr_expect_eq(given.fail_site, UINT64_C(0xffffffffffffff01));
    cr_expect_eq(given.fail_alloc, 9);
    cr_expect_eq(given.observer_count, 2);
    cr_expect_str_eq(given.log_path, "log");
}

Test(options, quarantine_needs_no_count)
{
    cr_assert(parse("quarantine"));
    cr_expect_eq(given.quarantine, 4096);
    cr_assert(parse("quarantine:quarantine=off"));
    cr_expect_eq(given.quarantine, 0);
}

Test(options, refuses_bad_values)
{
    static const char *const bad[] = {
        "colour=1",        "quiet=maybe",
        "exitcode=256",    "exitcode=-1",
        "exitcode=1x",     "exitcode",
        "json=",           "stack-depth=257",
        "attach=ld",       "on-misuse=ignore",
        "fail=clFlush",    "fail=clFlush@0",
        "fail=@1",         "json='open",
        "json='a'b",       "=1",
        "quarantine=many", "fail-site=1ffffffffffffffff",
    };
    for (size_t index = 0; index < sizeof bad / sizeof *bad; index++)
        cr_expect_not(parse(bad[index]), "%s", bad[index]);
    cr_expect_not(parse(text_format("json=%0*d", 2 * PATH_MAX, 0)));
    cr_expect_not(resolve(text_format("json=%0*d", PATH_MAX, 0)));
}

Test(options, a_bad_one_is_named_and_the_others_apply)
{
    cr_expect_not(parse("quiet:stack-depth=deep:exitcode=7"));
    cr_expect(given.quiet && given.exitcode == 7 && given.stack_depth == 32);
    cr_expect_stderr_eq_str(
        "cltrack: test: stack-depth: 'deep' is not a number of frames from 0 to 256\n");
}

Test(options, takes_only_so_many_observers)
{
    const char *text = "";
    for (int index = 0; index < CLT_OBSERVERS_MAX; index++)
        text = text_format("%s:observer=%d.so", text, index);
    cr_expect(parse(text));
    cr_expect_not(parse(text_format("%s:observer=more.so", text)));
    cr_expect_eq(given.observer_count, CLT_OBSERVERS_MAX);
}

Test(options, quotes_protect_colons_and_quotes)
{
    cr_assert(parse("json=\"a:b 'c'\":html='it''s':log-path=plain name, too.txt"));
    cr_expect_str_eq(given.json, "a:b 'c'");
    cr_expect_str_eq(given.html, "it's");
    cr_expect_str_eq(given.log_path, "plain name, too.txt");
}

Test(options, reads_the_separators_of_asan_options)
{
    cr_assert(parse(" json=a  quiet=1,exitcode=3 \r\n::html=b \r\n"));
    cr_expect_str_eq(given.json, "a");
    cr_expect_str_eq(given.html, "b");
    cr_expect(given.quiet && given.exitcode == 3);
}

Test(options, expands_paths_and_makes_them_absolute)
{
    struct utsname system;
    uname(&system);
    setenv("PLACE", "/some %p", 1);
    cr_assert(resolve("json=%h.%p.100%%:html=%q{PLACE}/x:log-path=stderr:observer=a:observer=a"));
    cr_expect_str_eq(resolved.json, text_format("/start/%s.42.100%%", system.nodename));
    cr_expect_str_eq(resolved.html, "/some %p/x");
    cr_expect_null(resolved.log_path);
    cr_expect_eq(resolved.observer_count, 1);
}

Test(options, refuses_what_cannot_be_expanded)
{
    static const char *const bad[] = {"json=%",   "json=%z",   "json=%q",
                                      "json=%q{", "json=%q{}", "json=%q{NOT_SET_ANYWHERE}"};
    for (size_t index = 0; index < sizeof bad / sizeof *bad; index++) {
        cr_expect_not(resolve(bad[index]), "%s", bad[index]);
        cr_expect_null(resolved.json);
    }
}

Test(options, resolved_ones_survive_the_trip_to_another_process)
{
    cr_assert(
        resolve("json=\"a:'b'\"\"c %%p \":quiet:fail=clFlush@2:fail-site=ab:on-misuse=abort"));
    cr_assert(resolve(kept(clt_options_format(&resolved))));
    cr_expect_str_eq(resolved.json, "/start/a:'b'\"c %p ");
    cr_expect(resolved.quiet && resolved.fail_nth == 2 && resolved.fail_site == 0xab);
    cr_expect_eq(resolved.on_misuse, CLT_MISUSE_ABORT);
}

Test(options, every_one_reaches_another_process_unless_it_has_its_default)
{
    static const char *const samples[] = {
        [CLT_VALUE_SWITCH] = "1", [CLT_VALUE_NUMBER] = "7",         [CLT_VALUE_HASH] = "ab",
        [CLT_VALUE_TEXT] = "'%'", [CLT_VALUE_CALL] = "'clFlush@2'",
    };
    cr_expect_str_empty(kept(clt_options_format(&clt_default_options)));
    for (const struct clt_option *option = clt_option_table; option->name; option++) {
        const char *value;
        if (option->words)
            value = option->words[option->type == CLT_VALUE_WORD];
        else if (option->type == CLT_VALUE_SWITCH && *(const bool *)option->initial)
            value = "0";
        else
            value = clt_option_is_path(option) ? "'/a'" : samples[option->type];
        const char *text = text_format("%s=%s:", option->name, value);
        cr_assert(resolve(text));
        cr_expect_str_eq(kept(clt_options_format(&resolved)), text);
    }
}
