/* Files are written whole or not at all, wherever their path leads. */
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "report/support/file.h"
#include "tests/report/forge.h"

static void assert_no_temporary_file(void)
{
    glob_t found;
    cr_assert_eq(glob(scratch_path(".cltrack*"), 0, NULL, &found), GLOB_NOMATCH);
}

Test(file, keeps_the_old_contents_when_the_new_do_not_fit)
{
    char *path = scratch_file("r.json", "old");
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    cr_assert(setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max}) == 0);
    bool written = clt_file_write(path, "too long", 8);
    int cause = errno;
    setrlimit(RLIMIT_FSIZE, &usual);
    cr_assert(!written && cause == EFBIG);
    cr_assert_str_eq(file_text(path), "old");
    assert_no_temporary_file();
}

Test(file, writes_through_links_and_keeps_the_mode)
{
    cr_assert(symlink("real: \u65e5.json", scratch_path("link")) == 0);
    cr_assert(clt_file_write(scratch_path("link"), "first", 5));
    cr_assert(chmod(scratch_path("link"), 0600) == 0);
    cr_assert(clt_file_write(scratch_path("link"), "next", 4));
    struct stat status;
    cr_assert(lstat(scratch_path("real: \u65e5.json"), &status) == 0);
    cr_assert_eq(status.st_mode, S_IFREG | 0600);
    cr_assert_str_eq(file_text(scratch_path("real: \u65e5.json")), "next");
}

Test(file, continues_an_open_descriptor_where_it_stands)
{
    int descriptor = creat(scratch_path("out"), 0600);
    cr_assert(write(descriptor, "a", 1) == 1);
    cr_assert(clt_file_write(text_format("/dev/fd/%d", descriptor), "b", 1));
    cr_assert(write(descriptor, "c", 1) == 1);
    cr_assert_str_eq(file_text(scratch_path("out")), "abc");
}

Test(file, writes_into_a_fifo)
{
    char *path = scratch_path("fifo");
    cr_assert(mkfifo(path, 0600) == 0);
    cr_assert(clt_file_can_write(path));
    int reader = open(path, O_RDONLY | O_NONBLOCK);
    cr_assert(clt_file_write(path, "text", 4));
    char text[8] = "";
    cr_assert_eq(read(reader, text, sizeof text), 4);
    cr_assert_str_eq(text, "text");
}

Test(file, reports_a_full_device_and_a_closed_pipe)
{
    cr_assert(!clt_file_write("/dev/full", "x", 1) && errno == ENOSPC);
    int ends[2];
    cr_assert(pipe(ends) == 0 && close(ends[0]) == 0);
    cr_assert(!clt_file_write(text_format("/dev/fd/%d", ends[1]), "x", 1) && errno == EPIPE);
}

Test(file, tells_beforehand_what_cannot_be_written)
{
    cr_assert(!clt_file_can_write(scratch_path("missing/r.json")) && errno == ENOENT);
    cr_assert(!clt_file_can_write(scratch_path("")) && errno == EISDIR);
    cr_assert(symlink("loop", scratch_path("loop")) == 0);
    cr_assert(!clt_file_can_write(scratch_path("loop")) && errno == ELOOP);
    cr_assert_not(clt_file_can_write("/proc/r.json"));
    cr_assert(clt_file_can_write(scratch_path("r.json")));
    cr_assert_not(file_exists(scratch_path("r.json")));
    assert_no_temporary_file();
}
