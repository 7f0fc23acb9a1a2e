/* Reference counts, parents and children, and reused addresses. */
#include "tests/registry/fixture.h"

#include <sys/wait.h>
#include <unistd.h>

#include "registry/api/api_refs.h"

TestSuite(lifetime, .init = start_with_context);

static void *const buffer = HANDLE(1);
static void *const child = HANDLE(2);

Test(lifetime, dies_with_its_last_reference)
{
    create(CLT_BUFFER, buffer, CONTEXT, 64);
    retain(buffer);
    cr_assert_eq(info_of(buffer).references, 2);
    cr_assert_eq(release(buffer), CLT_RELEASE_SHARED);
    cr_assert_eq(clt_lookup(buffer, NULL), CLT_STATE_HELD);
    cr_assert_eq(release(buffer), CLT_RELEASE_LAST);
    cr_assert_eq(clt_lookup(buffer, NULL), CLT_STATE_DEAD);
    cr_assert_eq(all_occurrences(), 0);
}

Test(lifetime, child_keeps_released_ancestors_alive)
{
    create(CLT_BUFFER, buffer, CONTEXT, 64);
    create(CLT_SUB_BUFFER, child, buffer, 16);
    release(CONTEXT);
    release(buffer);
    cr_assert_eq(clt_lookup(CONTEXT, NULL), CLT_STATE_KEPT_ALIVE);
    cr_assert_eq(clt_lookup(buffer, NULL), CLT_STATE_KEPT_ALIVE);
    release(child);
    cr_assert_eq(clt_each_object(CLT_ALL_KINDS, NULL, NULL), 0);
}

Test(lifetime, retain_revives_a_kept_parent)
{
    create(CLT_BUFFER, buffer, CONTEXT, 64);
    release(CONTEXT);
    retain(CONTEXT);
    release(buffer);
    cr_assert_eq(clt_lookup(CONTEXT, NULL), CLT_STATE_HELD);
    release(CONTEXT);
    cr_assert_eq(clt_lookup(CONTEXT, NULL), CLT_STATE_DEAD);
    cr_assert_eq(all_occurrences(), 0);
}

Test(lifetime, holder_keeps_others_alive)
{
    void *devices[] = {HANDLE(10), HANDLE(11)};
    create(CLT_SUB_DEVICE, devices[0], NULL, 0);
    create(CLT_SUB_DEVICE, devices[1], NULL, 0);
    clt_track_hold(CONTEXT, devices, 2);
    release(devices[0]);
    cr_assert_eq(clt_lookup(devices[0], NULL), CLT_STATE_KEPT_ALIVE);
    release(CONTEXT);
    cr_assert_eq(clt_lookup(devices[0], NULL), CLT_STATE_DEAD);
    cr_assert_eq(clt_lookup(devices[1], NULL), CLT_STATE_HELD);
}

Test(lifetime, failed_release_is_rolled_back)
{
    create(CLT_BUFFER, buffer, CONTEXT, 64);
    create(CLT_SUB_BUFFER, child, buffer, 16);
    retain(CONTEXT);
    void *handles[] = {CONTEXT, buffer, child};
    for (int i = 0; i < 3; i++) {
        clt_object_info before = info_of(handles[i]);
        struct clt_release_ticket ticket =
            clt_track_release_begin(CALL(clReleaseMemObject), handles[i], clt_type_of(before.kind));
        clt_track_release_end(ticket, false);
        clt_object_info after = info_of(handles[i]);
        cr_assert_eq(after.state, CLT_STATE_HELD);
        cr_assert_eq(after.references, before.references);
        cr_assert_eq(after.retained, before.retained);
    }
}

Test(lifetime, address_reused_before_the_release_returns)
{
    create(CLT_BUFFER, buffer, CONTEXT, 64);
    struct clt_release_ticket ticket =
        clt_track_release_begin(CALL(clReleaseMemObject), buffer, CLT_TYPE_MEM);
    create(CLT_EVENT, buffer, CONTEXT, 0);
    clt_track_release_end(ticket, true);
    cr_assert_eq(info_of(buffer).kind, CLT_EVENT);
    cr_assert_eq(info_of(buffer).state, CLT_STATE_HELD);
    cr_assert_eq(clt_each_child(CONTEXT, NULL, NULL), 1);
}

Test(lifetime, child_made_during_the_release_keeps_it_alive)
{
    create(CLT_BUFFER, buffer, CONTEXT, 64);
    create(CLT_SUB_BUFFER, child, buffer, 16);
    struct clt_release_ticket ticket =
        clt_track_release_begin(CALL(clReleaseMemObject), buffer, CLT_TYPE_MEM);
    create(CLT_SUB_BUFFER, HANDLE(3), buffer, 16);
    release(child);
    clt_track_release_end(ticket, true);
    cr_assert_eq(clt_lookup(buffer, NULL), CLT_STATE_KEPT_ALIVE);
}

Test(lifetime, held_address_returned_again_is_no_leak)
{
    create(CLT_BUFFER, buffer, CONTEXT, 64);
    create(CLT_BUFFER, buffer, CONTEXT, 32);
    cr_assert_eq(clt_usage_of(CLT_BUFFER).live_bytes, 32);
    cr_assert_eq(clt_each_child(CONTEXT, NULL, NULL), 1);
}

Test(lifetime, default_queue_made_again_gains_a_reference)
{
    create(CLT_QUEUE, child, CONTEXT, 0);
    create(CLT_QUEUE, child, CONTEXT, 0);
    cr_assert_eq(info_of(child).references, 2);
}

Test(lifetime, root_device_has_no_count)
{
    create(CLT_DEVICE, child, NULL, 0);
    release(child);
    release(child);
    retain(child);
    cr_assert_eq(info_of(child).references, 1);
    cr_assert_eq(all_occurrences(), 0);
}

Test(lifetime, each_object_at_an_address_has_its_own_generation)
{
    create(CLT_BUFFER, buffer, CONTEXT, 64);
    uint64_t first = clt_api_take(buffer);
    release(buffer);
    create(CLT_BUFFER, buffer, CONTEXT, 32);
    cr_assert_not(clt_id_is_held(first));
    cr_assert(clt_id_is_held(info_of(buffer).generation));

    clt_api_report_stale(CALL(clFinish), buffer, first, CLT_BUFFER, false);
    cr_assert_eq(newest_finding()->bytes, 64);
    cr_assert_str_eq(clt_site_function(newest_finding()->released), "clReleaseMemObject");
}

Test(lifetime, handles_that_differ_in_the_top_byte_are_distinct)
{
    void *tagged = (void *)((uintptr_t)buffer | UINT64_C(0xff) << 56);
    create(CLT_BUFFER, buffer, CONTEXT, 1);
    create(CLT_USM, tagged, CONTEXT, 2);
    release(buffer);
    cr_assert_eq(clt_lookup(buffer, NULL), CLT_STATE_DEAD);
    cr_assert_eq(info_of(tagged).state, CLT_STATE_HELD);
    cr_assert_eq(info_of(tagged).bytes, 2);
}

static enum clt_release_step unmap(void *object, void *pointer)
{
    struct clt_release_ticket ticket =
        clt_track_unmap_begin(CALL(clEnqueueUnmapMemObject), object, pointer);
    clt_track_release_end(ticket, true);
    return ticket.step;
}

Test(lifetime, mappings_count_for_each_object_and_pointer)
{
    void *pointer = HANDLE(100);
    create(CLT_BUFFER, buffer, CONTEXT, 64);
    create(CLT_SUB_BUFFER, child, buffer, 16);
    clt_track_map(CALL(clEnqueueMapBuffer), buffer, pointer, 64);
    clt_track_map(CALL(clEnqueueMapBuffer), buffer, pointer, 64);
    clt_track_map(CALL(clEnqueueMapBuffer), child, pointer, 16);
    cr_assert_eq(unmap(child, pointer), CLT_RELEASE_LAST);
    cr_assert_eq(unmap(buffer, pointer), CLT_RELEASE_SHARED);
    cr_assert_eq(unmap(buffer, pointer), CLT_RELEASE_LAST);
    cr_assert_eq(all_occurrences(), 0);
    unmap(buffer, pointer);
    cr_assert_eq(newest_finding()->id, CLT_FINDING_DOUBLE_RELEASE);
    cr_assert_eq(newest_finding()->handle, (uintptr_t)pointer);
}

Test(lifetime, freeing_svm_ends_its_mapping)
{
    create(CLT_SVM, buffer, CONTEXT, 64);
    clt_track_map(CALL(clEnqueueSVMMap), buffer, buffer, 64);
    cr_assert_eq(clt_usage_of(CLT_MAPPING).live_count, 1);
    release(buffer);
    cr_assert_eq(clt_each_object(CLT_ALL_KINDS, NULL, NULL), 1);
}

Test(lifetime, pin_of_the_parent_process_is_not_taken_for_one_of_a_forked_child)
{
    create(CLT_EVENT, HANDLE(1), CONTEXT, 0);
    clt_object_id inherited = clt_track_pin(HANDLE(1));
    pid_t pid = fork();
    if (pid == 0) {
        /* The same calls as in the parent, so that the event gets the same record. */
        start_with_context();
        create(CLT_EVENT, HANDLE(1), CONTEXT, 0);
        bool has_same_record = clt_id_ref(clt_track_pin(HANDLE(1))) == clt_id_ref(inherited);
        release(HANDLE(1));
        clt_track_unpin(inherited);
        _exit(!has_same_record ? 2 : info_of(HANDLE(1)).state != CLT_STATE_KEPT_ALIVE);
    }
    int status;
    cr_assert_eq(waitpid(pid, &status, 0), pid);
    cr_assert_eq(status, 0, "status %#x", status);
}
