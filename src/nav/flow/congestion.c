// Measures congestion as a moving average of the ground that bodies cover in each bin, and applies it to costs and
// directions.
#include "nav/flow/congestion.h"

#include "base/hash.h"
#include "nav/query/walls.h"

#define BIN_METRES 2.0f
// Loads are whole numbers, so that the order of the bodies does not matter.
#define LOAD_PER_SQUARE_METRE 4096.0f
// The fraction of the ground that a jam covers, and the fraction of a jam below which a crowd costs nothing.
#define JAM_COVER 0.7f
#define FREE_FLOW 0.2f
// The fraction of the way that a density moves toward each new measurement. Smoothing keeps routes from dithering.
#define SMOOTHING 0.35f
enum { MIN_BIN_SIDE = 2, BINS_PER_ROW = TILE_SIDE / MIN_BIN_SIDE, BINS_PER_LAYER = BINS_PER_ROW * BINS_PER_ROW };

void thg_congestion_destroy(congestion *self, heap *heap)
{
    thg_heap_free(heap, self->densities);
    thg_heap_free(heap, self->loads);
    *self = (congestion){0};
}

size_t thg_congestion_size(const surface *surface) { return (size_t)surface->layer_count * BINS_PER_LAYER; }

bool thg_congestion_allocate(congestion *self, heap *heap, const surface *surface)
{
    if (self->densities) return true;
    self->densities = thg_heap_allocate(heap, thg_congestion_size(surface), 1);
    self->loads = thg_heap_allocate(heap, thg_congestion_size(surface), sizeof *self->loads);
    self->bin_side = clamp_int((int32_t)(BIN_METRES * surface->cells_per_metre + 0.5f), MIN_BIN_SIDE, TILE_SIDE);
    return self->densities && self->loads;
}

bool thg_congestion_configure(congestion *self, heap *heap, const surface *surface,
                              const throng_navigation_settings *settings)
{
    bool wanted = settings->enabled && (settings->congestion_reroute || settings->congestion_bias > 0);
    if (!wanted || !thg_congestion_allocate(self, heap, surface)) {
        thg_congestion_destroy(self, heap);
        return !wanted;
    }
    self->extra_cost = settings->congestion_reroute ? settings->congestion_max_cost - 1 : 0;
    self->bias = settings->congestion_bias;
    return true;
}

// Bins divide a tile as evenly as whole cells allow. A cell on the rim of a window counts as in the nearest bin.
static int32_t bins_per_side(const congestion *self)
{
    return max_int((TILE_SIDE + self->bin_side / 2) / self->bin_side, 1);
}
static int32_t bin_along(int32_t cell, int32_t bins) { return clamp_int(cell, 0, TILE_SIDE - 1) * bins / TILE_SIDE; }

static size_t bin_of(const congestion *self, cell_id cell)
{
    int32_t at = cell_window_index(cell), bins = bins_per_side(self);
    return (size_t)cell_layer_index(cell) * BINS_PER_LAYER +
           (size_t)(bin_along(window_z(at), bins) * BINS_PER_ROW + bin_along(window_x(at), bins));
}

void thg_congestion_add_body(congestion *self, const surface *surface, world_pos body, float area)
{
    cell_id cell = surface_locate(surface, surface_grid_point(surface, body.x, body.z), body.y);
    if (cell != NO_CELL) self->loads[bin_of(self, cell)] += (uint32_t)(min_float(area, 16) * LOAD_PER_SQUARE_METRE);
}

// Blends a layer's loads into its densities, and clears the loads. Returns whether any density has changed.
static bool update_layer_densities(congestion *self, const surface *surface, int32_t index)
{
    uint8_t *densities = self->densities + (size_t)index * BINS_PER_LAYER;
    uint32_t *loads = self->loads + (size_t)index * BINS_PER_LAYER, any = 0;
    for (int32_t bin = 0; bin < BINS_PER_LAYER; bin++) any |= loads[bin] | densities[bin];
    if (!any) return false;
    int32_t cells[BINS_PER_LAYER] = {0};
    for (int32_t at = 0; at < WINDOW_CELLS; at++)
        cells[bin_of(self, make_cell_id(0, at))] += surface->layers[index]->owner[at] == OWNER_SELF;
    float per_cell =
        UINT8_MAX / (JAM_COVER * LOAD_PER_SQUARE_METRE * surface->frame.cell_size * surface->frame.cell_size);
    bool changed = false;
    for (int32_t bin = 0; bin < BINS_PER_LAYER; bin++) {
        float measured = min_float((float)loads[bin] * per_cell / (float)max_int(cells[bin], 1), UINT8_MAX);
        uint8_t density = (uint8_t)((float)densities[bin] + (measured - (float)densities[bin]) * SMOOTHING);
        changed |= density != densities[bin];
        densities[bin] = density;
        loads[bin] = 0;
    }
    self->hash = hash_bytes(hash_add(self->hash, (uint32_t)index), densities, BINS_PER_LAYER);
    return changed;
}

bool thg_congestion_finish_measurement(congestion *self, const surface *surface)
{
    bool changed = false;
    self->hash = 0;
    for (int32_t layer = 0; layer < surface->layer_count; layer++)
        changed |= update_layer_densities(self, surface, layer);
    return changed;
}

static float cost_factor(const congestion *self, cell_id cell)
{
    float fraction = (float)self->densities[bin_of(self, cell)] / UINT8_MAX;
    return 1 + self->extra_cost * max_float(fraction - FREE_FLOW, 0) / (1 - FREE_FLOW);
}

void thg_congestion_raise_costs(const congestion *self, const surface *surface, int32_t index,
                                float costs[WINDOW_CELLS])
{
    if (self->extra_cost == 0) return;
    const tile_layer *layer = surface->layers[index];
    uint8_t any = 0;
    for (int32_t bin = 0; bin < BINS_PER_LAYER; bin++)
        any |= self->densities[(size_t)index * BINS_PER_LAYER + (size_t)bin];
    for (int32_t at = 0; any && at < WINDOW_CELLS; at++)
        if (layer->owner[at] == OWNER_SELF) costs[at] *= cost_factor(self, make_cell_id(index, at));
    for (int32_t i = 0; i < layer->ghost_count; i++) {
        int32_t at = layer_ghosts(layer)[i];
        costs[at] *= cost_factor(self, thg_surface_resolve_ghost(surface, index, at));
    }
}

// The density, from 0 to 1, one bin away in a direction; negative where a wall may be in between.
static float density_toward(const congestion *self, const surface *surface, surface_point from, vec2 direction)
{
    surface_point there = thg_surface_point_moved(surface, from, vec2_scale(direction, (float)self->bin_side));
    bool is_visible =
        there.cell != NO_CELL && surface_point_free_radius(surface, from) + surface_point_free_radius(surface, there) >=
                                     (float)self->bin_side / 2;
    return is_visible ? (float)self->densities[bin_of(self, there.cell)] / UINT8_MAX : -1;
}

vec2 thg_congestion_bias_direction(const congestion *self, const surface *surface, world_pos at, vec2 direction)
{
    surface_point from = thg_find_surface_point(surface, surface_grid_point(surface, at.x, at.z), at.y);
    if (from.cell == NO_CELL) return direction;
    vec2 side = {-direction.z, direction.x}, ahead = vec2_scale(direction, 0.5f);
    float own = (float)self->densities[bin_of(self, from.cell)] / UINT8_MAX;
    float first = density_toward(self, surface, from, vec2_add(ahead, side)),
          second = density_toward(self, surface, from, vec2_sub(ahead, side));
    float pull = (second < 0 ? own : second) - (first < 0 ? own : first);
    return vec2_normalize(vec2_add(direction, vec2_scale(side, pull * self->bias)));
}
