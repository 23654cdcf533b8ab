// ThrongInstanceWriter: turns a world's agents into a MultiMesh buffer for each archetype.
#include "drawing/drawing.h"
#include "drawing/instances.h"

#include <math.h>
#include <stdlib.h>

#define MIN_BUFFER_INSTANCES 64

typedef struct instance_writer {
    gd_instance instance;
    gd_value smoothing, sort_by_y, view, eye, near;
    drawn_instance *instances;
    ranked_instance *order; // twice as many as the instances
    int32_t capacity;
    GD_LIST(gd_value) buffers; // by archetype id, less 1
} instance_writer;

// How many steps the frame is past the last but one. It passes 1 when steps and physics frames do not coincide.
static float steps_into_frame(const world_node *world)
{
    if (!gd_to_bool(world->auto_step)) return 1;
    gd_value node = gd_self(world);
    // A paused world stands at the end of its last physics frame.
    bool is_running = gd_to_bool(gd_call(node, "is_inside_tree")) && gd_to_bool(gd_call(node, "can_process"));
    float frame = is_running ? gd_to_float(gd_call(gd_singleton("Engine"), "get_physics_interpolation_fraction")) : 1;
    float delta = gd_to_float(gd_call(node, "get_physics_process_delta_time"));
    return throng_world_step_fraction(world->sim) + frame * delta * world->time_scale / world->timestep;
}

static throng_instance_def make_instance_def(const instance_writer *writer, const world_node *world)
{
    throng_instance_def def = throng_default_instance_def();
    set_instance_layout(&def, world->instance.dimensions);
    def.group_by_archetype = def.measure_bounds = true;
    def.smoothing = gd_to_float(writer->smoothing);
    def.cull = !gd_is_nil(writer->view);
    gd_to_bytes(writer->view, GD_PROJECTION, def.view.matrix, sizeof def.view.matrix);
    float steps = steps_into_frame(world);
    def.interpolation = steps > 1 ? THRONG_EXTRAPOLATE : THRONG_INTERPOLATE;
    def.step_fraction = steps > 1 ? fminf(steps - 1, 1) : steps;
    return def;
}

// Fills the writer's instances, grouped by archetype. Returns false after an error.
static bool write_all_instances(instance_writer *writer, world_node *world, int32_t *group_counts)
{
    throng_instance_def def = make_instance_def(writer, world);
    int32_t count = throng_agent_count(world->sim);
    throng_status status;
    do { // A second time only when corpses do not fit.
        if (count >= writer->capacity) {
            writer->capacity = count + count / 4 + MIN_BUFFER_INSTANCES;
            writer->instances = gd_reallocate(writer->instances, (size_t)writer->capacity, sizeof *writer->instances);
            writer->order = gd_reallocate(writer->order, 2 * (size_t)writer->capacity, sizeof *writer->order);
        }
        status = throng_write_instances(world->sim, &def, writer->instances, writer->capacity, &count, group_counts);
    } while (status == THRONG_PARTIAL);
    return world_succeeded(world, status);
}

static int compare_indices_downward(const void *first, const void *second)
{
    uint32_t a = ((const ranked_instance *)first)->index, b = ((const ranked_instance *)second)->index;
    return (a < b) - (a > b);
}

// Moves the instances that get pooled scenes into a batch's own arrays for them. Returns how many instances are left.
static int32_t take_nearest(instance_writer *writer, int dimensions, gd_value asked, drawn_instance *instances,
                            int32_t count, gd_value batch)
{
    gd_value held = gd_lookup(asked, gd_string("held"));
    int64_t wanted = gd_to_int(gd_lookup(asked, gd_string("count")));
    near_request request = {gd_to_vector3(writer->eye), gd_to_float(gd_lookup(asked, gd_string("distance"))),
                            (int32_t)(wanted < 0       ? 0
                                      : wanted < count ? wanted
                                                       : count),
                            NULL, 0};
    if (gd_type_of(held) == GD_INT64S) {
        request.held = gd_read(held);
        request.held_count = gd_size(held);
    }
    int32_t found = find_nearest_instances(instances, count, dimensions, &request, writer->order);
    gd_value agents = gd_packed(GD_INT64S, found),
             buffer = gd_packed(GD_FLOATS, (int64_t)found * packed_instance_size(dimensions));
    pack_instances(instances, writer->order, found, dimensions, gd_write(buffer));
    throng_agent_id *ids = gd_write(agents);
    for (int32_t i = 0; i < found; i++) ids[i] = instances[writer->order[i].index].id;
    gd_put(batch, "near_agents", agents);
    gd_put(batch, "near_buffer", buffer);
    qsort(writer->order, (size_t)found, sizeof *writer->order, compare_indices_downward);
    for (int32_t i = 0; i < found; i++) instances[writer->order[i].index] = instances[--count];
    return count;
}

// Resizing a MultiMesh is slow, and all of its buffer is uploaded in every frame. So a buffer has an eighth to spare,
// and is kept until half of it is unused.
static void fit_buffer(gd_value *buffer, int32_t count, int dimensions)
{
    int32_t room = gd_is_nil(*buffer) ? -1 : gd_size(*buffer) / packed_instance_size(dimensions);
    if (room >= count && room <= 2 * count + MIN_BUFFER_INSTANCES) return;
    int64_t size = (int64_t)(count + count / 8 + MIN_BUFFER_INSTANCES) * packed_instance_size(dimensions);
    gd_store(buffer, gd_packed(GD_FLOATS, size));
    memset(gd_write(*buffer), 0, (size_t)size * sizeof(float));
}

static gd_value describe_body(const world_node *world, throng_archetype_id id)
{
    throng_archetype_def def = throng_default_archetype_def();
    throng_archetype_get(world->sim, id, &def, NULL);
    gd_value body = gd_empty(GD_DICTIONARY);
    gd_put(body, "radius", gd_float(def.radius));
    gd_put(body, "height", gd_float(def.height));
    gd_put(body, "corpse_time", gd_float(def.animation.corpse_time));
    gd_put(body, "number", gd_int(id.index));
    return body;
}

static gd_value measure_bounds(const world_node *world, throng_archetype_id id)
{
    throng_vec3 low = {0}, high = {0};
    throng_get_instance_bounds(world->sim, id, &low, &high, NULL);
    return gd_from_bytes(GD_AABB, (throng_vec3[]){low, {high.x - low.x, high.y - low.y, high.z - low.z}});
}

static gd_value make_batch(instance_writer *writer, const world_node *world, throng_archetype_id id,
                           drawn_instance *instances, int32_t count)
{
    int dimensions = world->instance.dimensions;
    gd_value batch = gd_empty(GD_DICTIONARY), archetype = world_archetype_of(world, id);
    count = take_nearest(writer, dimensions, gd_lookup(writer->near, gd_int((int64_t)gd_id_of(archetype))), instances,
                         count, batch);
    bool is_sorted = dimensions == 2 && gd_to_bool(writer->sort_by_y);
    if (is_sorted) sort_instances_by_y(instances, count, writer->order);
    while (writer->buffers.count < id.index) GD_APPEND(writer->buffers, gd_nil());
    gd_value *buffer = &writer->buffers.items[id.index - 1];
    fit_buffer(buffer, count, dimensions);
    gd_put(batch, "max_scale",
           gd_float(pack_instances(instances, is_sorted ? writer->order : NULL, count, dimensions, gd_write(*buffer))));
    gd_put(batch, "archetype", archetype);
    gd_put(batch, "body", describe_body(world, id));
    gd_put(batch, "buffer", *buffer);
    gd_put(batch, "count", gd_int(count));
    gd_put(batch, "bounds", measure_bounds(world, id));
    return batch;
}

static gd_value write_batches(gd_invocation call)
{
    instance_writer *writer = call.self;
    world_node *world = gd_instance_of(call.args[0], &world_class);
    if (!world) return gd_error("world must be a ThrongWorld3D or a ThrongWorld2D, not %s.", gd_to_text(call.args[0]));
    int32_t group_counts[THRONG_MAX_ARCHETYPES];
    if (!world->sim || world->is_baking || !write_all_instances(writer, world, group_counts)) return gd_nil();
    gd_value batches = gd_typed_array(GD_DICTIONARY, "");
    drawn_instance *instances = writer->instances;
    for (int32_t i = 0; i < throng_archetype_count(world->sim); instances += group_counts[i++]) {
        throng_archetype_id id = {(uint32_t)i + 1};
        if (!gd_is_nil(world_archetype_of(world, id)))
            gd_append(batches, make_batch(writer, world, id, instances, group_counts[i]));
    }
    return batches;
}

static bool check_view(void *self, gd_value view)
{
    (void)self;
    if (gd_type_of(view) == GD_NIL || gd_type_of(view) == GD_PROJECTION) return true;
    gd_error("view must be a Projection or null, not %s.", gd_type_name(gd_type_of(view)));
    return false;
}

static void release_writer(void *self)
{
    instance_writer *writer = self;
    for (size_t i = 0; i < writer->buffers.count; i++) gd_store(&writer->buffers.items[i], gd_nil());
    free(writer->buffers.items);
    free(writer->instances);
    free(writer->order);
}

static void bind_writer(gd_class *class)
{
    gd_bind_property(class, (gd_property){"smoothing: float = 0.08",
                                          "Seconds by which a packed crowd lags, to hide its jostling.",
                                          .offset = offsetof(instance_writer, smoothing)});
    gd_bind_property(
        class, (gd_property){"sort_by_y: bool",
                             "In 2D, whether corpses come first, and then agents from the top of the screen down.",
                             .offset = offsetof(instance_writer, sort_by_y)});
    gd_bind_property(
        class,
        (gd_property){"view: Variant",
                      "A [Projection] from global space to clip space, outside which agents are left out; or null.",
                      .offset = offsetof(instance_writer, view), .check = check_view});
    gd_bind_property(class, (gd_property){"eye: Vector3", "The point from which [member near] measures.",
                                          .offset = offsetof(instance_writer, eye)});
    gd_bind_property(
        class,
        (gd_property){
            "near: Dictionary",
            "Which agents to set apart, by the instance id of their archetype: the [code]count[/code] nearest within "
            "a [code]distance[/code]. Those in the [PackedInt64Array] [code]held[/code] count as 15% nearer.",
            .offset = offsetof(instance_writer, near)});
    gd_bind_method(
        class,
        (gd_method){
            "write(world: Node) -> Array[Dictionary]", write_batches,
            .help = "Gives this frame's instances of each [code]archetype[/code] of a world. The first "
                    "[code]count[/code] in "
                    "[code]buffer[/code] are in use, until the next call. [code]bounds[/code] holds their bodies, and "
                    "[code]max_scale[/code] is the largest scale among them. [code]body[/code] is as in "
                    "[method ThrongLook.make_mesh_3d]. Those that [member near] sets apart are in "
                    "[code]near_agents[/code] and [code]near_buffer[/code] instead."});
}

const gd_class_def instance_writer_class = {
    .name = "ThrongInstanceWriter",
    .parent = "RefCounted",
    .brief = "Writes a world's agents as [MultiMesh] buffers.",
    .help = "The drawers use it, and a game needs it only to draw in a way of its own. An instance is a transform and "
            "custom data: its "
            "[enum ThrongLook.Action] or clip, the phase of that, its hit flash, and the number of its tint.",
    .size = sizeof(instance_writer),
    .bind = bind_writer,
    .release = release_writer,
};
