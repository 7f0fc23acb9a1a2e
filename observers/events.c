/* Adding and removing observers: turns their options into guards. */
#include "observers/events.h"

#include <cltrack/observers.h>
#include <errno.h>

#include "core/log.h"
#include "core/sized_struct.h"
#include "observers/call_flags.h"
#include "observers/chain/dispatch.h"

#define FINDINGS_OF_0_1 (CLT_FINDING_GROWTH + 1)
#define FIRST_OPTIONS_SIZE (offsetof(clt_observer_options, passive) + sizeof(bool))

_Static_assert(CLT_KIND_COUNT < CLT_KEY_FINDING_SHIFT, "kinds fit the low half of a key");
_Static_assert(CLT_KEY_FINDING_SHIFT + CLT_FINDING_COUNT <= 62, "findings fit below the outcome");

struct clt_chain clt_chains[CLT_EVENT_COUNT];
uint8_t clt_call_flags[CLT_FUNCTION_COUNT];

bool clt_event_emit(enum clt_event_id event, uint64_t key, const void *payload)
{
    return clt_chain_dispatch(&clt_chains[event], key, payload);
}

void clt_event_emit_process(enum clt_event_id event)
{
    clt_process_event told = {.size = sizeof told, .program = program_invocation_name};
    if (clt_event_is_observed(event))
        clt_event_emit(event, CLT_KEY_PLAIN, &told);
}

static void chain_observed(const struct clt_chain *chain)
{
    size_t event = (size_t)(chain - clt_chains);
    if (event < CLT_EVENT_ENTRY)
        return;
    unsigned function = (event - CLT_EVENT_ENTRY) % CLT_FUNCTION_COUNT;
    clt_call_flags_set(function, CLT_CALL_FLAG_OBSERVED,
                       clt_event_is_observed(CLT_EVENT_ENTRY + function) ||
                           clt_event_is_observed(CLT_EVENT_EXIT + function));
}

/* Only what applies to the event goes into its guard, so that equal guards are equal numbers. */
static uint64_t guard_of(enum clt_event_id event, const clt_observer_options *options,
                         unsigned id_count)
{
    uint64_t kinds = options->kinds ? options->kinds & CLT_KNOWN_KINDS : CLT_KNOWN_KINDS;
    uint64_t ids = CLT_FINDING_BIT(id_count < CLT_FINDING_COUNT ? id_count : CLT_FINDING_COUNT) - 1;
    uint64_t findings = options->findings ? options->findings & ids : ids;
    if (event <= CLT_EVENT_DESTROYED)
        return CLT_KEY_PLAIN | kinds;
    if (event == CLT_EVENT_FINDING)
        return CLT_KEY_PLAIN | kinds | (options->kinds ? 0 : CLT_KIND_BIT(CLT_KIND_COUNT)) |
               findings << CLT_KEY_FINDING_SHIFT;
    if (event >= CLT_EVENT_EXIT)
        return options->failed_only ? CLT_KEY_FAILED : CLT_KEY_FAILED | CLT_KEY_PLAIN;
    return CLT_KEY_PLAIN;
}

static clt_observer *observe(enum clt_event_id first, size_t count, clt_chain_callback callback,
                             void *user, const clt_observer_options *options, unsigned id_count)
{
    static const struct clt_chain_owner owner = {chain_observed, clt_event_rewritten};
    clt_observer_options known = {0};
    if (!callback || (options && clt_sized_struct_read(options, FIRST_OPTIONS_SIZE, sizeof known,
                                                       &known) != CLT_SIZED_OK)) {
        errno = EINVAL;
        return NULL;
    }
    struct clt_link_request request = {
        .callback = callback,
        .user = user,
        .guard = guard_of(first, &known, id_count),
        .priority = known.priority,
        .fallback = known.fallback,
        .passive = known.passive,
    };
    struct clt_link *link = clt_chain_add(&owner, &clt_chains[first], count, &request);
    if (!link)
        errno = ENOMEM;
    return (clt_observer *)link;
}

clt_observer *clt_observe(enum clt_event_id first, size_t count, clt_chain_callback callback,
                          void *user, const clt_observer_options *options)
{
    return observe(first, count, callback, user, options, 0);
}

clt_observer *clt_on_finding_below(unsigned id_count, clt_finding_callback callback, void *user,
                                   const clt_observer_options *options)
{
    return observe(CLT_EVENT_FINDING, 1, (clt_chain_callback)callback, user, options, id_count);
}

clt_observer *(clt_on_finding)(clt_finding_callback callback, void *user,
                               const clt_observer_options *options)
{
    return clt_on_finding_below(FINDINGS_OF_0_1, callback, user, options);
}

void clt_observer_remove(clt_observer *observer)
{
    if (observer && !clt_chain_remove((struct clt_link *)observer))
        clt_log("clt_observer_remove: %p is no observer, or has been removed as often as it was "
                "added; remove it once for each clt_on_ call",
                (void *)observer);
}

#define DEFINE_CLT_ON(name, callback_type, event)                                                  \
    clt_observer *clt_on_##name(callback_type callback, void *user,                                \
                                const clt_observer_options *options)                               \
    {                                                                                              \
        return clt_observe(event, 1, (clt_chain_callback)callback, user, options);                 \
    }

DEFINE_CLT_ON(created, clt_object_callback, CLT_EVENT_CREATED)
DEFINE_CLT_ON(retained, clt_object_callback, CLT_EVENT_RETAINED)
DEFINE_CLT_ON(released, clt_object_callback, CLT_EVENT_RELEASED)
DEFINE_CLT_ON(destroyed, clt_object_callback, CLT_EVENT_DESTROYED)
DEFINE_CLT_ON(process_start, clt_process_callback, CLT_EVENT_PROCESS_START)
DEFINE_CLT_ON(process_end, clt_process_callback, CLT_EVENT_PROCESS_END)
DEFINE_CLT_ON(rewrite, clt_rewrite_callback, CLT_EVENT_REWRITE)
