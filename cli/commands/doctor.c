/* `cltrack doctor`: shows the loader and the drivers, and proves on each that tracking works. */
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/commands/commands.h"
#include "cli/probe/probe.h"
#include "cli/supervise/signals.h"
#include "cli/supervise/timed_run.h"
#include "cli/support/install.h"
#include "config.h"
#include "report/formats/text_format.h"
#include "report/support/xalloc.h"

#define TIMEOUT_SECONDS 60
#define PLATFORMS_MAX 64
/* The probe's status when it did not exit. */
#define PROBE_DIED (-1)

struct outcome {
    int status;
    bool was_seen;   /* its calls came through the tracker */
    bool found_leak; /* the planted one, and nothing else */
    bool has_stack;  /* with the probe's own frame first */
};

static void examine(const struct clt_report *report, struct outcome *outcome)
{
    outcome->was_seen = report->process_count > 0;
    if (report->finding_count != 1)
        return;
    const struct clt_report_finding *finding = report->findings[0];
    outcome->found_leak = finding->id == CLT_FINDING_LEAK && finding->kind == CLT_BUFFER &&
                          finding->count == 1 && finding->bytes == CLT_PROBE_LEAKED_BYTES;
    const struct clt_backtrace *stack = finding->stacks[CLT_ROLE_CREATED];
    const char *module = stack && stack->depth > 0 ? stack->frames[0]->module : NULL;
    outcome->has_stack = module && strstr(module, "/" CLT_MODULE_FOLDER "/probe");
}

/* With `ways` 0, the probe runs without cltrack, and what it prints is shown. */
static struct outcome run_probe(char *probe, char *task, unsigned platform, enum clt_way ways)
{
    char *index = clt_xasprintf("%u", platform);
    struct clt_timed_run timed_run = {
        .program = (char *[]){probe, task, index, NULL},
        .setup.requests.options = &clt_default_options,
        .ways = ways,
        .timeout = TIMEOUT_SECONDS,
        .shows_output = !ways,
    };
    struct clt_timed_run_result result;
    struct outcome outcome = {.status = PROBE_DIED};
    fflush(stdout);
    if (clt_run_timed(&timed_run, &result) == CLT_STATUS_OK) {
        if (result.interruption)
            clt_signal_reraise(result.interruption);
        if (WIFEXITED(result.wait_status))
            outcome.status = WEXITSTATUS(result.wait_status);
        examine(result.report, &outcome);
        clt_report_free(result.report);
    }
    free(index);
    return outcome;
}

static bool check_loader(char *probe)
{
    int status = run_probe(probe, "loader", 0, 0).status;
    if (status == CLT_PROBE_NO_LOADER)
        puts("loader:   none: libOpenCL.so.1 is not on the search path; install one, such as "
             "ocl-icd-libopencl1");
    else if (status == CLT_PROBE_NO_PLATFORM)
        puts("driver:   none: install one, such as pocl-opencl-icd, and check "
             "/etc/OpenCL/vendors and OCL_ICD_VENDORS");
    else if (status != CLT_PROBE_OK)
        puts("driver:   one crashed or hung without cltrack; choose drivers with OCL_ICD_VENDORS");
    if (status != CLT_PROBE_OK)
        return false;

    if (run_probe(probe, "loader", 0, CLT_WAY_LAYER).was_seen)
        puts("layers:   supported");
    else
        puts("layers:   not supported by this loader: the command and -lcltrack work, "
             "OPENCL_LAYERS does not");
    return true;
}

static bool prove_tracking(char *probe, unsigned platform)
{
    struct outcome outcome = run_probe(probe, "leak", platform, CLT_WAY_BOTH);
    const char *fault = NULL;
    if (outcome.status != CLT_PROBE_OK)
        fault = run_probe(probe, "leak", platform, 0).status == CLT_PROBE_OK
                    ? "the test program works only without cltrack"
                    : "the driver cannot make a context and two buffers, even without cltrack";
    else if (!outcome.was_seen)
        fault = "no call reached the tracker; try --attach=audit";
    else if (!outcome.found_leak)
        fault = "the report was not the one planted leak";
    else if (!outcome.has_stack)
        fault = "the planted leak has no call stack";

    if (fault)
        printf("  tracking: FAILED: %s\n", fault);
    else
        puts("  tracking: works: the planted leak was found, with its call stack");
    return !fault;
}

static bool check_drivers(char *probe)
{
    unsigned proven = 0;
    unsigned failed = 0;
    for (unsigned platform = 0; platform < PLATFORMS_MAX; platform++) {
        int status = run_probe(probe, "describe", platform, 0).status;
        if (status == CLT_PROBE_NO_PLATFORM)
            break;
        if (status == CLT_PROBE_NO_DEVICE) {
            puts("  device:   none, so there is nothing to try");
        } else if (status != CLT_PROBE_OK) {
            printf("driver:   number %u crashed or hung without cltrack\n", platform);
            return false;
        } else if (prove_tracking(probe, platform)) {
            proven++;
        } else {
            failed++;
        }
    }
    if (proven + failed == 0)
        puts("No driver has a device; pocl-opencl-icd gives one on any CPU.");
    return proven > 0 && failed == 0;
}

static void print_setting(const char *label, const char *value)
{
    fputs(label, stdout);
    clt_print_text(stdout, value);
    putchar('\n');
}

static void print_environment(void)
{
    static const char *const prefixes[] = {"OCL_ICD_",    "OPENCL_",   "CLTRACK_",
                                           "LD_PRELOAD=", "LD_AUDIT=", "LD_LIBRARY_PATH="};
    for (char **entry = environ; *entry; entry++) {
        for (size_t index = 0; index < sizeof prefixes / sizeof *prefixes; index++) {
            if (strncmp(*entry, prefixes[index], strlen(prefixes[index])) == 0)
                print_setting("set:      ", *entry);
        }
    }
}

static int run(struct clt_arguments *arguments)
{
    (void)arguments;
    puts("cltrack:  " CLT_VERSION_TEXT);
    char *library = clt_install_path(CLT_LIBRARY_FILE);
    char *probe = library ? clt_install_path(CLT_MODULE_FOLDER "/probe") : NULL;
    bool works = false;
    if (probe) {
        print_setting("library:  ", library);
        print_environment();
        works = check_loader(probe) && check_drivers(probe);
    }
    puts(works ? "cltrack works here." : "cltrack does not work here yet: see above.");
    free(library);
    free(probe);
    return works ? CLT_STATUS_OK : CLT_STATUS_FAILED;
}

const struct clt_command clt_doctor_command = {
    .name = "doctor",
    .summary = "show the loader and drivers, and prove that tracking works",
    .synopsis = "",
    .description =
        "Shows the OpenCL loader, its support for layers, and the drivers. On each driver\n"
        "it runs a tiny program with a planted leak, to prove that tracking works.",
    .notes = "The status is 0 if tracking works on every driver that has a device, else 1.",
    .operand_error = "doctor takes no operand",
    .run = run,
};
