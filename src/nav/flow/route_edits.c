// What a change of the level does to a navigator's fields. A field that has no routes in the changed layers is left
// alone. One that is whole and up to date is repaired. Any other is rebuilt wherever its bodies are, and the builds
// that are under way go on.
#include "nav/navigator.h"

// An obstacle is moved in the fields once any point of it has moved by this many cells.
#define OBSTACLE_MOVE_THRESHOLD 0.5f

static bool is_repairing(const navigator *navigator, const builder *builder, const managed_field *managed)
{
    return builder->task.field == managed - navigator->fields.items && builder->front.state.is_repair;
}

void thg_invalidate_field(navigator *navigator, managed_field *managed)
{
    field_schedule *schedule = &managed->schedule;
    if (is_repairing(navigator, &navigator->builders[BUILDER_NEAR], managed))
        thg_builder_stop(navigator, &navigator->builders[BUILDER_NEAR]);
    if (managed->field->state.revision) schedule->valid_from = schedule->edited_at = ++managed->field->state.revision;
    schedule->edited_count = schedule->repair_count = schedule->focused_builds = 0;
    schedule->ground_changed = true;
}

void thg_navigator_invalidate_fields(navigator *navigator)
{
    navigator->edit_count++;
    for (int32_t i = 0; i < navigator->fields.count; i++) thg_invalidate_field(navigator, &navigator->fields.items[i]);
}

void thg_navigator_invalidate_congestion(navigator *navigator)
{
    for (int32_t i = 0; i < navigator->fields.count; i++) {
        managed_field *managed = &navigator->fields.items[i];
        if (managed->field->state.revision) managed->schedule.refresh_from = ++managed->field->state.revision;
    }
}

static void forget_links(navigator *navigator)
{
    thg_link_table_release(navigator->heap, navigator->rules.links);
    navigator->rules.links = NULL;
    navigator->link_table_is_current = false;
}

void thg_navigator_invalidate_links(navigator *navigator)
{
    forget_links(navigator);
    navigator->has_links = true;
    thg_navigator_invalidate_fields(navigator);
}

// Layers that an edit has changed. The count goes on rising when there is no room for more.
typedef struct edited_layers {
    int32_t count;
    int32_t layers[MAX_EDITED_LAYERS];
} edited_layers;

static void add_edited_layer(edited_layers *edit, int32_t layer)
{
    if (edit->count < MAX_EDITED_LAYERS) edit->layers[edit->count] = layer;
    edit->count++;
}

// Whether a field, or a build of it, has been to any of an edit's layers.
static bool touches_field(const navigator *navigator, const edited_layers *edit, int32_t index)
{
    const managed_field *managed = &navigator->fields.items[index];
    if (edit->count > MAX_EDITED_LAYERS || managed->schedule.is_whole || managed->schedule.whole_revision ||
        managed->field->state.shortfall > 0)
        return true;
    for (int32_t i = 0; i < edit->count; i++) {
        if (tile_map_find(&managed->field->tiles, edit->layers[i])) return true;
        for (const builder *each = navigator->builders; each < navigator->builders + BUILDER_COUNT; each++)
            if (each->task.field == index && each->front.tiles[edit->layers[i]]) return true;
    }
    return false;
}

// Whether a field can be repaired, now or once its whole build has ended. Without the second case, a large field would
// never become whole while edits keep coming.
static bool can_repair(const navigator *navigator, const managed_field *managed)
{
    const field_schedule *schedule = &managed->schedule;
    if (!schedule->is_whole || navigator->has_links) return false;
    return schedule->whole_revision == managed->field->state.revision ||
           (schedule->whole_revision < schedule->edited_at && field_is_being_completed(navigator, managed) &&
            goal_is_at_rest(managed));
}

// Queues an edit's layers for a field's next repair. Returns false if the field cannot be repaired.
static bool queue_repair(navigator *navigator, managed_field *managed, const edited_layers *edit)
{
    field_schedule *schedule = &managed->schedule;
    if (edit->count > MAX_EDITED_LAYERS || !can_repair(navigator, managed)) return false;
    // A repair must start from the routes of one build.
    for (builder *each = navigator->builders; each < navigator->builders + BUILDER_COUNT; each++)
        if (each->task.field == managed - navigator->fields.items && !each->front.state.is_repair &&
            (each != &navigator->builders[BUILDER_BACKGROUND] ||
             schedule->whole_revision == managed->field->state.revision))
            thg_builder_stop(navigator, each);
    for (int32_t i = 0; i < edit->count; i++) {
        int32_t same = 0;
        while (same < schedule->edited_count && schedule->edited_layers[same] != edit->layers[i]) same++;
        if (same == MAX_EDITED_LAYERS) return false;
        if (same == schedule->edited_count) schedule->edited_layers[schedule->edited_count++] = edit->layers[i];
    }
    schedule->ground_changed = true;
    return true;
}

// Applies an edit to every field but those of `exempt_slot`.
static void apply_edit(navigator *navigator, const edited_layers *edit, int32_t exempt_slot)
{
    navigator->edit_count++;
    for (int32_t i = 0; edit->count && i < navigator->fields.count; i++) {
        managed_field *managed = &navigator->fields.items[i];
        if (managed->field->state.goal_slot != exempt_slot && touches_field(navigator, edit, i) &&
            !queue_repair(navigator, managed, edit))
            thg_invalidate_field(navigator, managed);
    }
}

// The layers within `rim` metres of a box.
static edited_layers layers_near(const surface *surface, bounds box, float rim)
{
    edited_layers edit = {0};
    tile_range range = surface_tiles_near(surface, box, rim * surface->cells_per_metre + 2);
    for (int32_t z = range.z0; z < range.z1 && edit.count <= MAX_EDITED_LAYERS; z++)
        for (int32_t x = range.x0; x < range.x1; x++) {
            int32_t tile = surface_find_tile(surface, x, z);
            for (int32_t i = 0; tile >= 0 && i < surface->tiles[tile].layer_count; i++)
                add_edited_layer(&edit, surface->tiles[tile].first_layer + i);
        }
    return edit;
}

static float largest_radius(const navigator *navigator)
{
    float radius = 0;
    for (int32_t i = 0; i < navigator->classes.count; i++)
        radius = max_float(radius, navigator->classes.items[i].largest.radius);
    return radius;
}

void thg_navigator_invalidate_region(navigator *navigator, bounds region)
{
    edited_layers edit = layers_near(navigator->surface, region, 0);
    apply_edit(navigator, &edit, -1);
}

void thg_navigator_invalidate_footprint(navigator *navigator, const modifier_footprint *footprint)
{
    if (footprint->route == THRONG_ROUTE_FREE || !navigator->fields.count) return;
    float rim = max_float(largest_radius(navigator), navigator->surface->frame.wall_clearance_distance);
    edited_layers edit = layers_near(navigator->surface, thg_footprint_bounds(footprint), rim);
    apply_edit(navigator, &edit, -1);
}

// Whether an obstacle is still so much like the one that the fields know that it need not be replaced.
static bool is_alike(const route_obstacle *known, const route_obstacle *now, float tolerance)
{
    if (known->height == 0 || now->height == 0) return known->height == now->height;
    const outline *last = &known->shape, *next = &now->shape;
    float moved = vec2_length(world_pos_delta(last->centre, next->centre)) + fabsf(next->centre.y - last->centre.y) +
                  vec2_length(vec2_sub(next->forward, last->forward)) * vec2_length(next->half_extents) +
                  vec2_length(vec2_sub(next->half_extents, last->half_extents)) + fabsf(next->radius - last->radius) +
                  fabsf(now->height - known->height);
    return moved <= tolerance;
}

static void invalidate_obstacle(navigator *navigator, const route_obstacle *obstacle, int32_t exempt_slot)
{
    if (obstacle->height == 0 || !navigator->fields.count) return;
    edited_layers edit = layers_near(navigator->surface,
                                     thg_obstacle_bounds(navigator->surface, obstacle, largest_radius(navigator)), 0);
    apply_edit(navigator, &edit, exempt_slot);
}

bool thg_navigator_update_obstacles(navigator *navigator, const route_inputs *inputs)
{
    route_rules *rules = &navigator->rules;
    if (!LIST_RESERVE(&rules->obstacles, navigator->heap, inputs->obstacle_count - rules->obstacles.count))
        return false;
    int32_t count = 0;
    for (int32_t i = 0; i < max_int(inputs->obstacle_count, rules->obstacles.count); i++) {
        route_obstacle now =
            i < inputs->obstacle_count ? inputs->obstacle_at(i, inputs->obstacle_context) : (route_obstacle){0};
        route_obstacle *known = &rules->obstacles.items[i];
        if (i >= rules->obstacles.count) *known = (route_obstacle){0};
        if (now.height > 0) count = i + 1;
        if (!is_alike(known, &now, OBSTACLE_MOVE_THRESHOLD * navigator->surface->frame.cell_size)) {
            int32_t exempt_slot = known->goal_slot == now.goal_slot && known->height > 0 ? now.goal_slot : -1;
            invalidate_obstacle(navigator, known, exempt_slot);
            invalidate_obstacle(navigator, &now, exempt_slot);
            *known = now;
        }
        // A slot's fields go with its goal, so none has been built with the obstacle in another slot.
        known->goal_slot = now.goal_slot;
    }
    rules->obstacles.count = count;
    return true;
}

void thg_navigator_rebind_surface(navigator *navigator, throng_surface *surface)
{
    navigator->surface = surface;
    for (int32_t i = 0; i < navigator->fields.count; i++) {
        managed_field *managed = &navigator->fields.items[i];
        managed->field->surface =
            surface_of_class(navigator, navigator->classes.items[managed->schedule.body_class].largest);
    }
}

// Whether two frames have the same cells and clearance radius, and lie whole tiles apart after a shift in metres.
static bool share_lattice(const surface_frame *next, const surface_frame *previous, vec2 shift)
{
    tile_offset tiles = tile_offset_between(next, previous, shift);
    double side = (double)next->cell_size * TILE_SIDE;
    return next->cell_size == previous->cell_size && next->clearance_radius == previous->clearance_radius &&
           fabs(next->origin_x - previous->origin_x - shift.x - tiles.x * side) < 1e-6 &&
           fabs(next->origin_z - previous->origin_z - shift.z - tiles.z * side) < 1e-6;
}

// Finds the layer of the next surface that each layer of the previous one becomes, and those of the next that differ.
static edited_layers match_layers(const surface *previous, const surface *next, tile_offset offset, int32_t *new_layers)
{
    edited_layers edit = {0};
    for (int32_t i = 0; i < previous->layer_count; i++) new_layers[i] = -1;
    for (int32_t i = 0; i < next->tile_count; i++) {
        const tile *tile = &next->tiles[i];
        int32_t old_tile = surface_find_tile(previous, tile->x + offset.x, tile->z + offset.z);
        // Where floors have been assigned to layers differently, the old routes would be for the wrong cells.
        bool matches = old_tile >= 0 && (next->layouts[i]->block.hash == previous->layouts[old_tile]->block.hash ||
                                         (tile->layer_count == 1 && previous->tiles[old_tile].layer_count == 1));
        for (int32_t k = 0; k < tile->layer_count; k++) {
            int32_t layer = tile->first_layer + k, old_layer = matches ? previous->tiles[old_tile].first_layer + k : -1;
            if (matches) new_layers[old_layer] = layer;
            if (!matches || next->floors[i]->block.hash != previous->floors[old_tile]->block.hash ||
                surface_baked_layer(next, layer)->block.hash != surface_baked_layer(previous, old_layer)->block.hash)
                add_edited_layer(&edit, layer);
        }
    }
    return edit;
}

static void renumber_cells(cell_id *cells, int32_t *count, const layer_renumbering *renumbering)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < *count; i++) {
        cell_id cell = renumbered_cell(renumbering, cells[i]);
        if (cell != NO_CELL) cells[kept++] = cell;
    }
    *count = kept;
}

// Moves a field to the next surface. Returns whether it has lost any routes on the way.
static bool renumber_field(managed_field *managed, const layer_renumbering *renumbering)
{
    field_schedule *schedule = &managed->schedule;
    int32_t tile_count = managed->field->tiles.count;
    bool has_lost = false;
    thg_field_renumber(managed->field, renumbering);
    for (int32_t kind = 0; kind <= BUILDER_FAR; kind++)
        renumber_cells(schedule->demands[kind].cells, &schedule->demands[kind].count, renumbering);
    for (int32_t i = 0; i < schedule->anchor_count; i++)
        schedule->anchors[i] = renumbered_cell(renumbering, schedule->anchors[i]);
    for (int32_t i = 0; i < schedule->edited_count; i++) {
        schedule->edited_layers[i] = renumbering->new_layers[schedule->edited_layers[i]];
        has_lost |= schedule->edited_layers[i] < 0;
    }
    for (int32_t i = 0; i < READ_TIERS; i++)
        schedule->checkpoints[i].at = world_pos_moved(schedule->checkpoints[i].at, renumbering->shift);
    schedule->focus.low = vec2_add(schedule->focus.low, renumbering->corner_shift);
    schedule->focus.high = vec2_add(schedule->focus.high, renumbering->corner_shift);
    schedule->ground_changed = true;
    return has_lost || managed->field->tiles.count != tile_count;
}

// Moves the fields and their builds to the next surface, which is on the same lattice, and has them repaired where it
// differs. `fronts` are new wavefronts for the builders.
static void carry_over(navigator *navigator, surface *next, vec2 shift, int32_t *new_layers, const wavefront *fronts)
{
    tile_offset offset = tile_offset_between(&next->frame, &navigator->surface->frame, shift);
    edited_layers edit = match_layers(navigator->surface, next, offset, new_layers);
    layer_renumbering renumbering = {
        new_layers, next->layer_count, shift, {(float)(-offset.x * TILE_SIDE), (float)(-offset.z * TILE_SIDE)}};
    thg_navigator_rebind_surface(navigator, next);
    for (int32_t i = 0; i < BUILDER_COUNT; i++) {
        builder *builder = &navigator->builders[i];
        wavefront last = builder->front;
        builder->front = fronts[i];
        if (builder->task.field != NO_FIELD) thg_wavefront_copy(&builder->front, &last, &renumbering);
        thg_wavefront_reset(&last, navigator->store);
        thg_wavefront_destroy(&last, navigator->heap);
        renumber_cells(builder->task.anchors, &builder->task.anchor_count, &renumbering);
        for (int32_t k = 0; builder->task.field != NO_FIELD && k < min_int(edit.count, MAX_EDITED_LAYERS); k++)
            thg_wavefront_revisit(navigator->fields.items[builder->task.field].field, &builder->front, edit.layers[k]);
    }
    for (int32_t i = 0; i < navigator->fields.count; i++)
        if (renumber_field(&navigator->fields.items[i], &renumbering))
            thg_invalidate_field(navigator, &navigator->fields.items[i]);
    apply_edit(navigator, &edit, -1);
}

// Gives the navigator a surface on the same lattice, and keeps its routes. Returns false, with nothing changed, when
// out of memory.
static bool keep_fields(navigator *navigator, surface *next, vec2 shift)
{
    wavefront fronts[BUILDER_COUNT] = {0};
    int32_t *new_layers =
        thg_heap_allocate(navigator->heap, (size_t)navigator->surface->layer_count, sizeof *new_layers);
    bool allocated = new_layers != NULL;
    for (int32_t i = 0; allocated && i < BUILDER_COUNT; i++)
        allocated = thg_wavefront_create(&fronts[i], navigator->heap, next->layer_count);
    if (allocated) carry_over(navigator, next, shift, new_layers, fronts);
    for (int32_t i = 0; !allocated && i < BUILDER_COUNT; i++) thg_wavefront_destroy(&fronts[i], navigator->heap);
    thg_heap_free(navigator->heap, new_layers);
    return allocated;
}

static void drop_fields(navigator *navigator, surface *next)
{
    for (int32_t i = 0; i < navigator->fields.count; i++) navigator->fields.items[i].schedule.body_class = -1;
    thg_navigator_remove_marked_fields(navigator);
    for (int32_t i = 0; i < BUILDER_COUNT; i++) thg_wavefront_destroy(&navigator->builders[i].front, navigator->heap);
    navigator->surface = next;
}

bool thg_navigator_replace_surface(navigator *navigator, throng_surface *next, vec2 shift)
{
    surface *previous = navigator->surface;
    if (!navigator->fields.count || !share_lattice(&next->frame, &previous->frame, shift))
        drop_fields(navigator, next);
    else if (!keep_fields(navigator, next, shift))
        return false;
    route_rules *rules = &navigator->rules;
    if (rules->congestion.extra_cost > 0) thg_navigator_invalidate_congestion(navigator);
    thg_congestion_destroy(&rules->congestion, navigator->heap);
    forget_links(navigator);
    for (int32_t i = 0; i < rules->masked_footprints.count; i++)
        rules->masked_footprints.items[i].centre =
            vec3_add(rules->masked_footprints.items[i].centre, (vec3){shift.x, 0, shift.z});
    for (int32_t i = 0; i < rules->obstacles.count; i++)
        if (rules->obstacles.items[i].height > 0)
            rules->obstacles.items[i].shape.centre = world_pos_moved(rules->obstacles.items[i].shape.centre, shift);
    // Only the surface that a world is using has footprints applied.
    thg_footprints_clear(previous);
    thg_surface_destroy(previous);
    return true;
}
