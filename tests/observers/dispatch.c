/* Priorities, guards, merging and fallbacks, and what a chain says of itself. */
#include <errno.h>

#include "tests/observers/fixture.h"

TestSuite(dispatch, .init = open_test_driver);

#define OPTIONS(...) (&(clt_observer_options){__VA_ARGS__})

static void make_buffer_and_event(void)
{
    make_buffer(64);
    clCreateUserEvent(context, NULL);
}

Test(dispatch, runs_the_highest_priority_first_and_equals_as_they_came)
{
    clt_on_created(tell_object, "low", OPTIONS(.priority = -1));
    clt_on_created(tell_object, "early", NULL);
    clt_on_created(tell_object, "high", OPTIONS(.priority = 7));
    clt_on_created(tell_object, "late", NULL);
    make_buffer(64);
    assert_story("high buffer; early buffer; late buffer; low buffer");
}

Test(dispatch, gives_a_fallback_what_no_guard_accepted)
{
    clt_on_created(tell_object, "fallback", OPTIONS(.fallback = true, .priority = 9));
    make_buffer_and_event();
    assert_story("fallback buffer; fallback event");
    clt_on_created(tell_object, "guarded", OPTIONS(.kinds = CLT_KIND_BIT(CLT_BUFFER)));
    make_buffer_and_event();
    assert_story("guarded buffer; fallback event");
    clt_on_created(tell_object, "passive", OPTIONS(.passive = true));
    make_buffer_and_event();
    assert_story("guarded buffer; passive buffer; passive event; fallback event");
}

Test(dispatch, merges_equal_observers_and_needs_a_removal_for_each)
{
    char word[] = "once";
    clt_observer *observer = clt_on_created(tell_object, word, NULL);
    cr_assert_eq(clt_on_created(tell_object, word, OPTIONS(.kinds = CLT_ALL_KINDS, .priority = 3)),
                 observer);
    clt_observer_remove(observer);
    make_buffer(64);
    assert_story("once buffer");
    clt_observer_remove(observer);
    make_buffer(64);
    assert_story("");
}

Test(dispatch, keeps_apart_observers_whose_guards_differ)
{
    char word[] = "twice";
    clt_observer *observer = clt_on_created(tell_object, word, NULL);
    cr_assert_neq(clt_on_created(tell_object, word, OPTIONS(.kinds = CLT_KIND_BIT(CLT_BUFFER))),
                  observer);
    make_buffer(64);
    assert_story("twice buffer; twice buffer");
}

static void tell_rewrite(const clt_rewrite_event *event, void *user)
{
    static const char *const reasons[] = {"added", "merged", "unmerged", "removed"};
    static const char *const states[] = {"?", "unobserved", "monomorphic", "polymorphic"};
    (void)user;
    tell("%s %s: %s to %s", event->event, reasons[event->reason], states[event->before],
         states[event->after]);
}

Test(dispatch, specializes_and_falls_back_and_tells_each_step)
{
    char word[] = "word";
    clt_on_rewrite(tell_rewrite, NULL, NULL);
    assert_story("rewrite added: unobserved to monomorphic");
    clt_observer *one = clt_on_released(tell_object, word, NULL);
    clt_observer *other = clt_on_released(tell_object, "other", NULL);
    clt_observer_remove(clt_on_released(tell_object, word, NULL));
    clt_observer_remove(other);
    clt_observer_remove(one);
    assert_story("released added: unobserved to monomorphic; "
                 "released added: monomorphic to polymorphic; "
                 "released merged: polymorphic to polymorphic; "
                 "released unmerged: polymorphic to polymorphic; "
                 "released removed: polymorphic to monomorphic; "
                 "released removed: monomorphic to unobserved");
}

static void leave(const clt_object_event *event, void *self)
{
    (void)event;
    clt_observer_remove(*(clt_observer **)self);
    tell("left");
}

Test(dispatch, tells_a_rewrite_from_inside_a_callback_after_the_event)
{
    clt_observer *self = clt_on_created(leave, &self, NULL);
    clt_on_created(tell_object, "next", NULL);
    clt_on_rewrite(tell_rewrite, NULL, NULL);
    take_story();
    make_buffer(64);
    assert_story("left; next buffer; created removed: polymorphic to monomorphic");
}

static void rewrite_again(const clt_rewrite_event *event, void *user)
{
    tell_rewrite(event, user);
    clt_observer_remove(clt_on_created(tell_object, "", NULL));
}

Test(dispatch, ends_when_an_observer_of_rewrites_rewrites)
{
    clt_on_rewrite(rewrite_again, NULL, NULL);
    assert_story("rewrite added: unobserved to monomorphic");
}

Test(dispatch, describes_a_chain_in_one_line)
{
    char text[256];
    cr_assert_eq(clt_chain_describe("clFinish_exit", text, sizeof text), CLT_CHAIN_UNOBSERVED);
    cr_assert_str_eq(text, "clFinish_exit: unobserved");
    cr_assert_eq(clt_chain_describe("clFinish", text, sizeof text), CLT_CHAIN_UNKNOWN);

    /* An exported function has a name to show. These are never called. */
    clt_object_callback named = (clt_object_callback)(void (*)(void))clt_disable_end;
    clt_kinds kinds = CLT_KIND_BIT(CLT_BUFFER) | CLT_KIND_BIT(CLT_IMAGE);
    for (int i = 0; i < 2; i++)
        clt_on_retained(named, NULL, OPTIONS(.kinds = kinds, .priority = 5));
    cr_assert_eq(clt_chain_describe("retained", NULL, 0), CLT_CHAIN_MONOMORPHIC);
    clt_on_retained(named, NULL, OPTIONS(.fallback = true));
    cr_assert_eq(clt_chain_describe("retained", text, sizeof text), CLT_CHAIN_POLYMORPHIC);
    cr_assert_str_eq(text,
                     "retained: polymorphic: clt_disable_end [buffer image, priority 5, added "
                     "2 times], clt_disable_end [fallback]");
    clt_chain_describe("retained", text, 12);
    cr_assert_str_eq(text, "retained: p");
}

Test(dispatch, takes_a_newer_callers_options_only_if_it_understands_them)
{
    struct {
        clt_observer_options known;
        long newer;
    } options = {.known.size = sizeof options};
    cr_assert_not_null(clt_on_created(tell_object, "", &options.known));
    options.newer = 1;
    cr_assert_null(clt_on_created(tell_object, "", &options.known));
    cr_assert_eq(errno, EINVAL);
    cr_assert_null(clt_on_created(tell_object, "", OPTIONS(.size = 1)));
    cr_assert_null(clt_on_created(NULL, NULL, NULL));
}
