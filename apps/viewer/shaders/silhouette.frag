// The part of a body that the level hides, but for what sinks into the ground: toes and corpses.
in vec3 point;
in vec4 paint;
flat in int animation;
in float height;
out vec4 result;

void main()
{
    if (animation == 4 || height < 0.0) discard;
    result = finish(vec3(0.02, 0.025, 0.045) + 0.13 * paint.rgb, point);
}
