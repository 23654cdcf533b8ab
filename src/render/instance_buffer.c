// The layout of a game's instance buffer: its parameter table, and writing posed agents in that layout.
#include "render/instance_buffer.h"

#include "base/error.h"
#include "gameplay/spawning/views.h"

static const char *const transform_names[] = {"position_yaw", "3x4", "4x4", "2x4", NULL};
static const char *const interpolation_names[] = {"interpolate", "extrapolate", "none", NULL};
static const int32_t transform_sizes[] = {16, 48, 64, 32};

// Checks that an instance's fields lie within the stride and do not overlap, and that the view is usable.
static throng_status check_layout(const void *value, throng_error *error)
{
    const throng_instance_def *def = value;
    const struct {
        const char *name;
        int32_t offset, size;
    } fields[] = {{"transform", def->transform_offset, transform_sizes[def->transform]},
                  {"id", def->id_offset, 8},
                  {"archetype", def->archetype_offset, 4},
                  {"animation", def->animation_offset, 4},
                  {"phase", def->phase_offset, 4},
                  {"flash", def->flash_offset, 4},
                  {"scale", def->scale_offset, 4},
                  {"clip", def->clip_offset, 4},
                  {"variant", def->variant_offset, 4}};
    for (int i = 0; i < COUNT_OF(fields); i++) {
        if (fields[i].offset == THRONG_NO_OFFSET) continue;
        if (fields[i].offset + fields[i].size > def->stride)
            return FAIL(error, THRONG_ERROR_ARGUMENT, "%s_offset is %d, so its %d bytes pass the stride, %d",
                        fields[i].name, fields[i].offset, fields[i].size, def->stride);
        for (int j = 0; j < i; j++)
            if (fields[j].offset != THRONG_NO_OFFSET && fields[i].offset < fields[j].offset + fields[j].size &&
                fields[j].offset < fields[i].offset + fields[i].size)
                return FAIL(error, THRONG_ERROR_ARGUMENT,
                            "%s_offset is %d, which overlaps the %s; move it, or give THRONG_NO_OFFSET", fields[i].name,
                            fields[i].offset, fields[j].name);
    }
    // A def from an older header ends before its step fraction.
    if (def->size >= END_OF_FIELD(throng_instance_def, step_fraction) && def->step_fraction < 0 &&
        def->step_fraction != -1)
        return FAIL(error, THRONG_ERROR_ARGUMENT,
                    "step_fraction is %g; it must be from 0 to 1, or -1 for the world's own",
                    (double)def->step_fraction);
    return !def->cull || IS_WITHIN(def->view, MAX_VIEW_MATRIX_ENTRY)
               ? THRONG_OK
               : FAIL(error, THRONG_ERROR_ARGUMENT, "view must hold numbers within %g of 0",
                      (double)MAX_VIEW_MATRIX_ENTRY);
}

#define OFFSET_ROW(field, member, help) \
    INT_ROW(field, "bytes", offsetof(throng_instance, member), THRONG_NO_OFFSET, 65536, help)

#define OWNER throng_instance_def
static const throng_param instance_rows[] = {
    OPAQUE_ROW(size),
    INT_ROW(stride, "bytes", sizeof(throng_instance), 1, 65536, "Bytes from one instance to the next."),
    ENUM_ROW(transform, THRONG_TRANSFORM_POSITION_YAW, transform_names, "How an instance is placed."),
    OFFSET_ROW(transform_offset, position, "The offset of the transform."),
    OFFSET_ROW(id_offset, id, "The offset of the agent's id."),
    OFFSET_ROW(archetype_offset, archetype, "The offset of the archetype's id."),
    OFFSET_ROW(animation_offset, animation, "The offset of the animation."),
    OFFSET_ROW(phase_offset, phase, "The offset of the animation's phase, a float from 0 to 1."),
    OFFSET_ROW(flash_offset, flash, "The offset of the hit flash, a float that falls from 1 to 0."),
    INT_ROW(
        scale_offset, "bytes", THRONG_NO_OFFSET, THRONG_NO_OFFSET, 65536,
        "The offset of the agent's scale, a float. Matrices include the scale already. By default it is not written."),
    INT_ROW(clip_offset, "bytes", THRONG_NO_OFFSET, THRONG_NO_OFFSET, 65536, "The offset of the clip."),
    INT_ROW(variant_offset, "bytes", THRONG_NO_OFFSET, THRONG_NO_OFFSET, 65536, "The offset of the variant."),
    ENUM_ROW(interpolation, THRONG_INTERPOLATE, interpolation_names, "Where between steps agents are drawn."),
    FLOAT_ROW(smoothing, "s", 0.08, 0, 10, "How long a packed crowd lags, to hide its jostling."),
    FLOAT_ROW(max_offset, "radii", 1, 0, 10, "The most that smoothing moves an agent."),
    BOOL_ROW(cull, 0, "Whether to leave out the agents that are outside view."),
    VIEW_ROW(view),
    BOOL_ROW(group_by_archetype, 0, "Whether each archetype's instances stand together."),
    BOOL_ROW(integers_as_floats, 0, "Whether the animation, the clip and the variant are written as floats."),
    FLOAT_ROW(step_fraction, "", -1, -1, 1, "How far the frame is through a step, or -1 for the world's own fraction."),
    BOOL_ROW(measure_bounds, 0, "Whether to keep the bounds of each archetype's instances."),
};
const throng_param_table thg_instance_def_table =
    DEF_TABLE("instance_def", instance_rows, group_by_archetype, check_layout);
#undef OWNER

// Writes one field of an instance, unless the layout leaves it out.
FORCE_INLINE void write_field(char *instance, int32_t offset, const void *value, size_t size)
{
    if (offset != THRONG_NO_OFFSET) memcpy(instance + offset, value, size);
}

FORCE_INLINE void write_integer(char *instance, int32_t offset, int32_t value, bool as_float)
{
    if (as_float)
        write_field(instance, offset, &(float){(float)value}, sizeof(float));
    else
        write_field(instance, offset, &value, sizeof value);
}

// Whether the buffer is a plain, ungrouped array of throng_instance.
static bool has_default_layout(const throng_instance_def *def)
{
    return def->stride == sizeof(throng_instance) && def->transform == THRONG_TRANSFORM_POSITION_YAW &&
           def->transform_offset == 0 && def->id_offset == offsetof(throng_instance, id) &&
           def->archetype_offset == offsetof(throng_instance, archetype) &&
           def->animation_offset == offsetof(throng_instance, animation) &&
           def->phase_offset == offsetof(throng_instance, phase) &&
           def->flash_offset == offsetof(throng_instance, flash) && !def->group_by_archetype &&
           !def->integers_as_floats;
}

// Writes an instance's position and yaw, or its matrix, in the game's units and axes.
FORCE_INLINE void write_transform(char *out, const throng_instance_def *def, game_units game, const posed_agent *pose,
                                  float scale)
{
    vec3 at = point_to_game(game, pose->instance.position);
    vec2 forward = vec2_scale(pose->forward, scale);
    vec3 x = {forward.z, 0, -forward.x}, y = {0, scale, 0}, z = {forward.x, 0, forward.z};
    if (game.swaps_yz) {
        x = swap_game_axes(game, x);
        y = swap_game_axes(game, z);
        z = (vec3){0, 0, scale};
    }
    if (def->transform == THRONG_TRANSFORM_POSITION_YAW)
        write_field(out, def->transform_offset, (float[]){at.x, at.y, at.z, pose->instance.yaw}, 16);
    else if (def->transform == THRONG_TRANSFORM_2X4)
        write_field(out, def->transform_offset,
                    (float[]){forward.z, forward.x, 0, at.x, -forward.x, forward.z, 0, game.swaps_yz ? at.y : at.z},
                    32);
    else if (def->transform == THRONG_TRANSFORM_3X4)
        write_field(out, def->transform_offset,
                    (float[]){x.x, y.x, z.x, at.x, x.y, y.y, z.y, at.y, x.z, y.z, z.z, at.z}, 48);
    else
        write_field(out, def->transform_offset,
                    (float[]){x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, at.x, at.y, at.z, 1}, 64);
}

void thg_instance_buffer_write(instance_buffer *self, const posed_agent *poses, const instance_attributes *attributes,
                               int32_t count)
{
    if (has_default_layout(self->def) && !units_need_conversion(self->units) && !self->group_counts &&
        !self->def->measure_bounds && count <= self->capacity - self->next_index[0]) {
        char *out = self->bytes + (size_t)self->next_index[0] * sizeof(throng_instance);
        for (int32_t i = 0; i < count; i++)
            memcpy(out + (size_t)i * sizeof(throng_instance), &poses[i], sizeof(throng_instance));
        self->next_index[0] += count;
        return;
    }
    // Local copies let the compiler assume that writing to the buffer does not change them.
    const throng_instance_def def = *self->def;
    const game_units game = self->units;
    char *bytes = self->bytes;
    int32_t capacity = self->capacity, *group_counts = self->group_counts, next_in_order = self->next_index[0];
    for (int32_t i = 0; i < count; i++) {
        const throng_instance *instance = &poses[i].instance;
        int32_t index = def.group_by_archetype ? self->next_index[instance->archetype.index - 1]++ : next_in_order++;
        if (index >= capacity) continue;
        if (group_counts) group_counts[instance->archetype.index - 1]++;
        char *out = bytes + (size_t)index * (size_t)def.stride;
        instance_attributes own = attributes ? attributes[i] : (instance_attributes){.scale = 1};
        write_transform(out, &def, game, &poses[i], own.scale);
        write_field(out, def.id_offset, &instance->id, sizeof instance->id);
        write_field(out, def.archetype_offset, &instance->archetype, sizeof instance->archetype);
        write_integer(out, def.animation_offset, instance->animation, def.integers_as_floats);
        write_field(out, def.phase_offset, &instance->phase, sizeof instance->phase);
        write_field(out, def.flash_offset, &instance->flash, sizeof instance->flash);
        write_field(out, def.scale_offset, &own.scale, sizeof own.scale);
        write_integer(out, def.clip_offset, own.clip, def.integers_as_floats);
        write_integer(out, def.variant_offset, own.variant, def.integers_as_floats);
        if (!def.measure_bounds) continue;
        instance_bounds *spread = &self->bounds[instance->archetype.index - 1];
        *spread = (instance_bounds){bounds_add_point(spread->feet, instance->position),
                                    max_float(spread->max_scale, own.scale)};
    }
    if (!def.group_by_archetype) self->next_index[0] = next_in_order;
}
