/* SARIF 2.1.0, for code review tools. */
#include <ctype.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "config.h"
#include "report/findings.h"
#include "report/formats/formats.h"
#include "report/formats/json_value.h"
#include "report/names.h"
#include "report/support/xalloc.h"
#include "report/symbols/source_path.h"

#define SOURCE_ROOT "SRCROOT"

static json_t *uri_json(const char *path, const char *ending)
{
    struct clt_strbuf uri;
    FILE *out = clt_strbuf_open(&uri);
    fputs(*path == '/' ? "file://" : "", out);
    for (const unsigned char *at = (const unsigned char *)path; *at; at++) {
        if ((isascii(*at) && isalnum(*at)) || strchr("/-._~", *at))
            fputc(*at, out);
        else
            fprintf(out, "%%%02X", *at);
    }
    fputs(ending, out);
    clt_strbuf_close(&uri);
    json_t *string = json_string(uri.text);
    free(uri.text);
    return string;
}

/* Review tools want paths from the top of the checkout, which is taken to be `root`. */
static json_t *artifact_json(const char *path, const char *shown, const char *root)
{
    const char *relative = clt_path_below(path, root);
    if (!relative && *path != '/')
        relative = path;
    if (!relative && shown && *shown != '/' && access(path, F_OK) != 0)
        relative = shown;
    if (!relative)
        return json_pack("{so}", "uri", uri_json(path, ""));
    return json_pack("{so ss}", "uri", uri_json(relative, ""), "uriBaseId", SOURCE_ROOT);
}

static json_t *location_json(const struct clt_source_frame *frame, const char *root)
{
    json_t *location = json_object();
    if (frame->path && frame->line)
        clt_json_put(location, "physicalLocation",
                     json_pack("{so s{so}}", "artifactLocation",
                               artifact_json(clt_source_path_of_frame(frame), frame->file, root),
                               "region", "startLine", clt_json_count(frame->line)));
    else if (frame->module)
        clt_json_put(location, "physicalLocation",
                     json_pack("{so s{so}}", "artifactLocation",
                               artifact_json(frame->module, NULL, root), "address",
                               "relativeAddress", clt_json_count(frame->offset)));
    if (frame->function)
        clt_json_put(location, "logicalLocations",
                     json_pack("[{so ss}]", "fullyQualifiedName", clt_json_text(frame->function),
                               "kind", "function"));
    return location;
}

/* Takes `text`. SARIF reads brackets as a link and braces as a placeholder. */
static json_t *message_json(json_t *text)
{
    struct clt_strbuf plain;
    FILE *out = clt_strbuf_open(&plain);
    for (const char *at = json_string_value(text); *at; at++) {
        if (strchr("[]\\", *at))
            fputc('\\', out);
        else if (strchr("{}", *at))
            fputc(*at, out);
        fputc(*at, out);
    }
    clt_strbuf_close(&plain);
    json_t *message = json_pack("{ss}", "text", plain.text);
    free(plain.text);
    json_decref(text);
    return message;
}

static json_t *role_message(unsigned role, const struct clt_backtrace *stack)
{
    char *text =
        clt_xasprintf("%s %s", clt_roles[role].label, stack->call ? stack->call : "a call");
    json_t *message = message_json(clt_json_text(text));
    free(text);
    return message;
}

static json_t *stack_json(unsigned role, const struct clt_backtrace *stack, const char *root)
{
    json_t *frames = json_array();
    for (size_t index = 0; index < stack->depth; index++)
        json_array_append_new(frames, json_pack("{so so*}", "location",
                                                location_json(stack->frames[index], root), "module",
                                                clt_json_text(stack->frames[index]->module)));
    return json_pack("{so so}", "message", role_message(role, stack), "frames", frames);
}

/* The frame that names the stack or, if that has no line, its nearest such caller that has. */
static const struct clt_source_frame *reviewed_frame(const struct clt_backtrace *stack)
{
    for (size_t index = stack ? stack->place : 0; stack && index < stack->depth; index++) {
        if (stack->frames[index]->line && clt_backtrace_tells(stack, index))
            return stack->frames[index];
    }
    return clt_backtrace_place(stack);
}

static json_t *result_json(const struct clt_report_finding *finding, const char *root)
{
    json_t *result = json_pack("{ss si ss so}", "ruleId", clt_id_name(finding->id), "ruleIndex",
                               finding->id, "level", finding->is_error ? "error" : "note",
                               "message", message_json(clt_json_headline(finding)));
    json_t *locations = json_array();
    json_t *related = json_array();
    json_t *stacks = json_array();
    for (unsigned role = 0; role < CLT_ROLE_COUNT; role++) {
        const struct clt_backtrace *stack = finding->stacks[role];
        const struct clt_source_frame *frame = reviewed_frame(stack);
        if (!frame)
            continue;
        json_t *location = location_json(frame, root);
        clt_json_put(location, "message", role_message(role, stack));
        json_array_append_new(json_array_size(locations) ? related : locations, location);
        json_array_append_new(stacks, stack_json(role, stack, root));
    }
    clt_json_put(result, "locations", locations);
    clt_json_put_some(result, "relatedLocations", related);
    clt_json_put_some(result, "stacks", stacks);
    json_t *properties =
        json_pack("{ss so so so}", "kind", clt_kind_word(finding->kind), "count",
                  clt_json_count(finding->count), "bytes", clt_json_count(finding->bytes),
                  "keptAliveBytes", clt_json_count(finding->kept_alive_bytes));
    if (finding->keeps && clt_finding_may_keep(finding))
        clt_json_put(properties, "mayKeepAlive", json_true());
    clt_json_put(properties, "otherKind", clt_json_kind(finding->other_kind));
    clt_json_put(result, "properties", properties);
    return result;
}

static json_t *tool_json(void)
{
    json_t *rules = json_array();
    for (unsigned id = 0; id < CLT_REPORT_ID_COUNT; id++) {
        bool is_error = clt_finding_is_error(id, false);
        json_array_append_new(
            rules, json_pack("{ss s{ss} s{ss}}", "id", clt_id_name(id), "shortDescription", "text",
                             clt_finding_traits[id].meaning, "defaultConfiguration", "level",
                             is_error ? "error" : "note"));
    }
    return json_pack("{s{ss ss so}}", "driver", "name", "cltrack", "version", CLT_VERSION_TEXT,
                     "rules", rules);
}

static json_t *invocations_json(const struct clt_report *report)
{
    json_t *warnings = clt_json_warnings(report);
    json_t *notifications = json_array();
    for (size_t index = 0; index < json_array_size(warnings); index++)
        json_array_append_new(notifications, json_pack("{ss s{sO}}", "level", "warning", "message",
                                                       "text", json_array_get(warnings, index)));
    json_decref(warnings);
    return json_pack("[{sb so}]", "executionSuccessful", true, "toolExecutionNotifications",
                     notifications);
}

void clt_write_sarif(const struct clt_report *report, FILE *out)
{
    char folder[PATH_MAX];
    const char *root = getcwd(folder, sizeof folder);
    json_t *results = json_array();
    for (size_t index = 0; index < report->finding_count; index++)
        json_array_append_new(results, result_json(report->findings[index], root));
    json_t *run = json_pack("{so so so}", "tool", tool_json(), "invocations",
                            invocations_json(report), "results", results);
    if (root)
        clt_json_put(run, "originalUriBaseIds",
                     json_pack("{s{so}}", SOURCE_ROOT, "uri", uri_json(root, root[1] ? "/" : "")));
    clt_json_print(json_pack("{ss ss s[o]}", "$schema",
                             "https://json.schemastore.org/sarif-2.1.0.json", "version", "2.1.0",
                             "runs", run),
                   JSON_INDENT(1), out);
    fputc('\n', out);
}
