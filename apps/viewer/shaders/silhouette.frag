// The part of a body that the level hides. A corpse sinks into the ground, and has none.
in vec3 point;
in vec4 paint;
flat in int animation;
out vec4 result;

void main()
{
    if (animation == 4) discard;
    result = finish(vec3(0.02, 0.025, 0.045) + 0.13 * paint.rgb, point);
}
