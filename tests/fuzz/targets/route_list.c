// Lists of routes, as CSV and as Moving AI scenarios.
#include "fuzz/fuzz.h"

static throng_surface *surface;

void fuzz_sow(void)
{
    static const char level[] = "{\"level\": {\"rows\": [\"....\", \".#..\"]}}";
    static const char *const seeds[] = {
        "version 1\n0\ta b.map\t4\t2\t0\t0\t3\t1\t3.41\n",
        "from_x,from_y,from_z,to_x,to_y,to_z,length\r\n0.5,0,0.5,3.5,0,1.5,3.2\r\n",
        "\xef\xbb\xbfRoutes\n\n\"to x\";to_z;note;from_x;from_z\n1,5;0,5;\"a;\"\"b\"\"\";3;1e0\n",
    };
    throng_scene *scene;
    fuzz_require(throng_scene_parse("level", level, strlen(level), NULL, 0, &scene, NULL));
    fuzz_require(throng_scene_bake(scene, NULL, 1, &surface, NULL));
    throng_scene_destroy(scene);
    for (size_t i = 0; i < sizeof seeds / sizeof *seeds; i++) fuzz_seed(seeds[i], strlen(seeds[i]));
}

void fuzz_try(uint8_t *data, size_t size)
{
    throng_route_list list;
    throng_error error;
    if (throng_route_list_load(fuzz_file("input", data, size), surface, &list, &error) == THRONG_OK)
        throng_route_list_free(&list);
}
