// Copying a navigator for a snapshot, and saving it.
//
// A save has the surface, and one section of plain bytes for all that is derived from it: the flow fields and the
// congestion. Only the rules that wrote those bytes read them, so their layout may change with THG_RULES_VERSION.
#include "nav/bake/bake.h"
#include "nav/bake/surface_file.h"
#include "nav/navigator.h"
#include "throng/archetype.h"
#include "throng/order.h"
#include "throng/target.h"

// Gives a list that has been copied as a struct its own items. Returns false, and leaves it empty, when out of memory.
static bool unshare_items(heap *heap, void *pointer_to_items, int32_t *count, int32_t *capacity, size_t size)
{
    void *shared, *own = *count ? thg_heap_allocate(heap, (size_t)*count, size) : NULL;
    memcpy(&shared, pointer_to_items, sizeof shared);
    memcpy(pointer_to_items, &own, sizeof own);
    if (own) memcpy(own, shared, (size_t)*count * size);
    bool copied = own || !*count;
    *capacity = *count = own ? *count : 0;
    return copied;
}
#define UNSHARE_LIST(list, heap) \
    unshare_items(heap, &(list)->items, &(list)->count, &(list)->capacity, sizeof *(list)->items)

// Copies the congestion, the fields and the builds into a navigator that has none. Returns false when out of memory.
static bool copy_fields(navigator *copy, const navigator *original)
{
    if (original->rules.congestion.densities) {
        if (!thg_congestion_allocate(&copy->rules.congestion, copy->heap, copy->surface)) return false;
        memcpy(copy->rules.congestion.densities, original->rules.congestion.densities,
               thg_congestion_size(copy->surface));
    }
    if (!original->fields.count) return true;
    if (!LIST_RESERVE(&copy->fields, copy->heap, original->fields.count) || !thg_navigator_allocate_builders(copy))
        return false;
    for (; copy->fields.count < original->fields.count; copy->fields.count++) {
        managed_field *managed = &copy->fields.items[copy->fields.count];
        *managed = original->fields.items[copy->fields.count];
        managed->field = thg_field_copy(managed->field);
        if (!managed->field) return false;
        managed->field->navigator = copy;
        managed->field->rules = &copy->rules;
    }
    for (int32_t i = 0; i < BUILDER_COUNT; i++)
        thg_wavefront_copy(&copy->builders[i].front, &original->builders[i].front, NULL);
    return true;
}

navigator *thg_navigator_copy(const navigator *original)
{
    heap *heap = original->heap;
    navigator *copy = thg_heap_allocate(heap, 1, sizeof *copy);
    if (!copy) return NULL;
    *copy = *original;
    copy->surface->extra_references++;
    copy->store->references++;
    if (copy->rules.links) copy->rules.links->references++;
    copy->rules.congestion.densities = NULL;
    copy->rules.congestion.loads = NULL;
    memset(&copy->fields, 0, sizeof copy->fields);
    memset(&copy->next_classes, 0, sizeof copy->next_classes);
    for (int32_t i = 0; i < BUILDER_COUNT; i++) copy->builders[i].front = (wavefront){0};
    bool copied = UNSHARE_LIST(&copy->rules.masked_footprints, heap);
    copied &= UNSHARE_LIST(&copy->rules.obstacles, heap);
    copied &= UNSHARE_LIST(&copy->classes, heap);
    copied &= UNSHARE_LIST(&copy->slots, heap);
    if (copied && copy_fields(copy, original)) return copy;
    thg_navigator_destroy(copy);
    return NULL;
}

static void archive_congestion(archive *self, congestion *congestion, const surface *surface)
{
    if (!thg_archive_count(self, congestion->densities != NULL, 1, thg_congestion_size(surface))) return;
    if (archive_reads(self) &&
        !archive_check_allocation(self, thg_congestion_allocate(congestion, self->heap, surface)))
        return;
    thg_archive_bytes(self, congestion->densities, thg_congestion_size(surface));
    ARCHIVE(self, congestion->extra_cost);
    ARCHIVE(self, congestion->bias);
    ARCHIVE(self, congestion->hash);
    archive_check(self,
                  congestion->extra_cost >= 0 && congestion->extra_cost <= 100 && IS_WITHIN(congestion->bias, 100));
}

// Walks a list of at most `most` items, as plain bytes.
static void archive_plain_items(archive *self, void *pointer_to_items, int32_t *count, int32_t *capacity, size_t size,
                                int32_t most)
{
    int32_t stored = thg_archive_count(self, *count, most, size);
    if (archive_reads(self) &&
        archive_check_allocation(self, thg_heap_grow(self->heap, pointer_to_items, capacity, stored, size)))
        *count = stored;
    void *items;
    memcpy(&items, pointer_to_items, sizeof items);
    thg_archive_bytes(self, items, (size_t)*count * size);
}
#define ARCHIVE_PLAIN_LIST(self, list, most) \
    archive_plain_items(self, &(list)->items, &(list)->count, &(list)->capacity, sizeof *(list)->items, most)

// Whether a count is from 0 to `most`, and so many cells are valid.
static bool cells_are_valid(const surface *surface, const cell_id *cells, int32_t count, int32_t most,
                            bool allows_no_cell)
{
    bool is_valid = count >= 0 && count <= most;
    for (int32_t i = 0; is_valid && i < count; i++)
        is_valid = cell_is_valid(surface, cells[i]) || (allows_no_cell && cells[i] == NO_CELL);
    return is_valid;
}

static bool schedule_is_valid(const navigator *navigator, const field_schedule *schedule)
{
    const surface *surface = navigator->surface;
    const int32_t counters[] = {schedule->steps_at_rest, schedule->repair_count, schedule->steps_since_repair,
                                schedule->steps_unneeded, schedule->age};
    bool is_valid = schedule->body_class >= 0 && schedule->body_class < navigator->classes.count &&
                    (uint32_t)schedule->focused_builds <= MAX_CORRIDOR_DOUBLINGS && focus_is_valid(&schedule->focus) &&
                    cells_are_valid(surface, schedule->anchors, schedule->anchor_count, THRONG_MAX_GROUP_SIZE, true) &&
                    (uint32_t)schedule->edited_count <= MAX_EDITED_LAYERS;
    for (int32_t i = 0; i < READ_TIERS; i++) is_valid = is_valid && place_is_valid(schedule->checkpoints[i].at);
    for (int32_t i = 0; i < COUNT_OF(counters); i++)
        is_valid = is_valid && counters[i] >= 0 && counters[i] < INT32_MAX / 2;
    for (int32_t i = 0; is_valid && i < schedule->edited_count; i++)
        is_valid = schedule->edited_layers[i] >= 0 && schedule->edited_layers[i] < surface->layer_count;
    for (int32_t i = 0; is_valid && i <= BUILDER_FAR; i++)
        is_valid =
            cells_are_valid(surface, schedule->demands[i].cells, schedule->demands[i].count, MAX_DEMAND_CELLS, false);
    return is_valid;
}

static void archive_managed_field(archive *self, navigator *navigator, int32_t index)
{
    bool is_read = self->mode == ARCHIVE_READ;
    field_schedule schedule = is_read ? (field_schedule){0} : navigator->fields.items[index].schedule;
    int32_t slot =
        thg_archive_count(self, is_read ? 0 : navigator->fields.items[index].field->state.goal_slot, INT32_MAX, 0);
    ARCHIVE(self, schedule);
    if (is_read &&
        archive_check(self, slot < navigator->slots.count && schedule_is_valid(navigator, &schedule) &&
                                !navigator_field_of_class(navigator, slot, schedule.body_class)) &&
        archive_check_allocation(self, thg_navigator_add_field(navigator, slot, schedule.body_class) != NULL))
        navigator->fields.items[index].schedule = schedule;
    if (!archive_failed(self)) thg_field_archive(self, navigator->fields.items[index].field);
}

static void archive_builder(archive *self, navigator *navigator, builder *builder)
{
    builder_task task = builder->task;
    ARCHIVE(self, task);
    if (archive_reads(self) &&
        archive_check(self, task.field >= NO_FIELD && task.field < navigator->fields.count && task.next_field >= 0 &&
                                cells_are_valid(navigator->surface, task.anchors, task.anchor_count,
                                                THRONG_MAX_GROUP_SIZE, false)))
        builder->task = task;
    if (!archive_failed(self) && task.field != NO_FIELD)
        thg_wavefront_archive(self, navigator->fields.items[task.field].field, &builder->front);
}

// Checks the settings, the masked footprints, the obstacles and the body classes.
static bool rules_are_valid(const navigator *navigator)
{
    const route_rules *rules = &navigator->rules;
    bool is_valid = navigator->wall_margin >= 0 && navigator->wall_margin <= 100 &&
                    navigator->quality >= THRONG_FLOW_GRID && navigator->quality <= THRONG_FLOW_EIKONAL;
    for (int32_t i = 0; i < navigator->classes.count; i++) {
        const field_class *each = &navigator->classes.items[i];
        body_class body = each->largest;
        is_valid =
            is_valid && each->band_first < navigator->classes.count && each->band_last < navigator->classes.count;
        is_valid = is_valid && body.radius >= 0 && body.radius <= 100 && body.height >= 0 &&
                   body.height <= THRONG_MAX_COORDINATE && body.agent_layer >= 0 &&
                   body.agent_layer < AGENT_LAYER_COUNT;
    }
    for (int32_t i = 0; i < rules->masked_footprints.count; i++)
        is_valid = is_valid && thg_validate_footprint(&rules->masked_footprints.items[i]);
    for (int32_t i = 0; i < rules->obstacles.count; i++)
        is_valid = is_valid && outline_is_valid(&rules->obstacles.items[i].shape) &&
                   rules->obstacles.items[i].height >= 0 && rules->obstacles.items[i].height <= THRONG_MAX_COORDINATE;
    return is_valid;
}

// Walks all of a navigator but its surface, as plain bytes.
static void archive_flow_fields(archive *self, navigator *navigator)
{
    bool enforces_walls = thg_archive_count(self, navigator->enforces_walls, 1, 0),
         has_links = thg_archive_count(self, navigator->has_links, 1, 0);
    ARCHIVE_PLAIN_LIST(self, &navigator->classes, THRONG_MAX_ARCHETYPES);
    ARCHIVE_PLAIN_LIST(self, &navigator->slots, THRONG_MAX_ACTIVE_TARGETS + THRONG_ORDER_LIMIT);
    ARCHIVE_PLAIN_LIST(self, &navigator->rules.masked_footprints, INT32_MAX);
    ARCHIVE_PLAIN_LIST(self, &navigator->rules.obstacles, INT32_MAX);
    ARCHIVE(self, navigator->canonical_agent_layer);
    ARCHIVE(self, navigator->wall_margin);
    ARCHIVE(self, navigator->quality);
    if (archive_reads(self) && archive_check(self, rules_are_valid(navigator))) {
        navigator->enforces_walls = enforces_walls;
        navigator->has_links = has_links;
        // This unlinks the slots; each field links itself as it is read.
        thg_navigator_remove_marked_fields(navigator);
        for (int32_t i = 0; i < navigator->classes.count && !archive_failed(self); i++) {
            body_class body = navigator->classes.items[i].largest;
            archive_check_status(self,
                                 thg_surface_prepare_body(navigator->surface, body.radius, body.height, NULL, NULL));
        }
    }
    archive_congestion(self, &navigator->rules.congestion, navigator->surface);
    int32_t field_count = thg_archive_count(self, navigator->fields.count, INT32_MAX, sizeof(field_schedule));
    for (int32_t i = 0; i < field_count && !archive_failed(self); i++) archive_managed_field(self, navigator, i);
    for (int32_t i = 0; i < BUILDER_COUNT && !archive_failed(self); i++)
        archive_builder(self, navigator, &navigator->builders[i]);
}

static void write_navigator(archive *self, navigator *navigator)
{
    byte_stream *stream = &self->bytes;
    size_t surface_size = thg_save_surface(navigator->surface, NULL, 0);
    thg_section_begin(stream, "surface", BYTE_RECORD, surface_size);
    if (stream->sink) thg_save_surface(navigator->surface, stream->sink + stream->position, surface_size);
    stream->position += surface_size;

    archive counter = {ARCHIVE_WRITE, .file = NULL};
    archive_flow_fields(&counter, navigator);
    thg_section_begin(stream, "flow_fields", BYTE_RECORD, counter.bytes.position);
    if (stream->sink) archive_flow_fields(&(archive){ARCHIVE_WRITE, .bytes = *stream}, navigator);
    stream->position += counter.bytes.position;
}

static throng_status read_surface(byte_stream file, heap *heap, const scheduler *scheduler, navigator **created)
{
    static const collider_set no_colliders;
    surface *loaded = NULL;
    throng_status status = thg_load_surface(&(bake_request){&no_colliders, .heap = heap, .scheduler = scheduler},
                                            file.source, file.size, &loaded, NULL);
    if (status == THRONG_OK) status = thg_navigator_create(heap, loaded, created, NULL);
    if (status != THRONG_OK) thg_surface_destroy(loaded);
    return status;
}

static void read_navigator(archive *self, navigator **created, const scheduler *scheduler)
{
    section_index *sections = &self->file->sections;
    byte_stream surface_file = thg_sections_bytes(sections, thg_archive_section_name(self, "surface"));
    if (!surface_file.size) {
        archive_check(self, !thg_sections_length(sections, "surface") && !thg_sections_length(sections, "flow_fields"));
        return;
    }
    if (!archive_check_status(self, read_surface(surface_file, self->heap, scheduler, created))) return;
    const char *name = thg_archive_section_name(self, "flow_fields");
    if (self->file->is_from_other_rules) {
        thg_sections_skip(sections, name);
        return;
    }
    archive reader = {ARCHIVE_READ, thg_sections_bytes(sections, name), .heap = self->heap};
    archive_flow_fields(&reader, *created);
    archive_check_allocation(self, !reader.out_of_memory);
    archive_check(self, !reader.damaged && !stream_left(&reader.bytes));
}

void thg_navigator_archive(archive *self, navigator **pointer, const scheduler *scheduler)
{
    if (archive_reads(self)) read_navigator(self, pointer, scheduler);
    if (self->mode == ARCHIVE_WRITE && *pointer) write_navigator(self, *pointer);
}
