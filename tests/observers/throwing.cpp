/* The observers' headers as C++, and a callback that throws. */
#include <stdexcept>

#include "tests/observers/fixture.h"

Test(throwing, leaves_the_thread_outside_observers, .init = open_test_driver)
{
    int calls = 0;
    auto refuse = [](const clt_clFlush_event *, void *counter) {
        ++*static_cast<int *>(counter);
        throw std::runtime_error("no flushing");
    };
    clt_observer *observer = clt_on_clFlush_entry(refuse, &calls, nullptr);
    int caught = 0;
    for (int i = 0; i < 2; i++) {
        try {
            clFlush(queue);
        } catch (const std::runtime_error &) {
            caught++;
        }
    }
    clt_observer_remove(observer);
    cr_assert_eq(calls, 2);
    cr_assert_eq(caught, 2);
}
