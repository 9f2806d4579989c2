// The scene, which knows nothing of the fog: its colour in rgb, and its depth in a.

// Pine trees, one in each cell of a grid, on a slab.
float trees(vec3 p) {
    vec2 cell = clamp(round(p.xz / 0.8), -2.0, 2.0);
    vec3 luck = random(vec3(cell, 4.0));
    float size = 0.85 + 0.25 * luck.z - 0.03 * dot(cell, cell);
    p.xz -= 0.8 * cell + 0.1 * luck.xy;
    float r = length(p.xz), d = max(r - 0.035, p.y - 0.5);
    for (float tier = 0.0; tier < 4.0; tier++) {
        float base = size * (0.25 + 0.36 * tier), tip = base + size * (0.8 - 0.07 * tier);
        d = min(d, max(0.93 * r + 0.35 * (p.y - tip), base - p.y));
    }
    return d;
}

float sceneDistance(vec3 p) {
    vec3 beyondSlab = abs(p - vec3(0.0, -0.15, 0.0)) - vec3(2.2, 0.13, 2.2);
    return min(trees(p), length(max(beyondSlab, 0.0)) - 0.02);
}

vec4 render(vec2 pixel) {
    vec3 camera, ray;
    orbit(pixel, iResolution.xy, iMouse.xy, iTime, camera, ray);

    vec2 span = crossBox(camera, ray, vec3(-2.25, -0.32, -2.25), vec3(2.25, 2.2, 2.25));
    float t = span.x;
    for (int i = 0; i < 80 && t < span.y; i++) {
        vec3 p = camera + t * ray;
        float d = sceneDistance(p);
        if (d < 0.003) {
            vec2 e = vec2(0.002, 0.0);
            vec3 normal = normalize(vec3(sceneDistance(p + e.xyy), sceneDistance(p + e.yxy),
                                         sceneDistance(p + e.yyx)) - d);
            vec3 paint = vec3(0.015, 0.11, 0.09) * (0.3 + p.y);
            if (p.y < 0.01) paint = vec3(0.03, 0.04, 0.07);
            float sun = max(dot(normal, toSun), 0.0);
            return vec4(paint * (vec3(0.3, 0.45, 0.7) + vec3(7.0, 2.2, 0.8) * sun * sun), t);
        }
        t += min(d, 0.2); // The next cell's tree may be taller than this one.
    }
    vec3 backdrop = vec3(0.035, 0.035, 0.1) * exp(-3.0 * length(pixel / iResolution.xy - 0.5));
    return vec4(backdrop, span.y);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    fragColor = 0.5 * (render(fragCoord - vec2(0.3, 0.2)) + render(fragCoord + vec2(0.3, 0.2)));
}
