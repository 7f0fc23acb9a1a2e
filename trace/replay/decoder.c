/* Finds events by name, and hands each on with its own memory and origin. */
#include "trace/replay/decoder.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

#include "report/support/table.h"
#include "report/support/xalloc.h"
#include "trace/replay/traced.h"

struct piece {
    struct piece *next;
    alignas(max_align_t) char bytes[];
};

static struct piece *pieces;

const struct clt_trace_event *clt_decoder_find(const char *name)
{
    static struct clt_table by_name;
    for (size_t i = clt_table_count(&by_name); i < CLT_TRACE_EVENT_COUNT; i++) {
        const char *known = clt_trace_events[i].name;
        *(size_t *)clt_table_get(&by_name, known, strlen(known), sizeof i, NULL) = i;
    }
    const size_t *index = clt_table_find(&by_name, name, strlen(name));
    return index ? &clt_trace_events[*index] : NULL;
}

const struct clt_field *clt_decoder_field(const struct clt_trace_event *event, const char *name)
{
    for (size_t i = 0; i < event->field_count; i++)
        if (strcmp(event->fields[i].name, name) == 0)
            return &event->fields[i];
    return NULL;
}

bool clt_decoder_is_wanted(const struct clt_trace_event *event)
{
    return event->function < 0 || clt_event_is_observed(CLT_EVENT_ENTRY + event->function) ||
           clt_event_is_observed(CLT_EVENT_EXIT + event->function);
}

void clt_decoder_run(const struct clt_trace_event *event, const union clt_trace_payload *payload,
                     uint64_t time, uint32_t host)
{
    clt_traced.origin =
        (struct clt_origin){time, (uint32_t)payload->from.pid, (uint32_t)payload->from.tid};
    clt_traced_select(host);
    if (event->function >= 0)
        clt_traced_call((unsigned)event->function,
                        event - clt_trace_events == CLT_TRACE_CALL(event->function, true));
    if (clt_decoder_is_wanted(event))
        clt_decoder_dispatch(event, payload);
    while (pieces) {
        struct piece *next = pieces->next;
        free(pieces);
        pieces = next;
    }
}

void *clt_scratch(size_t size)
{
    struct piece *piece = clt_xcalloc(1, sizeof *piece + size);
    piece->next = pieces;
    pieces = piece;
    return piece->bytes;
}

void clt_store_element(void *elements, size_t size, size_t index, uint64_t bits)
{
    char *place = (char *)elements + index * size;
    if (size == sizeof(uint64_t))
        memcpy(place, &bits, size);
    else if (size == sizeof(uint32_t))
        memcpy(place, &(uint32_t){(uint32_t)bits}, size);
    else
        *place = (char)bits;
}

const char *clt_span_text(struct clt_span span)
{
    return span.length ? memcpy(clt_scratch(span.length + 1), span.data, span.length) : NULL;
}
