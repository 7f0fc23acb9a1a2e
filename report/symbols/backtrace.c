/* Interns text, frames and stacks, and finds the user's frames in a stack. */
#include "report/symbols/backtrace.h"

#include <stdlib.h>
#include <string.h>

#include "report/support/table.h"
#include "report/support/xalloc.h"

static struct clt_table texts, frames_seen, stacks_seen, identities;

struct interned_frame {
    struct clt_source_frame frame;
    const void *identity;
    enum clt_frame_origin origin;
};

static const void *intern_bytes(struct clt_table *table, const void *bytes, size_t size)
{
    return clt_table_key(clt_table_get(table, bytes, size, 0, NULL));
}

const char *clt_text_intern(const char *text)
{
    return text && *text ? intern_bytes(&texts, text, strlen(text)) : NULL;
}

/*
 * A source line where there is one, since a compiler may copy a call many times. Otherwise the
 * offset in a module, named without its folder, which may differ between hosts. Code outside any
 * module has no address that lasts. The alias makes it the same in a report of cltrack 0.1.
 */
static const void *frame_identity(const struct clt_source_frame *frame)
{
    struct clt_source_frame key = {.function = frame->alias ? frame->alias : frame->function};
    if (frame->line && frame->file) {
        key.path = frame->path ? frame->path : frame->file;
        key.line = frame->line;
    } else if (frame->module) {
        key.module = clt_text_intern(basename(frame->module));
        key.offset = frame->offset;
    }
    return intern_bytes(&identities, &key, sizeof key);
}

const struct clt_source_frame *clt_source_frame_intern(const struct clt_source_frame *frame)
{
    bool added;
    struct interned_frame *interned =
        clt_table_get(&frames_seen, frame, sizeof *frame, sizeof *interned, &added);
    if (added)
        *interned = (struct interned_frame){*frame, frame_identity(frame), clt_frame_origin(frame)};
    return &interned->frame;
}

static const struct interned_frame *frame_at(const struct clt_backtrace *stack, size_t index)
{
    return (const struct interned_frame *)stack->frames[index];
}

/* The `main` that rustc adds to call the user's. */
static bool starts_rust(const struct clt_backtrace *stack, size_t index)
{
    const char *function = stack->frames[index]->function;
    const char *callee = index > 0 ? stack->frames[index - 1]->function : NULL;
    return function && callee && strcmp(function, "main") == 0 && strstr(callee, "lang_start");
}

enum clt_frame_origin clt_backtrace_origin(const struct clt_backtrace *stack, size_t index)
{
    const struct interned_frame *interned = frame_at(stack, index);
    if (interned->origin != CLT_ORIGIN_USER || interned->frame.line ||
        interned->frame.language != CLT_LANGUAGE_NATIVE)
        return interned->origin;
    /* Beside a script's lines, native code without any is a binding, wherever it was unpacked. */
    return stack->has_runtime_frames || starts_rust(stack, index) ? CLT_ORIGIN_LIBRARY
                                                                  : CLT_ORIGIN_USER;
}

bool clt_backtrace_is_interpreter(const struct clt_backtrace *stack, size_t index)
{
    return stack->has_runtime_frames && clt_backtrace_origin(stack, index) == CLT_ORIGIN_SYSTEM;
}

bool clt_backtrace_tells(const struct clt_backtrace *stack, size_t index)
{
    return stack->has_user_frames ? clt_backtrace_origin(stack, index) == CLT_ORIGIN_USER
                                  : !clt_backtrace_is_interpreter(stack, index);
}

/* The innermost frame of the lowest rank is the place. */
static unsigned rank_of(const struct clt_backtrace *stack, size_t index)
{
    enum clt_frame_origin origin = clt_backtrace_origin(stack, index);
    return origin == CLT_ORIGIN_USER ? 0 : 2 * origin + !stack->frames[index]->function;
}

static void find_place(struct clt_backtrace *stack)
{
    for (size_t index = 0; index < stack->depth; index++)
        stack->has_runtime_frames |= stack->frames[index]->language != CLT_LANGUAGE_NATIVE;
    for (size_t index = 1; index < stack->depth; index++) {
        if (rank_of(stack, index) < rank_of(stack, stack->place))
            stack->place = index;
    }
    stack->has_user_frames = stack->depth > 0 && rank_of(stack, stack->place) == 0;
}

static const void *stack_identity(const struct clt_backtrace *stack, bool is_exact)
{
    const void *key[1 + CLT_BACKTRACE_DEPTH_MAX];
    size_t length = 0;
    key[length++] = stack->call;
    for (size_t index = 0; index < stack->depth; index++) {
        if (is_exact || clt_backtrace_tells(stack, index))
            key[length++] = frame_at(stack, index)->identity;
    }
    return intern_bytes(&identities, key, length * sizeof key[0]);
}

const struct clt_backtrace *
clt_backtrace_intern(const char *call, const struct clt_source_frame *const *frames, size_t depth)
{
    if (depth > CLT_BACKTRACE_DEPTH_MAX)
        depth = CLT_BACKTRACE_DEPTH_MAX;
    const void *key[1 + CLT_BACKTRACE_DEPTH_MAX];
    size_t key_size = (1 + depth) * sizeof key[0];
    key[0] = clt_text_intern(call);
    for (size_t index = 0; index < depth; index++)
        key[1 + index] = frames[index];

    bool added;
    struct clt_backtrace *stack = clt_table_get(&stacks_seen, key, key_size, sizeof *stack, &added);
    if (!added)
        return stack;
    stack->call = key[0];
    stack->depth = depth;
    stack->frames = (const struct clt_source_frame *const *)clt_table_key(stack) + 1;
    find_place(stack);
    stack->identity = stack_identity(stack, false);
    stack->exact_identity = stack_identity(stack, true);
    return stack;
}

const struct clt_source_frame *clt_backtrace_place(const struct clt_backtrace *stack)
{
    return stack && stack->depth > 0 ? stack->frames[stack->place] : NULL;
}

size_t clt_backtrace_callers_end(const struct clt_backtrace *stack, size_t callers)
{
    size_t end = stack->place + 1;
    for (size_t index = end; index < stack->depth && callers > 0; index++) {
        if (clt_backtrace_tells(stack, index)) {
            end = index + 1;
            callers--;
        }
    }
    return end;
}

const struct clt_backtrace *clt_backtrace_as_of_0_1(const struct clt_backtrace *stack)
{
    if (!stack)
        return NULL;
    const struct clt_source_frame *frames[CLT_BACKTRACE_DEPTH_MAX];
    size_t depth = 0;
    for (size_t index = 0; index < stack->depth; index++) {
        const struct clt_source_frame *frame = stack->frames[index];
        if (frame->alias) {
            struct clt_source_frame renamed = *frame;
            renamed.function = frame->alias;
            renamed.alias = NULL;
            frame = clt_source_frame_intern(&renamed);
        }
        if (frame->language == CLT_LANGUAGE_NATIVE)
            frames[depth++] = frame;
    }
    return clt_backtrace_intern(stack->call, frames, depth);
}

static int compare_text(const char *left, const char *right)
{
    return left == right ? 0 : strcmp(left ? left : "", right ? right : "");
}

static int compare_frames(const struct clt_source_frame *left, const struct clt_source_frame *right)
{
    int order = compare_text(left->file, right->file);
    if (order == 0)
        order = CLT_COMPARE(left->line, right->line);
    if (order == 0)
        order = compare_text(left->function, right->function);
    return order ? order : CLT_COMPARE(left->offset, right->offset);
}

int clt_backtrace_compare(const struct clt_backtrace *left, const struct clt_backtrace *right)
{
    if (!left || !right)
        return CLT_COMPARE(left != NULL, right != NULL);
    int by_place = left->depth && right->depth
                       ? compare_frames(clt_backtrace_place(left), clt_backtrace_place(right))
                       : 0;
    if (by_place)
        return by_place;
    for (size_t index = 0; index < left->depth && index < right->depth; index++) {
        int order = compare_frames(left->frames[index], right->frames[index]);
        if (order)
            return order;
    }
    return left->depth != right->depth ? CLT_COMPARE(left->depth, right->depth)
                                       : compare_text(left->call, right->call);
}

void clt_backtrace_forget_interned(void)
{
    clt_table_clear(&stacks_seen);
    clt_table_clear(&frames_seen);
    clt_table_clear(&identities);
    clt_table_clear(&texts);
}
