layout(location = 0) in vec3 position;
layout(location = 1) in vec4 colour;
out vec3 point;
out vec4 paint;

void main()
{
    point = position;
    paint = colour;
    gl_Position = view * vec4(position, 1.0);
}
