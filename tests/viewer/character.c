// Baking, saving and loading characters.
#include "io/harness.h"
#include "viewer/skinning.h"

#include <math.h>

#define FIXTURE "tests/viewer/fixtures/version_1"

static throng_character *character;

static float distance(throng_vec3 a, throng_vec3 b) { return hypotf(hypotf(a.x - b.x, a.y - b.y), a.z - b.z); }
static const throng_vec3 *frame_of(const throng_character *own, int32_t clip, int32_t frame)
{
    return own->positions + (own->clips[clip].first_frame + frame) * own->vertex_count;
}

static throng_status bake(const char *path, float rate, const throng_clip_choice *choices, int32_t count)
{
    throng_character_def def = throng_default_character_def();
    def.rate = rate, def.choices = choices, def.choice_count = count;
    throng_character_destroy(character);
    return throng_character_bake(path, &def, &character, &failure);
}

static throng_status load(const char *path)
{
    throng_character_destroy(character);
    return throng_character_load(path, &character, &failure);
}

// A triangle whose tip, 2 m up, rides on a bone 1 m up. Its one clip turns that a quarter about Z, and doubles its Y.
static const char *write_flag(bool skinned, bool animated)
{
    static const struct {
        float positions[9], weights[12], binds[32], times[2], turns[8], scales[6];
        uint8_t joints[12];
    } data = {{-0.5f, 0, 0, 0.5f, 0, 0, 0, 2, 0},
              {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0},
              {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1},
              {0.5f, 1.5f},
              {0, 0, 0, 1, 0, 0, 0.70710678f, 0.70710678f},
              {1, 1, 1, 1, 2, 1},
              {0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0}};
    scratch_bytes("flag.bin", &data, sizeof data);
    char text[2048];
    (void)snprintf(
        text, sizeof text,
        "{'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[0,1]}],"
        "'nodes':[{'name':'flag','mesh':0%s},{'name':'foot','children':[2]},{'name':'top','translation':[0,1,0]}],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0%s}}]}],%s%s"
        "'buffers':[{'uri':'flag.bin','byteLength':288}],'bufferViews':[{'buffer':0,'byteLength':288}],'accessors':["
        "{'bufferView':0,'componentType':5126,'type':'VEC3','count':3},"
        "{'bufferView':0,'byteOffset':36,'componentType':5126,'type':'VEC4','count':3},"
        "{'bufferView':0,'byteOffset':84,'componentType':5126,'type':'MAT4','count':2},"
        "{'bufferView':0,'byteOffset':212,'componentType':5126,'type':'SCALAR','count':2},"
        "{'bufferView':0,'byteOffset':220,'componentType':5126,'type':'VEC4','count':2},"
        "{'bufferView':0,'byteOffset':252,'componentType':5126,'type':'VEC3','count':2},"
        "{'bufferView':0,'byteOffset':276,'componentType':5121,'type':'VEC4','count':3}]}",
        skinned ? ",'skin':0" : "", skinned ? ",'WEIGHTS_0':1,'JOINTS_0':6" : "",
        skinned ? "'skins':[{'joints':[1,2],'inverseBindMatrices':2}]," : "",
        animated
            ? "'animations':[{'name':'Walk','samplers':[{'input':3,'output':4},{'input':3,'output':5}],'channels':["
              "{'sampler':0,'target':{'node':2,'path':'rotation'}},{'sampler':1,'target':{'node':2,'path':'scale'}}]}],"
            : "");
    return scratch_json("flag.gltf", text);
}

static void assert_is_flag(void)
{
    assert_int_equal(character->frame_count, 3);
    assert_int_equal(character->roles[THRONG_ANIMATION_MOVE], 0);
    assert_int_equal(character->roles[THRONG_ANIMATION_IDLE], THRONG_NO_CLIP);
    assert_true(character->clips[0].loop && fabsf(character->clips[0].seconds - 1) < 1e-6f);
    assert_string_equal(character->clips[0].name, "Walk");
    assert_memory_equal(character->indices, ((uint32_t[]){0, 1, 2}), 3 * sizeof(uint32_t));
    const throng_vec3 tips[] = {{0, 2, 0}, {-1.06066f, 2.06066f, 0}, {-2, 1, 0}};
    for (int32_t frame = 0; frame < 3; frame++) {
        assert_true(distance(frame_of(character, 0, frame)[2], tips[frame]) < 1e-4f);
        assert_true(distance(frame_of(character, 0, frame)[1], (throng_vec3){0.5f, 0, 0}) < 1e-4f);
        assert_true(character->normals[3 * frame].z > 0.999f);
    }
}

TEST(a_bone_scales_and_then_turns_its_vertices)
{
    assert_ok(bake(write_flag(true, true), 2, NULL, 0));
    assert_is_flag();
    assert_ok(throng_character_save(character, scratch_path("flag.json"), &failure));
    assert_ok(load(scratch_path("flag.json")));
    assert_is_flag();
    assert_ok(load(FIXTURE ".json"));
    assert_is_flag();

    throng_character_def def = throng_default_character_def();
    def.scale = 2, def.turn_deg = 90;
    throng_character_destroy(character);
    assert_ok(throng_character_bake(write_flag(true, true), &def, &character, &failure));
    assert_true(distance(character->positions[1], (throng_vec3){0, 0, -1}) < 1e-4f &&
                fabsf(character->height - 4) < 1e-4f);
}

// Writes two rigid triangles, whose parent walks 3 m along X in one second. It is 2 m on at half time. `sampler` has
// more members for that walk, and `materials` has those of the two triangles.
static const char *write_parts(const char *sampler, const char *materials)
{
    static const struct {
        float positions[9], texcoords[6], times[3], walk[9], spline[27];
    } data = {{0, 0, 0, 1, 0, 0, 0, 2, 0},
              {0.25f, 0.25f, 0.75f, 0.25f, 0.25f, 0.75f},
              {0, 0.5f, 1},
              {0, 0, 0, 2, 0, 0, 3, 0, 0},
              {[6] = 8, [12] = 2, [21] = 3}};
    scratch_bytes("parts.bin", &data, sizeof data);
    char text[4096];
    (void)snprintf(
        text, sizeof text,
        "{'asset':{'version':'2.0'},'scenes':[{'nodes':[0]}],'nodes':[{'name':'part','children':[1,2]},"
        "{'name':'part','mesh':0},{'name':'part','mesh':1,'scale':[-1,1,1]}],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':1},'material':1}]},"
        "{'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':1},'material':0}]}],'materials':[%s],"
        "'textures':[{'source':0},{'source':1},{'source':2}],'images':[{'uri':'two%%20rows.png'},{'uri':'blue.png'},{'"
        "uri':'gone.png'}],"
        "'animations':[{'name':'walk','samplers':[{'input':2,%s}],'channels':[{'sampler':0,'target':{'node':0,'path':'"
        "translation'}}]}],"
        "'buffers':[{'uri':'parts.bin','byteLength':216}],'bufferViews':[{'buffer':0,'byteLength':216}],'accessors':["
        "{'bufferView':0,'componentType':5126,'type':'VEC3','count':3},"
        "{'bufferView':0,'byteOffset':36,'componentType':5126,'type':'VEC2','count':3},"
        "{'bufferView':0,'byteOffset':60,'componentType':5126,'type':'SCALAR','count':3},"
        "{'bufferView':0,'byteOffset':72,'componentType':5126,'type':'VEC3','count':3},"
        "{'bufferView':0,'byteOffset':108,'componentType':5126,'type':'VEC3','count':9}]}",
        materials, sampler);
    assert_ok(
        throng_file_save_picture(scratch_path("two rows.png"), (uint8_t[]){255, 0, 0, 0, 255, 0}, 1, 2, &failure));
    assert_ok(throng_file_save_picture(scratch_path("blue.png"), (uint8_t[]){0, 0, 255}, 1, 1, &failure));
    return scratch_json("parts.gltf", text);
}

#define LINEAR "'output':3"
#define TEXTURED(members) "{'pbrMetallicRoughness':{'baseColorTexture':{" members "}}}"

static void assert_first_vertex_at(float a, float b, float c, float d, float e)
{
    const float xs[] = {a, b, c, d, e};
    for (int32_t frame = 0; frame < 5; frame++) assert_float_equal(frame_of(character, 0, frame)->x, xs[frame], 1e-3);
}

TEST(rigid_parts_follow_each_kind_of_key_and_face_outward)
{
    assert_ok(bake(write_parts(LINEAR, "{},{}"), 4, NULL, 0));
    assert_first_vertex_at(0, 1, 2, 2.5f, 3);
    assert_true(character->normals[0].z > 0.999f && character->normals[3].z > 0.999f);
    assert_ok(bake(write_parts("'output':3,'interpolation':'STEP'", "{},{}"), 4, NULL, 0));
    assert_first_vertex_at(0, 0, 2, 2, 3);
    // It sets off at 8 m/s, which adds an eighth of that times the half second at the middle of the first curve.
    assert_ok(bake(write_parts("'output':4,'interpolation':'CUBICSPLINE'", "{},{}"), 4, NULL, 0));
    assert_first_vertex_at(0, 1.5f, 2, 2.5f, 3);
}

// Writes an FBX of one rigid triangle, with these properties, that turns a quarter about Z in one second.
static const char *write_rigid_fbx(const char *properties)
{
    char text[2048];
    (void)snprintf(
        text, sizeof text,
        "FBXHeaderExtension: {\nFBXVersion: 7400\n}\n"
        "GlobalSettings: {\nProperties70: {\nP: 'UnitScaleFactor','double','','',100\n}\n}\n"
        "Objects: {\nGeometry: 1,'Geometry::m','Mesh' {\n"
        "Vertices: *9 {\na: 0,0,0,1,0,0,0,2,0\n}\nPolygonVertexIndex: *3 {\na: 0,1,-3\n}\n}\n"
        "Model: 2,'Model::arm','Mesh' {\nProperties70: {\n%s\n}\n}\n"
        "AnimationStack: 3,'AnimStack::wave','' {\nProperties70: {\nP: 'LocalStop','KTime','','',46186158000\n}\n}\n"
        "AnimationLayer: 4,'AnimLayer::base','' {\n}\nAnimationCurveNode: 5,'AnimCurveNode::R','' {\n}\n"
        "AnimationCurve: 6,'AnimCurve::','' {\nKeyTime: *2 {\na: 0,46186158000\n}\nKeyValueFloat: *2 {\na: 0,90\n}\n}\n"
        "}\nConnections: {\nC: 'OO',2,0\nC: 'OO',1,2\nC: 'OO',4,3\nC: 'OO',5,4\n"
        "C: 'OP',5,2,'Lcl Rotation'\nC: 'OP',6,5,'d|Z'\n}\n",
        properties);
    return scratch_json("rigid.fbx", text);
}

#define FBX_VECTOR(name, value) "P: '" name "','Vector3D','',''," value "\n"

TEST(an_fbx_part_turns_about_its_pivot_and_after_its_pre_rotation)
{
    static const struct {
        const char *properties;
        throng_vec3 first, last; // Where the tip, at (0, 2, 0), is at each end of the clip.
    } cases[] = {
        {"", {0, 2, 0}, {-2, 0, 0}},
        {FBX_VECTOR("RotationPivot", "0,1,0"), {0, 2, 0}, {-1, 1, 0}},
        {FBX_VECTOR("GeometricTranslation", "0,1,0"), {0, 3, 0}, {-3, 0, 0}},
        {FBX_VECTOR("PreRotation", "0,90,0") FBX_VECTOR("Lcl Translation", "5,0,0"), {5, 2, 0}, {5, 0, 2}},
        {FBX_VECTOR("PreRotation", "0,90,0") FBX_VECTOR("RotationPivot", "0,1,0"), {0, 2, 0}, {0, 1, 1}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_ok(bake(write_rigid_fbx(cases[i].properties), 1, NULL, 0));
        for (int32_t frame = 0; frame < 2; frame++) {
            throng_vec3 tip = frame_of(character, 0, frame)[2];
            if (distance(tip, frame ? cases[i].last : cases[i].first) > 1e-3f)
                fail_msg("case %zu, frame %d: the tip is at (%g, %g, %g)", i, frame, tip.x, tip.y, tip.z);
        }
    }
}

static char warning[THRONG_MESSAGE_SIZE];

static void keep_warning(throng_log_level level, const char *message, void *context)
{
    (void)level, (void)context;
    (void)snprintf(warning, sizeof warning, "%s", message);
}

static void bake_in_place(const char *materials, throng_looping looping)
{
    throng_character_def def = throng_default_character_def();
    def.rate = 4, def.remove_root_motion = true, def.log.write = keep_warning;
    def.choices = &(throng_clip_choice){.name = "walk", .role = THRONG_NO_CLIP, .looping = looping},
    def.choice_count = 1;
    *warning = 0;
    throng_character_destroy(character);
    assert_ok(throng_character_bake(write_parts(LINEAR, materials), &def, &character, &failure));
}

TEST(root_motion_is_taken_out_and_a_loop_keeps_its_sway)
{
    bake_in_place("{},{}", THRONG_LOOP_OFF);
    assert_first_vertex_at(0, 0, 0, 0, 0);
    bake_in_place("{},{}", THRONG_LOOP_ON);
    assert_first_vertex_at(0, 0.25f, 0.5f, 0.25f, 0);
    assert_true(character->clips[0].travel == 3);
}

// Checks the colour of the texture at each vertex, by the letters r, g, b and w.
static void assert_colours(const char *letters)
{
    for (int32_t i = 0; i < character->vertex_count; i++) {
        const float *at = character->texcoords[i];
        int32_t column = (int32_t)((at[0] - floorf(at[0])) * (float)character->texture_width),
                row = (int32_t)((at[1] - floorf(at[1])) * (float)character->texture_height);
        for (int channel = 0; channel < 3; channel++)
            assert_int_equal(character->texture[row * character->texture_width + column][channel],
                             letters[i] == 'w' || letters[i] == "rgb"[channel] ? 255 : 0);
    }
}

TEST(textures_are_kept_and_several_become_one)
{
    bake_in_place(
        TEXTURED("'index':0,'extensions':{'KHR_texture_transform':{'offset':[0,1],'scale':[1,-1]}}") "," TEXTURED(
            "'index':0"),
        THRONG_LOOP_ON);
    assert_true(character->texture_width == 1 && character->texture_height == 2);
    assert_colours("rrgggr");
    bake_in_place(TEXTURED("'index':2") "," TEXTURED("'index':0"), THRONG_LOOP_ON);
    assert_contains(warning, "the texture \"gone.png\" is left out");
    assert_colours("rrgwww");
    bake_in_place(TEXTURED("'index':1") "," TEXTURED("'index':0"), THRONG_LOOP_ON);
    assert_string_equal(warning, "");
    assert_ok(throng_character_save(character, scratch_path("version_2.json"), &failure));
    for (int is_fixture = 0; is_fixture < 2; is_fixture++) {
        assert_ok(load(is_fixture ? "tests/viewer/fixtures/version_2.json" : scratch_path("version_2.json")));
        assert_colours("rrgbbb");
        assert_first_vertex_at(0, 0.25f, 0.5f, 0.25f, 0);
        assert_true(character->clips[0].travel == 3);
    }
    assert_int_equal(remove(scratch_path("version_2.colour.png")), 0);
    assert_refused(load(scratch_path("version_2.json")), "version_2.colour.png");
}

// A square of two triangles has a vertex for each corner. The last is at a shared corner, but may have its own bone.
TEST(vertices_are_welded_unless_their_bones_differ)
{
    for (uint8_t last_bone = 0; last_bone < 2; last_bone++) {
        const struct {
            float positions[18], weights[24], times[2], moves[6];
            uint8_t joints[24];
        } data = {{0, 0, 0, 1, 0, 0, 1, 1, 0, 1, 1, 0, 0, 1, 0, 0, 0, 0},
                  {1, [4] = 1, [8] = 1, [12] = 1, [16] = 1, [20] = 1},
                  {0, 1},
                  {0, 0, 0, 0, 0, 5},
                  {[20] = last_bone}};
        scratch_bytes("square.bin", &data, sizeof data);
        assert_ok(
            bake(scratch_json("square.gltf",
                              "{'asset':{'version':'2.0'},'scenes':[{'nodes':[0,1,2]}],'nodes':[{'mesh':0,'skin':0},{},"
                              "{}],'skins':[{'joints':[1,2]}],"
                              "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'WEIGHTS_0':1,'JOINTS_0':4}}]}],"
                              "'animations':[{'samplers':[{'input':2,'output':3}],'channels':[{'sampler':0,'target':{'"
                              "node':2,'path':'translation'}}]}],"
                              "'buffers':[{'uri':'square.bin','byteLength':224}],'bufferViews':[{'buffer':0,'"
                              "byteLength':224}],'accessors':["
                              "{'bufferView':0,'componentType':5126,'type':'VEC3','count':6},"
                              "{'bufferView':0,'byteOffset':72,'componentType':5126,'type':'VEC4','count':6},"
                              "{'bufferView':0,'byteOffset':168,'componentType':5126,'type':'SCALAR','count':2},"
                              "{'bufferView':0,'byteOffset':176,'componentType':5126,'type':'VEC3','count':2},"
                              "{'bufferView':0,'byteOffset':200,'componentType':5121,'type':'VEC4','count':6}]}"),
                 1, NULL, 0));
        assert_int_equal(character->vertex_count, 4 + last_bone);
        assert_true(frame_of(character, 0, 1)[character->indices[5]].z == 5 * last_bone);
    }
}

TEST(a_model_that_lacks_something_is_told_what)
{
    assert_refused(bake(write_flag(false, true), 30, NULL, 0), "flag.gltf: it has no skin:");
    assert_refused(bake(write_flag(true, false), 30, NULL, 0), "it has a skin but no clips");
    assert_refused(bake(write_flag(false, false), 30, NULL, 0), "it has no skin and no clips");
    assert_refused(bake("level.obj", 30, NULL, 0), "has no skin and no clips");
    assert_refused(bake(write_flag(true, true), 0, NULL, 0), "rate is 0; it must be from 1 to 240");
    assert_refused(bake(write_flag(true, true), 30, &(throng_clip_choice){.name = "Wlak", .role = THRONG_NO_CLIP}, 1),
                   "Walk");
    assert_refused(bake(THRONG_BUILTIN_CHARACTER, 30, &(throng_clip_choice){.name = "e", .role = THRONG_NO_CLIP}, 1),
                   "idle, move, death");
    assert_refused(bake(THRONG_BUILTIN_CHARACTER, 30,
                        (throng_clip_choice[]){{.name = "hit", .role = 0}, {.name = "move", .role = 0}}, 2),
                   "two clips are given the role idle");
    assert_null(character);
}

TEST(choices_set_the_clips_their_roles_and_their_loops)
{
    const throng_clip_choice choices[] = {{.name = "DEATH", .role = THRONG_ANIMATION_IDLE, .looping = THRONG_LOOP_OFF},
                                          {.name = "att", .role = THRONG_NO_CLIP, .looping = THRONG_LOOP_ON}};
    assert_ok(bake(THRONG_BUILTIN_CHARACTER, 10, choices, 2));
    assert_memory_equal(character->roles, ((int32_t[]){0, -1, 1, -1, -1}), 5 * sizeof(int32_t));
    assert_true(!character->clips[0].loop && character->clips[1].loop);
    assert_int_equal(character->clips[1].first_frame, 21);
    assert_int_equal(character->frame_count, 30);
}

static throng_range heights_of(const throng_vec3 *frame)
{
    throng_range heights = {INFINITY, -INFINITY};
    for (int32_t i = 0; i < character->vertex_count; i++)
        heights = (throng_range){fminf(heights.min, frame[i].y), fmaxf(heights.max, frame[i].y)};
    return heights;
}

// In every frame its head is up, and in some a foot reaches the ground, to no more than a depth.
static void assert_walks_upright(float depth)
{
    int32_t clip = character->roles[THRONG_ANIMATION_MOVE];
    float lowest = INFINITY;
    for (int32_t frame = 0; frame < character->clips[clip].frame_count; frame++) {
        throng_range heights = heights_of(frame_of(character, clip, frame));
        assert_true(heights.max > 1.5f && heights.max < 2 && heights.min < 0.35f);
        lowest = fminf(lowest, heights.min);
    }
    assert_true(lowest < 0.02f && lowest > -depth);
}

TEST(the_built_in_characters_walk_upright_and_lie_down_to_die)
{
    assert_ok(bake(THRONG_BUILTIN_CHARACTER, 30, NULL, 0));
    int32_t fine = character->triangle_count;
    for (int coarse = 0; coarse < 2; coarse++) {
        assert_walks_upright(0.08f);
        int32_t death = character->roles[THRONG_ANIMATION_DEATH];
        assert_true(heights_of(frame_of(character, death, character->clips[death].frame_count / 2)).max < 0.45f);
        throng_character_destroy(character);
        assert_ok(throng_character_create_coarse(&character, &failure));
    }
    assert_true(4 * character->triangle_count <= fine);
}

TEST(the_mannequin_comes_back_from_its_files_within_a_millimetre_of_direct_skinning)
{
    const char *path = shared_path("characters/mannequiny.glb");
    if (!path) skip();
    glb file = glb_open(path);
    // At this rate most frames fall between keys.
    assert_ok(bake(path, 7, NULL, 0));
    assert_ok(throng_character_save(character, scratch_path("mannequin.json"), &failure));
    assert_ok(load(scratch_path("mannequin.json")));
    assert_int_equal(character->clip_count, 10);
    assert_int_equal(character->triangle_count, 13832);
    assert_string_equal(character->clips[character->roles[THRONG_ANIMATION_IDLE]].name, "idle_root.001");
    assert_string_equal(character->clips[character->roles[THRONG_ANIMATION_MOVE]].name, "run_root.001");
    throng_vec3 *direct = calloc((size_t)character->vertex_count, sizeof *direct);
    float worst = 0;
    for (int32_t clip = 0; clip < character->clip_count; clip++)
        for (int32_t frame = 0, last = character->clips[clip].frame_count - 1; frame <= last; frame++) {
            assert_int_equal(glb_skin(&file, (size_t)clip, (double)frame / last, direct), character->vertex_count);
            for (int32_t i = 0; i < character->vertex_count; i++)
                worst = fmaxf(worst, distance(direct[i], frame_of(character, clip, frame)[i]));
        }
    print_message("The furthest vertex is %.3f mm off.\n", 1000 * worst);
    assert_true(worst < 0.001f);
    // As it was animated, its toes dip 0.21 m.
    assert_walks_upright(0.22f);
    free(direct);
    glb_close(&file);
}

static const char *const fixture_files[] = {"version_1.json", "version_1.mesh.glb", "version_1.positions.png",
                                            "version_1.normals.png"};

static char *copy_fixture(size_t which, size_t *length)
{
    char path[128];
    (void)snprintf(path, sizeof path, "tests/viewer/fixtures/%s", fixture_files[which]);
    char *bytes = read_whole(path, length);
    scratch_bytes(fixture_files[which], bytes, *length);
    return bytes;
}

TEST(a_file_that_is_cut_anywhere_is_refused_by_name)
{
    size_t length;
    for (size_t i = 0; i < COUNT_OF(fixture_files); i++) free(copy_fixture(i, &length));
    for (size_t i = 0; i < COUNT_OF(fixture_files); i++) {
        char *bytes = copy_fixture(i, &length);
        // The description's last byte only ends its line.
        for (size_t cut = 0; cut + !i<length; cut += length - cut> 20 ? 7 : 1) {
            scratch_bytes(fixture_files[i], bytes, cut);
            assert_refused(load(scratch_path(fixture_files[0])), fixture_files[i]);
        }
        scratch_bytes(fixture_files[i], bytes, length);
        free(bytes);
    }
}

TEST(a_description_that_is_newer_or_wrong_is_refused)
{
    static const char *const cases[][3] = {
        {"\"version\": 1", "\"version\": 3", "reads characters up to version 2"},
        {"throng-character", "throng-charactor", "is not a baked character"},
        {"\"frame_count\": 3", "\"frame_count\": 4", "it is 3 by 3, and the description says 3 by 4"},
        {"\"first_frame\": 0", "\"first_frame\": 1", "runs past the last of the 3 frames"},
        {"\"move\": 0", "\"move\": 1", "roles.move is 1"},
        {"\"width\": 3", "\"width\": 2", "must be 3 and 1"}};
    size_t length;
    for (size_t i = 0; i < COUNT_OF(fixture_files); i++) free(copy_fixture(i, &length));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *text = copy_fixture(0, &length);
        memcpy(strstr(text, cases[i][0]), cases[i][1], strlen(cases[i][1]));
        assert_refused(load(scratch_text(fixture_files[0], text)), cases[i][2]);
        free(text);
    }
}

TEST(an_archetype_names_its_character)
{
    assert_ok(bake(write_flag(true, true), 2, NULL, 0));
    assert_ok(throng_character_save(character, scratch_path("flag.json"), &failure));
    throng_character_destroy(character);
    throng_scene *scene;
    assert_ok(throng_scene_load(
        scratch_json("cast.json",
                     "{'archetypes':{'a':{},'b':{'character':'flag.json'},'c':{'character':'gone.json'}}}"),
        NULL, 0, &scene, &failure));
    assert_ok(throng_scene_load_character(scene, 0, &character, &failure));
    assert_null(character);
    assert_refused(throng_scene_load_character(scene, 2, &character, &failure), "archetypes.c.character");
    assert_ok(throng_scene_load_character(scene, 1, &character, &failure));
    assert_is_flag();
    throng_scene_destroy(scene);
    assert_refused(
        scene_from("{'archetypes':{'a':{}},'timeline':[{'step':1,'set_archetypes':{'a':{'character':'x'}}}]}", NULL,
                   &scene),
        "would do nothing");
}

TEST(an_archetype_has_a_colour)
{
    throng_scene *scene;
    assert_ok(scene_from("{'archetypes':{'a':{},'b':{'colour':'#Ff8001'}}}", NULL, &scene));
    assert_int_equal(throng_scene_archetype_colour(scene, 0), 0);
    assert_int_equal(throng_scene_archetype_colour(scene, 1), 0xff8001ff);
    assert_int_equal(throng_scene_archetype_colour(scene, 2), 0);
    throng_scene_destroy(scene);
    const char *const wrong[] = {"archetypes.a.colour=red", "archetypes.a.colour=#fff", "archetypes.a.colour=#ff8000x"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        assert_refused(
            throng_scene_load(scratch_json("one.json", "{'archetypes':{'a':{}}}"), &wrong[i], 1, &scene, &failure),
            "six hexadecimal digits");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bone_scales_and_then_turns_its_vertices),
        cmocka_unit_test(rigid_parts_follow_each_kind_of_key_and_face_outward),
        cmocka_unit_test(an_fbx_part_turns_about_its_pivot_and_after_its_pre_rotation),
        cmocka_unit_test(root_motion_is_taken_out_and_a_loop_keeps_its_sway),
        cmocka_unit_test(textures_are_kept_and_several_become_one),
        cmocka_unit_test(vertices_are_welded_unless_their_bones_differ),
        cmocka_unit_test(a_model_that_lacks_something_is_told_what),
        cmocka_unit_test(choices_set_the_clips_their_roles_and_their_loops),
        cmocka_unit_test(the_built_in_characters_walk_upright_and_lie_down_to_die),
        cmocka_unit_test(the_mannequin_comes_back_from_its_files_within_a_millimetre_of_direct_skinning),
        cmocka_unit_test(a_file_that_is_cut_anywhere_is_refused_by_name),
        cmocka_unit_test(a_description_that_is_newer_or_wrong_is_refused),
        cmocka_unit_test(an_archetype_names_its_character),
        cmocka_unit_test(an_archetype_has_a_colour),
    };
    int failed = cmocka_run_group_tests(tests, scratch_open, scratch_close);
    throng_character_destroy(character);
    return failed;
}
