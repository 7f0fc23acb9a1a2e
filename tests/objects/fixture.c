/* Sets up and checks the objects that tests share. */
#include "tests/objects/fixture.h"

clt_device device;
clt_context context;
clt_queue queue;

static unsigned finding_count;
static clt_finding_event latest;
static _Atomic unsigned failure_count;
static const char *_Atomic latest_failure, *_Atomic latest_cause;

static void note_finding(const clt_finding_event *event, void *user)
{
    (void)user;
    if (event->id == CLT_FINDING_FAILED_CALL) {
        failure_count++;
        latest_failure = clt_site_function(event->used);
        latest_cause = event->cause;
        return;
    }
    finding_count++;
    latest = *event;
}

void prepare_for(enum driver driver)
{
    driver_select(driver);
    setenv("CLTRACK_OPTIONS", "quiet=1:log-path=/dev/null", 1);
    cr_assert(clt_on_finding(note_finding, NULL, NULL));
}

void open_on(enum driver driver)
{
    prepare_for(driver);
    device = clt_device_best(NULL);
    context = clt_context_create(&device, 1);
    queue = clt_queue_create(context, device, 0);
    assert_ok(clt_status(queue));
}

void open_on_test_driver(void)
{
    open_on(DRIVER_TEST);
}

void close_all(void)
{
    if (clt_is_held(context))
        assert_ok(clt_release(context));
    cr_assert_eq(clt_each_held_since(CLT_MARK_START, NULL, NULL), 0, "objects are left");
    cr_assert_eq(finding_count, 0, "unexpected %s of a %s in %s", clt_finding_name(latest.id),
                 clt_kind_name(latest.kind), clt_site_function(latest.used));
    cr_assert_eq(failure_count, 0, "unexpected failure of %s", latest_failure);
}

void close_on_test_driver(void)
{
    close_all();
    test_driver()->drain();
    cr_assert_eq(test_driver()->live_total(), 0);
    cr_assert_eq(test_driver()->stale_calls(), 0);
}

clt_buffer new_buffer(size_t size)
{
    clt_buffer buffer = clt_buffer_allocate(context, 0, size);
    assert_ok(clt_status(buffer));
    return buffer;
}

clt_kernel new_scale_kernel(void)
{
    clt_kernel kernel = clt_kernel_create(clt_program_build(context, SCALE_SOURCE, NULL), "scale");
    assert_ok(clt_status(kernel));
    return kernel;
}

clt_finding_event expect_findings(unsigned count, clt_finding_id id)
{
    cr_assert_eq(finding_count, count, "%u findings, not %u", finding_count, count);
    cr_assert_eq(latest.id, id, "the finding is %s", clt_finding_name(latest.id));
    finding_count = 0;
    return latest;
}

const char *expect_failures(unsigned count)
{
    cr_assert_eq(failure_count, count, "%u calls failed, not %u", failure_count, count);
    failure_count = 0;
    return latest_cause ? latest_cause : "";
}

void assert_error_at(int line, cl_int code, const char *call, const char *text)
{
    failure_count = 0;
    const clt_error *error = clt_last_error();
    cr_assert(error->code == code && strcmp(error->name, clt_error_name(code)) == 0 &&
                  strcmp(error->call, call) == 0 && strstr(error->message, text),
              "line %d: wanted %s from %s with '%s', but got: %s", line, clt_error_name(code), call,
              text, error->message);
}
