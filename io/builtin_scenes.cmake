# Writes a C file that holds the named files of scenes/, as scene/builtin.h declares them.
function(throng_embed_scenes output)
    set(texts "")
    set(entries "")
    foreach(name IN LISTS ARGN)
        set(path ${PROJECT_SOURCE_DIR}/scenes/${name}.json)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
        file(READ ${path} bytes HEX)
        string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
        string(APPEND texts "static const unsigned char ${name}_text[] = {${bytes}};\n")
        string(APPEND entries "    {\"${name}\", ${name}_text, sizeof ${name}_text},\n")
    endforeach()
    list(LENGTH ARGN count)
    file(CONFIGURE OUTPUT ${output} @ONLY CONTENT "#include \"scene/builtin.h\"

@texts@
const builtin_scene thg_io_builtin_scenes[] = {
@entries@};
const size_t thg_io_builtin_scene_count = @count@;
")
endfunction()
