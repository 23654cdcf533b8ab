// Tiled maps and LDtk projects: which of their cells are walls, their markers, and scenes that name those.
#include "io/level_probe.h"

#include <math.h>

// Writes a map of 4 by 2 tiles of 16 pixels. `attributes` are more of the map's own.
static const char *tmx_with(const char *attributes, const char *contents)
{
    char text[4096];
    (void)snprintf(text, sizeof text, "<map width='4' height='2' tilewidth='16' tileheight='16' %s>%s</map>",
                   attributes, contents);
    return scratch_json("map.tmx", text);
}

static const char *tmx(const char *contents) { return tmx_with("", contents); }

#define LAYER(name, tiles) "<layer name='" name "'><data encoding='csv'>" tiles "</data></layer>"
#define OBJECTS(name, objects) "<objectgroup name='" name "'>" objects "</objectgroup>"
#define COLLIDES(value) "<properties><property name='collides' type='bool' value='" value "'/></properties>"
// Tile 2 collides whole, tile 3 has a shape in its top left quarter, and tile 4 has one but says that it is no wall.
#define QUARTER "<objectgroup><object width='8' height='8'/></objectgroup>"
#define TILES                                                                                                        \
    "<tile id='1'>" COLLIDES("true") "</tile><tile id='2'>" QUARTER "</tile><tile id='3'>" COLLIDES("false") QUARTER \
        "</tile>"
#define TILESET "<tileset firstgid='1' tilewidth='16' tileheight='16'>" TILES "</tileset>"

static void assert_tiles(const char *path, const throng_level_file_def *def, const char *tiles, const char *note)
{
    assert_ok(probe(path, def));
    assert_string_equal(probed_tiles(), tiles);
    if (note)
        assert_contains(probed_notes(), note);
    else
        assert_string_equal(probed_notes(), "");
}

static void assert_at(throng_vec3 point, float x, float y, float z)
{
    assert_float_equal(point.x, x, 1e-4);
    assert_float_equal(point.y, y, 1e-4);
    assert_float_equal(point.z, z, 1e-4);
}

TEST(the_name_of_a_layer_says_whether_it_is_walls)
{
    static const char *const walls[] = {"Collision", "piano_colliders", "PianoCollision", "Walls", "Obstacles"};
    static const char *const others[] = {"Floor_NoCollision", "no collision", "non-colliding", "Wallpaper", "Ground"};
    for (size_t i = 0; i < 2 * COUNT_OF(walls); i++) {
        char layer[256];
        (void)snprintf(layer, sizeof layer, LAYER("%s", "1,0,0,0,0,0,0,0"), i % 2 ? others[i / 2] : walls[i / 2]);
        assert_tiles(tmx(layer), NULL, i % 2 ? ".... ...." : "#... ....", i % 2 ? "give solid_layers" : NULL);
    }
    assert_tiles(tmx("<group name='Collision'>" LAYER("a", "1,0,0,0,0,0,0,0") LAYER(
                     "NoCollide", "1,1,1,1,1,1,1,1") "</group>"
                                                     "<layer name='Water'>" COLLIDES(
                                                         "true") "<data encoding='csv'>0,0,0,0,0,0,0,1</data></layer>"),
                 NULL, "#... ...#", NULL);
}

TEST(tiles_collide_by_their_property_and_by_their_shapes)
{
    assert_tiles(tmx(TILESET LAYER("World", "1,2,4,0,0,0,0,2")), NULL, ".#.. ...#", NULL);
    // Plain, flipped across, flipped down, and turned a quarter clockwise, which is a diagonal flip and one across.
    const char *flips = TILESET LAYER("World", "3,2147483651,1073741827,2684354563,0,0,0,0");
    assert_tiles(tmx(flips), NULL, "#..#...# ....#... ........ ........", NULL);
    assert_true(probed_collider(0).spacing == 0.5f);

    scratch_json("set.tsx", "<tileset tilewidth='16' tileheight='16'>" TILES "</tileset>");
    scratch_json("old.json", "{'tileproperties': {'1': {'collides': true}}}");
    assert_tiles(tmx("<tileset firstgid='1' source='set.tsx'/><tileset firstgid='9' source='old.json'/>" LAYER(
                     "World", "1,2,9,10,0,0,0,0")),
                 NULL, ".#.# ....", NULL);
    assert_tiles(tmx("<tileset firstgid='1' source='gone.tsx'/>" LAYER("Walls", "1,0,0,0,0,0,0,0")), NULL, "#... ....",
                 "gone.tsx");
    // The property may be a member of a class, which XML and JSON store differently.
    scratch_json("class.tsj", "{'tiles': [{'id': 0, 'properties': [{'name': 'body', 'value': {'Solid': true}}]}]}");
    const char *classes = "<tileset firstgid='1'><tile id='0'><properties><property name='body' type='class'>" COLLIDES(
        "true") "</property></properties></tile></tileset><tileset firstgid='3' source='class.tsj'/>" LAYER("World",
                                                                                                            "1,2,3,4,0,"
                                                                                                            "0,0,0");
    assert_tiles(tmx(classes), NULL, "#.#. ....", NULL);
    assert_tiles(tmx(TILESET LAYER("Walls", "4,0,0,0,0,0,0,0")), NULL, "#... ....", "marked as not colliding");
    // A tall image stands on its cell, and its tileset may shift it.
    assert_tiles(
        tmx("<tileset firstgid='1' tilewidth='16' tileheight='32'><tileoffset x='16' y='0'/><tile id='0'><objectgroup>"
            "<object width='16' height='16'/></objectgroup></tile></tileset>" LAYER("World", "0,0,0,0,1,0,0,0")),
        NULL, ".#.. ....", NULL);
}

TEST(the_options_overrule_the_map_and_the_notes_name_them)
{
    const char *path = tmx(TILESET LAYER("World", "2,0,0,0,0,0,0,0") LAYER("Walls", "0,0,0,3,0,0,0,0"));
    assert_tiles(path, NULL, "#..# ....", "set subdivisions");
    throng_level_file_def def = throng_default_level_file_def();
    def.subdivisions = 2;
    assert_tiles(path, &def, "##....#. ##...... ........ ........", NULL);
    def.subdivisions = 0, def.solid_layers = (const char *[]){"walls"}, def.solid_layer_count = 1;
    assert_tiles(path, &def, "...# ....", "not in solid_layers");
    def.world = "Overworld";
    assert_refused(probe(path, &def), "are for LDtk");

    path = tmx("<layer name='Walls' offsetx='8'><data encoding='csv'>1,0,0,0,0,0,0,0</data></layer>");
    assert_tiles(path, NULL, ".#.. ....", "is rounded to whole tiles");
    def = throng_default_level_file_def(), def.subdivisions = 2;
    assert_tiles(path, &def, ".##..... .##..... ........ ........", NULL);
}

TEST(objects_of_every_shape_are_walls)
{
    static const char *const cases[][2] = {
        {"<object x='16.5' y='-0.5' width='31' height='17'/>", ".##. ...."},
        {"<object x='32' y='0' width='32' height='16' rotation='90'/>", ".#.. .#.."},
        {"<object x='16' y='0'><polygon points='0,0 32,0 32,32 16,32 16,16 0,16'/></object>", ".##. ..#."},
        {"<object gid='1' x='48' y='32' width='16' height='32'/>", "...# ...#"},
        {"<object template='crate.tx' x='0' y='32'/>", ".... ##.."},
        {"<object x='8' y='8'><point/></object><object width='32' height='16'><text>Hi</text></object>", ".... ...."},
        {"<object width='16' height='16'>" COLLIDES("false") "</object>", ".... ...."},
    };
    scratch_json(
        "crate.tx",
        "<template><tileset firstgid='1' source='set.tsx'/><object gid='2' width='32' height='16'/></template>");
    scratch_json("set.tsx", "<tileset tilewidth='16' tileheight='16'>" TILES "</tileset>");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char layer[1024];
        (void)snprintf(layer, sizeof layer, OBJECTS("Collision", "%s"), cases[i][0]);
        assert_tiles(tmx(layer), NULL, cases[i][1], NULL);
    }
    assert_tiles(
        tmx(OBJECTS(
            "Things",
            "<object width='16' height='16'/><object x='16' width='16' height='16'>" COLLIDES(
                "true") "</object>"
                        "<object class='Wall' x='32' width='16' height='16'/><object template='crate.tx' y='32'/>")),
        NULL, ".##. ##..", NULL);
    assert_refused(probe(tmx(OBJECTS("Collision", "<object x='1,5' width='8' height='8'/>")), NULL), "x is \"1,5\"");
}

static int count_islands(void)
{
    throng_bake_def bake = throng_default_bake_def();
    assert_int_equal(throng_world_bake(probed_world, &bake), THRONG_OK);
    throng_surface_info info = {.size = sizeof info};
    assert_ok(throng_surface_get_info(throng_world_surface(probed_world), &info, &failure));
    return info.islands;
}

static double random_between(uint32_t *state, double low, double high)
{
    *state = *state * 1664525u + 1013904223u;
    return low + (high - low) * (*state >> 8) / 0x1p24;
}

TEST(a_line_or_a_sliver_across_the_map_leaves_no_gap)
{
    uint32_t state = 1;
    for (int i = 0; i < 40; i++) {
        double top = random_between(&state, 12, 52), bottom = random_between(&state, 12, 52);
        char layer[256];
        (void)snprintf(layer, sizeof layer,
                       OBJECTS("Collision", "<object><%s points='%.2f,-1 %.2f,33 %.2f,33'/></object>"),
                       i % 2 ? "polygon" : "polyline", top, bottom, bottom + 0.3);
        assert_ok(probe(tmx(layer), NULL));
        assert_contains(probed_notes(), "1/4 of a tile");
        assert_int_equal(count_islands(), 2);
    }
}

TEST(a_turned_ellipse_covers_the_cells_that_are_in_it)
{
    uint32_t state = 2;
    throng_level_file_def def = throng_default_level_file_def();
    def.subdivisions = 16;
    for (int i = 0; i < 20; i++) {
        int width = (int)random_between(&state, 12, 40), height = (int)random_between(&state, 12, 30),
            degrees = (int)random_between(&state, -60, 60);
        char layer[256];
        (void)snprintf(
            layer, sizeof layer,
            OBJECTS("Collision", "<object x='20' y='4' width='%d' height='%d' rotation='%d'><ellipse/></object>"),
            width, height, degrees);
        assert_ok(probe(tmx(layer), &def));
        const char *tiles = probed_tiles();
        double sine = sin(degrees * M_PI / 180), cosine = cos(degrees * M_PI / 180);
        for (int row = 0; row < 32; row++)
            for (int column = 0; column < 64; column++) {
                double x = column + 0.5 - 20, y = row + 0.5 - 4;
                double reach = hypot((x * cosine + y * sine) / width - 0.5, (y * cosine - x * sine) / height - 0.5);
                if (reach < 0.49 || reach > 0.55) assert_int_equal(tiles[row * 65 + column], reach < 0.5 ? '#' : '.');
            }
    }
}

TEST(diamonds_become_squares_and_hexagons_keep_their_shape)
{
    // Objects are measured along the diamonds' sides, and offsets on the screen.
    assert_tiles(tmx_with("orientation='isometric'", "<objectgroup name='Collision' offsetx='8' offsety='8'><object "
                                                     "x='16' width='16' height='32'/></objectgroup>"),
                 NULL, "..#. ..#.", NULL);
    assert_tiles(
        tmx_with("orientation='isometric'",
                 "<tileset firstgid='1' tilewidth='16' tileheight='40'><grid orientation='isometric' width='16' "
                 "height='16'/><tile id='0'><objectgroup><object width='16' "
                 "height='16'/></objectgroup></tile></tileset>" LAYER("World", "0,0,0,0,0,0,1,0")
                     OBJECTS("Collision", "<object gid='9' x='16' y='16' width='16' height='40'/>")),
        NULL, "#... ..#.", NULL);
    // Each row runs along a diagonal of the ground, and what lies outside the rows is solid.
    assert_tiles(
        tmx_with("orientation='staggered' staggeraxis='y' staggerindex='odd'", LAYER("Walls", "0,0,0,0,0,0,0,1")), NULL,
        "###.# ##..# #..## ..###", NULL);
    const char *hexagons = "orientation='hexagonal' staggeraxis='x' staggerindex='odd' hexsidelength='8'";
    // The odd columns are shifted down, so two walls shut the first cell in, and their mirror image shuts none in.
    assert_ok(probe(tmx_with(hexagons, LAYER("Walls", "0,1,0,0,1,0,0,0")), NULL));
    assert_int_equal(count_islands(), 2);
    assert_ok(probe(tmx_with(hexagons, LAYER("Walls", "1,0,0,0,0,1,0,0")), NULL));
    assert_int_equal(count_islands(), 1);
}

TEST(a_map_in_a_json_file_is_a_level_and_not_a_scene)
{
    const char *path = scratch_json(
        "map.json", "{'width': 2, 'height': 1, 'tilewidth': 8, 'tileheight': 8, 'layers': [{'type': "
                    "'objectgroup', 'name': 'walls', 'objects': [{'x': 8, 'y': 0, 'width': 8, 'height': 8}]}]}");
    assert_tiles(path, NULL, ".#", NULL);
    assert_true(throng_path_is_level(path) && !throng_path_is_level(scratch_text("scene.json", "{}")));
    assert_refused(throng_scene_save_changes(path, path, NULL, 0, &failure), "a level file's name");
}

#define INT_GRID(name, size, columns, rows, cells)                                                   \
    "{'__identifier': '" name "', '__type': 'IntGrid', '__gridSize': " #size ", '__cWid': " #columns \
    ", '__cHei': " #rows ", 'intGridCsv': [" cells "]}"
#define LEVEL(members, layers) "{'pxWid': 64, 'pxHei': 16, " members " 'layerInstances': [" layers "]}"

// Writes a project whose one layer has the values 1 to 4 in turn, with these names. The last is in a group.
static const char *ldtk(const char *layer, const char *first, const char *second, const char *third)
{
    char text[2048];
    (void)snprintf(
        text, sizeof text,
        "{'defs': {'layers': [{'identifier': '%s', 'intGridValuesGroups': [{'uid': 7, 'identifier': 'liquids'}], "
        "'intGridValues': [{'value': 1, 'identifier': '%s'}, {'value': 2, 'identifier': '%s'}, "
        "{'value': 3, 'identifier': '%s'}, {'value': 4, 'identifier': null, 'groupUid': 7}]}]},"
        "'levels': [" LEVEL("", INT_GRID("%s", 16, 4, 1, "1, 2, 3, 4")) "]}",
        layer, first, second, third, layer);
    return scratch_json("project.ldtk", text);
}

TEST(int_grid_values_are_chosen_by_their_names)
{
    assert_tiles(ldtk("Collisions", "dirt", "ladder", "stone"), NULL, "#.##", "and not \"ladder\"; solid_values");
    assert_tiles(ldtk("Collisions", "ground", "door", "water"), NULL, "#.##", "solid_values");
    assert_tiles(ldtk("Collisions", "ground", "outdoor_wall", "water"), NULL, ".###", "solid_values");
    assert_tiles(ldtk("IntGrid_layer", "sand", "walls", "water"), NULL, ".#..", "the walls are \"walls\"");
    const char *path = ldtk("Terrain", "sand", "rock", "floor");
    assert_tiles(path, NULL, "##.#", "solid_values");
    throng_level_file_def def = throng_default_level_file_def();
    def.solid_values = (const char *[]){"ROCK", "liquids", "3", "lava"}, def.solid_value_count = 2;
    assert_tiles(path, &def, ".#.#", NULL);
    def.solid_value_count = 3;
    assert_tiles(path, &def, ".###", NULL);
    def.solid_value_count = 4;
    assert_refused(probe(path, &def), "\"lava\"; there are: \"sand\", \"rock\", \"floor\", \"4\"");

    throng_scene *scene;
    assert_ok(throng_scene_load(path, (const char *[]){"level.solid_values=[1, \"rock\"]"}, 1, &scene, &failure));
    assert_null(throng_level_file_note(throng_scene_level_file(scene), 0));
    throng_scene_destroy(scene);
}

TEST(layers_of_two_sizes_and_layers_of_tiles_are_walls)
{
    assert_tiles(
        scratch_json(
            "sizes.ldtk",
            "{'levels': [" LEVEL(
                "", INT_GRID("Collisions", 16, 4, 1, "1, 0, 0, 0") "," INT_GRID(
                        "Fine_collisions", 8, 8, 2,
                        "0,0,0,1,0,0,0,0, 0,0,0,0,0,0,0,0") ","
                                                            "{'__identifier': 'Collision_tiles', '__type': 'Tiles', "
                                                            "'__gridSize': 16, 'gridTiles': [{'px': [48, 0]}]}") "]}"),
        NULL, "##.#..## ##....##", NULL);
}

TEST(a_world_and_a_depth_are_chosen)
{
    const char *path = scratch_json(
        "worlds.ldtk",
        "{'worlds': [{'identifier': 'Town', 'levels': [" LEVEL(
            "", INT_GRID("Walls", 16, 4, 1,
                         "1, 0, 0, 0")) "]},"
                                        "{'identifier': 'Caves', 'levels': [" LEVEL(
                                            "", INT_GRID("Walls", 16, 4, 1,
                                                         "0, 1, 0, 0")) "," LEVEL("'worldDepth': -1,",
                                                                                  INT_GRID("Walls", 16, 4, 1,
                                                                                           "0, 0, 1, 0")) "]}]}");
    assert_refused(probe(path, NULL), "give world, out of: \"Town\", \"Caves\"");
    throng_level_file_def def = throng_default_level_file_def();
    def.world = "caves";
    assert_tiles(path, &def, ".#..", NULL);
    assert_true(probed_collider(1).position.y == -2 * def.wall_height);
    def.one_depth = true, def.depth = -1;
    assert_tiles(path, &def, "..#.", NULL);
    assert_true(probed_collider(0).position.y == 0);
    def.depth = 3;
    assert_refused(probe(path, &def), "no level is at depth 3; they are from -1 to 0");
}

#define TWO_ROOMS INT_GRID("Walls", 16, 5, 3, "0,0,1,0,0, 0,0,0,0,0, 0,0,1,0,0")

TEST(a_door_of_one_tile_is_open_on_each_storey)
{
    assert_ok(probe(
        scratch_json("storeys.ldtk",
                     "{'levels': [{'pxWid': 80, 'pxHei': 48, 'layerInstances': [" TWO_ROOMS "]},"
                     "{'pxWid': 80, 'pxHei': 48, 'worldX': 16, 'worldDepth': 1, 'layerInstances': [" TWO_ROOMS "]}]}"),
        NULL));
    assert_int_equal(count_islands(), 2);
}

TEST(objects_are_markers)
{
    throng_level_file_def def = throng_default_level_file_def();
    def.cell_size = 2, def.origin = (throng_vec3){100, 5, 0};
    assert_ok(
        probe(tmx(OBJECTS("Places", "<object name='Start' type='spawn' x='8' y='24' rotation='-90'><point/></object>"
                                    "<object name='Yard' x='16' width='32' height='16'/>"
                                    "<object name='Patrol' x='16' y='16'><polyline points='0,0 32,8'/></object>")),
              &def));
    throng_marker start = probed_marker("Start"), yard = probed_marker("Yard");
    assert_true(start.shape == THRONG_MARKER_POINT && !strcmp(start.type, "spawn") && !strcmp(start.layer, "Places"));
    assert_at(start.position, 101, 5, 3);
    assert_float_equal(start.yaw, M_PI / 2, 1e-5);
    assert_int_equal(yard.shape, THRONG_MARKER_BOX);
    assert_at(yard.position, 104, 5, 1);
    assert_at(yard.half_extents, 2, 0, 1);
    throng_vec3 points[2];
    assert_refused(throng_level_file_get_marker_points(probed_file, 2, NULL, points, 1, &failure), "has 2 points");
    assert_ok(throng_level_file_get_marker_points(probed_file, 2, NULL, points, 2, &failure));
    assert_at(points[1], 106, 5, 3);
    assert_int_equal(throng_level_file_find_marker(probed_file, "Start", 1), -1);
    assert_refused(throng_level_file_get_marker(probed_file, 3, NULL, &start, &failure), "has 3 markers");
}

#define ENTITIES                                                                                              \
    "{'__identifier': 'Things', '__type': 'Entities', '__gridSize': 16, 'entityInstances': ["                 \
    "{'__identifier': 'Player', 'px': [24, 16], '__pivot': [0.5, 1], 'width': 16, 'height': 16},"             \
    "{'__identifier': 'Guard', 'px': [0, 0], 'fieldInstances': [{'__identifier': 'Name', '__value': 'West'}," \
    "{'__identifier': 'home', '__value': {'cx': 3, 'cy': 0}}, {'__identifier': 'unset', '__value': [null]},"  \
    "{'__identifier': 'patrol', '__value': [{'cx': 0, 'cy': 0}, null, {'cx': 2, 'cy': 0}]}]}]}"

TEST(entities_and_their_fields_of_points_are_markers)
{
    const char *project = "{'levels': [" LEVEL("'worldX': 32, 'worldDepth': 1,", ENTITIES) "]}";
    assert_ok(probe(scratch_json("entities.ldtk", project), NULL));
    assert_int_equal(throng_level_file_marker_count(probed_file), 4);
    assert_at(probed_marker("Player").position, 3.5f, 6, 0.5f);
    assert_string_equal(probed_marker("West").type, "Guard");
    assert_int_equal(probed_marker("West.home").shape, THRONG_MARKER_POINT);
    assert_at(probed_marker("West.home").position, 5.5f, 6, 0.5f);
    throng_marker patrol = probed_marker("West.patrol");
    assert_true(patrol.shape == THRONG_MARKER_PATH && patrol.point_count == 2);
    assert_at(patrol.position, 3.5f, 6, 0.5f);
}

TEST(an_int_grid_layer_that_is_passed_over_gets_a_note)
{
    const char *project =
        "{'defs': {'layers': [{'identifier': 'Lava', 'intGridValues': [{'value': 1}]}]}, 'levels': [" LEVEL(
            "", INT_GRID("Walls", 16, 4, 1, "1, 0, 0, 0") "," INT_GRID("Lava", 16, 4, 1, "0, 0, 1, 0")) "]}";
    assert_tiles(scratch_json("lava.ldtk", project), NULL, "#...", "\"Lava\" is not read as walls");
}

// Plays a scene with these keys, in an open map of 20 by 20 tiles that has markers of each shape.
static throng_status scene_with_markers(const char *keys, played *game)
{
    scratch_json("town.tmx",
                 "<map width='20' height='20' tilewidth='10' tileheight='10'><objectgroup name='Places'>"
                 "<object name='Exit' x='185' y='15'/><object name='Yard' x='0' y='100' width='60' height='40'/>"
                 "<object name='Wedge' x='100' y='100'><polygon points='0,0 90,0 0,90'/></object>"
                 "<object name='Patrol' x='185' y='15'><polyline points='0,0 0,20'/></object>"
                 "<object type='Den' x='15' y='15'/><object type='Den' x='55' y='15'/></objectgroup></map>");
    char text[2048];
    (void)snprintf(text, sizeof text, "{'level': {'file': 'town.tmx'}, 'archetypes': {'a': {}}, %s}", keys);
    *game = (played){0};
    throng_status status = scene_from(text, NULL, &game->scene);
    if (status == THRONG_OK) status = throng_stage_create(game->scene, NULL, &game->stage, &failure);
    game->world = throng_stage_world(game->stage);
    return status;
}

static void assert_all_within(const played *game, int first, int end, bool in_wedge)
{
    for (int i = first; i < end; i++) {
        throng_vec3 at = play_position(game, i);
        assert_true(in_wedge ? at.x > 9.9f && at.z > 9.9f && at.x + at.z < 29.1f
                             : at.x < 6.1f && fabsf(at.z - 12) < 2.1f);
    }
}

TEST(a_scene_places_things_by_the_names_of_markers)
{
    played game;
    assert_ok(scene_with_markers("'targets': [{'name': 't', 'position': 'Exit', 'path': 'Patrol', 'speed': 60}], "
                                 "'agents': [{'archetype': 'a', 'positions': 'Den'},"
                                 "{'archetype': 'a', 'count': 10, 'region': 'Yard'}, {'archetype': 'a', 'count': 20, "
                                 "'region': {'marker': 'Wedge', 'reachable_from': 't'}}],"
                                 "'timeline': [{'step': 9, 'add_target': {'name': 'late', 'position': 'Exit'}}, "
                                 "{'step': 8, 'shift_origin': [10, 0]}]",
                                 &game));
    assert_at(play_target(&game, "t").position, 18.5f, 0, 1.5f);
    assert_at(play_position(&game, 1), 5.5f, 0, 1.5f);
    assert_all_within(&game, 2, 12, false);
    assert_all_within(&game, 12, 32, true);
    play_steps(&game, 10);
    assert_at(play_target(&game, "t").position, 8.5f, 0, 3.5f);
    assert_at(play_target(&game, "late").position, 8.5f, 0, 1.5f);
    play_end(&game);

    for (int in_wedge = 0; in_wedge < 2; in_wedge++) {
        char keys[512];
        (void)snprintf(keys, sizeof keys,
                       "'targets': [{'position': 'Exit'}], 'directors': [{'mix': 'a', 'mode': 'one_shot', 'batch': 5}],"
                       "'spawners': [{'marker': '%s', 'off_screen': false}]",
                       in_wedge ? "Wedge" : "Yard");
        assert_ok(scene_with_markers(keys, &game));
        play_steps(&game, 3);
        assert_int_equal(throng_agent_count(game.world), 5);
        assert_all_within(&game, 0, 5, in_wedge);
        play_end(&game);
    }
}

TEST(a_name_that_does_not_fit_is_refused_with_the_cause)
{
    static const char *const cases[][2] = {
        {"'targets': [{'position': 'Exot'}]",
         "targets[0].position is \"Exot\", but the level has no such marker; did you mean \"Exit\""},
        {"'targets': [{'position': 'Den'}]", "names 2 markers"},
        {"'agents': [{'archetype': 'a', 'count': 1, 'region': 'Patrol'}]", "which is a path"},
        {"'directors': [{'mix': 'a'}], 'spawners': [{'marker': 'Yard', 'shape': 'ring'}]",
         "the marker gives the place"},
    };
    played game;
    for (size_t i = 0; i < COUNT_OF(cases); i++) assert_refused(scene_with_markers(cases[i][0], &game), cases[i][1]);
    assert_refused(
        scene_from("{'archetypes': {'a': {}}, 'directors': [{'mix': 'a'}], 'spawners': [{'marker': 'Yard'}]}", NULL,
                   &game.scene),
        "the scene has no level file");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_name_of_a_layer_says_whether_it_is_walls),
        cmocka_unit_test(tiles_collide_by_their_property_and_by_their_shapes),
        cmocka_unit_test(the_options_overrule_the_map_and_the_notes_name_them),
        cmocka_unit_test(objects_of_every_shape_are_walls),
        cmocka_unit_test(a_line_or_a_sliver_across_the_map_leaves_no_gap),
        cmocka_unit_test(a_turned_ellipse_covers_the_cells_that_are_in_it),
        cmocka_unit_test(diamonds_become_squares_and_hexagons_keep_their_shape),
        cmocka_unit_test(a_map_in_a_json_file_is_a_level_and_not_a_scene),
        cmocka_unit_test(int_grid_values_are_chosen_by_their_names),
        cmocka_unit_test(layers_of_two_sizes_and_layers_of_tiles_are_walls),
        cmocka_unit_test(a_world_and_a_depth_are_chosen),
        cmocka_unit_test(a_door_of_one_tile_is_open_on_each_storey),
        cmocka_unit_test(objects_are_markers),
        cmocka_unit_test(entities_and_their_fields_of_points_are_markers),
        cmocka_unit_test(an_int_grid_layer_that_is_passed_over_gets_a_note),
        cmocka_unit_test(a_scene_places_things_by_the_names_of_markers),
        cmocka_unit_test(a_name_that_does_not_fit_is_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, scratch_open, probe_close);
}
