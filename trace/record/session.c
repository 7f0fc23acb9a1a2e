/* Makes, and later removes, a session that records one run and loses nothing. */
#include "trace/record/session.h"

#include <inttypes.h>
#include <lttng/lttng.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "core/log.h"
#include "trace/payload.h"

#define CHANNEL "cltrack"
#define BLOCK_FOR_EVER (-1)
/* A process killed in the middle of an event loses that CPU's events since the last flush. */
#define FLUSH_MICROSECONDS 100000
#define POLL_MICROSECONDS 5000
#define PATIENCE_MILLISECONDS 60000

/* Each process gets this many sub-buffers for each CPU, in /dev/shm. */
static uint64_t sub_buffer_count(void)
{
    long processors = sysconf(_SC_NPROCESSORS_CONF);
    if (processors <= 8)
        return 8;
    return processors <= 32 ? 4 : 2;
}

static int add_channel(struct lttng_handle *handle, struct lttng_domain *domain)
{
    struct lttng_channel *channel = lttng_channel_create(domain);
    if (!channel)
        return -LTTNG_ERR_NOMEM;
    snprintf(channel->name, sizeof channel->name, CHANNEL);
    channel->attr.overwrite = 0;
    channel->attr.subbuf_size = CLT_TRACE_SUB_BUFFER_SIZE;
    channel->attr.num_subbuf = sub_buffer_count();
    channel->attr.switch_timer_interval = FLUSH_MICROSECONDS;
    int error = lttng_channel_set_blocking_timeout(channel, BLOCK_FOR_EVER);
    if (error >= 0)
        error = lttng_enable_channel(handle, channel);
    lttng_channel_destroy(channel);
    return error;
}

static int add_events(const struct clt_session *session)
{
    struct lttng_event *event = lttng_event_create();
    if (!event)
        return -LTTNG_ERR_NOMEM;
    event->type = LTTNG_EVENT_TRACEPOINT;
    event->loglevel_type = LTTNG_EVENT_LOGLEVEL_ALL;
    event->loglevel = -1;
    snprintf(event->name, sizeof event->name, "cltrack:*");
    char filter[32];
    snprintf(filter, sizeof filter, "run == %" PRIu32, session->run);
    int error = lttng_enable_event_with_filter(session->handle, event, CHANNEL, filter);
    lttng_event_destroy(event);
    return error;
}

static int configure(struct clt_session *session)
{
    /* In buffers shared by user, a process killed while writing would block the others for ever. */
    struct lttng_domain domain = {.type = LTTNG_DOMAIN_UST, .buf_type = LTTNG_BUFFER_PER_PID};
    session->handle = lttng_create_handle(session->name, &domain);
    if (!session->handle)
        return -LTTNG_ERR_NOMEM;
    int error = add_channel(session->handle, &domain);
    if (error >= 0)
        error = add_events(session);
    return error >= 0 ? lttng_start_tracing(session->name) : error;
}

static int create(const struct clt_session *session)
{
    struct lttng_session_descriptor *descriptor =
        lttng_session_descriptor_local_create(session->name, session->folder);
    enum lttng_error_code code =
        descriptor ? lttng_create_session_ext(descriptor) : LTTNG_ERR_INVALID;
    lttng_session_descriptor_destroy(descriptor);
    return code == LTTNG_OK ? 0 : -(int)code;
}

static void destroy(struct clt_session *session)
{
    struct lttng_destruction_handle *destruction = NULL;
    if (lttng_destroy_session_ext(session->name, &destruction) == LTTNG_OK)
        lttng_destruction_handle_wait_for_completion(destruction, PATIENCE_MILLISECONDS);
    lttng_destruction_handle_destroy(destruction);
    lttng_destroy_handle(session->handle);
    session->handle = NULL;
}

bool clt_session_start(struct clt_session *session)
{
    snprintf(session->name, sizeof session->name, "cltrack-%" PRIu32, session->run);
    int error = create(session);
    if (error >= 0 && (error = configure(session)) < 0)
        destroy(session);
    if (error < 0)
        clt_log("trace: LTTng cannot record into '%s': %s", session->folder, lttng_strerror(error));
    return error >= 0;
}

static int stop_and_drain(const struct clt_session *session)
{
    int status = lttng_stop_tracing_no_wait(session->name);
    if (status < 0 && status != -LTTNG_ERR_TRACE_ALREADY_STOPPED)
        return status;
    for (long waited = 0; waited < PATIENCE_MILLISECONDS * 1000L; waited += POLL_MICROSECONDS) {
        status = lttng_data_pending(session->name);
        if (status <= 0)
            return status;
        usleep(POLL_MICROSECONDS);
    }
    return -LTTNG_ERR_UST_STOP_FAIL;
}

static uint64_t count_discarded(const struct clt_session *session)
{
    struct lttng_channel *channels = NULL;
    uint64_t discarded = 0;
    if (lttng_list_channels(session->handle, &channels) > 0)
        lttng_channel_get_discarded_event_count(channels, &discarded);
    free(channels);
    return discarded;
}

bool clt_session_finish(struct clt_session *session)
{
    int error = stop_and_drain(session);
    uint64_t discarded = count_discarded(session);
    destroy(session);
    if (error < 0)
        clt_log("trace: '%s' may be incomplete, since its session did not end well: %s",
                session->folder, lttng_strerror(error));
    if (discarded)
        clt_log("trace: '%s' lacks %" PRIu64 " events that LTTng discarded; do not unset "
                "LTTNG_UST_ALLOW_BLOCKING in the program's environment",
                session->folder, discarded);
    return error >= 0 && !discarded;
}
