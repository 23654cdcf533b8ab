// Draws the part of a body that the level hides, except what sinks into the ground: toes and corpses.
in vec3 point;
in vec4 vertex_colour;
flat in int animation;
in float height;
out vec4 frag_colour;

void main()
{
    if (animation == ANIMATION_DEATH || height < 0.0) discard;
    frag_colour = fog_and_encode(vec3(0.02, 0.025, 0.045) + 0.13 * vertex_colour.rgb, point);
}
