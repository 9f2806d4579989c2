// Light from the whole sky has trouble getting into creases. The field can tell where they are:
// step away from an open surface, and the distance grows as fast as you go. If it lags, something
// else is near. Left: no occlusion. Right: the same light, with it.

const float strength = 1.2; // @range(0, 3) How dark a crease gets
const float reach = 0.8; // @range(0.05, 1.5) How far from the surface to look
const vec3 floorColor = vec3(0.16, 0.5, 0.52); // @color The ground
const int samples = 3; // @range(1, 8) Rays for each pixel

const float far = 16.0;

float sphere(vec3 p, float x, float y, float z, float radius) {
    return distance(p, vec3(x, y, z)) - radius;
}

// A bunny of nothing but spheres. Mirroring x gives it two of each ear, cheek and paw.
float fur(vec3 p) {
    p.x = abs(p.x);
    float d = sphere(p, 0.0, 0.62, 0.1, 0.62);            // Body
    d = min(d, sphere(p, 0.0, 1.36, -0.22, 0.45));        // Head
    d = min(d, sphere(p, 0.1, 1.23, -0.57, 0.14));        // Cheek
    d = min(d, sphere(p, 0.4, 0.36, 0.12, 0.36));         // Haunch
    d = min(d, sphere(p, 0.58, 0.15, -0.22, 0.16));       // Hind foot
    d = min(d, sphere(p, 0.18, 0.14, -0.48, 0.15));       // Front paw
    d = min(d, sphere(p, 0.0, 0.62, -0.2, 0.45));         // Chest
    d = min(d, sphere(p, 0.0, 0.3, 0.8, 0.22));           // Tail

    // An ear is a row of spheres with no gaps. Only the one beside p needs measuring.
    vec3 root = vec3(0.15, 1.78, -0.16), ear = vec3(0.19, 0.6, 0.09);
    float up = clamp(dot(p - root, ear) / dot(ear, ear), 0.0, 1.0);
    return min(d, distance(p, root + up * ear) - 0.1 - 0.06 * smoothstep(-0.2, 0.9, up));
}

float eyes(vec3 p) { return sphere(p, 0.2 * sign(p.x), 1.46, -0.58, 0.06); }
float nose(vec3 p) { return sphere(p, 0.0, 1.33, -0.68, 0.055); }

float sceneDistance(vec3 p) {
    return min(min(p.y, fur(p)), min(eyes(p), nose(p)));
}

// 1 in the open, and less in a crease.
float ambientOcclusion(vec3 p, vec3 normal) {
    p -= sceneDistance(p) * normal; // The march stopped just short of the surface.
    float blocked = 0.0;
    for (int i = 1; i <= 8; i++) {
        float height = 0.02 + reach * float(i * i) / 64.0;
        float lag = 1.0 - sceneDistance(p + height * normal) / height;
        blocked += smoothstep(0.0, 0.9, lag) / 8.0;
    }
    return exp(-1.5 * strength * blocked);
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
    return normalize(uv.x * right + uv.y * cross(forward, right) + 1.9 * forward);
}

vec3 render(vec3 camera, vec3 ray, bool occlusion) {
    vec3 backdrop = floorColor * (0.9 - 1.6 * ray.y);
    float t = march(camera, ray);
    if (t >= far) return backdrop;

    vec3 p = camera + t * ray, normal = surfaceNormal(p);
    vec3 paint = p.y < fur(p) ? floorColor : vec3(0.97, 0.84, 0.72);
    if (nose(p) < fur(p)) paint = vec3(0.9, 0.25, 0.3);
    float glint = step(0.92, dot(normal, normalize(vec3(0.0, 1.0, 0.0) - ray)));
    if (eyes(p) < fur(p)) paint = vec3(0.01 + glint);

    // An overcast sky is the only light, so there are no shadows but these.
    vec3 light = vec3(0.78 + 0.24 * normal.y);
    // Light that bounces about in a crease takes on its colour, so those shadows are tinted.
    if (occlusion) light *= pow(vec3(ambientOcclusion(p, normal)), 1.7 - paint);
    return mix(paint * light, backdrop, smoothstep(7.0, far, t));
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 drag = iMouse.xy == vec2(0.0) ? vec2(0.0) : iMouse.xy / iResolution.xy - 0.5;
    float yaw = -0.5 * cos(0.4 * iTime) + 6.0 * drag.x;
    vec3 camera = vec3(-5.9 * sin(yaw), 2.3 - 4.0 * drag.y, -5.9 * cos(yaw));
    vec3 forward = normalize(vec3(0.0, 1.12, 0.0) - camera);

    // Each half of the picture is a view of its own.
    float fromMiddle = fragCoord.x - 0.5 * iResolution.x;
    vec2 pixel = fragCoord - vec2(0.25 * iResolution.x * sign(fromMiddle), 0.0);

    vec3 color = vec3(0.0);
    for (int i = 0; i < samples; i++) {
        vec2 offset = 0.37 * sin(6.283 * float(i) / float(samples) + vec2(0.3, 1.87));
        color += render(camera, cameraRay(pixel + offset, forward), fromMiddle > 0.0);
    }
    color = abs(fromMiddle) < 0.003 * iResolution.y ? vec3(1.0) : color / float(samples);
    fragColor = vec4(pow(color, vec3(1.0 / 2.2)), 1.0);
}
