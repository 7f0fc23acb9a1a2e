/* Chooses the frames of a stack that are shown, and prints them. */
#include "report/formats/text_stack.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "report/formats/text_format.h"
#include "report/symbols/function_name.h"

bool clt_full_stacks;

const char *clt_shown_function(const struct clt_source_frame *frame)
{
    if (clt_full_stacks || !frame->function || frame->language != CLT_LANGUAGE_NATIVE)
        return frame->function;
    char *shortened = clt_function_name_shorten(frame->function);
    const char *name = clt_text_intern(shortened);
    free(shortened);
    return name ? name : frame->function;
}

size_t clt_stack_lines(const struct clt_backtrace *stack,
                       struct clt_stack_line lines[CLT_BACKTRACE_DEPTH_MAX])
{
    size_t count = 0;
    for (size_t index = 0; index < stack->depth; index++) {
        if (clt_full_stacks || clt_backtrace_tells(stack, index)) {
            lines[count++] = (struct clt_stack_line){index, 0};
            continue;
        }
        if (clt_backtrace_is_interpreter(stack, index))
            continue;
        if (count == 0 || lines[count - 1].folded == 0)
            lines[count++] = (struct clt_stack_line){index, 0};
        struct clt_stack_line *run = &lines[count - 1];
        run->folded++;
        if (stack->frames[index]->function || !stack->frames[run->index]->function)
            run->index = index;
    }
    return count;
}

void clt_print_run(FILE *out, const struct clt_backtrace *stack, struct clt_stack_line run)
{
    fputs(clt_count_words(run.folded, "library frame").text, out);
    const struct clt_source_frame *outermost = stack->frames[run.index];
    if (outermost->function) {
        fputs(" of ", out);
        clt_print_text(out, clt_shown_function(outermost));
    }
    if (!outermost->line && clt_is_shared_library(outermost->module)) {
        fputs(" in ", out);
        clt_print_text(out, basename(outermost->module));
    }
}

/* The function by which the stack entered the library of a frame, as far as it has a name. */
static const struct clt_source_frame *entry_of(const struct clt_backtrace *stack, size_t index)
{
    const struct clt_source_frame *entry = NULL;
    const char *module = stack->frames[index]->module;
    for (; index < stack->depth && stack->frames[index]->module == module; index++) {
        if (stack->frames[index]->function)
            entry = stack->frames[index];
    }
    return entry;
}

static void print_offset(FILE *out, const struct clt_backtrace *stack, size_t index)
{
    const struct clt_source_frame *frame = stack->frames[index];
    bool is_library = clt_is_shared_library(frame->module);
    fputc('(', out);
    clt_print_text(out, is_library && !clt_full_stacks ? basename(frame->module) : frame->module);
    fprintf(out, "+0x%" PRIx64, frame->offset);
    const struct clt_source_frame *entry =
        is_library && !frame->function ? entry_of(stack, index) : NULL;
    if (entry) {
        fputs(", under ", out);
        clt_print_text(out, clt_shown_function(entry));
    }
    fputs(frame->replaced ? ", a file replaced since it was loaded)" : ")", out);
}

void clt_print_position(FILE *out, const struct clt_backtrace *stack, size_t index)
{
    const struct clt_source_frame *frame = stack->frames[index];
    if (frame->file && frame->line) {
        clt_print_text(out, frame->file);
        fprintf(out, ":%" PRIu32, frame->line);
    } else if (frame->language != CLT_LANGUAGE_NATIVE) {
        clt_print_text(out, frame->file ? frame->file : "(no source file)");
    } else if (frame->module) {
        print_offset(out, stack, index);
    } else {
        fprintf(out, "(0x%" PRIx64 ", in no module)", frame->offset);
    }
}

void clt_print_frame(FILE *out, const struct clt_backtrace *stack, size_t index)
{
    if (stack->frames[index]->function) {
        clt_print_text(out, clt_shown_function(stack->frames[index]));
        fputc(' ', out);
    }
    clt_print_position(out, stack, index);
}

void clt_print_site(FILE *out, const struct clt_backtrace *stack, size_t callers)
{
    if (!clt_backtrace_place(stack)) {
        clt_print_text(out, stack && stack->call ? stack->call : "an unknown call");
        return;
    }
    clt_print_frame(out, stack, stack->place);
    size_t end = clt_backtrace_callers_end(stack, callers);
    for (size_t index = stack->place + 1; index < end; index++) {
        if (clt_backtrace_tells(stack, index)) {
            fputs(" < ", out);
            clt_print_frame(out, stack, index);
        }
    }
}

void clt_print_place(FILE *out, const struct clt_backtrace *stack)
{
    clt_print_site(out, stack, 0);
}
