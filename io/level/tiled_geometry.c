// Where the cells, objects and tile shapes of a Tiled map lie on the ground, in each of its orientations.
//
// Everything goes by way of the screen, since that is where Tiled turns objects and offsets layers. An isometric or a
// staggered map's diamonds become the ground's squares. A hexagonal map lies on the ground as it does on the screen.
#include "level/tiled.h"
#include "support/angles.h"

#include <math.h>
#include <string.h>

// Returns the transform from the coordinates of objects in an isometric map, whose tiles are `size.y` long in them.
static affine isometric_projection(map_point size)
{
    double across = size.x / size.y / 2;
    return (affine){{across, 0.5}, {-across, 0.5}, {0, 0}};
}

// Returns a rotation that is clockwise on the screen.
static affine rotation(double degrees)
{
    double sine = sin(degrees * RADIANS_PER_DEGREE), cosine = cos(degrees * RADIANS_PER_DEGREE);
    return (affine){{cosine, sine}, {-sine, cosine}, {0, 0}};
}

throng_status thg_io_tiled_read_geometry(const char *path, const json_t *map, tiled_geometry *geometry,
                                         throng_error *error)
{
    static const char *const names[] = {"orthogonal", "isometric", "staggered", "hexagonal"};
    const char *name = text_member(map, "orientation");
    size_t orientation = 0;
    while (*name && orientation < COUNT_OF(names) && strcmp(name, names[orientation]) != 0) orientation++;
    if (orientation == COUNT_OF(names))
        return FAIL(error, THRONG_ERROR_UNSUPPORTED,
                    "%s: the map is %.32s; it must be orthogonal, isometric, staggered or hexagonal",
                    thg_io_path_for_message(path), name);
    map_point size = {number_member(map, "tilewidth", 1), number_member(map, "tileheight", 1)};
    if (!(size.x >= 1 && size.y >= 1))
        return BAD_FILE(error, "%s: its tiles are %g by %g pixels, which cannot be", thg_io_path_for_message(path),
                        size.x, size.y);
    tiled_geometry self = {(map_orientation)orientation,
                           size,
                           .staggers_columns = strcmp(text_member(map, "staggeraxis"), "x") == 0,
                           .staggers_even = strcmp(text_member(map, "staggerindex"), "even") == 0,
                           .object_to_screen = affine_shift(0, 0),
                           .screen_to_ground = affine_scaling(1 / size.x, 1 / size.y)};
    const affine diamonds_to_squares = {{1 / size.x, -1 / size.x}, {1 / size.y, 1 / size.y}, {0, 0}};
    if (self.orientation == ISOMETRIC) {
        self.object_to_screen = isometric_projection(size);
        self.screen_to_ground = diamonds_to_squares;
    } else if (self.orientation == STAGGERED) {
        // The top corner of the first cell becomes the origin, as it is in an isometric map.
        map_point first = thg_io_tiled_cell_corner(&self, 0, 0);
        self.screen_to_ground = affine_product(diamonds_to_squares, affine_shift(-first.x - size.x / 2, -first.y));
    } else if (self.orientation == HEXAGONAL) {
        *(self.staggers_columns ? &self.side.x : &self.side.y) = number_member(map, "hexsidelength", 0);
        self.screen_to_ground = affine_scaling(1 / size.x, 1 / size.x);
    }
    *geometry = self;
    return THRONG_OK;
}

map_point thg_io_tiled_cell_corner(const tiled_geometry *self, double column, double row)
{
    const map_point size = self->tile_size;
    if (self->orientation == ORTHOGONAL) return (map_point){column * size.x, row * size.y};
    if (self->orientation == ISOMETRIC)
        return (map_point){(column - row - 1) * size.x / 2, (column + row) * size.y / 2};
    const map_point step = {(size.x + self->side.x) / 2, (size.y + self->side.y) / 2};
    bool is_odd = fmod(self->staggers_columns ? column : row, 2) != 0, is_shifted = is_odd != self->staggers_even;
    if (self->staggers_columns) return (map_point){column * step.x, (2 * row + is_shifted) * step.y};
    return (map_point){(2 * column + is_shifted) * step.x, row * step.y};
}

bool thg_io_tiled_hexagon(const tiled_geometry *self, map_point corner, map_outline *outline)
{
    const map_point size = self->tile_size, inset = {(size.x - self->side.x) / 2, (size.y - self->side.y) / 2};
    // Two of these pairs are the same point, by which way the hexagons lie.
    const map_point corners[] = {{0, size.y - inset.y},      {0, inset.y},      {inset.x, 0},
                                 {size.x - inset.x, 0},      {size.x, inset.y}, {size.x, size.y - inset.y},
                                 {size.x - inset.x, size.y}, {inset.x, size.y}};
    bool succeeded = thg_io_outline_start(outline, THRONG_MARKER_POLYGON, self->screen_to_ground);
    for (size_t i = 0; succeeded && i < COUNT_OF(corners); i++)
        succeeded = thg_io_outline_add(outline, (map_point){corner.x + corners[i].x, corner.y + corners[i].y});
    return succeeded;
}

// Returns the transform from pixels of the screen round an object's position, before it is turned, to the screen.
static affine turned_about_position(const json_t *object, affine object_to_screen)
{
    affine turned = rotation(number_member(object, "rotation", 0));
    turned.origin =
        affine_point(object_to_screen, (map_point){number_member(object, "x", 0), number_member(object, "y", 0)});
    return turned;
}

// Adds the points of a rectangle with two round ends.
static bool add_capsule(map_outline *outline, map_point size)
{
    enum { CORNER_STEPS = 8 };
    double radius = fmin(size.x, size.y) / 2;
    for (int corner = 0; corner < 4; corner++)
        for (int step = 0; step <= CORNER_STEPS; step++) {
            double angle = PI / 2 * (corner + (double)step / CORNER_STEPS);
            map_point centre = {corner % 3 ? radius : size.x - radius, corner < 2 ? size.y - radius : radius};
            if (!thg_io_outline_add(outline,
                                    (map_point){centre.x + radius * cos(angle), centre.y + radius * sin(angle)}))
                return false;
        }
    return true;
}

bool thg_io_tiled_object_outline(const json_t *object, affine object_to_screen, affine screen_to_ground,
                                 map_outline *outline)
{
    const affine projection = {object_to_screen.x_axis, object_to_screen.y_axis, {0, 0}};
    const affine frame =
        affine_product(screen_to_ground, affine_product(turned_about_position(object, object_to_screen), projection));
    const json_t *polygon = json_object_get(object, "polygon"),
                 *points = polygon ? polygon : json_object_get(object, "polyline");
    const map_point size = {number_member(object, "width", 0), number_member(object, "height", 0)};
    if (json_array_size(points)) {
        bool succeeded = thg_io_outline_start(outline, polygon ? THRONG_MARKER_POLYGON : THRONG_MARKER_PATH, frame);
        for (size_t i = 0; succeeded && i < json_array_size(points); i++) {
            const json_t *point = json_array_get(points, i);
            succeeded =
                thg_io_outline_add(outline, (map_point){number_member(point, "x", 0), number_member(point, "y", 0)});
        }
        return succeeded;
    }
    if (json_is_true(json_object_get(object, "point")) || (size.x == 0 && size.y == 0))
        return thg_io_outline_start(outline, THRONG_MARKER_POINT, frame);
    if (json_is_true(json_object_get(object, "capsule")))
        return thg_io_outline_start(outline, THRONG_MARKER_POLYGON, frame) && add_capsule(outline, size);
    bool is_ellipse = json_is_true(json_object_get(object, "ellipse"));
    return thg_io_outline_start(outline, is_ellipse ? THRONG_MARKER_ELLIPSE : THRONG_MARKER_BOX,
                                affine_product(frame, affine_scaling(size.x, size.y)));
}

// Returns the size of a tile's image in pixels. In a collection of images, each tile has its own.
static map_point image_size(const tiled_geometry *self, placed_tile tile)
{
    const json_t *own = tile.tile ? tile.tile->json : NULL;
    map_point size = {number_member(own, "width", number_member(own, "imagewidth", 0)),
                      number_member(own, "height", number_member(own, "imageheight", 0))};
    if (!(size.x > 0 && size.y > 0))
        size = (map_point){number_member(tile.tileset, "tilewidth", 0), number_member(tile.tileset, "tileheight", 0)};
    return size.x > 0 && size.y > 0 ? size : self->tile_size;
}

// Returns the transform from the unit square to a tile's image, drawn at `size` with its top left corner at a point.
static affine place_image(const tiled_geometry *self, placed_tile tile, map_point corner, map_point size)
{
    const json_t *offset = json_object_get(tile.tileset, "tileoffset");
    const map_point own = image_size(self, tile);
    return (affine){{size.x, 0},
                    {0, size.y},
                    {corner.x + number_member(offset, "x", 0) * size.x / own.x,
                     corner.y + number_member(offset, "y", 0) * size.y / own.y}};
}

affine thg_io_tiled_image_in_cell(const tiled_geometry *self, placed_tile tile, map_point corner)
{
    map_point size = image_size(self, tile), cell = self->tile_size;
    if (strcmp(text_member(tile.tileset, "tilerendersize"), "grid") == 0) {
        double scale = fmin(cell.x / size.x, cell.y / size.y);
        bool keeps_aspect = strcmp(text_member(tile.tileset, "fillmode"), "preserve-aspect-fit") == 0;
        size = keeps_aspect ? (map_point){size.x * scale, size.y * scale} : cell;
        corner = (map_point){corner.x + (cell.x - size.x) / 2, corner.y - (cell.y - size.y) / 2};
    }
    if ((tile.number & TILE_FLIPPED_DIAGONALLY) && self->orientation != HEXAGONAL) size = (map_point){size.y, size.x};
    // An image stands on the bottom left corner of its cell.
    return place_image(self, tile, (map_point){corner.x, corner.y + cell.y - size.y}, size);
}

affine thg_io_tiled_image_as_object(const tiled_geometry *self, placed_tile tile, const json_t *object)
{
    map_point size = {number_member(object, "width", 0), number_member(object, "height", 0)};
    if (size.x == 0 || size.y == 0) size = image_size(self, tile);
    const char *alignment = text_member(tile.tileset, "objectalignment");
    if (!*alignment || strcmp(alignment, "unspecified") == 0)
        alignment = self->orientation == ISOMETRIC ? "bottom" : "bottomleft";
    map_point anchor = {strstr(alignment, "left")    ? 0
                        : strstr(alignment, "right") ? 1
                                                     : 0.5,
                        strstr(alignment, "top")      ? 0
                        : strstr(alignment, "bottom") ? 1
                                                      : 0.5};
    return affine_product(turned_about_position(object, self->object_to_screen),
                          place_image(self, tile, (map_point){-anchor.x * size.x, -anchor.y * size.y}, size));
}

// Returns the transform from the pixels of a tile's image to the unit square, with the flips of its number.
static affine flip_image(const tiled_geometry *self, uint32_t number, map_point size)
{
    affine flip = affine_product(affine_scaling(1 / size.x, 1 / size.y), affine_shift(-size.x / 2, -size.y / 2));
    if ((number & TILE_FLIPPED_DIAGONALLY) && self->orientation != HEXAGONAL)
        flip = affine_product((affine){{0, 1}, {1, 0}, {0, 0}}, flip);
    flip = affine_product(affine_scaling(number & TILE_FLIPPED_ACROSS ? -1 : 1, number & TILE_FLIPPED_DOWN ? -1 : 1),
                          flip);
    if (self->orientation == HEXAGONAL) {
        double degrees = (number & TILE_FLIPPED_DIAGONALLY ? 60 : 0) + (number & TILE_TURNED_120 ? 120 : 0);
        affine in_pixels = affine_product(rotation(degrees), affine_scaling(size.x, size.y));
        flip = affine_product(affine_scaling(1 / size.x, 1 / size.y), affine_product(in_pixels, flip));
    }
    return affine_product(affine_shift(0.5, 0.5), flip);
}

throng_status thg_io_tiled_paint_shapes(const tiled_geometry *self, placed_tile tile, affine image_to_ground,
                                        map_outline *outline, wall_painter *painter)
{
    const map_point size = image_size(self, tile);
    const json_t *grid = json_object_get(tile.tileset, "grid");
    affine object_to_image = affine_shift(0, 0);
    if (strcmp(text_member(grid, "orientation"), "isometric") == 0) {
        // The shapes are drawn on one diamond, at the bottom left of the image.
        map_point diamond = {number_member(grid, "width", size.x), number_member(grid, "height", size.y)};
        object_to_image = isometric_projection(diamond);
        object_to_image.origin = (map_point){diamond.x / 2, size.y - diamond.y};
    }
    const affine pixels_to_ground = affine_product(image_to_ground, flip_image(self, tile.number, size));
    for (size_t i = 0; i < json_array_size(tile.tile->shapes); i++) {
        const json_t *object = json_array_get(tile.tile->shapes, i);
        if (!thg_io_tiled_is_collision_shape(object)) continue;
        if (!thg_io_tiled_object_outline(object, object_to_image, pixels_to_ground, outline))
            return NO_MEMORY(painter->error);
        TRY(thg_io_paint_outline(painter, outline, THRONG_TILE_SOLID));
    }
    return THRONG_OK;
}
