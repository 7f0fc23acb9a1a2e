/* Safe construction and printing of Jansson values. */
#include "report/formats/json_value.h"

#include <stdlib.h>
#include <string.h>

#include "report/findings.h"
#include "report/formats/text.h"
#include "report/formats/text_format.h"
#include "report/names.h"
#include "report/support/xalloc.h"

/* The timelines of many processes share this many samples, but keep at least the second figure. */
#define SAMPLES_IN_ALL 65536
#define SAMPLES_AT_LEAST 8

json_t *clt_json_text(const char *text)
{
    json_t *string = json_string(text);
    if (string || !text)
        return string;
    char *valid = clt_xcalloc(strlen(text) + 1, strlen("\uFFFD"));
    for (char *end = valid; *text;) {
        size_t length = clt_utf8_length(text);
        end = length ? mempcpy(end, text, length) : stpcpy(end, "\uFFFD");
        text += length ? length : 1;
    }
    string = clt_xcheck(json_string(valid));
    free(valid);
    return string;
}

json_t *clt_json_count(uint64_t count)
{
    return clt_xcheck(json_integer(count > INT64_MAX ? INT64_MAX : (json_int_t)count));
}

void clt_json_put(json_t *object, const char *key, json_t *value)
{
    if (value && json_object_set_new_nocheck(object, key, value) != 0)
        clt_xcheck(NULL);
}

void clt_json_put_some(json_t *object, const char *key, json_t *value)
{
    if (json_array_size(value) || json_object_size(value))
        clt_json_put(object, key, value);
    else
        json_decref(value);
}

void clt_json_print(json_t *value, size_t flags, FILE *out)
{
    char *text = clt_xcheck(json_dumps(value, flags | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(9)));
    /* Jansson leaves DEL as it is, and a # may start a command to a CI runner. */
    for (const char *rest = text; *rest; rest += *rest != '\0') {
        size_t length = strcspn(rest, "\x7f#");
        fwrite(rest, 1, length, out);
        rest += length;
        if (*rest)
            fprintf(out, clt_printable_length(rest) ? "%c" : "\\u%04X", *rest);
    }
    free(text);
    json_decref(value);
}

void clt_json_print_item(json_t *value, size_t index, FILE *out)
{
    fputs(index ? ",\n  " : "\n  ", out);
    clt_json_print(value, 0, out);
}

static json_t *frame_json(const struct clt_backtrace *stack, size_t index)
{
    const struct clt_source_frame *frame = stack->frames[index];
    json_t *object = json_object();
    clt_json_put(object, "function", clt_json_text(frame->function));
    clt_json_put(object, "alias", clt_json_text(frame->alias));
    clt_json_put(object, "file", clt_json_text(frame->file));
    if (frame->line)
        clt_json_put(object, "line", clt_json_count(frame->line));
    if (frame->path != frame->file)
        clt_json_put(object, "path", clt_json_text(frame->path));
    clt_json_put(object, "module", clt_json_text(frame->module));
    clt_json_put(object, "offset", clt_json_count(frame->offset));
    if (frame->inlined)
        clt_json_put(object, "inlined", json_true());
    if (frame->replaced)
        clt_json_put(object, "replaced", json_true());
    if (frame->language != CLT_LANGUAGE_NATIVE)
        clt_json_put(object, "language", json_string(clt_language_name(frame->language)));
    if (clt_backtrace_origin(stack, index) != CLT_ORIGIN_USER)
        clt_json_put(object, "library", json_true());
    return object;
}

json_t *clt_json_place(const struct clt_backtrace *stack)
{
    return stack && clt_backtrace_place(stack) ? frame_json(stack, stack->place) : NULL;
}

json_t *clt_json_stack(const struct clt_backtrace *stack)
{
    if (!stack)
        return NULL;
    json_t *frames = json_array();
    for (size_t index = 0; index < stack->depth; index++)
        json_array_append_new(frames, frame_json(stack, index));
    return frames;
}

json_t *clt_json_kind(clt_kind kind)
{
    return kind == CLT_NO_KIND ? NULL : json_string(clt_kind_name(kind));
}

json_t *clt_json_finding_head(const struct clt_report_finding *finding, const char *fingerprint)
{
    json_t *object = json_object();
    clt_json_put(object, "id", json_string(clt_id_name(finding->id)));
    clt_json_put(object, "fingerprint", json_string(fingerprint));
    clt_json_put(object, "severity", json_string(finding->is_error ? "error" : "note"));
    clt_json_put(object, "kind", clt_json_kind(finding->kind));
    const struct clt_backtrace *stack = clt_finding_stack(finding);
    clt_json_put(object, "call", clt_json_text(stack ? stack->call : NULL));
    clt_json_put(object, "site", clt_json_place(stack));
    return object;
}

json_t *clt_json_headline(const struct clt_report_finding *finding)
{
    struct clt_strbuf headline;
    clt_print_headline(clt_strbuf_open(&headline), finding);
    clt_strbuf_close(&headline);
    json_t *string = clt_json_text(headline.text);
    free(headline.text);
    return string;
}

json_t *clt_json_timeline(const struct clt_report_process *process, size_t process_count)
{
    size_t limit = SAMPLES_IN_ALL / process_count;
    size_t count = process->sample_count;
    struct clt_sample *samples = clt_timeline_thin(
        process->timeline, &count, limit > SAMPLES_AT_LEAST ? limit : SAMPLES_AT_LEAST);
    json_t *timeline = json_array();
    for (size_t index = 0; index < count; index++)
        json_array_append_new(timeline, json_pack("[f o o]", samples[index].seconds,
                                                  clt_json_count(samples[index].objects),
                                                  clt_json_count(samples[index].bytes)));
    free(samples);
    return timeline;
}
