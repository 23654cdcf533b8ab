// The files of shaders/, as strings that end in a zero. CMake generates these arrays.
#ifndef THRONG_VIEWER_RENDER_SHADERS_H
#define THRONG_VIEWER_RENDER_SHADERS_H

extern const unsigned char frame_glsl[], light_glsl[], vertex_animation_glsl[];
extern const unsigned char body_vert[], dot_vert[], line_vert[], solid_vert[];
extern const unsigned char body_frag[], depth_frag[], dot_frag[], unlit_frag[], silhouette_frag[], solid_frag[];

#endif
