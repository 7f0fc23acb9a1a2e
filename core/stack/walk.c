/* The guarded walk. Each step reads only what libgcc's would. */
#include "core/stack/walk.h"

#include "core/stack/cgo.h"

const uintptr_t clt_guard_kind_slots[CLT_GUARD_KINDS] = {0};

#define CHECKED_MAX 8

struct walk {
    struct clt_walker *walker;
    bool overflowed;

    /* The frame reached. */
    uintptr_t return_address;
    uintptr_t stack_pointer;
    const uintptr_t *frame_pointer_slot; /* where an inner frame saved it; NULL if unknown */
    struct clt_module *module;

    /* The latest modules that have a guard already. */
    const struct clt_module *checked[CHECKED_MAX];
    unsigned checked_count;
};

bool clt_guard_check(const struct clt_guard *guard)
{
    struct clt_elf_image image;
    if (clt_guard_kind(guard) == CLT_GUARD_KIND_UNLOADS)
        return clt_elf_image_unloads() == guard->value;
    return !clt_elf_image_find(guard->value - 1, &image) &&
           clt_frame_rule_at(guard->value).caller == CLT_CALLER_UNLISTED;
}

static void add_guard(struct walk *walk, const uintptr_t *slot, uintptr_t value)
{
    struct clt_walker *walker = walk->walker;
    if (walker->guard_count < CLT_GUARDS_MAX)
        walker->guards[walker->guard_count++] = (struct clt_guard){slot, value};
    else
        walk->overflowed = true;
}

static uintptr_t read_guarded(struct walk *walk, const uintptr_t *slot)
{
    uintptr_t value = clt_stack_word(slot);
    add_guard(walk, slot, value);
    return value;
}

/* A signature depends only on the address and the stack pointer, so the guard keeps it. */
static void read_return_address(struct walk *walk, const uintptr_t *slot)
{
    walk->return_address = clt_unsigned_address(read_guarded(walk, slot));
}

static bool is_checked(const struct walk *walk, const struct clt_module *module)
{
    if (module->image.proof == CLT_PROOF_NEEDLESS)
        return true;
    for (unsigned i = 0; i < CHECKED_MAX; i++)
        if (walk->checked[i] == module)
            return true;
    return false;
}

static void guard_module(struct walk *walk)
{
    const struct clt_module *module = walk->module;
    if (!module) {
        add_guard(walk, &clt_guard_kind_slots[CLT_GUARD_KIND_FOREIGN], walk->return_address);
    } else if (!is_checked(walk, module)) {
        walk->checked[walk->checked_count++ % CHECKED_MAX] = module;
        if (module->image.proof == CLT_PROOF_IDENTITY)
            add_guard(walk, &module->mark, CLT_GUARD_LOADED);
        else
            add_guard(walk, &clt_guard_kind_slots[CLT_GUARD_KIND_UNLOADS], clt_elf_image_unloads());
    }
}

/* Finds the module and the rule of the frame reached. */
static struct clt_frame_rule identify(struct walk *walk, struct clt_frames *frames)
{
    uintptr_t address = walk->return_address;
    struct clt_known_call *known = &walk->walker->known[address % CLT_KNOWN_CALLS];
    if (known->return_address == address &&
        (is_checked(walk, known->module) || clt_module_is_loaded(known->module))) {
        walk->module = known->module;
        return known->rule;
    }

    if (!clt_module_holds(walk->module, address - 1) &&
        !clt_module_find(address - 1, &walk->module)) {
        frames->out_of_memory = true;
        return (struct clt_frame_rule){.caller = CLT_CALLER_UNKNOWN};
    }
    struct clt_frame_rule rule = clt_frame_rule_at(address);
    if (walk->module && walk->module->image.proof != CLT_PROOF_UNLOADS)
        *known = (struct clt_known_call){address, walk->module, rule};
    return rule;
}

/* Moves to the caller's frame. */
static bool step(struct walk *walk, struct clt_frame_rule rule)
{
    if (rule.caller != CLT_CALLER_FROM_SP && rule.caller != CLT_CALLER_FROM_FP &&
        rule.caller != CLT_CALLER_BEHIND_FP)
        return false;

    uintptr_t frame_pointer = 0;
    if (rule.caller != CLT_CALLER_FROM_SP || rule.saved == CLT_SAVED_AT_FP) {
        if (!walk->frame_pointer_slot)
            return false;
        frame_pointer = read_guarded(walk, walk->frame_pointer_slot);
        if (frame_pointer < walk->stack_pointer || frame_pointer % sizeof(uintptr_t))
            return false;
    }

    uintptr_t caller = rule.caller == CLT_CALLER_FROM_SP ? walk->stack_pointer : frame_pointer;
    caller += rule.caller_offset;
    if (rule.caller == CLT_CALLER_BEHIND_FP)
        caller = read_guarded(walk, (const uintptr_t *)caller);
    if (caller <= walk->stack_pointer || caller % sizeof(uintptr_t))
        return false;

    if (rule.saved == CLT_SAVED_AT_CALLER)
        walk->frame_pointer_slot = (const uintptr_t *)(caller + rule.saved_offset);
    else if (rule.saved == CLT_SAVED_AT_FP)
        walk->frame_pointer_slot = (const uintptr_t *)(frame_pointer + rule.saved_offset);
    else if (rule.saved == CLT_SAVED_UNKNOWN)
        walk->frame_pointer_slot = NULL;
    walk->stack_pointer = caller;
    read_return_address(walk, (const uintptr_t *)(caller + rule.return_offset));
    return true;
}

/*
 * Goes on through a goroutine's frames, which all have frame pointers. A callback into Go may have
 * moved its stack since C was entered. A frame pointer that C saved is then stale, and the walk
 * ends.
 */
static void follow_goroutine(struct walk *walk, struct clt_frames *frames)
{
    struct clt_cgo_frame cgo;
    if (!walk->module || !walk->frame_pointer_slot || !clt_cgo_frame_at(walk->return_address, &cgo))
        return;
    const uintptr_t *bounds = (const uintptr_t *)read_guarded(
        walk, (const uintptr_t *)(walk->stack_pointer + cgo.goroutine));
    uintptr_t end = read_guarded(walk, &bounds[1]);
    uintptr_t reached =
        end - read_guarded(walk, (const uintptr_t *)(walk->stack_pointer + cgo.depth));
    const uintptr_t *slot = cgo.record_below ? NULL : walk->frame_pointer_slot;
    reached -= cgo.record_below;
    do {
        uintptr_t frame_pointer = slot ? read_guarded(walk, slot) : reached;
        if (frame_pointer < reached || frame_pointer > end - 2 * sizeof(uintptr_t))
            return;
        slot = (const uintptr_t *)frame_pointer;
        reached = (uintptr_t)(slot + 2);
        read_return_address(walk, slot + 1);
        identify(walk, frames);
        guard_module(walk);
    } while (clt_frames_add(frames, walk->module, walk->return_address, walk->stack_pointer));
}

/* Stands in the caller of the function whose CLT_THIS_FRAME() is `frame`. */
static struct walk start_above(struct clt_walker *walker, const uintptr_t *frame)
{
    walker->guard_count = 0;
    struct walk walk = {
        .walker = walker,
        .return_address = clt_unsigned_address(clt_stack_word(frame + 1)),
        .stack_pointer = clt_stack_pointer_above(frame),
        .frame_pointer_slot = frame,
    };
#ifdef CLT_FRAME_IS_COPY
    add_guard(&walk, frame + 2, walk.stack_pointer);
#endif
    return walk;
}

/*
 * Whether the caller's stack begins where `frame` says. On x86-64 it does not if the compiler has
 * realigned that function's stack, for then the return address beside `frame` is a copy.
 */
static __attribute__((noinline)) bool
is_plain_frame(struct clt_walker *walker, struct clt_frames *frames, const uintptr_t *frame)
{
    struct walk walk = start_above(walker, CLT_THIS_FRAME());
    while (walk.stack_pointer < clt_stack_pointer_above(frame))
        if (!walk.return_address || !step(&walk, identify(&walk, frames)))
            return false;
    return walk.stack_pointer == clt_stack_pointer_above(frame);
}

bool clt_walk(struct clt_walker *walker, struct clt_frames *frames, const void *frame)
{
    if (!CLT_CAN_WALK || !is_plain_frame(walker, frames, frame))
        return false;

    struct walk walk = start_above(walker, frame);
    while (walk.return_address) {
        struct clt_frame_rule rule = identify(&walk, frames);
        /* A JIT may replace its code, and the rules with it, at any time. */
        if (!walk.module && rule.caller != CLT_CALLER_UNLISTED)
            return false;
        guard_module(&walk);
        if (!clt_frames_add(frames, walk.module, walk.return_address, walk.stack_pointer) ||
            rule.caller == CLT_CALLER_NONE)
            break;
        if (rule.caller == CLT_CALLER_UNLISTED) {
            follow_goroutine(&walk, frames);
            break;
        }
        if (!step(&walk, rule))
            return false;
    }
    return !walk.overflowed;
}
