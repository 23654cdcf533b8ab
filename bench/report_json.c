#include "report.h"

#include "support.h"

#include <jansson.h>
#include <math.h>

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
    json_t *root = json_object();
    json_object_set_new(root, "format_version", json_integer(1));
    json_object_set_new(root, "version", json_string(throng_version()));
    json_object_set_new(root, "simd", json_string(throng_simd_name(race->simd)));
    json_object_set_new(root, "compiler", json_string(COMPILER_NAME));
    json_object_set_new(root, "processor", json_string(report->processor));
    json_object_set_new(root, "processor_count", json_integer(report->processor_count));
    json_object_set_new(root, "steps", json_integer(race->steps));
    json_object_set_new(root, "slice", json_integer(race->slice));
    json_object_set_new(root, "clock", json_string(race->cpu_time ? "cpu" : "wall"));
    json_object_set_new(root, "standard", json_boolean(report->standard));
    json_object_set_new(root, "city", json_string(level_name(race->conditions.city_map)));
    json_object_set_new(root, "results", results);
    json_object_set_new(root, "figures", figures);
    json_dumpf(root, file, JSON_INDENT(2) | JSON_REAL_PRECISION(6));
    fputc('\n', file);
    json_decref(root);
}
