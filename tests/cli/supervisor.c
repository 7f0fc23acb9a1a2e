/* Whoever started the command sees what it would see of the program alone. */
#include <fcntl.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "tests/cli/cli.h"

/* Each program goes on only once the other end of its pipe has seen it closed. */
Test(supervisor, sees_the_program_close_its_descriptors)
{
    static const char *const scripts[] = {
        "$0 sh -c 'exec >&-; : <gate' | (cat; : >gate)",
        "$0 sh -c 'exec 7>&-; cat gate' 7>&1 >/dev/null | (cat; : >gate)",
        "(yes; : >gate) | $0 sh -c 'exec <&-; cat gate'",
    };
    SCRIPT("mkfifo gate");
    for (size_t index = 0; index < sizeof scripts / sizeof *scripts; index++) {
        struct run *run = SCRIPT(scripts[index]);
        assert_status(run, 0);
        assert_reported(run, "SUMMARY");
    }
}

Test(supervisor, may_pass_descriptors_for_the_commands_own_files)
{
    struct run *run = SCRIPT("echo leak:nothing | $0 --suppressions=/dev/stdin --json=/dev/fd/7 $1 "
                             "leak 7>&1 >/dev/null");
    assert_status(run, 23);
    assert_printed(run, "cltrack-report");
}

Test(supervisor, finds_its_variables_meant_for_the_program)
{
    struct run *run =
        SCRIPT("LISTEN_PID=$$ WATCHDOG_PID=$$ SYSTEMD_EXEC_PID=1 exec $0 sh -c"
               " 'test \"$LISTEN_PID $WATCHDOG_PID $SYSTEMD_EXEC_PID\" = \"$$ $$ 1\"'");
    assert_status(run, 0);
}

Test(supervisor, is_notified_by_the_process_that_it_started)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "%s", scratch_path("notify"));
    int manager = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    cr_assert_eq(bind(manager, (struct sockaddr *)&address, sizeof address), 0);
    cr_assert_eq(setsockopt(manager, SOL_SOCKET, SO_PASSCRED, &(int){1}, sizeof(int)), 0);
    struct run *run = RUN(STEPS("notify", "leak"),
                          .environment = LIST(text_format("NOTIFY_SOCKET=%s", address.sun_path)));
    assert_status(run, 23);

    char text[64] = "";
    _Alignas(struct cmsghdr) char control[256];
    struct msghdr message = {.msg_iov = &(struct iovec){text, sizeof text - 1},
                             .msg_iovlen = 1,
                             .msg_control = control,
                             .msg_controllen = sizeof control};
    cr_assert_gt(recvmsg(manager, &message, MSG_DONTWAIT), 0);
    cr_expect_str_eq(text, text_format("READY=1\nMAINPID=%d\nFDSTORE=1", run->pid));
    struct cmsghdr *first = CMSG_FIRSTHDR(&message);
    struct ucred sender = {0};
    if (first)
        memcpy(&sender, CMSG_DATA(first), sizeof sender);
    cr_assert_eq(sender.pid, run->pid);
    cr_expect(first && CMSG_NXTHDR(&message, first) &&
              CMSG_NXTHDR(&message, first)->cmsg_type == SCM_RIGHTS);
}
