// What a debugger reads: an agent's panels, the statistics, and behaviour isolation.
#include "world/records.h"

static gd_value table_value(const world_node *world, const throng_param_table *table, const char *bytes);

static gd_value row_value(const world_node *world, const throng_param *row, const char *at)
{
    int32_t number;
    switch (row->type) {
    case THRONG_PARAM_GROUP: return table_value(world, row->table, at);
    case THRONG_PARAM_NAME:
    case THRONG_PARAM_TEXT: return gd_string(at);
    case THRONG_PARAM_ID:
        return value_at(world,
                        strcmp(row->name, "target") == 0 ? VALUE_TARGET
                        : strcmp(row->name, "link") == 0 ? VALUE_ID_OF + THRONG_KIND_LINK
                                                         : VALUE_INT64,
                        at);
    case THRONG_PARAM_REF: return value_at(world, VALUE_REF, at);
    case THRONG_PARAM_VEC2: return value_at(world, VALUE_PLANAR, at);
    case THRONG_PARAM_ENUM:
        memcpy(&number, at, sizeof number);
        return gd_string(number < 0 ? "" : row->choices[number]);
    default: return field_get(&(def_field){.row = row}, world->instance.dimensions, at);
    }
}

static gd_value table_value(const world_node *world, const throng_param_table *table, const char *bytes)
{
    gd_value dictionary = gd_empty(GD_DICTIONARY);
    const throng_param *row;
    for (int32_t i = 0; (row = throng_param_at(table, i)); i++)
        if (row->type != THRONG_PARAM_OPAQUE) gd_put(dictionary, row->name, row_value(world, row, bytes + row->offset));
    return dictionary;
}

static bool read_inspection(gd_invocation call, throng_inspection *inspection)
{
    throng_error error;
    inspection->size = sizeof *inspection;
    return read_succeeded(
        throng_world_inspect(((world_node *)call.self)->sim, agent_of(call.args[0]), inspection, &error), &error);
}

static gd_value inspect_agent(gd_invocation call)
{
    throng_inspection inspection;
    return read_inspection(call, &inspection)
               ? table_value(call.self, throng_param_table_find("inspection"), (const char *)&inspection)
               : gd_nil();
}

static gd_value explain_agent(gd_invocation call)
{
    throng_inspection inspection;
    return read_inspection(call, &inspection) ? gd_string(inspection.why) : gd_nil();
}

static gd_value describe_table(const throng_param_table *table, int dimensions)
{
    gd_value rows = gd_empty(GD_DICTIONARY);
    const throng_param *row;
    for (int32_t i = 0; (row = throng_param_at(table, i)); i++) {
        if (row->type == THRONG_PARAM_OPAQUE) continue;
        gd_value description = gd_empty(GD_DICTIONARY);
        gd_put(description, "help", gd_string(row->help));
        gd_put(description, "unit", gd_string(unit_of(&(def_field){.row = row}, dimensions == 2)));
        if (row->type == THRONG_PARAM_GROUP) gd_put(description, "rows", describe_table(row->table, dimensions));
        gd_put(rows, row->name, description);
    }
    return rows;
}

static gd_value describe_inspection(gd_invocation call)
{
    return describe_table(throng_param_table_find("inspection"), ((gd_instance *)call.self)->dimensions);
}

static gd_value get_behaviour_colors(gd_invocation call)
{
    (void)call;
    gd_value colors = gd_empty(GD_DICTIONARY);
    for (throng_behaviour i = 0; throng_behaviour_name(i); i++) {
        gd_color color = color_of(throng_behaviour_colour(i));
        gd_put(colors, throng_behaviour_name(i), gd_from_bytes(GD_COLOR, &color));
    }
    return colors;
}

static gd_value isolate(gd_invocation call)
{
    world_node *world = call.self;
    world_succeeded(world, throng_world_isolate(world->sim, (throng_isolation)gd_to_int(call.args[0])));
    return gd_nil();
}

#define RECORD throng_stats
static const record_member stats_members[] = {
    MEMBER(agents, INT),      MEMBER(capacity, INT),       MEMBER(dormant, INT),
    MEMBER(surrendered, INT), MEMBER(targets, INT),        MEMBER(active_targets, INT),
    MEMBER(threads, INT),     MEMBER(memory_bytes, INT64), {0}};
#undef RECORD

static gd_value get_stats(gd_invocation call)
{
    const world_node *world = call.self;
    throng_stats stats = {.size = sizeof stats};
    throng_world_get_stats(world->sim, &stats, NULL);
    gd_value result = record_value(world, stats_members, &stats);
    gd_value tiers = gd_empty(GD_DICTIONARY), last = gd_empty(GD_DICTIONARY), mean = gd_empty(GD_DICTIONARY);
    for (int i = 0; i < COUNT_OF(stats.agents_in_tier); i++)
        gd_put(tiers, throng_lod_tier_name(i), gd_int(stats.agents_in_tier[i]));
    for (throng_pass pass = 0; throng_pass_name(pass); pass++) {
        gd_put(last, throng_pass_name(pass), gd_float(stats.pass_ms[pass]));
        gd_put(mean, throng_pass_name(pass), gd_float(stats.mean_pass_ms[pass]));
    }
    gd_put(result, "simd", gd_string(throng_simd_name(stats.simd)));
    gd_put(result, "agents_in_tier", tiers);
    gd_put(result, "pass_ms", last);
    gd_put(result, "mean_pass_ms", mean);
    return result;
}

static gd_value time_passes(gd_invocation call)
{
    world_node *world = call.self;
    world->times_passes = gd_to_bool(call.args[0]);
    world->settings_stamp = 0;
    return gd_nil();
}

void world_add_probe(world_node *world)
{
    if (gd_in_editor() || !gd_to_bool(gd_call(gd_singleton("EngineDebugger"), "is_active"))) return;
    gd_value self = gd_self(world), loader = gd_singleton("ResourceLoader"), name = gd_string("ThrongDebugProbe");
    gd_value path = gd_string("res://addons/throng/editor/game/probe.gd");
    // An export may leave the editor's folder out.
    if (gd_to_bool(gd_call(self, "has_node", name)) || !gd_to_bool(gd_call(loader, "exists", path))) return;
    gd_value probe = gd_call(gd_call(loader, "load", path), "new");
    const int internal_at_back = 2;
    gd_set(probe, "name", name);
    gd_call(self, "add_child", probe, gd_bool(false), gd_int(internal_at_back));
}

void bind_world_inspection(gd_class *class)
{
    bind_world_method(class, "explain(agent: int) -> String", explain_agent,
                      "One sentence on why an agent is not moving, or is going where it is.");
    bind_world_method(class, "inspect(agent: int) -> Dictionary", inspect_agent,
                      "All that the last step computed for an agent, as a Dictionary for each panel of the debugger. "
                      "With 0, only the panels about the world are filled.");
    gd_bind_method(class, (gd_method){"describe_inspection() -> Dictionary", describe_inspection,
                                      .help = "The [code]help[/code] and the [code]unit[/code] of each key of [method "
                                              "inspect], with those of a panel under [code]rows[/code]."});
    gd_bind_method(class, (gd_method){"get_behaviour_colors() -> Dictionary", get_behaviour_colors,
                                      .help = "The colour of each behaviour's arrow in the overlays, by its name."});
    bind_world_method(
        class, "isolate(isolation: int)", isolate,
        "Runs the whole world with only the behaviours that an [enum Isolation] names. It changes the hash.");
    bind_world_method(class, "get_stats() -> Dictionary", get_stats,
                      gd_format("%s It also has [code]simd[/code], [code]agents_in_tier[/code], and the milliseconds "
                                "of each pass in [code]pass_ms[/code] and [code]mean_pass_ms[/code].",
                                with_keys("The world in numbers. It counts through all the agents.", stats_members)));
    gd_bind_method(
        class,
        (gd_method){"time_passes(enabled: bool)", time_passes,
                    .help =
                        "Times each pass for [method get_stats], whatever [member ThrongSettings.time_passes] says."});
    bind_named_constants(class, "isolation", throng_isolation_name, "A choice for [method isolate].");
}
