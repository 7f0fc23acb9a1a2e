/* Chooses the frames to keep, and unwinds with libgcc. */
#include "core/stack/unwind_libgcc.h"

#include <stddef.h>
#include <unwind.h>

#include "core/embedded.h"
#include "core/stack/processor.h"
#include "core/stack/runtimes.h"

void clt_frames_start(struct clt_frames *frames, unsigned limit)
{
    frames->limit = limit;
    frames->depth = 0;
    frames->out_of_memory = false;
}

bool clt_frames_add(struct clt_frames *frames, struct clt_module *module, uintptr_t return_address,
                    uintptr_t stack_pointer)
{
    struct clt_ledger_frame frame = {.offset = return_address};
    if (module) {
        if (module->is_ours || clt_is_embedded_code(return_address - 1) ||
            (frames->depth == 0 && clt_load(module->is_skipped)))
            return true;
        frame.offset -= module->image.bias;
        frame.module = clt_module_ref(module);
        if (!frame.module) {
            frames->out_of_memory = true;
            return false;
        }
    }
    clt_runtimes_look_in(module);
    frames->stack_pointers[frames->depth] = stack_pointer;
    frames->kept[frames->depth++] = frame;
    return frames->depth < frames->limit;
}

struct unwinding {
    struct clt_frames *frames;
    uintptr_t first_stack_pointer; /* 0 once it has been reached */
    struct clt_module *module;
};

static _Unwind_Reason_Code visit(struct _Unwind_Context *context, void *data)
{
    struct unwinding *unwinding = data;
    if (_Unwind_GetCFA(context) < unwinding->first_stack_pointer)
        return _URC_NO_REASON;
    unwinding->first_stack_pointer = 0;

    int was_interrupted = 0;
    uintptr_t address = _Unwind_GetIPInfo(context, &was_interrupted);
    if (!address)
        return _URC_END_OF_STACK;
    if (was_interrupted)
        address++;
    if (!clt_module_holds(unwinding->module, address - 1) &&
        !clt_module_find(address - 1, &unwinding->module)) {
        unwinding->frames->out_of_memory = true;
        return _URC_END_OF_STACK;
    }
    bool wants_more =
        clt_frames_add(unwinding->frames, unwinding->module, address, _Unwind_GetCFA(context));
    return wants_more ? _URC_NO_REASON : _URC_END_OF_STACK;
}

void clt_frames_unwind(struct clt_frames *frames, const void *frame)
{
    struct unwinding unwinding = {frames, clt_stack_pointer_above(frame), NULL};
    _Unwind_Backtrace(visit, &unwinding);
}
