// Which travellers share a field: those who fit through the same gaps, and heed the same stamps and links.
#include "nav/navigator.h"

// Parts the layers that a mask tells apart.
static void split_layers(uint8_t layer_of[LAYERS], uint32_t mask)
{
    if (!mask || !~mask) return;
    int8_t heirs[LAYERS];
    memset(heirs, -1, sizeof heirs);
    for (int layer = 0; layer < LAYERS; layer++) {
        uint8_t lowest = layer_of[layer];
        if ((mask >> layer & 1) == (mask >> lowest & 1)) continue;
        if (heirs[lowest] < 0) heirs[lowest] = (int8_t)layer;
        layer_of[layer] = (uint8_t)heirs[lowest];
    }
}

static bool take_up_rules(navigator *navigator, const route_inputs *inputs, uint8_t layer_of[LAYERS])
{
    route_rules *rules = &navigator->rules;
    int32_t partial = 0;
    for (int32_t i = 0; i < inputs->stamp_count; i++) partial += stamp_is_partial(&inputs->stamps[i]);
    if (!LIST_RESERVE(&rules->partial, navigator->heap, partial - rules->partial.count)) return false;
    if (!navigator->knows_links && !crossings_create(navigator->heap, navigator->surface, inputs->links, &rules->links))
        return false;
    navigator->knows_links = true;
    navigator->has_links = rules->links != NULL;
    rules->partial.count = 0;
    for (int32_t i = 0; rules->partial.count < partial; i++) {
        if (!stamp_is_partial(&inputs->stamps[i])) continue;
        rules->partial.items[rules->partial.count++] = inputs->stamps[i];
        split_layers(layer_of, inputs->stamps[i].spared);
    }
    for (int32_t i = 0; rules->links && i < rules->links->ways.count; i++)
        split_layers(layer_of, rules->links->ways.items[i].mask);
    return true;
}

// Merges the two sizes of one layer that are closest. With more classes than layers, there are two such.
static void merge_closest(traveller *classes, int32_t count, int32_t layer)
{
    int32_t closest = -1;
    for (int32_t i = 0; i + 1 < count; i++)
        if (classes[i].layer == classes[i + 1].layer && (layer < 0 || classes[i].layer == layer) &&
            (closest < 0 ||
             classes[i + 1].radius * classes[closest].radius < classes[closest + 1].radius * classes[i].radius))
            closest = i;
    memmove(classes + closest, classes + closest + 1, (size_t)(count - 1 - closest) * sizeof *classes);
}

// Bodies that fit everywhere are of one size, and so are those of equal clearance.
static int32_t add_class(const navigator *navigator, traveller *classes, int32_t count, traveller added)
{
    const surface *surface = navigator->surface;
    int32_t narrowest = surface->stamped_count || navigator->rules.partial.count ? 0 : surface->census.narrowest;
    int32_t at = 0, sizes = 1, clearance = max_int(surface_clearance_for(surface, added.radius), narrowest);
    for (int32_t i = 0; i < count; i++) {
        int32_t other = max_int(surface_clearance_for(surface, classes[i].radius), narrowest);
        bool is_alike = classes[i].layer == added.layer;
        if (is_alike && other == clearance) {
            classes[i].radius = max_float(classes[i].radius, added.radius);
            return count;
        }
        sizes += is_alike;
        at += is_alike ? other < clearance : classes[i].layer < added.layer;
    }
    memmove(classes + at + 1, classes + at, (size_t)(count++ - at) * sizeof *classes);
    classes[at] = added;
    if (sizes > MAX_FIELD_SIZES || count > MAX_FIELD_CLASSES)
        merge_closest(classes, count--, sizes > MAX_FIELD_SIZES ? added.layer : -1);
    return count;
}

static bool same_class(traveller a, traveller b) { return a.radius == b.radius && a.layer == b.layer; }

static bool rearrange_fields(navigator *navigator, const traveller *classes, int32_t count)
{
    int32_t capacity = navigator->slot_capacity * count;
    kept_field *fields = heap_allocate(navigator->heap, (size_t)capacity, sizeof *fields);
    if (!fields) return false;
    for (int32_t i = 0; i < field_count(navigator); i++) {
        int32_t same = 0;
        while (same < count && !same_class(classes[same], navigator->classes[i % navigator->class_count])) same++;
        if (same < count)
            fields[i / navigator->class_count * count + same] = navigator->fields[i];
        else
            field_destroy(navigator->fields[i].field);
    }
    heap_free(navigator->heap, navigator->fields);
    navigator->fields = fields;
    navigator->field_capacity = capacity;
    navigator->class_count = count;
    memcpy(navigator->classes, classes, (size_t)count * sizeof *classes);
    return true;
}

bool sort_into_classes(navigator *navigator, const route_inputs *inputs, throng_flow_quality quality)
{
    uint8_t layer_of[LAYERS] = {0};
    if (!take_up_rules(navigator, inputs, layer_of)) return false;
    traveller classes[MAX_FIELD_CLASSES + 1];
    int32_t count = 0;
    for (int32_t i = 0; i < inputs->traveller_count; i++) {
        traveller who = inputs->travellers[i];
        count = add_class(
            navigator, classes, count,
            (traveller){max_float(who.radius, navigator->surface->frame.clearance_radius), layer_of[who.layer]});
    }
    bool is_same = count == navigator->class_count;
    for (int32_t i = 0; is_same && i < count; i++) is_same = same_class(classes[i], navigator->classes[i]);
    if (!is_same && !rearrange_fields(navigator, classes, count)) return false;
    memcpy(navigator->layer_of, layer_of, sizeof layer_of);
    for (int32_t i = 0; i < field_count(navigator); i++) {
        kept_field *kept = &navigator->fields[i];
        if (!kept->field || kept->field->state.quality == quality) continue;
        field_destroy(kept->field);
        *kept = (kept_field){0};
    }
    return true;
}

kept_field *find_kept_field(const navigator *navigator, int32_t slot, traveller who)
{
    if (slot < 0 || slot >= navigator->slot_count || !navigator->slots[slot].key) return NULL;
    kept_field *found = NULL;
    for (int32_t i = 0; i < navigator->class_count; i++) {
        if (navigator->classes[i].layer != navigator->layer_of[who.layer]) continue;
        found = &navigator->fields[slot * navigator->class_count + i];
        if (navigator->classes[i].radius >= who.radius) break;
    }
    return found;
}

traveller lowest_traveller(const navigator *navigator, float radius)
{
    return (traveller){radius, navigator->class_count ? navigator->classes[0].layer : 0};
}
