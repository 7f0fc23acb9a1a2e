/* What takes seconds to show: growth, a hang, a thousand snapshots, and top in a terminal. */
#include "cli/supervise/ledger_of_pid.h"
#include "report/ledger/from_ledger.h"
#include "report/report.h"
#include "tests/cli/cli.h"

#define SNAPSHOTS 1000

Test(growth, a_pile_that_is_freed_at_the_end_is_noted_and_a_pool_is_not)
{
    struct run *pool = START(.program = "service", .arguments = LIST("pool"));
    struct run *run = RUN(.program = "service", .arguments = LIST("grow"));
    assert_clean(run_finish(pool));

    assert_status(run, 0);
    json_t *note = assert_finding(run, NULL, NULL);
    cr_expect_str_eq(text_at(note, "id"), "growth");
    cr_expect_str_eq(text_at(note, "severity"), "note");
    assert_frame(run, note, "created.0", "event");
    size_t samples = json_array_size(json_at(run->report, "processes.0.timeline"));
    cr_expect(samples > 6 && samples <= CLT_TIMELINE_MAX, "%zu samples", samples);
}

Test(growth, can_be_an_error_and_shows_what_its_objects_kept_alive)
{
    struct run *run =
        RUN(.program = "service", .arguments = LIST("tiles"), .options = LIST("error=growth"));
    assert_status(run, 23);
    json_t *growth = assert_finding(run, "growth", "sub-buffer");
    /* The two figures come from two passes over a running program. */
    long long kept = number_at(growth, "keeps_alive.0.count");
    assert_run(run, llabs(kept - number_at(growth, "count")) <= 1);
    assert_run(run, number_at(growth, "kept_alive_bytes") == kept * 4096);
    assert_reported(run, text_format("keeps alive: %lld released buffers", kept));
    assert_run(run, number_at(run->report, "summary.kept_alive_bytes") == 0);
}

Test(sweep, finds_a_hang_and_leaves_no_process)
{
    /* The run ends only when the child of the hanging program lets go of its output, too. */
    struct run *run =
        CLTRACK("sweep", "--timeout=2", "--show-output", program_path("error_paths"), "hang");
    assert_status(run, 23);
    assert_reported(run, "hang");
    assert_reported(run, "no end after 2 s");
}

static void expect_possible(const struct clt_report_finding *finding)
{
    static const struct {
        const char *call;
        uint64_t bytes;
    } made[CLT_KIND_COUNT] = {
        [CLT_CONTEXT] = {"clCreateContext", 0},
        [CLT_BUFFER] = {"clCreateBuffer", 4096},
        [CLT_SUB_BUFFER] = {"clCreateSubBuffer", 128},
        [CLT_EVENT] = {"clCreateUserEvent", 0},
    };
    if (finding->id == CLT_FINDING_INTERRUPTED_CALL) {
        cr_assert(finding->count <= 2 && finding->stacks[CLT_ROLE_USED]->call);
        return;
    }
    cr_assert(finding->id == CLT_FINDING_LIVE && finding->kind < CLT_KIND_COUNT);
    cr_assert(made[finding->kind].call && finding->stacks[CLT_ROLE_CREATED]);
    cr_assert_str_eq(finding->stacks[CLT_ROLE_CREATED]->call, made[finding->kind].call);
    cr_assert_eq(finding->bytes, finding->count * made[finding->kind].bytes);
}

Test(snapshot, a_thousand_of_a_busy_process_show_only_possible_objects)
{
    struct run *program = START(.program = "service", .arguments = LIST("churn"), .way = WAY_LAYER);
    run_await(program, "churning");
    size_t busy = 0;
    /* Only those that catch the threads with objects in hand count. */
    while (busy < SNAPSHOTS) {
        struct clt_pid_ledger *ledger = clt_pid_ledgers_open(program->pid, true);
        cr_assert_not_null(ledger);
        struct clt_report *report = clt_report_new(NULL, NULL);
        clt_report_add_ledger(report, ledger->reader, CLT_END_RUNNING);
        for (size_t index = 0; index < report->finding_count; index++)
            expect_possible(report->findings[index]);
        busy += report->finding_count > 1;
        clt_report_free(report);
        clt_pid_ledgers_close(ledger);
    }
    assert_clean(run_finish(program));
}

Test(top, draws_takes_keys_and_restores_a_terminal)
{
    struct run *program = START(STEPS("leak", "wait"));
    struct run *run =
        SCRIPT("term() { tmux -S tmux.socket -f /dev/null \"$@\"; };"
               "see() { for try in $(seq 600); do term capture-pane -p | grep \"$1\" && return;"
               "        sleep 0.05; done; term kill-server; exit 1; };"
               "term new-session -d -x 70 -y 5 \"stty -g >before; $0 top $PID; stty -g >after;"
               "                                  echo back; read line\";"
               "see 'buffer  *new_buffer .*[.][.][.]$'; term send-keys b; see 'by bytes'; term "
               "send-keys q; see back;"
               "term capture-pane -p | grep COUNT; term kill-server; cmp before after",
               .environment = LIST(text_format("PID=%s", await_pid(program)), "SHELL=/bin/sh"));
    assert_status(run, 0);
    assert_run(run, !strstr(run->out, "COUNT"));
    run_finish(program);
}
