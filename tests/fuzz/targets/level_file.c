// Level files. The first byte chooses the format. Of a mesh, only the checks before assimp are the project's.
#include "fuzz/fuzz.h"

#include <assimp/cimport.h>
#include <zlib.h>

static const char *const names[] = {"0.map", "1.png", "2.png", "3.tmx", "4.tmj", "5.ldtk", "6.obj", "7.gltf", "8.glb"};
enum { FORMATS = sizeof names / sizeof *names, MASK = 1, HEIGHTMAP = 2 };

// Takes the place of assimp's.
const struct aiScene *aiImportFileEx(const char *pFile, unsigned int pFlags, struct aiFileIO *pFS)
{
    (void)pFile, (void)pFlags, (void)pFS;
    return NULL;
}

static void sow(uint8_t format, const void *data, size_t size, bool is_text)
{
    uint8_t seed[2048] = {format};
    if (size >= sizeof seed) abort();
    memcpy(seed + 1, data, size);
    for (size_t i = 1; is_text && i <= size; i++) seed[i] = seed[i] == '\'' ? '"' : seed[i];
    fuzz_seed(seed, size + 1);
}

void fuzz_sow(void)
{
    static const char *const texts[] = {
        "0type octile\nheight 2\nwidth 3\nmap\n.@T\nGSW\n",
        "3<map orientation='orthogonal' width='2' height='1' tilewidth='8' tileheight='8'><group name='Walls' "
        "offsetx='8'><layer name='a' width='2' height='1'><data encoding='csv'>1,0</data></layer><layer name='b' "
        "width='2' height='1'><data><tile gid='3'/><tile/></data></layer></group></map>",
        "3<map infinite='1' width='2' height='1' tilewidth='8' tileheight='8'><layer name='collision'><data "
        "encoding='base64' compression='zlib'><chunk x='-2' y='0' width='2' height='1'>eJxjZIAAAAAQAAI=</chunk></data>"
        "</layer></map>",
        "3<map orientation='isometric' width='2' height='2' tilewidth='8' tileheight='4'><tileset firstgid='1'>"
        "<tile id='0'><properties><property name='collides' value='true'/></properties><objectgroup><object width='4' "
        "height='4'><ellipse/></object></objectgroup></tile></tileset><layer name='a'><data "
        "encoding='csv'>1,0,0,1</data>"
        "</layer><objectgroup name='walls'><object name='a' x='1' rotation='9'><polygon points='0,0 4,0 0,4'/></object>"
        "<object gid='1' template='a.tx'/></objectgroup></map>",
        "3<map orientation='hexagonal' staggeraxis='x' hexsidelength='4' width='2' height='1' tilewidth='8' "
        "tileheight='8'><objectgroup name='walls'><object><polyline points='0,0 9,9'/></object></objectgroup></map>",
        "4{'width': 2, 'height': 1, 'tilewidth': 8, 'tileheight': 8, 'infinite': true, 'layers': [{'type': 'group', "
        "'name': 'walls', 'offsety': 8, 'layers': [{'type': 'tilelayer', 'name': 'a', 'width': 2, 'height': 1, 'data': "
        "[1, 0]}, {'type': 'tilelayer', 'name': 'b', 'encoding': 'base64', 'compression': '', 'chunks': [{'x': 2, "
        "'y': 0, 'width': 2, 'height': 1, 'data': 'AQAAAAAAAAA='}]}]}]}",
        "5{'defaultGridSize': 8, 'worldLayout': 'Free', 'levels': [{'identifier': 'a', 'worldX': 0, 'worldY': 8, "
        "'worldDepth': 0, 'pxWid': 16, 'pxHei': 8, 'layerInstances': [{'__identifier': 'Collisions', '__type': "
        "'IntGrid', '__cWid': 2, '__cHei': 1, '__gridSize': 8, '__pxTotalOffsetX': 0, 'intGridCsv': [0, 1]}, "
        "{'__identifier': 'Decor', '__type': 'Tiles', '__cWid': 2, '__cHei': 1, '__gridSize': 8, 'gridTiles': [{'px': "
        "[8, 0]}]}]}]}",
        "5{'defs': {'layers': [{'identifier': 'a', 'intGridValues': [{'value': 1, 'identifier': 'wall'}]}]}, 'worlds': "
        "[{'levels': [{'pxWid': 16, 'pxHei': 8, 'layerInstances': [{'__identifier': 'a', '__type': 'IntGrid', "
        "'__cWid': "
        "2, '__cHei': 1, '__gridSize': 8, 'intGridCsv': [0, 1]}, {'__identifier': 'b', 'entityInstances': [{'px': [1, "
        "2], 'fieldInstances': [{'__value': [{'cx': 1, 'cy': 0}]}]}]}]}]}]}",
        "7{'asset': {'version': '2.0'}, 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}], 'accessors': "
        "[{'bufferView': 0, 'componentType': 5121, 'normalized': true, 'type': 'VEC3', 'count': 3}], 'bufferViews': "
        "[{'buffer': 0, 'byteLength': 12, 'byteStride': 4}], "
        "'buffers': [{'byteLength': 12, 'uri': 'data:application/octet-stream;base64,AAAAAAAAAQABAAAA'}]}",
        "6v 0 0 0\r\nv 0 0 1\r\nv 1 0 0\r\nf 1 2 3",
        "7{'asset': {'version': '2.0'}, 'extensionsRequired': ['KHR_mesh_quantization']}",
    };
    static const char glb[] = "glTF\2\0\0\0\x18\0\0\0\4\0\0\0JSON{}  ";
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        sow((uint8_t)(*texts[i] - '0'), texts[i] + 1, strlen(texts[i] + 1), true);
    sow(FORMATS - 1, glb, sizeof glb - 1, false);
    throng_canvas *canvas;
    const char *path = fuzz_file("seed.png", "", 0);
    fuzz_require(throng_canvas_create(16, 16, 0xc0c0c0ff, &canvas, NULL));
    fuzz_require(throng_canvas_save(canvas, path, NULL));
    throng_canvas_destroy(canvas);
    bytes png = bytes_of_file(path);
    for (int format = MASK; format <= HEIGHTMAP; format++) sow((uint8_t)format, png.data, png.size, false);
    free(png.data);
}

// After a signature of 8 bytes, each chunk is a length, a type, its contents, and a CRC of the last two.
static void seal_png(uint8_t *data, size_t size)
{
    for (size_t at = 8; at + 12 <= size;) {
        size_t length = 0;
        for (size_t i = 0; i < 4; i++) length = length << 8 | data[at + i];
        if (length > size - at - 12) return;
        uLong sum = crc32_z(0, data + at + 4, length + 4);
        at += length + 12;
        for (size_t i = 0; i < 4; i++) data[at - 1 - i] = (uint8_t)(sum >> 8 * i);
    }
}

void fuzz_try(uint8_t *data, size_t size)
{
    if (!size) return;
    int format = *data % FORMATS;
    throng_level_file_def def = throng_default_level_file_def();
    throng_level_file *file;
    throng_error error;
    def.heightmap = format == HEIGHTMAP;
    if (format == MASK || format == HEIGHTMAP) seal_png(data + 1, size - 1);
    if (throng_level_file_load(fuzz_file(names[format], data + 1, size - 1), &def, &file, &error) != THRONG_OK) return;
    throng_world *world = fuzz_world();
    throng_level_file_add_to_world(file, world, &error);
    throng_world_destroy(world);
    throng_level_file_destroy(file);
}
