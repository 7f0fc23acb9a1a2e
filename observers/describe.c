/* What the chains say about themselves: their rewrites, and a one-line description of each. */
#include <cltrack/observers.h>
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

#include "observers/events.h"
#include "observers/line.h"

#define OBSERVERS_DESCRIBED 32

struct event_name {
    char text[96];
};

/* What follows "clt_on_" for this event. */
static struct event_name name_of(enum clt_event_id event)
{
    static const char *const fixed[CLT_EVENT_ENTRY] = {
        [CLT_EVENT_CREATED] = "created",         [CLT_EVENT_RETAINED] = "retained",
        [CLT_EVENT_RELEASED] = "released",       [CLT_EVENT_DESTROYED] = "destroyed",
        [CLT_EVENT_FINDING] = "finding",         [CLT_EVENT_PROCESS_START] = "process_start",
        [CLT_EVENT_PROCESS_END] = "process_end", [CLT_EVENT_REWRITE] = "rewrite",
    };
    struct event_name name;
    if (event < CLT_EVENT_ENTRY)
        snprintf(name.text, sizeof name.text, "%s", fixed[event]);
    else
        snprintf(name.text, sizeof name.text, "%s_%s",
                 clt_function_name((event - CLT_EVENT_ENTRY) % CLT_FUNCTION_COUNT),
                 event < CLT_EVENT_EXIT ? "entry" : "exit");
    return name;
}

static enum clt_event_id find_event(const char *name)
{
    enum clt_event_id event = 0;
    while (event < CLT_EVENT_COUNT && strcmp(name, name_of(event).text) != 0)
        event++;
    return event;
}

static clt_chain_state state_of(size_t observers)
{
    if (observers == 0)
        return CLT_CHAIN_UNOBSERVED;
    return observers == 1 ? CLT_CHAIN_MONOMORPHIC : CLT_CHAIN_POLYMORPHIC;
}

void clt_event_rewritten(const struct clt_chain_rewrite *rewrite)
{
    static const clt_rewrite_reason reasons[] = {
        [CLT_CHANGE_ADDED] = CLT_REWRITE_ADDED,
        [CLT_CHANGE_MERGED] = CLT_REWRITE_MERGED,
        [CLT_CHANGE_UNMERGED] = CLT_REWRITE_UNMERGED,
        [CLT_CHANGE_REMOVED] = CLT_REWRITE_REMOVED,
    };
    if (!clt_event_is_observed(CLT_EVENT_REWRITE))
        return;
    struct event_name name = name_of((enum clt_event_id)(rewrite->chain - clt_chains));
    clt_rewrite_event event = {
        .size = sizeof event,
        .event = name.text,
        .observer = (const clt_observer *)rewrite->link,
        .reason = reasons[rewrite->change],
        .before = state_of(rewrite->links_before),
        .after = state_of(rewrite->links_after),
        .observers = rewrite->links_after,
    };
    clt_event_emit(CLT_EVENT_REWRITE, CLT_KEY_PLAIN, &event);
}

/* A static function has no dynamic symbol, and is given as addr2line takes it. */
static void append_callback(struct clt_line *line, clt_chain_callback callback)
{
    const char *address = (const char *)callback;
    Dl_info place;
    if (!dladdr(address, &place))
        clt_line_add(line, "%p", (const void *)address);
    else if (place.dli_sname && place.dli_saddr == address)
        clt_line_add(line, "%s", place.dli_sname);
    else
        clt_line_add(line, "%s+%#tx", basename(place.dli_fname),
                     address - (const char *)place.dli_fbase);
}

/* Starts the next item of an observer's bracket. */
static void open_item(struct clt_line *line, bool *opened)
{
    clt_line_add(line, *opened ? ", " : " [");
    *opened = true;
}

static const char *kind_word(unsigned kind)
{
    return clt_kind_name((clt_kind)kind);
}

static const char *finding_word(unsigned id)
{
    return clt_finding_name((clt_finding_id)id);
}

static void append_set(struct clt_line *line, bool *opened, uint32_t set, uint32_t all,
                       const char *(*word)(unsigned))
{
    if (set == all)
        return;
    open_item(line, opened);
    if (set == 0)
        clt_line_add(line, "nothing");
    for (; set; set &= set - 1)
        clt_line_add(line, "%s%s", word((unsigned)__builtin_ctz(set)), set & (set - 1) ? " " : "");
}

static void append_observer(struct clt_line *line, enum clt_event_id event,
                            const struct clt_link_summary *observer)
{
    const struct clt_link_request *request = &observer->request;
    bool opened = false;
    append_callback(line, request->callback);
    if (event == CLT_EVENT_FINDING)
        append_set(line, &opened, request->guard >> CLT_KEY_FINDING_SHIFT & CLT_ALL_FINDINGS,
                   CLT_ALL_FINDINGS, finding_word);
    if (event <= CLT_EVENT_FINDING)
        append_set(line, &opened, request->guard & CLT_KNOWN_KINDS, CLT_KNOWN_KINDS, kind_word);
    if (!(request->guard & CLT_KEY_PLAIN)) {
        open_item(line, &opened);
        clt_line_add(line, "failed only");
    }
    if (request->priority != 0) {
        open_item(line, &opened);
        clt_line_add(line, "priority %d", request->priority);
    }
    if (request->fallback) {
        open_item(line, &opened);
        clt_line_add(line, "fallback");
    }
    if (request->passive) {
        open_item(line, &opened);
        clt_line_add(line, "passive");
    }
    if (observer->registrations > 1) {
        open_item(line, &opened);
        clt_line_add(line, "added %zu times", observer->registrations);
    }
    if (opened)
        clt_line_add(line, "]");
}

clt_chain_state clt_chain_describe(const char *event, char *text, size_t size)
{
    static const char *const states[] = {
        [CLT_CHAIN_UNOBSERVED] = "unobserved",
        [CLT_CHAIN_MONOMORPHIC] = "monomorphic",
        [CLT_CHAIN_POLYMORPHIC] = "polymorphic",
    };
    struct clt_line line = {text, text ? size : 0};
    enum clt_event_id id = event ? find_event(event) : CLT_EVENT_COUNT;
    if (id == CLT_EVENT_COUNT) {
        clt_line_add(&line, "no such event");
        return CLT_CHAIN_UNKNOWN;
    }

    struct clt_link_summary observers[OBSERVERS_DESCRIBED];
    size_t count = clt_chain_list(&clt_chains[id], observers, OBSERVERS_DESCRIBED);
    clt_line_add(&line, "%s: %s", event, states[state_of(count)]);
    for (size_t i = 0; line.room > 1 && i < count && i < OBSERVERS_DESCRIBED; i++) {
        clt_line_add(&line, i == 0 ? ": " : ", ");
        append_observer(&line, id, &observers[i]);
    }
    if (count > OBSERVERS_DESCRIBED)
        clt_line_add(&line, ", and %zu more", count - OBSERVERS_DESCRIBED);
    return state_of(count);
}
