#include "report.h"

#include "support.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>

static json_t *number_or_null(bool known, double value)
{
    return known && isfinite(value) ? json_real(value) : json_null();
}

static json_t *passes_json(const race *race, const result *result)
{
    if (!race->conditions.time_passes || !result->contestant->stats) return json_null();
    json_t *passes = json_object();
    for (throng_pass pass = 0; throng_pass_name(pass); pass++)
        json_object_set_new(passes, throng_pass_name(pass), json_real(result->pass_ms[pass]));
    return passes;
}

static json_t *result_json(const race *race, const result *result)
{
    const timing *time = &result->time;
    json_t *object = json_object();
    json_object_set_new(object, "contestant", json_string(result->entry.contestant));
    json_object_set_new(object, "scene", json_string(result->entry.scene));
    json_object_set_new(object, "agents", json_integer(result->entry.agents));
    json_object_set_new(object, "threads", json_integer(result->entry.threads));
    json_object_set_new(object, "repeats", json_integer(result->repeats));
    json_object_set_new(object, "ns_per_agent_step", json_real(result->ns_per_agent_step));
    json_object_set_new(object, "spread", number_or_null(result->repeats > 1, time->spread));
    json_object_set_new(object, "step_ms",
                        json_pack("{sf sf sf sf}", "mean", time->mean_ms, "p50", time->median_ms, "p99", time->p99_ms,
                                  "max", time->max_ms));
    json_object_set_new(object, "overlap_p99", json_real(result->quality.overlap_p99));
    json_object_set_new(object, "within_10m", json_integer(result->quality.within_10m));
    json_object_set_new(object, "bytes_per_agent",
                        number_or_null(result->bytes_per_agent > 0, result->bytes_per_agent));
    json_object_set_new(object, "pass_ms", passes_json(race, result));
    return object;
}

static json_t *figure_json(const figure *figure)
{
    const comparison *row = figure->comparison;
    json_t *object = json_pack("{ss ss si so}", "name", row->name, "title", row->title, "agents",
                               figure->top->entry.agents, "value", number_or_null(true, figure_value(figure)));
    if (row->bound == NO_GOAL) return object;
    json_object_set_new(object, row->bound == AT_MOST ? "at_most" : "at_least", json_real(row->goal));
    json_object_set_new(object, "met", json_boolean(figure_is_met(figure)));
    return object;
}

void write_json(FILE *file, const report *report)
{
    const race *race = report->race;
    json_t *results = json_array(), *figures = json_array();
    for (int i = 0; i < race->result_count; i++) json_array_append_new(results, result_json(race, &race->results[i]));
    for (int i = 0; i < report->figure_count; i++) json_array_append_new(figures, figure_json(&report->figures[i]));
    json_error_t error;
    json_t *root =
        json_pack_ex(&error, 0, "{ss ss ss ss si si si ss sb ss? so so}", "version", throng_version(), "simd",
                     throng_simd_name(race->simd), "compiler", COMPILER_NAME, "processor", report->processor,
                     "processor_count", report->processor_count, "steps", race->steps, "slice", race->slice, "standard",
                     report->standard, "city_map", race->conditions.city_map, "results", results, "figures", figures);
    if (!root) quit(EXIT_FAILURE, "cannot make the JSON: %s", error.text);
    json_dumpf(root, file, JSON_INDENT(2) | JSON_REAL_PRECISION(6));
    fputc('\n', file);
    json_decref(root);
}
