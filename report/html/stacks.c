/* Stacks for the page, with the frames, folds and names that the text format chooses. */
#include "report/html/stacks.h"

#include <stdlib.h>

#include "report/formats/text_stack.h"
#include "report/html/words.h"
#include "report/names.h"

/* Frames that read the same are one, whatever their offsets. */
struct frame_key {
    const char *function;
    const char *position;
    const char *path;
    uint64_t inlined; /* wide, for no padding */
};

struct listed_frame {
    size_t index;
    const struct clt_source_frame *frame;
};

json_t *clt_page_stack(struct clt_page_stacks *lists, const struct clt_backtrace *stack)
{
    if (!stack)
        return NULL;
    bool added;
    size_t *index = clt_table_get(&lists->stacks, &stack, sizeof stack, sizeof *index, &added);
    if (added)
        *index = clt_table_count(&lists->stacks) - 1;
    return clt_json_count(*index);
}

static json_t *frame_index(struct clt_page_stacks *lists, const struct clt_backtrace *stack,
                           size_t index)
{
    const struct clt_source_frame *frame = stack->frames[index];
    struct clt_strbuf position;
    clt_print_position(clt_strbuf_open(&position), stack, index);
    clt_strbuf_close(&position);
    struct frame_key key = {frame->function, clt_text_intern(position.text), frame->path,
                            frame->inlined};
    free(position.text);
    bool added;
    struct listed_frame *listed =
        clt_table_get(&lists->frames, &key, sizeof key, sizeof *listed, &added);
    if (added)
        *listed = (struct listed_frame){clt_table_count(&lists->frames) - 1, frame};
    return clt_json_count(listed->index);
}

/* {"words", "frames"} for a run of library frames. `next` is the first frame not yet listed. */
static json_t *run_json(struct clt_page_stacks *lists, const struct clt_backtrace *stack,
                        struct clt_stack_line run, size_t next)
{
    json_t *frames = json_array();
    for (; next < stack->depth && json_array_size(frames) < run.folded; next++) {
        if (!clt_backtrace_is_interpreter(stack, next))
            json_array_append_new(frames, frame_index(lists, stack, next));
    }
    struct clt_strbuf words;
    clt_print_run(clt_strbuf_open(&words), stack, run);
    return json_pack("{so so}", "words", clt_words_of_draft(&words), "frames", frames);
}

/* Its "lines" are frames and runs, innermost first. Its "place" is the frame that names it. */
static json_t *stack_json(struct clt_page_stacks *lists, const struct clt_backtrace *stack)
{
    struct clt_stack_line lines[CLT_BACKTRACE_DEPTH_MAX];
    size_t count = clt_stack_lines(stack, lines);
    json_t *items = json_array();
    for (size_t at = 0; at < count; at++) {
        size_t next = at > 0 ? lines[at - 1].index + 1 : 0;
        json_array_append_new(items, lines[at].folded ? run_json(lists, stack, lines[at], next)
                                                      : frame_index(lists, stack, lines[at].index));
    }
    json_t *object = json_pack("{so}", "lines", items);
    clt_json_put(object, "call", clt_words_of_text(stack->call));
    if (stack->depth > 0)
        clt_json_put(object, "place", frame_index(lists, stack, stack->place));
    return object;
}

static json_t *frame_json(struct clt_page_stacks *lists, const struct listed_frame *listed)
{
    const struct frame_key *key = clt_table_key(listed);
    const struct clt_source_frame *frame = listed->frame;
    const char *name = clt_shown_function(frame);
    json_t *object = json_object();
    clt_json_put(object, "name", clt_words_of_text(name));
    if (name != frame->function)
        clt_json_put(object, "full_name", clt_words_of_text(frame->function));
    clt_json_put(object, "position", clt_json_text(key->position));
    clt_json_put(object, "module", clt_words_of_text(frame->module));
    if (frame->language != CLT_LANGUAGE_NATIVE)
        clt_json_put(object, "language", json_string(clt_language_name(frame->language)));
    if (frame->inlined)
        clt_json_put(object, "inlined", json_true());
    if (frame->path && frame->line) {
        clt_json_put(object, "source", clt_json_count(clt_excerpts_want(&lists->excerpts, frame)));
        clt_json_put(object, "line", clt_json_count(frame->line));
    }
    return object;
}

void clt_page_stacks_print(struct clt_page_stacks *lists, const struct clt_report *report,
                           FILE *out)
{
    fputs("\"stacks\": [", out);
    for (size_t *index = clt_table_first(&lists->stacks); index; index = clt_table_next(index)) {
        const struct clt_backtrace *const *stack = clt_table_key(index);
        clt_json_print_item(stack_json(lists, *stack), *index, out);
    }
    fputs("],\n\"frames\": [", out);
    for (const struct listed_frame *listed = clt_table_first(&lists->frames); listed;
         listed = clt_table_next(listed))
        clt_json_print_item(frame_json(lists, listed), listed->index, out);
    fputs("],\n\"sources\": [", out);
    clt_excerpts_print(&lists->excerpts, report, out);
    fputc(']', out);
    clt_table_clear(&lists->stacks);
    clt_table_clear(&lists->frames);
}
