// Running a scene's props, triggers, turrets, directors, spawners, links, cameras and blows.
#include "scene/entities.h"

#include "stage/stage.h"

#define ID_OF(kind, ref) ((throng_##kind##_id){(ref).index, (ref).generation})

// Calls one of the four functions that each kind of device has.
#define BY_KIND(which, CALL)                       \
    ((which) == DEVICE_PROP       ? CALL(prop)     \
     : (which) == DEVICE_TRIGGER  ? CALL(trigger)  \
     : (which) == DEVICE_TURRET   ? CALL(turret)   \
     : (which) == DEVICE_LINK     ? CALL(link)     \
     : (which) == DEVICE_DIRECTOR ? CALL(director) \
                                  : CALL(spawner))
#define GET(kind) throng_##kind##_get(stage->world, ID_OF(kind, *own), &def.kind, NULL)
#define SET(kind) throng_##kind##_set(stage->world, ID_OF(kind, *own), &def.kind)
#define CREATE(kind) throng_##kind##_create(stage->world, &def.kind, &made.kind)
#define DESTROY(kind) throng_##kind##_destroy(stage->world, ID_OF(kind, *own))

static throng_ref ref_of(const throng_stage *stage, referents named)
{
    if (named.group != NONE && stage->scene->groups[named.group].count)
        return throng_agent_ref(stage->agents[stage->group_starts[named.group]]);
    return named.target == NONE ? (throng_ref){0} : throng_target_ref(stage->targets[named.target].id);
}

static void give_referents(const throng_stage *stage, device_kind kind, referents named, device_def *def)
{
    throng_target_id target = throng_stage_target(stage, named.target);
    if (kind == DEVICE_TRIGGER) def->trigger.carrier = ref_of(stage, named);
    if (kind == DEVICE_TURRET) def->turret.carrier = ref_of(stage, named);
    if (kind == DEVICE_DIRECTOR) def->director.target = target;
    if (kind == DEVICE_SPAWNER) def->spawner.follow = target;
}

static bool has_lost_carrier(const throng_stage *stage, device_kind kind, const device_def *def)
{
    if (kind != DEVICE_TRIGGER && kind != DEVICE_TURRET) return false;
    throng_ref carrier = kind == DEVICE_TRIGGER ? def->trigger.carrier : def->turret.carrier;
    throng_target_def target = throng_default_target_def();
    if (carrier.kind == THRONG_KIND_AGENT) return !throng_agent_alive(stage->world, ID_OF(agent, carrier));
    return carrier.kind && throng_target_get(stage->world, ID_OF(target, carrier), &target, NULL) != THRONG_OK;
}

// One whose carrier has gone is gone too, and what the timeline does to it then is nothing.
throng_status thg_io_stage_put_device(throng_stage *stage, device_kind kind, int32_t index, const node *at)
{
    throng_ref *own = &stage->devices[kind][index];
    const char *target_key = thg_io_device_types[kind].target_key;
    device_def def;
    referents named;
    thg_io_device_init(kind, &def);
    if (own->kind && BY_KIND(kind, GET) != THRONG_OK) return THRONG_OK;
    TRY(thg_io_device_read(stage->scene, kind, at, &def, &named));
    if (target_key && node_has(at, target_key)) give_referents(stage, kind, named, &def);
    if (kind == DEVICE_SPAWNER && (!own->kind || named.director != NONE))
        def.spawner.director =
            ID_OF(director, stage->devices[DEVICE_DIRECTOR][named.director == NONE ? 0 : named.director]);
    if (has_lost_carrier(stage, kind, &def)) {
        if (own->kind) BY_KIND(kind, DESTROY);
        *own = (throng_ref){thg_io_device_types[kind].kind};
        return THRONG_OK;
    }
    if (own->kind) return thg_io_check_world_call(stage, at, BY_KIND(kind, SET));
    union {
        throng_prop_id prop;
        throng_trigger_id trigger;
        throng_turret_id turret;
        throng_director_id director;
        throng_spawner_id spawner;
        throng_link_id link;
    } made;
    TRY(thg_io_check_world_call(stage, at, BY_KIND(kind, CREATE)));
    *own = (throng_ref){thg_io_device_types[kind].kind, made.prop.index, made.prop.generation};
    return THRONG_OK;
}

static throng_status change_device(throng_stage *stage, const node *at, const action *act)
{
    device_kind kind = (act->kind - ACTION_DEVICES) / VERB_COUNT;
    if ((act->kind - ACTION_DEVICES) % VERB_COUNT != VERB_REMOVE)
        return thg_io_stage_put_device(stage, kind, act->subject, at);
    const throng_ref *own = &stage->devices[kind][act->subject];
    throng_status status = own->generation ? BY_KIND(kind, DESTROY) : THRONG_OK;
    return status == THRONG_ERROR_STALE_ID ? THRONG_OK : thg_io_check_world_call(stage, at, status);
}

throng_status thg_io_stage_read_blow(const throng_stage *stage, const node *at, throng_blow_def *def)
{
    referents named;
    TRY(thg_io_blow_read(stage->scene, at, &thg_io_damage_schema, def, &named));
    def->source = ref_of(stage, named);
    return THRONG_OK;
}

throng_status thg_io_stage_play(throng_stage *stage, const node *at, const action *act)
{
    throng_world *world = stage->world;
    throng_blow_def blow;
    throng_blast_def blast;
    throng_shot_def shot;
    referents named;
    switch (act->kind) {
    case ACTION_SET_CAMERAS:
        stage->cameras = &act->cameras;
        return act->cameras.count ? thg_io_update_camera_views(stage, at->error)
                                  : thg_io_check_world_call(stage, at, throng_world_set_views(world, NULL, 0, 0));
    case ACTION_DAMAGE:
        if (node_has(at, "group")) return thg_io_stage_change_group(stage, act, at->error);
        TRY(thg_io_stage_read_blow(stage, at, &blow));
        return thg_io_check_world_call(
            stage, at, throng_prop_damage(world, ID_OF(prop, stage->devices[DEVICE_PROP][act->subject]), &blow));
    case ACTION_BLAST:
        TRY(thg_io_blow_read(stage->scene, at, &thg_io_blast_schema, &blast, &named));
        blast.source = ref_of(stage, named);
        return thg_io_check_world_call(stage, at, throng_world_blast(world, &blast));
    case ACTION_FIRE:
        TRY(thg_io_blow_read(stage->scene, at, &thg_io_shot_schema, &shot, &named));
        shot.owner = ref_of(stage, named);
        return thg_io_check_world_call(stage, at, throng_world_fire(world, &shot, NULL));
    case ACTION_REPAIR_PROP:
        return thg_io_check_world_call(
            stage, at,
            throng_prop_repair(world, ID_OF(prop, stage->devices[DEVICE_PROP][act->subject]), act->repair.health));
    case ACTION_TRIGGER_DIRECTOR:
        return thg_io_check_world_call(
            stage, at, throng_director_trigger(world, ID_OF(director, stage->devices[DEVICE_DIRECTOR][act->subject])));
    default: return change_device(stage, at, act);
    }
}

static throng_vec3 moved(throng_vec3 point, throng_vec3 by)
{
    return (throng_vec3){point.x + by.x, point.y + by.y, point.z + by.z};
}

throng_status thg_io_update_camera_views(throng_stage *stage, throng_error *error)
{
    throng_view views[THRONG_MAX_VIEWS];
    int32_t count = 0;
    if (!stage->cameras->count) return THRONG_OK;
    for (const scene_camera *camera = stage->cameras->items; camera < stage->cameras->items + stage->cameras->count;
         camera++) {
        throng_target_def followed = throng_default_target_def();
        if (camera->target != NONE &&
            throng_target_get(stage->world, stage->targets[camera->target].id, &followed, NULL) != THRONG_OK)
            continue;
        throng_camera_def def = camera->def;
        def.position = moved(def.position, followed.position);
        def.look_at = moved(def.look_at, followed.position);
        TRY(throng_camera_view(&def, &views[count++], error));
    }
    return thg_io_copy_world_error(stage->world, throng_world_set_views(stage->world, views, sizeof *views, count),
                                   error);
}

throng_status throng_stage_find(const throng_stage *stage, throng_kind kind, const char *name, throng_ref *found,
                                throng_error *error)
{
    REQUIRE(error, stage);
    REQUIRE(error, name);
    REQUIRE(error, found);
    *found = (throng_ref){0};
    for (device_kind each = 0; each < DEVICE_KINDS; each++) {
        const json_t *index = json_object_get(stage->scene->devices[each].names.indices, name);
        if (index && thg_io_device_types[each].kind == kind) *found = stage->devices[each][json_integer_value(index)];
    }
    return found->kind ? THRONG_OK
                       : FAIL(error, THRONG_ERROR_NOT_FOUND, "the scene has added no such thing named \"%.64s\"", name);
}
