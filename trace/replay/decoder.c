/* Finds decoders by name, and runs them with the memory and the origin of one event. */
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

const struct clt_decoder *clt_decoder_find(const char *event)
{
    static struct clt_table by_name;
    for (size_t i = clt_table_count(&by_name); i < clt_decoder_count; i++) {
        const char *name = clt_decoders[i].event;
        *(size_t *)clt_table_get(&by_name, name, strlen(name), sizeof i, NULL) = i;
    }
    const size_t *index = clt_table_find(&by_name, event, strlen(event));
    return index ? &clt_decoders[*index] : NULL;
}

const struct clt_field *clt_decoder_field(const struct clt_decoder *decoder, const char *name)
{
    for (size_t i = 0; i < decoder->field_count; i++)
        if (strcmp(decoder->fields[i].name, name) == 0)
            return &decoder->fields[i];
    return NULL;
}

bool clt_decoder_is_wanted(const struct clt_decoder *decoder)
{
    return decoder->function < 0 || clt_event_is_observed(CLT_EVENT_ENTRY + decoder->function) ||
           clt_event_is_observed(CLT_EVENT_EXIT + decoder->function);
}

void clt_decoder_run(const struct clt_decoder *decoder, const union clt_trace_payload *payload,
                     uint64_t time, uint32_t host)
{
    clt_traced.origin =
        (struct clt_origin){time, (uint32_t)payload->from.pid, (uint32_t)payload->from.tid};
    clt_traced_select(host);
    decoder->dispatch(decoder, payload);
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
