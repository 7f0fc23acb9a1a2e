/* Runs workloads from a library that it opens, whose frames need the check against dlclose. */
#include <dlfcn.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    void *plugin = dlopen("$ORIGIN/libbench_calls_plugin.so", RTLD_NOW);
    int (*run)(int, char **) = plugin ? dlsym(plugin, "main") : NULL;
    if (run)
        return run(argc, argv);
    fprintf(stderr, "%s\n", dlerror());
    return 1;
}
