// Draws surfaces: as the ground under a crowd, or floor by floor with their islands.
#include "picture/picture.h"
#include "support/message_text.h"
#include "support/surface_cells.h"

#include <math.h>
#include <string.h>

#define COLOUR_HIGH_GROUND 0x2c3a3affu
enum { MAX_PANELS = 9 };

// `height` is the cell's height as a fraction of the surface's range of heights.
typedef throng_colour cell_colour_fn(const throng_cell *cell, float height);

static throng_colour ground_colour(const throng_cell *cell, float height)
{
    (void)cell;
    return thg_io_colour_mix(COLOUR_GROUND, COLOUR_HIGH_GROUND, height);
}

// Returns the colour of a cell's island, lighter for higher ground and darker for costly ground.
static throng_colour island_colour(const throng_cell *cell, float height)
{
    float light = (0.6f + 0.4f * height) * (0.4f + 0.6f / fmaxf(cell->cost, 1));
    return thg_io_colour_mix(COLOUR_GROUND, thg_io_palette_colour((uint32_t)cell->island + 1), light);
}

static throng_status draw_floors(throng_canvas *canvas, const throng_surface *surface, int32_t first, int32_t last,
                                 cell_colour_fn *colour_of, throng_error *error)
{
    cell_reader reader;
    TRY(cell_reader_open(&reader, surface, error));
    coverage_layer layer;
    TRY(thg_io_coverage_layer_create(&layer, canvas, error));
    float half = reader.info.cell_size * canvas->scale / 2;
    float lowest = swap_axes(canvas->units, reader.info.min).y, highest = swap_axes(canvas->units, reader.info.max).y;
    for (int32_t floor = first; floor <= last && floor < reader.info.floors; floor++) {
        reader.next = 0;
        for (const throng_cell *cell; (cell = cell_reader_next(&reader));) {
            if (cell->floor != floor) continue;
            throng_pixel centre = throng_canvas_project(canvas, cell->centre);
            float height =
                highest > lowest ? (swap_axes(canvas->units, cell->centre).y - lowest) / (highest - lowest) : 0;
            thg_io_coverage_layer_add(&layer, (throng_pixel){centre.x - half, centre.y - half},
                                      (throng_pixel){centre.x + half, centre.y + half}, colour_of(cell, height));
        }
        thg_io_coverage_layer_flush(&layer);
    }
    thg_io_coverage_layer_free(&layer);
    return THRONG_OK;
}

static throng_status draw_walls(throng_canvas *canvas, const throng_surface *surface, throng_error *error)
{
    throng_surface_info info = {.size = sizeof info};
    TRY(throng_surface_get_info(surface, &info, error));
    float width = fminf(0.25f * info.cell_size * canvas->scale, 1.5f);
    throng_wall walls[128] = {{.size = sizeof *walls}};
    int32_t batch_size = COUNT_OF(walls);
    for (int32_t first = 0; first < info.walls; first += batch_size) {
        int32_t count = info.walls - first < batch_size ? info.walls - first : batch_size;
        TRY(throng_surface_read_walls(surface, first, count, walls, error));
        for (const throng_wall *wall = walls; wall < walls + count; wall++)
            throng_canvas_line(canvas, throng_canvas_project(canvas, wall->from),
                               throng_canvas_project(canvas, wall->to), width, COLOUR_WALL_EDGE);
    }
    return THRONG_OK;
}

throng_status thg_io_draw_level(throng_canvas *canvas, const throng_surface *surface, throng_error *error)
{
    TRY(draw_floors(canvas, surface, 0, INT32_MAX, ground_colour, error));
    return draw_walls(canvas, surface, error);
}

// Draws one floor of each column in the colours of its islands. An upper floor is drawn over the lowest one, in the
// ground's colour.
static throng_status draw_islands(throng_canvas *canvas, const throng_surface *surface, int32_t floor, bool annotated,
                                  throng_error *error)
{
    throng_surface_info info = {.size = sizeof info};
    TRY(throng_surface_get_info(surface, &info, error));
    if (floor) TRY(draw_floors(canvas, surface, 0, 0, ground_colour, error));
    TRY(draw_floors(canvas, surface, floor, floor + 1 < MAX_PANELS ? floor : INT32_MAX, island_colour, error));
    if (!annotated) return THRONG_OK;
    short_text label = {0};
    if (info.floors > 1)
        thg_io_text_append(&label, "floor %d%s%s", floor, floor + 1 == MAX_PANELS ? " and up" : "",
                           floor ? "" : " of each column; ");
    if (!floor)
        thg_io_text_append(&label, "%d walkable cells, %d island%s", info.walkable_cells, info.islands,
                           info.islands == 1 ? "" : "s");
    thg_io_draw_legend_entry(canvas, 0, label.text, COLOUR_TEXT);
    if (!floor) thg_io_draw_scale_bar(canvas);
    return THRONG_OK;
}

static int32_t panels_across(int32_t panels) { return panels > 4 ? 3 : panels > 1 ? 2 : 1; }
static int32_t panels_down(int32_t panels) { return (panels + panels_across(panels) - 1) / panels_across(panels); }

// Draws each floor in a panel of its own, which has the def's size and view.
static throng_status draw_panels(throng_canvas *canvas, const throng_surface *surface, throng_picture_def def,
                                 int32_t panels, throng_error *error)
{
    int32_t across = panels_across(panels);
    for (int32_t floor = 0; floor < panels; floor++) {
        throng_canvas *panel;
        TRY(thg_io_picture_create_canvas(&def, canvas->units, COLOUR_GROUND, &panel, error));
        throng_status status = draw_islands(panel, surface, floor, def.annotated, error);
        for (size_t row = 0; row < (size_t)def.height; row++) {
            size_t top = (size_t)(floor / across) * (size_t)def.height + row,
                   left = (size_t)(floor % across) * (size_t)def.width;
            memcpy(canvas->pixels + 3 * (top * (size_t)canvas->width + left),
                   panel->pixels + 3 * row * (size_t)def.width, 3 * (size_t)def.width);
        }
        throng_canvas_destroy(panel);
        TRY(status);
    }
    return THRONG_OK;
}

throng_status throng_picture_of_surface(const throng_surface *surface, const throng_picture_def *given,
                                        throng_canvas **canvas, throng_error *error)
{
    REQUIRE(error, canvas);
    *canvas = NULL;
    throng_picture_def def;
    ground_bounds bounds = NO_BOUNDS;
    throng_units units = throng_surface_units(surface);
    TRY(thg_io_picture_import_def(given, units, &def, error));
    TRY(thg_io_bounds_add_surface(&bounds, surface, error));
    throng_surface_info info = {.size = sizeof info};
    TRY(throng_surface_get_info(surface, &info, error));
    int32_t panels = info.floors < 1 ? 1 : info.floors < MAX_PANELS ? info.floors : MAX_PANELS;
    throng_picture_def full_picture = def;
    def.width /= panels_across(panels);
    if (def.height != THRONG_PICTURE_AUTO) def.height /= panels_down(panels);
    thg_io_picture_fit_view(&def, units, bounds);
    if (full_picture.height == THRONG_PICTURE_AUTO) full_picture.width = def.width * panels_across(panels);
    if (full_picture.height == THRONG_PICTURE_AUTO) full_picture.height = def.height * panels_down(panels);
    full_picture.centre = def.centre;
    full_picture.extent = def.extent;
    TRY(thg_io_picture_create_canvas(&full_picture, units, COLOUR_GROUND, canvas, error));
    throng_status status = draw_panels(*canvas, surface, def, panels, error);
    if (status != THRONG_OK) {
        throng_canvas_destroy(*canvas);
        *canvas = NULL;
    }
    return status;
}
