in vec4 paint;
uniform float opacity = 1.0;
out vec4 result;

void main() { result = vec4(paint.rgb, paint.a * opacity); }
