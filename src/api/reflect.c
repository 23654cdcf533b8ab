// The list of every def's parameter table.
#include "crowd/orders.h"
#include "level/tables.h"
#include "nav/tables.h"
#include "play/links.h"
#include "play/tables.h"
#include "world/world.h"

static const throng_param_table *const def_tables[] = {
    &world_def_table,     &settings_table,   &archetype_def_table, &target_def_table,   &spawn_def_table,
    &tile_grid_def_table, &level_def_table,  &bake_def_table,      &field_def_table,    &overlay_def_table,
    &collider_def_table,  &cast_def_table,   &modifier_def_table,  &follower_def_table, &query_def_table,
    &blow_def_table,      &blast_def_table,  &shot_def_table,      &turret_def_table,   &trigger_def_table,
    &prop_def_table,      &player_def_table, &director_def_table,  &spawner_def_table,  &instance_def_table,
    &recording_def_table, &camera_def_table, &link_def_table,      &order_def_table,    &noise_def_table,
    &feed_def_table,
};

const throng_param_table *throng_param_table_at(int32_t index)
{
    return index >= 0 && index < COUNT_OF(def_tables) ? def_tables[index] : NULL;
}

const throng_param_table *throng_param_table_find(const char *name)
{
    for (int i = 0; name && i < COUNT_OF(def_tables); i++)
        if (strcmp(def_tables[i]->name, name) == 0) return def_tables[i];
    return NULL;
}
