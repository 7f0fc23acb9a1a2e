/* A command buffer retains no argument of its launches, so each enqueue checks them all. */
#include "registry/lifetime/command_buffer.h"

#include "registry/checks/handles.h"
#include "registry/lifetime/kernel.h"
#include "registry/store/recorded_launches.h"

static bool has_unseen_updates;

static struct clt_record *record_of(const void *commands)
{
    clt_object_id id = clt_id_of(commands, CLT_KIND_BIT(CLT_COMMAND_BUFFER));
    return id ? clt_id_record(id) : NULL;
}

static const struct clt_recorded_launch *launches_of(const void *commands)
{
    const struct clt_record *record = record_of(commands);
    return record ? clt_load_acquire(record->launches) : NULL;
}

void clt_track_recorded_launch(struct clt_call call, const void *commands, const void *kernel,
                               const void *command)
{
    struct clt_record *record = record_of(commands);
    const struct clt_arguments *arguments = clt_kernel_arguments(clt_thread_state_peek(), kernel);
    if (record && arguments)
        clt_recorded_launches_add(record, command, arguments, clt_call_site(call));
}

void clt_track_remapped(const void *copy, const void *source, size_t count, const void *old_handles,
                        const void *new_handles)
{
    struct clt_record *record = record_of(copy);
    for (const struct clt_recorded_launch *each = launches_of(source); record && each;
         each = each->next) {
        const void *command = NULL;
        for (size_t i = 0; old_handles && new_handles && i < count; i++)
            if (clt_handle_at(old_handles, i) == each->command)
                command = clt_handle_at(new_handles, i);
        clt_recorded_launches_add(record, command, each->arguments, each->arguments->site);
    }
}

struct clt_arguments *clt_recorded_arguments(const void *commands, const void *command)
{
    const struct clt_record *record = record_of(commands);
    return record && clt_thread_state_self() ? clt_recorded_launches_find(record, command) : NULL;
}

void clt_track_unseen_updates(void)
{
    clt_store(has_unseen_updates, true);
}

cl_int clt_track_enqueue_commands(struct clt_call call, const void *commands)
{
    cl_int refusal = CL_SUCCESS;
    for (const struct clt_recorded_launch *each = launches_of(commands); each; each = each->next) {
        bool is_known = !each->command || !clt_load(has_unseen_updates);
        if (is_known && clt_check_arguments_held(call, each->arguments).refusal)
            refusal = CL_INVALID_KERNEL_ARGS;
    }
    return refusal;
}
