// The sections of a saved script, and the fields of their records.
//
// The name and the record layout of a released section never change. To save new state, add a section to
// thg_io_script_section_at: a file that lacks it leaves that state as thg_io_script_state_create made it. A section
// without a `resize` is required of every scene that has such things, so give it one unless only new scene keys make
// them. A new kind of entity gets its section by itself.
#include "stage/script_format.h"
#include "support/memory.h"

static void write_id(byte_writer *out, uint32_t index, uint32_t generation)
{
    write_u32(out, index);
    write_u32(out, generation);
}

static void read_id(byte_reader *in, uint32_t *index, uint32_t *generation)
{
    *index = read_u32(in);
    *generation = read_u32(in);
}

static void write_vectors(byte_writer *out, const throng_vec3 *points, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        write_f32(out, points[i].x);
        write_f32(out, points[i].y);
        write_f32(out, points[i].z);
    }
}

static void read_vectors(byte_reader *in, throng_vec3 *vectors, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        vectors[i].x = read_f32(in);
        vectors[i].y = read_f32(in);
        vectors[i].z = read_f32(in);
    }
}

static void write_quat(byte_writer *out, throng_quat quat)
{
    write_f32(out, quat.x);
    write_f32(out, quat.y);
    write_f32(out, quat.z);
    write_f32(out, quat.w);
}

static void read_quat(byte_reader *in, throng_quat *quat)
{
    quat->x = read_f32(in);
    quat->y = read_f32(in);
    quat->z = read_f32(in);
    quat->w = read_f32(in);
}

static void write_targets(byte_writer *out, const void *records, int32_t count)
{
    const stage_target *target = records;
    for (int32_t i = 0; i < count; i++, target++) {
        write_id(out, target->id.index, target->id.generation);
        write_i32(out, target->mover.waypoint_count);
        write_vectors(out, target->mover.waypoints, target->mover.waypoint_count);
        write_u64(out, target->mover.random.state);
        write_i32(out, target->mover.segment);
        write_f64(out, target->mover.segment_distance);
        write_u32(out, target->mover.is_moving);
    }
}

static bool read_targets(byte_reader *in, void *records, int32_t count)
{
    enum { BYTES_PER_POINT = 12 };
    stage_target *target = records;
    for (int32_t i = 0; i < count; i++, target++) {
        read_id(in, &target->id.index, &target->id.generation);
        int32_t waypoint_count = read_count(in, BYTES_PER_POINT);
        if (waypoint_count) {
            target->mover.waypoints = thg_io_allocate_zeroed((size_t)waypoint_count, sizeof *target->mover.waypoints);
            if (!target->mover.waypoints) return false;
            target->mover.waypoint_count = waypoint_count;
            read_vectors(in, target->mover.waypoints, waypoint_count);
        }
        target->mover.random.state = read_u64(in);
        target->mover.segment = read_i32(in);
        target->mover.segment_distance = read_f64(in);
        target->mover.is_moving = read_u32(in) != 0;
        in->failed |= !thg_io_mover_validate_loaded(&target->mover);
    }
    return true;
}

static void write_colliders(byte_writer *out, const void *records, int32_t count)
{
    const stage_collider *collider = records;
    for (int32_t i = 0; i < count; i++, collider++) {
        write_id(out, collider->id.index, collider->id.generation);
        write_vectors(out, collider->positions, 2);
        write_quat(out, collider->rotations[0]);
        write_quat(out, collider->rotations[1]);
        write_i32(out, collider->steps_done);
        write_i32(out, collider->steps);
    }
}

static bool read_colliders(byte_reader *in, void *records, int32_t count)
{
    stage_collider *collider = records;
    for (int32_t i = 0; i < count; i++, collider++) {
        read_id(in, &collider->id.index, &collider->id.generation);
        read_vectors(in, collider->positions, 2);
        read_quat(in, &collider->rotations[0]);
        read_quat(in, &collider->rotations[1]);
        collider->steps_done = read_i32(in);
        collider->steps = read_i32(in);
        in->failed |= collider->steps_done < 0 || collider->steps_done > collider->steps;
    }
    return true;
}

static void write_modifiers(byte_writer *out, const void *records, int32_t count)
{
    const throng_modifier_id *ids = records;
    for (int32_t i = 0; i < count; i++) write_id(out, ids[i].index, ids[i].generation);
}

static bool read_modifiers(byte_reader *in, void *records, int32_t count)
{
    throng_modifier_id *ids = records;
    for (int32_t i = 0; i < count; i++) read_id(in, &ids[i].index, &ids[i].generation);
    return true;
}

static void write_entities(byte_writer *out, const void *records, int32_t count)
{
    const throng_ref *entities = records;
    for (int32_t i = 0; i < count; i++) {
        write_i32(out, entities[i].kind);
        write_id(out, entities[i].index, entities[i].generation);
    }
}

static bool read_entities(byte_reader *in, void *records, int32_t count)
{
    throng_ref *entities = records;
    for (int32_t i = 0; i < count; i++) {
        entities[i].kind = read_i32(in);
        read_id(in, &entities[i].index, &entities[i].generation);
    }
    return true;
}

static void write_groups(byte_writer *out, const void *records, int32_t count)
{
    const int32_t *starts = records;
    for (int32_t i = 0; i < count; i++) write_i32(out, starts[i]);
}

static bool read_groups(byte_reader *in, void *records, int32_t count)
{
    int32_t *starts = records;
    for (int32_t i = 0; i < count; i++) starts[i] = read_i32(in);
    return true;
}

static void write_agents(byte_writer *out, const void *records, int32_t count)
{
    const throng_agent_id *ids = records;
    for (int32_t i = 0; i < count; i++) write_id(out, ids[i].index, ids[i].generation);
}

static bool read_agents(byte_reader *in, void *records, int32_t count)
{
    throng_agent_id *ids = records;
    for (int32_t i = 0; i < count; i++) read_id(in, &ids[i].index, &ids[i].generation);
    return true;
}

static void *resize_agents(script_state *script, int32_t count)
{
    if (!thg_io_script_reserve_agents(script, count)) return NULL;
    script->agent_count = count;
    return script->agents;
}

bool thg_io_script_section_at(const throng_scene *scene, const script_state *script, size_t index,
                              script_section *section)
{
    const script_section sections[] = {
        {"targets", script->targets, scene->target_names.count, write_targets, read_targets},
        {"colliders", script->colliders, scene->collider_names.count, write_colliders, read_colliders},
        {"modifiers", script->modifiers, scene->modifier_names.count, write_modifiers, read_modifiers},
        {"groups", script->group_starts, scene->group_names.count, write_groups, read_groups},
        {"agents", script->agents, script->agent_count, write_agents, read_agents, resize_agents},
    };
    _Static_assert(COUNT_OF(sections) + ENTITY_KIND_COUNT <= MAX_SCRIPT_SECTIONS, "raise MAX_SCRIPT_SECTIONS");
    if (index >= COUNT_OF(sections) + ENTITY_KIND_COUNT) return false;
    if (index < COUNT_OF(sections)) {
        *section = sections[index];
    } else {
        entity_kind kind = (entity_kind)(index - COUNT_OF(sections));
        *section = (script_section){entity_list_key(kind), script->entities[kind], scene->entities[kind].names.count,
                                    write_entities, read_entities};
    }
    return true;
}
