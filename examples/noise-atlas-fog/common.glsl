// What the passes must agree on: the layout of the atlas, the sun and the camera.

// The volume is 32 texels along each side. Its 32 slices lie in the atlas in rows of 8.
const int side = 32, slicesInRow = 8;
const vec3 toSun = normalize(vec3(-0.8, 0.5, 0.2));

// An orbit camera. Common is given no uniforms of its own, so they come as parameters.
void orbit(vec2 pixel, vec2 size, vec2 mouse, float time, out vec3 camera, out vec3 ray) {
    vec2 drag = mouse == vec2(0.0) ? vec2(0.0) : mouse / size - 0.5;
    float yaw = 0.65 + 0.1 * time + 6.0 * drag.x, pitch = 0.4 - 0.75 * drag.y;
    vec3 forward = vec3(sin(yaw) * cos(pitch), -sin(pitch), cos(yaw) * cos(pitch));
    vec3 right = vec3(cos(yaw), 0.0, -sin(yaw));
    vec2 uv = (pixel - 0.5 * size) / size.y;
    camera = vec3(0.0, 0.25, 0.0) - 13.0 * forward;
    ray = normalize(uv.x * right + uv.y * cross(forward, right) + 2.75 * forward);
}

// The distances at which a ray enters and leaves a box. It misses if they are in the wrong order.
vec2 crossBox(vec3 origin, vec3 ray, vec3 low, vec3 high) {
    vec3 a = (low - origin) / ray, b = (high - origin) / ray;
    vec3 enter = min(a, b), leave = max(a, b);
    return vec2(max(max(enter.x, enter.y), enter.z), min(min(leave.x, leave.y), leave.z));
}

// Three random numbers from -1 to 1 for each point of a grid.
vec3 random(vec3 cell) {
    ivec3 c = ivec3(cell);
    int n = c.x * 0x1B873593 ^ c.y * 0x2C1B3C6D ^ c.z * 0x297A2D39;
    n = (n ^ n >> 15) * 0x7FEB352D;
    return vec3(n, n << 10, n << 20) / 2147483648.0;
}
