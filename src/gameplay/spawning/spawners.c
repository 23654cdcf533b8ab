// A spawner's parameters, its random points, and its row as an entity.
#include "gameplay/spawning/spawners.h"

#include "base/error.h"
#include "gameplay/entities.h"

#define SPAWNER_COLOUR 0x4dd2ffffu

static const char *const spawner_shape_names[] = {"ring", "rectangle", "points", NULL};

static throng_status check_spawner(const void *value, throng_error *error)
{
    const throng_spawner_def *def = value;
    if (def->point_count < (def->shape == THRONG_SPAWNER_POINTS) || def->point_count > THRONG_MAX_SPAWN_POINTS)
        return FAIL(error, THRONG_ERROR_ARGUMENT, "points has %d points; a spawner of points needs from 1 to %d",
                    def->point_count, THRONG_MAX_SPAWN_POINTS);
    for (int i = 0; i < def->point_count; i++)
        if (!within_world(def->points[i]))
            return FAIL(error, THRONG_ERROR_ARGUMENT, "points[%d] must lie within %g m along each axis", i,
                        (double)THRONG_MAX_COORDINATE);
    return THRONG_OK;
}

#define OWNER throng_spawner_def
static const throng_param spawner_rows[] = {
    OPAQUE_ROW(size),
    OPAQUE_ROW(director),
    FLOAT_ROW(weight, "", 1, 0, 1e9, "How often it is used, relative to the director's other spawners."),
    ENUM_ROW(shape, THRONG_SPAWNER_RING, spawner_shape_names, "The spawner's shape."),
    POSITION_ROW(position, "The centre. With follow, it is relative to that target."),
    OPAQUE_ROW(follow),
    RANGE_ROW(radius, "m", 20, 0, THRONG_MAX_COORDINATE, "The inner and outer radius of a ring."),
    VEC3_ROW(half_extents, "m", 5, 0, THRONG_MAX_COORDINATE, "Half the size of a rectangle."),
    BOOL_ROW(off_screen, 0, "Whether agents must spawn outside every view."),
    OPAQUE_ROW(point_count),
    POINTS_ROW(points),
};
const throng_param_table thg_spawner_def_table = DEF_TABLE("spawner_def", spawner_rows, points, check_spawner);
#undef OWNER

#define OWNER throng_spawner_def
static const record_field spawner_def_fields[] = {
    NESTED_FIELD("director", director, thg_id_record),
    NESTED_FIELD("follow", follow, thg_id_record),
    NUMBER_FIELD("point_count", point_count),
    MEMBER_FIELD("points", points, .number = NUMBER_F32),
};
static const record_type spawner_def_record = TABLE_RECORD_TYPE_WITH(thg_spawner_def_table, spawner_def_fields);
#undef OWNER

static const record_type spawner_record = ONE_STRUCT_TYPE("def", throng_spawner_def, spawner_def_record);

const throng_spawner_def *thg_pick_spawner(const slot_map *spawners, const targets *targets, uint32_t director_index,
                                           rng_state *rng)
{
    const throng_spawner_def *chosen = NULL;
    float total_weight = 0;
    FOR_EACH_INDEX(index, spawners) {
        const throng_spawner_def *def = ITEM_AT(const throng_spawner_def, spawners, index);
        if (def->director.index != director_index || def->weight == 0 ||
            (def->follow.generation && !targets_find(targets, def->follow)))
            continue;
        if (reservoir_accepts(rng, &total_weight, def->weight)) chosen = def;
    }
    return chosen;
}

vec3 thg_spawner_centre(const throng_spawner_def *def, const targets *targets)
{
    const target *followed = targets_find(targets, def->follow);
    return followed ? vec3_add(followed->def.position, def->position) : def->position;
}

vec3 thg_random_spawner_offset(const throng_spawner_def *def, rng_state *rng)
{
    float u = rng_next_float(rng), v = rng_next_float(rng);
    if (def->shape == THRONG_SPAWNER_POINTS)
        return def->points[min_int((int32_t)(u * (float)def->point_count), def->point_count - 1)];
    if (def->shape == THRONG_SPAWNER_RECTANGLE)
        return (vec3){(2 * u - 1) * def->half_extents.x, 0, (2 * v - 1) * def->half_extents.z};
    float inner_squared = def->radius.min * def->radius.min, outer_squared = def->radius.max * def->radius.max;
    vec2 offset =
        vec2_scale(thg_direction_of_yaw(2 * PI * u), sqrtf(inner_squared + (outer_squared - inner_squared) * v));
    return (vec3){offset.x, 0, offset.z};
}

throng_status thg_check_changed_target(const targets *targets, throng_target_id old_id, throng_target_id new_id,
                                       throng_error *error)
{
    bool is_unchanged = old_id.index == new_id.index && old_id.generation == new_id.generation;
    return is_unchanged ? THRONG_OK : thg_targets_check_optional_id(targets, new_id, error);
}

static throng_status check_spawner_references(const void *item, const void *value, const struct gameplay *gameplay,
                                              const crowd *crowd, throng_error *error)
{
    const throng_spawner_def *old = item, *def = value;
    TRY(thg_check_entity(gameplay, (throng_ref){THRONG_KIND_DIRECTOR, def->director.index, def->director.generation},
                         error));
    return thg_check_changed_target(&crowd->targets, old->follow, def->follow, error);
}

static void shift_spawner(void *item, origin_shift *shift)
{
    throng_spawner_def *def = item;
    if (!def->follow.generation) shift_vec3(shift, &def->position);
}

static void draw_spawner(const void *item, const crowd *crowd, const debug_draw *draw)
{
    const throng_spawner_def *def = item;
    vec3 centre = thg_spawner_centre(def, &crowd->targets);
    if (def->shape == THRONG_SPAWNER_RECTANGLE) {
        thg_debug_draw_box(draw, centre, 0, def->half_extents, SPAWNER_COLOUR);
    } else if (def->shape == THRONG_SPAWNER_RING) {
        thg_debug_draw_ring(draw, centre, def->radius.min, 1, SPAWNER_COLOUR);
        thg_debug_draw_ring(draw, centre, def->radius.max, 1, SPAWNER_COLOUR);
    } else {
        for (int i = 0; i < def->point_count; i++)
            thg_debug_draw_ring(draw, vec3_add(centre, def->points[i]), MARKER_RADIUS, 1, SPAWNER_COLOUR);
    }
}

const entity_kind thg_spawner_kind = {
    .id = THRONG_KIND_SPAWNER,
    .name = "spawner",
    .stored_name = "spawners",
    .record = &spawner_record,
    .def_table = &thg_spawner_def_table,
    .first_opcode = 124,
    .check_def = check_spawner_references,
    .shift_origin = shift_spawner,
    .draw = draw_spawner,
};
