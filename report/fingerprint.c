/* Gives each finding of a report the shortest description that is its own, and hashes that. */
#include "report/fingerprint.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "core/fnv.h"
#include "report/names.h"
#include "report/support/xalloc.h"

#define DIGITS 16

struct step {
    uint64_t hash;     /* of the description so far */
    uint64_t position; /* the frame's line, else its offset */
};

/* A step for each frame of the outline, and a last one for the file of the first. */
struct description {
    const struct clt_report_finding *finding;
    struct step *steps;
    size_t count;
};

const char *clt_lasting_call(const struct clt_report_finding *finding,
                             const struct clt_backtrace *stack)
{
    bool makes_program = finding->kind == CLT_PROGRAM && !clt_finding_is_misuse(finding->id);
    return stack && !makes_program ? stack->call : NULL;
}

unsigned clt_size_class(const struct clt_report_finding *finding, const struct clt_outline *outline)
{
    if (outline->depth == 0 || outline->frames[0]->function || finding->count == 0 ||
        clt_finding_traits[finding->id].counts != CLT_COUNTS_OBJECTS)
        return 0;
    uint64_t size = finding->bytes / finding->count;
    return size ? 64 - __builtin_clzll(size) : 0;
}

/* With the text's NUL. Users store the results, so it takes words and no enum values. */
static uint64_t mix(uint64_t hash, const char *text)
{
    text = text ? text : "";
    return clt_fnv(hash, text, strlen(text) + 1);
}

static uint64_t mix_number(uint64_t hash, int64_t number)
{
    char text[24];
    snprintf(text, sizeof text, "%" PRId64, number);
    return mix(hash, text);
}

static struct description describe(const struct clt_report_finding *finding)
{
    const struct clt_backtrace *stack = clt_finding_stack(finding);
    struct clt_outline outline;
    clt_outline_of(stack, &outline);
    uint64_t hash = mix(CLT_FNV_START, clt_id_name(finding->id));
    hash = mix(mix(hash, clt_kind_word(finding->kind)), clt_lasting_call(finding, stack));
    hash = mix_number(mix_number(hash, finding->argument), clt_size_class(finding, &outline));
    hash = finding->error ? mix_number(hash, finding->error) : hash;

    struct step *steps = clt_xcalloc(outline.depth + 1, sizeof *steps);
    for (size_t index = 0; index < outline.depth; index++) {
        const struct clt_source_frame *frame = outline.frames[index];
        hash = mix(hash, clt_outline_name(frame));
        steps[index] = (struct step){hash, frame->line ? frame->line : frame->offset};
    }
    const char *file = outline.depth ? outline.frames[0]->file : NULL;
    steps[outline.depth].hash = mix(hash, file ? basename(file) : NULL);
    return (struct description){finding, steps, outline.depth + 1};
}

static size_t shared_steps(const struct description *left, const struct description *right)
{
    size_t count = 0;
    while (count < MIN(left->count, right->count) &&
           left->steps[count].hash == right->steps[count].hash)
        count++;
    return count;
}

static bool is_alike(const struct description *left, const struct description *right)
{
    return left->count == right->count && shared_steps(left, right) == left->count;
}

static int by_steps(const void *first, const void *second)
{
    const struct description *left = first, *right = second;
    size_t shared = shared_steps(left, right);
    if (shared < MIN(left->count, right->count))
        return CLT_COMPARE(left->steps[shared].hash, right->steps[shared].hash);
    int order = CLT_COMPARE(left->count, right->count);
    for (size_t index = 0; order == 0 && index < left->count; index++)
        order = CLT_COMPARE(left->steps[index].position, right->steps[index].position);
    for (int role = 0; order == 0 && role < CLT_ROLE_COUNT; role++)
        order = clt_backtrace_compare(left->finding->stacks[role], right->finding->stacks[role]);
    if (order == 0)
        order = CLT_COMPARE(left->finding->expected, right->finding->expected);
    return order ? order : CLT_COMPARE(left->finding->other_kind, right->finding->other_kind);
}

void clt_fingerprints_add(struct clt_table *fingerprints, const struct clt_report *report)
{
    size_t count = report->finding_count;
    struct description *all = clt_xcalloc(count, sizeof *all);
    for (size_t index = 0; index < count; index++)
        all[index] = describe(report->findings[index]);
    clt_array_sort(all, count, sizeof *all, by_steps);

    /* Once sorted, no description shares more steps with a run of equal ones than its neighbours.
     */
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && is_alike(&all[start], &all[end]))
            end++;
        size_t before = start > 0 ? shared_steps(&all[start - 1], &all[start]) : 0;
        size_t after = end < count ? shared_steps(&all[start], &all[end]) : 0;
        size_t last = MIN(MAX(before, after), all[start].count - 1);
        for (size_t index = start; index < end; index++) {
            char *text = clt_table_get(fingerprints, &all[index].finding, sizeof all[index].finding,
                                       DIGITS + 1, NULL);
            snprintf(text, DIGITS + 1, "%016" PRIx64,
                     mix_number(all[start].steps[last].hash, (int64_t)(index - start)));
        }
    }
    for (size_t index = 0; index < count; index++)
        free(all[index].steps);
    free(all);
}

const char *clt_fingerprint_of(const struct clt_table *fingerprints,
                               const struct clt_report_finding *finding)
{
    return clt_table_find(fingerprints, &finding, sizeof finding);
}
