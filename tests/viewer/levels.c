// Writes the levels of levels.h. The tile maps have a wall round their edge.
#include "viewer/levels.h"

#include "viewer/desk.h"

enum { COLUMNS = 32, ROWS = 24, TILES = COLUMNS * ROWS, TEXT_SIZE = 4096 };

const char *const level_names[] = {"yard.obj", "yard.gltf", "yard.glb",  "yard.fbx",     "yard.map", "yard.png",
                                   "yard.tmx", "yard.tmj",  "yard.ldtk", "yard.surface", NULL};

#define GLTF                                                                                                         \
    "{'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0}],"                            \
    "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],'bufferViews':[{'buffer':0,'byteLength':72}],"        \
    "'accessors':[{'bufferView':0,'componentType':5126,'count':6,'type':'VEC3','min':[0,0,0],'max':[32,0,24]}],"     \
    "'buffers':[{'byteLength':72,'uri':'data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAAAAAAAAAAAAAMBBAAAAQg" \
    "AAAAAAAMBBAAAAAAAAAAAAAAAAAAAAQgAAAAAAAMBBAAAAQgAAAAAAAAAA'}]}"

#define FBX                                                                                                            \
    "; FBX 7.4.0 project file\nFBXHeaderExtension: {\n FBXVersion: 7400\n}\nGlobalSettings: {\n Properties70: {\n"     \
    "  P: 'UnitScaleFactor', 'double', 'Number', '',100\n }\n}\nObjects: {\n Geometry: 1, 'Geometry::', 'Mesh' {\n"    \
    "  Vertices: *12 {\n   a: 0,0,0,0,0,24,32,0,24,32,0,0\n  }\n  PolygonVertexIndex: *4 {\n   a: 0,1,2,-4\n  }\n }\n" \
    " Model: 2, 'Model::Floor', 'Mesh' {\n  Version: 232\n }\n}\nConnections: {\n C: 'OO',2,0\n C: 'OO',1,2\n}\n"

static bool is_wall(size_t tile)
{
    return tile % COLUMNS == 0 || tile % COLUMNS == COLUMNS - 1 || tile < COLUMNS || tile >= TILES - COLUMNS;
}

// A binary glTF has a header, and then its JSON as a chunk of whole words.
static void write_glb(void)
{
    size_t length;
    char *json = read_whole(scratch_json("yard.gltf", GLTF), &length), bytes[TEXT_SIZE];
    uint32_t padded = ((uint32_t)length + 3) & ~3u, header[] = {0x46546c67, 2, padded + 20, padded, 0x4e4f534a};
    memset(bytes, ' ', sizeof bytes);
    for (size_t i = 0; i < sizeof header; i++) bytes[i] = (char)(header[i / 4] >> 8 * (i % 4));
    memcpy(bytes + sizeof header, json, length);
    scratch_bytes("yard.glb", bytes, sizeof header + padded);
    free(json);
}

static void write_tiles(const char *name, const char *before, const char *after)
{
    char list[2 * TILES], text[TEXT_SIZE];
    for (size_t i = 0; i < TILES; i++) list[2 * i] = is_wall(i) ? '1' : '0', list[2 * i + 1] = ',';
    (void)snprintf(text, sizeof text, "%s%.*s%s", before, 2 * TILES - 1, list, after);
    scratch_json(name, text);
}

void write_levels(void)
{
    scratch_text("yard.obj", "v 0 0 0\nv 0 0 24\nv 32 0 24\nv 32 0 0\nf 1 2 3 4\n");
    write_glb();
    scratch_json("yard.fbx", FBX);
    char map[TEXT_SIZE] = "type octile\nheight 24\nwidth 32\nmap\n", *end = map + strlen(map);
    uint8_t pixels[TILES][3];
    for (size_t i = 0; i < TILES; i++) {
        *end++ = is_wall(i) ? '@' : '.';
        if (i % COLUMNS == COLUMNS - 1) *end++ = '\n';
        memset(pixels[i], is_wall(i) ? 0 : 255, sizeof pixels[i]);
    }
    scratch_text("yard.map", map);
    assert_ok(throng_file_save_picture(scratch_path("yard.png"), pixels[0], COLUMNS, ROWS, &failure));
    write_tiles("yard.tmx",
                "<map orientation='orthogonal' width='32' height='24' tilewidth='8' tileheight='8'>"
                "<layer name='Walls' width='32' height='24'><data encoding='csv'>",
                "</data></layer></map>");
    write_tiles("yard.tmj",
                "{'type':'map','orientation':'orthogonal','width':32,'height':24,'tilewidth':8,'tileheight':8,"
                "'layers':[{'type':'tilelayer','name':'Walls','width':32,'height':24,'data':[",
                "]}]}");
    write_tiles("yard.ldtk",
                "{'worldLayout':'Free','levels':[{'identifier':'a','worldX':0,'worldY':0,'pxWid':256,'pxHei':192,"
                "'layerInstances':[{'__identifier':'Collisions','__type':'IntGrid','__gridSize':8,'__cWid':32,"
                "'__cHei':24,'intGridCsv':[",
                "]}]}]}");
    assert_int_equal(desk_run(WORDS(PROGRAM, "bake", scratch_path("yard.map"), "--save", scratch_path("yard.surface"))),
                     0);
}
