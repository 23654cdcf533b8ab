// The overlays, measured by the shapes that they emit.
#include "support/fixture.h"

#include <stdio.h>

typedef struct sketch {
    int lines, arcs, fills;
    int red_lines;
    float filled_area; // negative for polygons that run clockwise
    float arc_radius, arc_sweep;
    throng_vec3 last_line_end, approach_tip, facing_tip;
    char labels[256];
} sketch;

static void note_line(throng_vec3 from, throng_vec3 to, uint32_t colour, void *context)
{
    sketch *sketch = context;
    assert_true(isfinite(from.x + from.y + from.z + to.x + to.y + to.z));
    sketch->lines++;
    sketch->red_lines += colour >> 24 > 200 && (colour >> 16 & 0xff) < 80;
    sketch->last_line_end = to;
}

static void note_arc(throng_vec3 centre, float radius, float from_yaw, float to_yaw, uint32_t colour, void *context)
{
    (void)centre, (void)colour;
    sketch *sketch = context;
    sketch->arcs++;
    sketch->arc_radius = radius;
    sketch->arc_sweep = to_yaw - from_yaw;
}

static void note_fill(const throng_vec3 *corners, int32_t count, uint32_t colour, void *context)
{
    (void)colour;
    sketch *sketch = context;
    sketch->fills++;
    for (int32_t i = 0; i < count; i++) {
        throng_vec3 a = corners[i], b = corners[(i + 1) % count];
        sketch->filled_area += (a.z * b.x - a.x * b.z) / 2;
    }
}

static void note_label(throng_vec3 at, const char *text, uint32_t colour, void *context)
{
    sketch *sketch = context;
    size_t length = strlen(sketch->labels);
    (void)snprintf(sketch->labels + length, sizeof sketch->labels - length, "%s ", text);
    if (colour == throng_behaviour_colour(THRONG_BEHAVIOUR_APPROACH)) sketch->approach_tip = at;
    if (strcmp(text, "facing") == 0) sketch->facing_tip = at;
}

static throng_overlay_def nothing(void)
{
    throng_overlay_def def = throng_default_overlay_def();
    def.steering = def.flow_cell = def.standoff = false;
    return def;
}

static sketch draw(const throng_world *world, throng_overlay_def def, throng_agent_id selected)
{
    sketch sketch = {0};
    uint64_t hash = throng_world_hash(world);
    assert_ok(throng_world_draw_overlays(world, &def, &selected, 0, 1, NULL));
    def.hooks = (throng_overlay_hooks){note_line, note_arc, note_fill, note_label, &sketch};
    assert_ok(throng_world_draw_overlays(world, &def, &selected, 0, 1, NULL));
    assert_int_equal(throng_world_hash(world), hash);
    return sketch;
}

// Draws with one overlay on.
static sketch draw_only(const throng_world *world, const char *overlay, throng_agent_id selected)
{
    throng_overlay_def def = nothing();
    uint32_t offset = 0;
    assert_non_null(throng_param_find(throng_param_table_find("overlay_def"), overlay, &offset));
    memcpy((char *)&def + offset, &(throng_bool){true}, sizeof(throng_bool));
    return draw(world, def, selected);
}

TEST(an_agents_overlays_have_its_measures)
{
    throng_world *world = small_world(1);
    add_prey(world, 20, 0);
    throng_agent_id agent = add_walker(world, 0, 0);
    run_steps(world, 60);
    float x = vec3_field(world, agent, THRONG_AGENT_POSITION).x;
    const throng_behaviour_profile profile = throng_default_archetype_def().behaviour;

    throng_overlay_def def = nothing();
    assert_int_equal(draw(world, def, agent).lines, 0);
    def.steering = true;
    def.steering_scale = 3;
    sketch sketch = draw(world, def, agent);
    assert_string_equal(sketch.labels, "approach final facing ");
    assert_near(sketch.approach_tip.x, x + 6, 1e-3);
    assert_true(sketch.facing_tip.y > 0);
    def.labels = false;
    assert_int_equal(draw(world, def, agent).labels[0], 0);

    sketch = draw_only(world, "standoff", agent);
    assert_true(sketch.lines > 10);
    assert_near(sketch.last_line_end.x, 20 - 0.9f - profile.approach.standoff, 1e-3);
    def = nothing();
    def.velocity = true;
    def.velocity_length = 5;
    assert_near(draw(world, def, agent).last_line_end.x, x + 5, 0.25);
    sketch = draw_only(world, "personal_space", agent);
    assert_near(sketch.arc_radius, 0.8f * profile.personal_space.radius, 1e-5);
    assert_int_equal(sketch.lines, 4);
    assert_true(sketch.last_line_end.z <= 0 && sketch.last_line_end.z > -2 && sketch.last_line_end.x < x - 0.8f);
    throng_world_destroy(world);
}

TEST(overlays_cover_the_selected_or_all_within_the_view)
{
    throng_world *world = small_world(100);
    throng_agent_id ids[100];
    add_prey(world, 4.5f, 4.5f);
    add_walkers(world, 0, 0, 100, ids);
    throng_overlay_def def = nothing();
    def.personal_space = true;
    assert_int_equal(draw(world, def, ids[0]).arcs, 1);
    assert_int_equal(draw(world, def, (throng_agent_id){0, 3}).arcs, 0);
    def.all_agents = true;
    assert_int_equal(draw(world, def, ids[0]).arcs, 100);
    def.view_reach = 2.5f;
    assert_int_equal(draw(world, def, ids[0]).arcs, 9);

    def = nothing();
    def.all_agents = def.dormancy = true;
    for (int i = 0; i < 2000 && !stats_of(world).dormant; i++) run_steps(world, 1);
    sketch sketch = draw(world, def, ids[0]);
    assert_int_equal(sketch.fills, stats_of(world).dormant);
    assert_near(sketch.filled_area / (float)sketch.fills, 3.14 * 0.4 * 0.4, 0.02);
    assert_true(sketch.arcs > 0 && sketch.arc_sweep > 0 && sketch.arc_sweep < 6.3f);

    throng_error error;
    assert_error(throng_world_draw_overlays(world, &def, NULL, 0, 1, &error), THRONG_ERROR_ARGUMENT, &error,
                 "selected");
    def.steering_scale = 4;
    assert_error(throng_world_draw_overlays(world, &def, NULL, 0, 0, &error), THRONG_ERROR_ARGUMENT, &error,
                 "steering_scale is 4");
    throng_world_destroy(world);
}

TEST(the_levels_overlays_have_its_measures)
{
    enum { OPEN_CELLS = 20 * 20 - 4 * 4 };
    throng_world *world = small_world(1);
    add_courtyard(world, 0);
    throng_target_id prey = add_prey(world, 17.5f, 9.5f);
    throng_agent_id agent = add_walker(world, 7.5f, 9.5f), nobody = {0};
    assert_int_equal(draw_only(world, "field_distances", agent).fills, 0);
    run_steps(world, 3);

    assert_near(draw_only(world, "colliders", nobody).filled_area, 4 * 4, 1e-3);
    sketch sketch = draw_only(world, "surface", nobody);
    assert_near(sketch.filled_area, OPEN_CELLS, 1e-2);
    assert_true(sketch.lines >= 8);
    assert_int_equal(draw_only(world, "field_distances", agent).fills, OPEN_CELLS);
    assert_int_equal(draw_only(world, "field_distances", nobody).fills, 0);
    throng_overlay_def def = nothing();
    def.field_directions = true;
    def.field_target = prey;
    assert_in_range(draw(world, def, nobody).lines, 3 * (OPEN_CELLS - 1), 3 * OPEN_CELLS);
    sketch = draw_only(world, "flow_cell", agent);
    assert_int_equal(sketch.red_lines, 3);
    assert_int_equal(sketch.lines, 4 + 8 + 3);
    throng_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_agents_overlays_have_its_measures),
        cmocka_unit_test(overlays_cover_the_selected_or_all_within_the_view),
        cmocka_unit_test(the_levels_overlays_have_its_measures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
