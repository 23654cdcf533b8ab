# The language level, warnings and floating-point rules of every target in the project.
function(throng_target_options target)
    set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W3 /fp:precise $<$<BOOL:${THRONG_WERROR}>:/WX>)
    else()
        # Fused or reordered arithmetic would give each compiler its own bits.
        target_compile_options(${target} PRIVATE
            -fno-fast-math -ffp-contract=off -fno-math-errno
            -Wall -Wextra -Wpedantic -Wconversion -Wvla $<IF:$<C_COMPILER_ID:GNU>,-Wshadow=local,-Wshadow>
            $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes>
            $<$<BOOL:${THRONG_WERROR}>:-Werror>)
        # Newer versions of clang apply this rule of C++ to C, where an enum's constants are plain ints.
        target_compile_options(${target} PRIVATE $<$<C_COMPILER_ID:Clang>:-Wno-enum-float-conversion>)
    endif()
endfunction()

if(THRONG_SANITIZE)
    add_compile_options(-fsanitize=${THRONG_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_compile_definitions(THG_SANITIZED)
    add_link_options(-fsanitize=${THRONG_SANITIZE})
endif()

# Counters for the fuzzers to steer by. They are cheap enough for the tests to share the build.
if(THRONG_BUILD_FUZZERS)
    add_compile_options(-fsanitize-coverage=inline-8bit-counters,pc-table)
endif()
