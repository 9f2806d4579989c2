// A march learns more than hit or miss: it knows how narrowly it missed.
// A ray to the lamp that just clears a stone is in its penumbra. A ray from the camera that just
// clears the lamp is in its glow.

const float softness = 0.12; // @range(0.005, 0.4) How wide the penumbra spreads
const float glow = 1.0; // @range(0, 4) The strength of the halo
const vec3 lampColor = vec3(1.0, 0.42, 0.12); // @color The lamp
const int samples = 3; // @range(1, 8) Rays for each pixel

const float far = 25.0;

vec3 lamp() {
    return vec3(0.5 * sin(0.7 * iTime), 0.85 + 0.2 * sin(1.1 * iTime), 0.5 * sin(0.5 * iTime));
}

// A ring of twelve stones: repetition again, around a centre.
float stoneDistance(vec3 p) {
    float slice = 6.28318 / 12.0;
    float angle = slice * round(atan(p.z, p.x) / slice);
    vec2 outward = vec2(cos(angle), sin(angle));
    vec3 q = vec3(dot(p.xz, outward) - 1.9, p.y, dot(p.xz, vec2(-outward.y, outward.x)));
    return length(max(abs(q) - vec3(0.06, 1.15, 0.13), 0.0)) - 0.05;
}

float sceneDistance(vec3 p) {
    return min(p.y, stoneDistance(p));
}

// 0 in full shadow, 1 in full light. Passing a stone at distance d, after going t, clears it by an
// angle of about d / t. The narrowest such angle says how much of the lamp shows.
float softShadow(vec3 p, vec3 toLamp, float lampDistance) {
    float narrowest = softness, t = 0.03;
    for (int i = 0; i < 40 && t < lampDistance && narrowest > -softness; i++) {
        float d = stoneDistance(p + t * toLamp);
        narrowest = min(narrowest, d / t);
        t += max(0.8 * d, 0.03); // Press on inside a stone, where d is negative.
    }
    return smoothstep(-softness, softness, narrowest);
}

// The glow depends on how near the ray came to the lamp, before it was stopped at t.
vec3 halo(vec3 camera, vec3 ray, float t) {
    float closest = distance(camera + clamp(dot(lamp() - camera, ray), 0.0, t) * ray, lamp());
    float bulb = 20.0 - 20.0 * smoothstep(0.13, 0.15, closest);
    return lampColor * (bulb + glow * 0.1 / (0.005 + closest * closest));
}

// ---- From earlier lessons ----

float march(vec3 origin, vec3 ray) {
    float t = 0.0;
    for (int i = 0; i < 80 && t < far; i++) {
        float d = sceneDistance(origin + t * ray);
        if (d < 0.001 * t) break;
        t += d;
    }
    return t;
}

vec3 surfaceNormal(vec3 p) {
    vec2 e = vec2(0.002, 0.0);
    return normalize(vec3(sceneDistance(p + e.xyy), sceneDistance(p + e.yxy),
                          sceneDistance(p + e.yyx)) - sceneDistance(p));
}

vec3 cameraRay(vec2 pixel, vec3 forward) {
    vec2 uv = (pixel - 0.5 * iResolution.xy) / iResolution.y;
    vec3 right = normalize(cross(vec3(0.0, 1.0, 0.0), forward));
    return normalize(uv.x * right + uv.y * cross(forward, right) + 1.5 * forward);
}

vec3 render(vec3 camera, vec3 ray) {
    vec3 night = vec3(0.006, 0.011, 0.04), color = night;
    float t = march(camera, ray);
    if (t < far) {
        vec3 p = camera + t * ray, normal = surfaceNormal(p);
        vec3 toLamp = normalize(lamp() - p);
        float range = distance(p, lamp());
        float light = max(dot(normal, toLamp), 0.0) * 9.0 / (1.5 + pow(range, 1.5));
        if (light > 0.0) light *= softShadow(p + 0.01 * normal, toLamp, range);
        color = 0.7 * light * lampColor + night * (1.2 + normal.y + 0.6 * normal.x);
        color = mix(color, night, smoothstep(6.0, far, t));
    }
    return 1.0 - exp(-color - halo(camera, ray, t)); // Bright light fades to white, as on film.
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 drag = iMouse.xy == vec2(0.0) ? vec2(0.0) : iMouse.xy / iResolution.xy - 0.5;
    float yaw = 0.26 + 0.06 * iTime + 6.0 * drag.x;
    vec3 camera = vec3(-6.2 * sin(yaw), 3.9 - 5.0 * drag.y, -6.2 * cos(yaw));
    vec3 forward = normalize(vec3(0.0, 0.05, 0.0) - camera);

    vec3 color = vec3(0.0);
    for (int i = 0; i < samples; i++) {
        vec2 offset = 0.37 * sin(6.283 * float(i) / float(samples) + vec2(0.3, 1.87));
        color += render(camera, cameraRay(fragCoord + offset, forward));
    }
    fragColor = vec4(pow(color / float(samples), vec3(1.0 / 2.2)), 1.0);
}
