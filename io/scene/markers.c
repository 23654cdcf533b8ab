// Lets a scene name the markers of its level file. Before the rest of the scene is read, each name in its JSON is
// replaced by the numbers that it stands for, so nothing that reads or plays a scene knows of markers.
#include "level/level_file.h"
#include "scene/scene.h"
#include "support/memory.h"
#include "json/values.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// The least distance between the points that a spawner gets within a region, in metres.
#define SPAWN_POINT_SPACING 1.0f
// A region holds the ground up to this far above or below it, in metres.
#define REGION_HEIGHT_MARGIN 1.0f

typedef struct name_resolver {
    const throng_level_file *file;
    throng_vec2 origin;         // Where the timeline has shifted the origin to, by the action that is being read.
    const level_marker **found; // The markers that the last name stands for. It has room for all of the file's.
    size_t found_count;
} name_resolver;

// Finds the markers with the name at a node, or else those of that type, or else those in that layer.
static throng_status find_markers(name_resolver *self, const doc_node *node)
{
    const char *name = json_string_value(node->value);
    if (!name || !*name) return MUST_BE(node, "the name of a marker");
    suggestion hint = {.given = name};
    self->found_count = 0;
    for (int which = 0; which < 3 && !self->found_count; which++)
        for (size_t i = 0; i < self->file->marker_count; i++) {
            const throng_marker *marker = &self->file->markers[i].marker;
            const char *text = which == 0 ? marker->name : which == 1 ? marker->type : marker->layer;
            if (strcmp(text, name) == 0) self->found[self->found_count++] = &self->file->markers[i];
        }
    if (self->found_count) return THRONG_OK;
    for (size_t i = 0; i < self->file->marker_count; i++) {
        const throng_marker *marker = &self->file->markers[i].marker;
        const char *text = *marker->name ? marker->name : *marker->type ? marker->type : marker->layer;
        if (*text && !strstr(hint.candidates.text, text)) thg_io_suggestion_add_candidate(&hint, text);
    }
    return BAD_NODE(node, " is %s, but the level has no such marker%s%s", thg_io_node_value_text(node).text,
                    hint.nearest ? "; " : "", hint.nearest ? thg_io_suggestion_text(&hint).text : "");
}

static throng_status find_one_marker(name_resolver *self, const doc_node *node)
{
    TRY(find_markers(self, node));
    if (self->found_count == 1) return THRONG_OK;
    return BAD_NODE(node, " is %s, which names %zu markers; give the one that is meant a name of its own",
                    thg_io_node_value_text(node).text, self->found_count);
}

static json_t *point_json(const name_resolver *self, throng_vec3 point)
{
    return json_pack("[fff]", point.x - self->origin.x, point.y, point.z - self->origin.z);
}

// Appends a point to an array. Returns false when out of memory, or if the point is no number.
static bool append_point(const name_resolver *self, json_t *list, throng_vec3 point)
{
    return json_array_append_new(list, point_json(self, point)) == 0;
}

// Appends the points of a path, or the position of any other marker, for each marker that was found.
static bool append_found(const name_resolver *self, json_t *list)
{
    bool succeeded = true;
    for (size_t i = 0; i < self->found_count; i++) {
        const level_marker *found = self->found[i];
        bool is_path = found->marker.shape == THRONG_MARKER_PATH;
        for (int32_t k = 0; k < (is_path ? found->marker.point_count : 1); k++)
            succeeded &= append_point(self, list, is_path ? found->points[k] : found->marker.position);
    }
    return succeeded;
}

// Replaces the value of a member, which may be null for want of memory.
static throng_status replace(const doc_node *node, json_t *value)
{
    return json_object_set_new(node->parent->value, node->key, value) == 0 ? THRONG_OK : NO_MEMORY(node->error);
}

static throng_status append_element(name_resolver *self, const doc_node *element, json_t *list)
{
    if (!json_is_string(element->value))
        return json_array_append(list, element->value) == 0 ? THRONG_OK : NO_MEMORY(element->error);
    TRY(find_markers(self, element));
    return append_found(self, list) ? THRONG_OK : NO_MEMORY(element->error);
}

// Resolves a list of points, which may be a name or have names among its elements.
static throng_status resolve_points(name_resolver *self, const doc_node *node)
{
    if (!json_is_string(node->value) && !json_is_array(node->value)) return THRONG_OK;
    json_t *list = json_array();
    throng_status status = json_is_string(node->value) ? append_element(self, node, list) : THRONG_OK;
    for (size_t i = 0; status == THRONG_OK && i < json_array_size(node->value); i++) {
        doc_node element = thg_io_node_element(node, i);
        status = append_element(self, &element, list);
    }
    if (status == THRONG_OK) return replace(node, list);
    json_decref(list);
    return status;
}

// Gives the bounds of a marker's outline. Returns whether the marker is a box that fills them.
static bool find_bounds(const level_marker *found, throng_vec3 *low, throng_vec3 *high)
{
    *low = *high = found->marker.position;
    for (int32_t i = 0; i < found->marker.point_count; i++) {
        throng_vec3 point = found->points[i];
        *low = (throng_vec3){fminf(low->x, point.x), low->y, fminf(low->z, point.z)};
        *high = (throng_vec3){fmaxf(high->x, point.x), high->y, fmaxf(high->z, point.z)};
    }
    return found->marker.shape == THRONG_MARKER_BOX && fabsf(sinf(2 * found->marker.yaw)) < 1e-4f;
}

static bool is_circle(const throng_marker *marker)
{
    return marker->shape == THRONG_MARKER_ELLIPSE && fabsf(marker->half_extents.x - marker->half_extents.z) < 1e-4f;
}

// Adds the keys of `members`, which may be null for want of memory, to an object in place of its key "marker". It
// refuses an object that has one of `shape_keys` itself.
static throng_status replace_marker_key(const doc_node *object, const char *const *shape_keys, json_t *members)
{
    throng_status status = THRONG_OK;
    for (; status == THRONG_OK && *shape_keys; shape_keys++)
        status = thg_io_forbid_key(object, *shape_keys, "the marker gives the place and the shape");
    if (status == THRONG_OK && json_object_update_missing(object->value, members) != 0)
        status = NO_MEMORY(object->error);
    json_decref(members);
    (void)json_object_del(object->value, "marker");
    return status;
}

// Returns the keys of the region that a marker stands for. A point is the centre of a disc that grows.
static json_t *region_json(const name_resolver *self, const level_marker *found)
{
    const throng_marker *marker = &found->marker;
    if (marker->shape == THRONG_MARKER_POINT) return json_pack("{so}", "centre", point_json(self, marker->position));
    throng_vec3 low, high;
    float reach = marker->half_extents.y + REGION_HEIGHT_MARGIN;
    json_t *heights = json_pack("[ff]", marker->position.y - reach, marker->position.y + reach);
    if (find_bounds(found, &low, &high))
        return json_pack("{sososo}", "min", point_json(self, low), "max", point_json(self, high), "heights", heights);
    if (is_circle(marker))
        return json_pack("{sosfso}", "centre", point_json(self, marker->position), "radius", marker->half_extents.x,
                         "heights", heights);
    json_t *outline = json_array();
    bool succeeded = true;
    for (int32_t i = 0; i < marker->point_count; i++) succeeded &= append_point(self, outline, found->points[i]);
    if (!succeeded) json_decref(outline);
    return json_pack("{soso}", "outline", succeeded ? outline : NULL, "heights", heights);
}

// Resolves a region that is the name of a marker, or that has one under "marker".
static throng_status resolve_region(name_resolver *self, const doc_node *node)
{
    const char *text = json_string_value(node->value);
    if (text && (strcmp(text, "reachable") == 0 || strcmp(text, "walkable") == 0)) return THRONG_OK;
    const doc_node name = text ? *node : thg_io_node_member(node, "marker");
    if (!name.value) return THRONG_OK;
    TRY(find_one_marker(self, &name));
    if (self->found[0]->marker.shape == THRONG_MARKER_PATH)
        return BAD_NODE(&name, " is %s, which is a path; give it as \"positions\"", thg_io_node_value_text(&name).text);
    if (text) return replace(node, region_json(self, self->found[0]));
    bool is_point = self->found[0]->marker.shape == THRONG_MARKER_POINT;
    return replace_marker_key(node,
                              (const char *[]){"min", "max", "centre", "outline", is_point ? NULL : "radius", NULL},
                              region_json(self, self->found[0]));
}

// Appends up to `most` points that are spread over a marker: along a path, or on a lattice within a region.
static bool append_spread(const name_resolver *self, const level_marker *found, size_t most, json_t *list)
{
    const throng_marker *marker = &found->marker;
    const size_t before = json_array_size(list), count = (size_t)marker->point_count;
    bool succeeded = true;
    if (marker->shape == THRONG_MARKER_PATH) {
        size_t taken = count < most ? count : most;
        for (size_t i = 0; i < taken; i++) succeeded &= append_point(self, list, found->points[i * count / taken]);
        return succeeded;
    }
    throng_vec3 low, high;
    (void)find_bounds(found, &low, &high);
    float width = high.x - low.x, depth = high.z - low.z;
    float spacing = fmaxf(sqrtf(width * depth / (float)most), SPAWN_POINT_SPACING);
    size_t columns = (size_t)fmaxf(fminf(width / spacing, (float)most), 1), most_rows = most / columns,
           rows = (size_t)fmaxf(fminf(depth / spacing, (float)most_rows), 1);
    for (size_t i = 0; i < rows * columns; i++) {
        size_t column = i % columns, row = i / columns;
        throng_vec3 point = {low.x + width * ((float)column + 0.5f) / (float)columns, low.y,
                             low.z + depth * ((float)row + 0.5f) / (float)rows};
        if (thg_io_outline_contains((point_list){found->points, marker->point_count}, point))
            succeeded &= append_point(self, list, point);
    }
    return succeeded && (json_array_size(list) > before || append_point(self, list, marker->position));
}

// Returns the keys of a spawner that covers the markers that were found.
static json_t *spawner_json(const name_resolver *self)
{
    const throng_marker *first = &self->found[0]->marker;
    throng_vec3 low, high;
    if (self->found_count == 1 && find_bounds(self->found[0], &low, &high))
        return json_pack("{sssos[fff]}", "shape", "rectangle", "position", point_json(self, first->position),
                         "half_extents", (high.x - low.x) / 2, first->half_extents.y, (high.z - low.z) / 2);
    if (self->found_count == 1 && is_circle(first))
        return json_pack("{sssos[if]}", "shape", "ring", "position", point_json(self, first->position), "radius", 0,
                         first->half_extents.x);
    json_t *points = json_array();
    bool succeeded = true;
    for (size_t i = 0; i < self->found_count; i++)
        succeeded &= append_spread(self, self->found[i], THRONG_MAX_SPAWN_POINTS / self->found_count, points);
    if (!succeeded) json_decref(points);
    return json_pack("{sss[iii]so}", "shape", "points", "position", 0, 0, 0, "points", succeeded ? points : NULL);
}

static throng_status resolve_spawner(name_resolver *self, const doc_node *node)
{
    const doc_node name = thg_io_node_member(node, "marker");
    if (!name.value) return THRONG_OK;
    TRY(find_markers(self, &name));
    if (self->found_count > THRONG_MAX_SPAWN_POINTS)
        return NODE_FAIL(&name, THRONG_ERROR_LIMIT, " names %zu markers; the limit is %d", self->found_count,
                         THRONG_MAX_SPAWN_POINTS);
    return replace_marker_key(node,
                              (const char *[]){"shape", "position", "radius", "half_extents", "points", "follow", NULL},
                              spawner_json(self));
}

static throng_status resolve_object(name_resolver *self, const doc_node *node, const object_schema *schema);

static throng_status resolve_key(name_resolver *self, const doc_node *node, const key_schema *key)
{
    if (key->kind == KEY_POINTS) return resolve_points(self, node);
    if (key->kind == KEY_PARAM && thg_io_param_is_position(&key->param) && json_is_string(node->value)) {
        TRY(find_one_marker(self, node));
        return replace(node, point_json(self, self->found[0]->marker.position));
    }
    if (!key->schema) return THRONG_OK;
    if (key->kind == KEY_OBJECT) return resolve_object(self, node, key->schema);
    for (size_t i = 0;
         key->kind == KEY_LIST && key->schema != &thg_io_action_schema && i < json_array_size(node->value); i++) {
        doc_node element = thg_io_node_element(node, i);
        TRY(resolve_object(self, &element, key->schema));
    }
    return THRONG_OK;
}

// Resolves the names within an object, but for those in the timeline.
static throng_status resolve_object(name_resolver *self, const doc_node *node, const object_schema *schema)
{
    const throng_param_table *table = thg_io_schema_param_table(schema);
    key_schema key;
    for (size_t i = 0; json_is_object(node->value) && thg_io_schema_key_at(schema, table, i, &key); i++) {
        doc_node member = thg_io_node_member(node, key.param.name);
        if (member.value) TRY(resolve_key(self, &member, &key));
    }
    if (schema == &thg_io_region_schema) return resolve_region(self, node);
    return schema == &thg_io_spawner_schema ? resolve_spawner(self, node) : THRONG_OK;
}

static double step_of(const json_t *timeline, size_t index)
{
    return json_number_value(json_object_get(json_array_get(timeline, index), "step"));
}

// Resolves the names in each action, from where the actions that run before it leave the origin. `shifts` is scratch
// space, with an item for each action.
static throng_status resolve_timeline(name_resolver *self, const doc_node *timeline, size_t *shifts)
{
    size_t shift_count = 0;
    for (size_t i = 0; i < json_array_size(timeline->value); i++)
        if (json_object_get(json_array_get(timeline->value, i), "shift_origin")) shifts[shift_count++] = i;
    for (size_t i = 0; i < json_array_size(timeline->value); i++) {
        self->origin = (throng_vec2){0, 0};
        for (size_t k = 0; k < shift_count; k++) {
            double lead = step_of(timeline->value, i) - step_of(timeline->value, shifts[k]);
            if (lead < 0 || (lead == 0 && shifts[k] >= i)) continue;
            doc_node action = thg_io_node_element(timeline, shifts[k]),
                     value = thg_io_node_member(&action, "shift_origin");
            throng_vec2 shift;
            TRY(thg_io_value_read_vec2(&value, &thg_io_point_param, &shift));
            self->origin = (throng_vec2){self->origin.x + shift.x, self->origin.z + shift.z};
        }
        doc_node action = thg_io_node_element(timeline, i);
        TRY(resolve_object(self, &action, &thg_io_action_schema));
    }
    return THRONG_OK;
}

throng_status thg_io_resolve_markers(const throng_scene *scene, const doc_node *root)
{
    const throng_level_file *file = throng_scene_level_file(scene);
    if (!file) return THRONG_OK;
    const doc_node timeline = thg_io_node_member(root, "timeline");
    name_resolver self = {file, .found = thg_io_allocate_zeroed(file->marker_count, sizeof(level_marker *))};
    size_t *shifts = thg_io_allocate_zeroed(json_array_size(timeline.value), sizeof *shifts);
    throng_status status =
        self.found && shifts ? resolve_object(&self, root, &thg_io_scene_schema) : NO_MEMORY(root->error);
    if (status == THRONG_OK && file->marker_count) status = resolve_timeline(&self, &timeline, shifts);
    free((void *)self.found);
    free(shifts);
    return status;
}
