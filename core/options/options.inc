/*
 * The options. Each entry gives a field of struct clt_options, and the option's parsing, help,
 * section of the man page, completion and checks. Whoever includes this defines
 *
 *     CLT_OPTION(C type, field, default, the members of struct clt_option...)
 *
 * "run" among the commands is `cltrack PROGRAM`. An option also needs a row in docs/options.md.
 */
CLT_OPTION(char *, log_path, NULL, "log-path", CLT_VALUE_OUTPUT, "=FILE",
           "write the text report to FILE, not standard error",
           .commands = "run sweep replay", .no_path = "stderr")
CLT_OPTION(char *, json, NULL, "json", CLT_VALUE_OUTPUT, "=FILE", "write a JSON report",
           .commands = "run sweep replay report snapshot diff")
CLT_OPTION(char *, html, NULL, "html", CLT_VALUE_OUTPUT, "=FILE",
           "write a self-contained HTML report", .commands = "run sweep replay report snapshot")
CLT_OPTION(bool, quiet, false, "quiet", CLT_VALUE_SWITCH, "",
           "print nothing when there is no error",
           .commands = "run sweep replay report snapshot diff")
CLT_OPTION(bool, silent, false, "silent", CLT_VALUE_SWITCH, "",
           "without the command: print, write and start nothing", .commands = "run sweep",
           .details = "The registry, observers and the object API still work.")
CLT_OPTION(bool, ignore_environment, false, "ignore-environment", CLT_VALUE_SWITCH, "",
           "in clt_configure: do not read CLTRACK_OPTIONS", .commands = "run sweep",
           .details = "Under the command, this and --silent have no effect.")
/* -1 when not given, since the library alone then leaves the status as it is. */
CLT_OPTION(int, exitcode, -1, "exitcode", CLT_VALUE_NUMBER, "=N",
           "status for errors if the program gave 0 (23)",
           .commands = "run sweep replay report diff", .refusal = "is not a status", .most = 255)
CLT_OPTION(enum clt_on_misuse, on_misuse, CLT_MISUSE_PASS, "on-misuse", CLT_VALUE_WORD, "=ACTION",
           "after a misuse", .commands = "run sweep", .refusal = "is not an action",
           .words = CLT_WORDS([CLT_MISUSE_PASS] = "pass", [CLT_MISUSE_REFUSE] = "refuse",
                              [CLT_MISUSE_ABORT] = "abort", [CLT_MISUSE_TRAP] = "trap"),
           .details = "These forward the call, return the matching CL_INVALID_* error, abort, or "
                      "stop a debugger and then forward the call. They act on errors, not notes.")
CLT_OPTION(char *, suppressions, NULL, "suppressions", CLT_VALUE_INPUT, "=FILE",
           "leave out findings that match ID:PATTERN lines",
           .commands = "run sweep replay report snapshot diff",
           .details = "A pattern is a substring, with *, ^ and $, of the function, file or module "
                      "of any frame. A rule may also list a stack, and limit how much it hides.")
CLT_OPTION(char *, gen_suppressions, NULL, "gen-suppressions", CLT_VALUE_OUTPUT, "=FILE",
           "write a rule for each error, which hides no more", .commands = "run sweep replay report")
CLT_OPTION(unsigned, stack_depth, 32, "stack-depth", CLT_VALUE_NUMBER, "=N",
           "frames kept, or 0 for no stacks", .commands = "run sweep",
           .refusal = "is not a number of frames", .most = CLT_STACK_DEPTH_MAX)
CLT_OPTION(bool, runtime_frames, true, "runtime-frames", CLT_VALUE_SWITCH, "",
           "record Python and Java frames", .commands = "run sweep")
CLT_OPTION(bool, full_stacks, false, "full-stacks", CLT_VALUE_SWITCH, "",
           "show every frame, and whole names",
           .commands = "run sweep replay report snapshot diff top",
           .details = "Without it, text shows the user's own frames and folds those of libraries.")
CLT_OPTION(bool, debuginfod, false, "debuginfod", CLT_VALUE_SWITCH, "",
           "ask the servers in DEBUGINFOD_URLS for symbols",
           .commands = "run sweep replay snapshot top")
CLT_OPTION(bool, strict, false, "strict", CLT_VALUE_SWITCH, "",
           "count non-portable use as an error",
           .commands = "run sweep replay report snapshot diff")
CLT_OPTION(uint64_t, errors, 0, "error", CLT_VALUE_WORD_SET, "=ID,...",
           "make these findings errors", .commands = "run sweep replay report snapshot diff",
           .refusal = "is no finding id", .words = clt_severity_words, .opposite = "no-error",
           .details = "The word reachable stands for leaks whose objects are all still reachable.")
CLT_OPTION(uint64_t, notes, 0, "no-error", CLT_VALUE_WORD_SET, "=ID,...",
           "make these findings notes", .commands = "run sweep replay report snapshot diff",
           .refusal = "is no finding id", .words = clt_severity_words, .opposite = "error",
           .details = "Both may be repeated, and the last word on an id wins.")
CLT_OPTION(unsigned, checks, 0, "check", CLT_VALUE_WORD_SET, "=CHECK,...",
           "also run these checks, to find missing waits", .commands = "run sweep",
           .refusal = "is no optional check", .words = clt_check_words,
           .details = "That follows the order of commands, and reports races, uses of mapped or "
                      "freed memory, changed sources, missing flushes and backlogs.")
CLT_OPTION(unsigned, scan_limit, 10000, "scan-limit", CLT_VALUE_NUMBER, "=MS",
           "time to tell lost leaks from reachable, or 0", .commands = "run sweep",
           .refusal = "is not a number of milliseconds", .most = 3600000)
CLT_OPTION(char *[CLT_OBSERVERS_MAX], observers, {0}, "observer", CLT_VALUE_PLUGIN, "=PLUGIN",
           "load a plug-in; may be repeated", .commands = "run sweep replay",
           .details = "Each of up to 16 is a shared library that exports clt_plugin_init.")
CLT_OPTION(bool, audit, false, "attach", CLT_VALUE_WORD, "=WAY",
           "way in, where audit also finds a loader opened by path", .commands = "run sweep",
           .refusal = "is not a way to attach", .words = CLT_WORDS("auto", "audit"),
           .details = "Use audit for a loader without layers that the program opens by its path "
                      "or through DT_RPATH.")
CLT_OPTION(enum clt_sandbox, sandbox, CLT_SANDBOX_AUTO, "sandbox", CLT_VALUE_WORD, "=WHEN",
           "avoid the system calls that a filter may kill on", .commands = "run sweep",
           .refusal = "is not a time to avoid them",
           .words = CLT_WORDS([CLT_SANDBOX_AUTO] = "auto", [CLT_SANDBOX_ALWAYS] = "always",
                              [CLT_SANDBOX_NEVER] = "never"),
           .details = "With auto, that is once the program has installed a seccomp filter.")
CLT_OPTION(unsigned, quarantine, 0, "quarantine", CLT_VALUE_NUMBER, "[=COUNT]",
           "delay last releases, so no address is reused", .commands = "run sweep",
           .refusal = "is not a count of objects", .most = 16777216, .implied = 4096,
           .details = "A stale handle then cannot hit a new object at the same address.")
CLT_OPTION(char *, fail_function, NULL, "fail", CLT_VALUE_CALL, "=FUNCTION@N",
           "make the Nth call of FUNCTION fail", .commands = "run")
CLT_OPTION(uint64_t, fail_site, 0, "fail-site", CLT_VALUE_HASH, "=HASH",
           "fail the first call at a site that sweep names", .commands = "run",
           .refusal = "is not a site's hash of up to 16 hexadecimal digits")
CLT_OPTION(char *, trace, NULL, "trace", CLT_VALUE_OUTPUT_FOLDER, "=DIR",
           "record a CTF trace in DIR", .commands = "run",
           .details = "It holds every call and lifetime event.")
/* Fails the tracker's own Nth allocation. */
CLT_OPTION(unsigned long, fail_alloc, 0, "fail-alloc", CLT_VALUE_NUMBER, "=N", NULL,
           .commands = "run sweep", .refusal = "is not a whole number")
