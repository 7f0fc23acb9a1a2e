/* Which module a frame is given, and which frames are left out. */
#include <criterion/criterion.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/sendfile.h>
#include <unistd.h>

#include "path.h"

#define PLUGIN(variant) PLUGIN_FOLDER "/libstack_plugin_" variant ".so"

static char folder[] = "/tmp/cltrack-stack-XXXXXX";

static void enter_folder(void)
{
    probe_start();
    cr_assert(mkdtemp(folder) && chdir(folder) == 0);
}

static void remove_folder(void)
{
    rmdir(folder);
}

TestSuite(modules, .init = enter_folder, .fini = remove_folder);

static hop_function *find_hop(void *plugin, const char *name)
{
    cr_assert(plugin, "%s", dlerror());
    return (hop_function *)dlsym(plugin, name);
}

/* Opens a copy of `original` under `name`, and removes the file. */
static void *open_as(const char *original, const char *name)
{
    int from = open(original, O_RDONLY);
    int to = open(name, O_WRONLY | O_CREAT | O_EXCL, 0700);
    cr_assert_gt(sendfile(to, from, NULL, 1 << 24), 0);
    close(from);
    close(to);
    void *plugin = dlopen(name, RTLD_NOW);
    unlink(name);
    return plugin;
}

struct load {
    const char *original;
    const char *name;
    const struct clt_ledger_site *site;
};

/* Goes through two plug-ins that are loaded, one after the other, at one address. */
static void follow_both(struct load loads[2])
{
    for (volatile int round = 0; round < 8; round++) {
        struct load *load = &loads[round % 2];
        char name[sizeof folder + 16];
        snprintf(name, sizeof name, "%s/%s", folder, load->name);
        void *plugin = open_as(load->original, name);
        struct path path = {.hops = {{find_hop(plugin, "plugin_hop"), 0}, {end_plain, 0}}};
        load->site = path_follow_twice(&path).site;
        cr_assert_eq(path.capture.was_cached, CACHES);
        dlclose(plugin);
    }
    if (probe_module(loads[0].site, 1)->bias != probe_module(loads[1].site, 1)->bias)
        cr_skip_test("the system does not reuse the address of a closed library");
}

Test(modules, a_copy_at_the_address_of_a_closed_one_has_its_own_path)
{
    struct load loads[] = {{PLUGIN("200_sha1"), "a.so", NULL}, {PLUGIN("200_sha1"), "b.so", NULL}};
    follow_both(loads);
    cr_assert_neq(loads[0].site, loads[1].site);
}

Test(modules, a_copy_without_a_build_id_has_its_own_path)
{
    struct load loads[] = {{PLUGIN("200_none"), "a.so", NULL}, {PLUGIN("200_none"), "b.so", NULL}};
    follow_both(loads);
    cr_assert_eq(probe_module(loads[0].site, 1)->build_id_length, 0);
}

Test(modules, a_rebuilt_one_has_its_own_build_id_and_rules)
{
    struct load loads[] = {{PLUGIN("200_sha1"), "a.so", NULL}, {PLUGIN("600_sha1"), "a.so", NULL}};
    follow_both(loads);
    const struct clt_ledger_module *before = probe_module(loads[0].site, 1);
    const struct clt_ledger_module *after = probe_module(loads[1].site, 1);
    cr_assert_eq(before->build_id_length, 20);
    cr_assert_arr_neq(before->build_id, after->build_id, 20);
}

Test(modules, a_rebuilt_one_without_a_build_id_has_its_own_rules)
{
    struct load loads[] = {{PLUGIN("200_none"), "a.so", NULL}, {PLUGIN("600_none"), "a.so", NULL}};
    follow_both(loads);
    cr_assert_eq(loads[0].site->depth, loads[1].site->depth);
}

Test(modules, each_load_is_counted_where_marks_are_used)
{
    uintptr_t before = probe_loads();
    cr_assert(dlopen(PLUGIN("200_sha1"), RTLD_NOW));
    cr_assert_eq(probe_loads(), before + probe_finds_objects());
}

Test(modules, have_absolute_paths_after_the_working_folder_has_changed)
{
    void *plugin = open_as(PLUGIN("200_sha1"), "./odd name\n.so");
    cr_assert_eq(chdir("/"), 0);
    struct path path = {.hops = {{find_hop(plugin, "plugin_hop"), 0}, {end_plain, 0}}};
    const struct clt_ledger_site *site = path_follow(&path).site;

    char expected[PATH_MAX] = "";
    cr_assert_gt(readlink("/proc/self/exe", expected, sizeof expected - 1), 0);
    cr_assert_str_eq(probe_path(site, 0), expected);
    snprintf(expected, sizeof expected, "%s/odd name\n.so", folder);
    cr_assert_str_eq(probe_path(site, 1), expected);
}

Test(modules, a_skipped_one_is_left_out_of_the_inner_end_only)
{
    void *plugin = dlopen(PLUGIN("200_sha1"), RTLD_NOW);
    struct path path = {
        .hops = {{find_hop(plugin, "plugin_hop"), 0},
                 {hops_lean[PLAIN], 0},
                 {find_hop(plugin, "plugin_end"), (size_t)probe_capture}},
    };
    const struct clt_ledger_site *sites[2];
    probe_set_depth(2);
    for (volatile int round = 0; round < 2; round++) {
        sites[round] = path_follow(&path).site;
        probe_skip_module(path.hops[0].function);
    }
    cr_assert_str_eq(probe_path(sites[0], 0), PLUGIN("200_sha1"));
    cr_assert_str_neq(probe_path(sites[1], 0), PLUGIN("200_sha1"));
    cr_assert_eq(sites[1]->depth, 2);
    cr_assert_str_eq(probe_path(sites[1], 1), PLUGIN("200_sha1"));
}

Test(modules, our_own_frames_are_left_out_everywhere)
{
    struct path path = {.hops = {{hop_probe, 0}, {end_plain, 0}}};
    probe_set_depth(4);
    const struct clt_ledger_site *site = path_follow_twice(&path).site;
    cr_assert_eq(site->depth, 4);
    for (unsigned i = 1; i < site->depth; i++)
        cr_assert_eq(site->frames[i].module, site->frames[0].module);
}
