// Plays a ThrongMeshLook's vertex textures. An instance's custom data is its clip, its phase, its flash and its tint.

uniform highp sampler2D throng_positions : filter_nearest;
uniform sampler2D throng_normals : filter_nearest;
uniform sampler2D throng_tangents : filter_nearest;
// The Compatibility renderer clears COLOR in a MultiMesh that has custom data and no colours, so it is read from here.
uniform sampler2D throng_colors : filter_nearest;
uniform bool throng_has_tangents;
uniform int throng_vertex_count;
uniform int throng_first_vertex;
// Each clip's first frame, its frames, and how many times it plays in a phase.
uniform vec3 throng_clips[32];
uniform int throng_clip_count;
uniform vec3 throng_stretch = vec3(1.0);
uniform bool throng_alpha_masks_tint;
uniform sampler2D throng_tints : source_color, filter_nearest;
uniform vec4 throng_flash_color : source_color;

// The agent's tint, and the strength of its flash.
varying vec4 throng_paint;

const int THRONG_DEATH = 4;

ivec2 throng_texel(int frame, int vertex_id) {
	int index = frame * throng_vertex_count + throng_first_vertex + vertex_id;
	int width = textureSize(throng_positions, 0).x;
	return ivec2(index % width, index / width);
}

// Tips a vector over backward, about the X axis.
vec3 throng_tip(vec3 v, float angle) {
	return vec3(v.x, v.y * cos(angle) + v.z * sin(angle), v.z * cos(angle) - v.y * sin(angle));
}

// Poses a vertex, and returns its throng_paint.
vec4 throng_animate(vec4 custom, int vertex_id, inout vec4 color, inout vec3 vertex, inout vec3 normal, inout vec3 tangent,
		inout vec3 binormal) {
	int action = int(custom.x + 0.5);
	bool is_missing = action >= throng_clip_count || throng_clips[min(action, 31)].y < 1.0;
	vec3 clip = throng_clips[is_missing ? 0 : action];
	float plays = custom.y * (is_missing ? 0.0 : clip.z);
	// The last frame of a clip is its end, so a loop needs no blend back to its first.
	float at = (action == 0 ? fract(plays) : min(plays, 1.0)) * (clip.y - 1.0);
	ivec2 from = throng_texel(int(clip.x + floor(at)), vertex_id);
	ivec2 to = throng_texel(int(clip.x + min(floor(at) + 1.0, clip.y - 1.0)), vertex_id);
	float handedness = dot(cross(normal, tangent), binormal) < 0.0 ? -1.0 : 1.0;

	vertex = mix(texelFetch(throng_positions, from, 0).xyz, texelFetch(throng_positions, to, 0).xyz, fract(at));
	normal = mix(texelFetch(throng_normals, from, 0).xyz, texelFetch(throng_normals, to, 0).xyz, fract(at)) * 2.0 - 1.0;
	if (throng_has_tangents) {
		tangent = texelFetch(throng_tangents, from, 0).xyz * 2.0 - 1.0;
	}
	vertex *= throng_stretch;
	normal = normalize(normal / throng_stretch);
	// A character that has no death of its own falls over.
	if (is_missing && action == THRONG_DEATH) {
		float angle = 1.5 * smoothstep(0.0, 0.2, custom.y);
		vertex = throng_tip(vertex, angle);
		normal = throng_tip(normal, angle);
		tangent = throng_tip(tangent, angle);
	}
	binormal = cross(normal, tangent) * handedness;

	color = texelFetch(throng_colors, throng_texel(0, vertex_id), 0);
	vec3 tint = texelFetch(throng_tints, ivec2(int(custom.w + 0.5) % textureSize(throng_tints, 0).x, 0), 0).rgb;
	return vec4(mix(tint, vec3(1.0), throng_alpha_masks_tint ? color.a : 0.0), custom.z * throng_flash_color.a);
}
