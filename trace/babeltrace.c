/* Loads babeltrace2's CTF plug-in, and words its errors. */
#include "trace/babeltrace.h"

#include <stdlib.h>
#include <string.h>

#include "core/log.h"
#include "report/support/xalloc.h"

const bt_plugin *clt_babeltrace_load_ctf(void)
{
    const bt_plugin *plugin;
    bt_logging_set_global_level(BT_LOGGING_LEVEL_NONE);
    setenv("LIBBABELTRACE2_DISABLE_PYTHON_PLUGINS", "1", 0);
    if (bt_plugin_find("ctf", BT_TRUE, BT_TRUE, BT_TRUE, BT_TRUE, BT_FALSE, &plugin) ==
        BT_PLUGIN_FIND_STATUS_OK)
        return plugin;
    clt_log("traces need babeltrace2's ctf plug-in, which is missing; install babeltrace2");
    return NULL;
}

bool clt_babeltrace_has_failed(void)
{
    const bt_error *error = bt_current_thread_take_error();
    if (error)
        bt_current_thread_move_error(error);
    return error != NULL;
}

char *clt_babeltrace_failure(void)
{
    const bt_error *error = bt_current_thread_take_error();
    const char *cause = "babeltrace2 gives no reason";
    if (error && bt_error_get_cause_count(error) > 0)
        cause = bt_error_cause_get_message(bt_error_borrow_cause_by_index(error, 0));
    /* After the colon come the library's own addresses and states. */
    char *text = clt_xcheck(strndup(cause, strcspn(cause, ":\n")));
    if (error)
        bt_error_release(error);
    return text;
}
