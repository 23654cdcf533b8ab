// The functions of throng/reflect.h, and the list of every def's parameter table.
#include "base/error.h"
#include "base/params/slider.h"
#include "base/platform/float_mode.h"
#include "collision/collider_params.h"
#include "crowd/orders/orders.h"
#include "debug/inspection_table.h"
#include "debug/overlays.h"
#include "gameplay/combat/blasts.h"
#include "gameplay/gameplay.h"
#include "gameplay/player/player.h"
#include "nav/tables.h"
#include "net/feed.h"
#include "persist/recording/recorder.h"
#include "render/camera.h"
#include "render/instance_buffer.h"
#include "world/commands/agents.h"
#include "world/settings.h"
#include "world/world.h"

static const throng_param_table *const def_tables[] = {
    &thg_world_def_table,    &thg_settings_table,      &thg_archetype_def_table, &thg_target_def_table,
    &thg_spawn_def_table,    &thg_tile_grid_def_table, &thg_level_def_table,     &thg_bake_def_table,
    &thg_field_def_table,    &thg_overlay_def_table,   &thg_collider_def_table,  &thg_cast_def_table,
    &thg_modifier_def_table, &thg_follower_def_table,  &thg_query_def_table,     &thg_blow_def_table,
    &thg_blast_def_table,    &thg_shot_def_table,      &thg_turret_def_table,    &thg_trigger_def_table,
    &thg_prop_def_table,     &thg_player_def_table,    &thg_director_def_table,  &thg_spawner_def_table,
    &thg_instance_def_table, &thg_recording_def_table, &thg_camera_def_table,    &thg_link_def_table,
    &thg_order_def_table,    &thg_noise_def_table,     &thg_feed_def_table,
};

const throng_param_table *throng_param_table_find(const char *name)
{
    for (int i = 0; name && i < COUNT_OF(def_tables); i++)
        if (strcmp(def_tables[i]->name, name) == 0) return def_tables[i];
    return name && strcmp(thg_inspection_table.name, name) == 0 ? &thg_inspection_table : NULL;
}

const throng_param_table *throng_param_table_at(int32_t index)
{
    return index >= 0 && index < COUNT_OF(def_tables) ? def_tables[index] : NULL;
}

const char *throng_param_table_name(const throng_param_table *table) { return table ? table->name : NULL; }
uint32_t throng_param_table_size(const throng_param_table *table) { return table ? table->size : 0; }

const throng_param *throng_param_at(const throng_param_table *table, int32_t index)
{
    return table && index >= 0 && index < table->count ? &table->rows[index] : NULL;
}

const throng_param *throng_param_find(const throng_param_table *table, const char *path, uint32_t *offset)
{
    return thg_param_find(table, path, offset);
}

throng_status throng_param_get_slider(const throng_param *row, throng_slider *slider, throng_error *error)
{
    REQUIRE(error, row);
    if (row->type != THRONG_PARAM_INT && row->type != THRONG_PARAM_FLOAT && row->type != THRONG_PARAM_RANGE &&
        row->type != THRONG_PARAM_VEC3)
        return FAIL(error, THRONG_ERROR_ARGUMENT, "%s has no slider, since it is not a number", row->name);
    float_mode caller = thg_float_mode_enter();
    throng_slider found = thg_slider_of(row);
    thg_float_mode_leave(caller);
    return thg_params_export(&found, sizeof found, END_OF_FIELD(throng_slider, step), slider, error);
}

void throng_params_init(const throng_param_table *table, void *value, size_t size)
{
    if (table) thg_params_init(table, value, size);
}

throng_status throng_params_validate(const throng_param_table *table, const void *value, throng_error *error)
{
    REQUIRE(error, table);
    return thg_params_validate(table, value, error);
}
