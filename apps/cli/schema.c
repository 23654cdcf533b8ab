// throng schema: prints the JSON Schema of scenes, or the reference page.
#include "commands.h"

static void write_to(const char *text, size_t length, void *stream) { (void)fwrite(text, 1, length, stream); }

throng_status command_schema(const cli_options *options, throng_error *error)
{
    return (options->markdown ? throng_scene_write_reference : throng_scene_write_schema)(write_to, stdout, error);
}
