// Solids and fog in one picture take two marches. The first finds the surface. The second crosses
// the fog in front of it, and stops at that depth.

const float density = 0.5; // @range(0, 1) The extinction of the fog, at the water
const float thinning = 2.0; // @range(0, 3) How quickly it thins with height
const float patchiness = 0.9; // @range(0, 1) 0 is even fog
const int fogSteps = 24; // @range(2, 64) Steps between the camera and the surface
const int samples = 3; // @range(1, 8) Rays for each pixel

const float far = 40.0;
const vec3 toSun = normalize(vec3(0.12, 0.13, 1.0));

float box(vec3 p, vec3 halfSize) {
    vec3 beyond = abs(p) - halfSize;
    return length(max(beyond, 0.0)) + min(max(beyond.x, max(beyond.y, beyond.z)), 0.0) - 0.015;
}

// A row of five gates.
float sceneDistance(vec3 p) {
    p.z -= 4.5 * clamp(round(p.z / 4.5), 0.0, 4.0);
    p.x = abs(p.x);
    float d = max(length(vec2(p.x - 1.15 + 0.04 * p.y, p.z)) - 0.13, p.y - 2.75);
    d = min(d, box(p - vec3(0.0, 2.2, 0.0), vec3(1.5, 0.08, 0.04)));
    d = min(d, box(p - vec3(0.0, 2.45, 0.0), vec3(0.1, 0.25, 0.03)));
    p.y -= 2.75 + 0.045 * p.x * p.x; // The top beam curves up at its ends.
    return min(d, 0.8 * box(p - vec3(0.3 * p.y, 0.0, 0.0), vec3(1.85, 0.11, 0.13)));
}

float fogDensity(vec3 p) {
    vec3 q = p * vec3(1.1, 2.5, 0.9) + vec3(0.2 * iTime, 0.0, 0.0);
    q += 1.3 * sin(q.zxy * vec3(1.3, 1.7, 0.4));
    float patches = sin(q.x) * sin(q.z) + 0.5 * sin(2.0 * q.x + q.y);
    return density * exp(patchiness * patches - thinning * p.y);
}

// The light that the fog sends to the camera (rgb), and how much of the surface shows (a).
vec4 marchFog(vec3 camera, vec3 ray, float depth) {
    vec3 light = vec3(0.0);
    float transmittance = 1.0;
    float stepSize = depth / float(fogSteps); // So that the last step ends exactly at the surface.
    float glare = pow(max(dot(ray, toSun), 0.0), 12.0);
    vec3 sunlight = vec3(0.55, 0.3, 0.22) + vec3(1.2, 0.65, 0.2) * glare;
    for (int i = 0; i < fogSteps; i++) {
        vec3 p = camera + (float(i) + 0.5) * stepSize * ray;
        float alpha = 1.0 - exp(-fogDensity(p) * stepSize);
        vec3 glow = mix(vec3(0.05, 0.11, 0.26), sunlight, smoothstep(0.0, 1.0, p.y));
        light += transmittance * alpha * glow;
        transmittance *= 1.0 - alpha;
    }
    return vec4(light, transmittance);
}

// ---- From earlier lessons ----

float march(vec3 origin, vec3 ray) {
    float t = 0.0;
    for (int i = 0; i < 64 && t < far; i++) {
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
    return normalize(uv.x * right + uv.y * cross(forward, right) + 1.3 * forward);
}

vec3 sky(vec3 ray) {
    float fromSun = distance(ray, toSun);
    vec3 color = mix(vec3(0.75, 0.36, 0.25), vec3(0.04, 0.11, 0.26), smoothstep(-0.1, 0.45, ray.y));
    float disc = 1.0 - smoothstep(0.036, 0.04, fromSun);
    return color + vec3(1.0, 0.6, 0.25) * (1.5 * exp(-7.0 * fromSun) + 4.0 * disc);
}

vec3 render(vec3 camera, vec3 ray) {
    // First the surface: a gate, the water or the sky.
    float toGate = march(camera, ray), toWater = ray.y < 0.0 ? -camera.y / ray.y : far;
    float depth = min(min(toGate, toWater), far);
    vec3 surface = sky(ray);
    if (toWater < min(toGate, far)) surface = vec3(0.01, 0.025, 0.06);
    if (toGate < min(toWater, far)) {
        vec3 p = camera + toGate * ray, normal = surfaceNormal(p);
        bool tarred = p.y > 2.78 + 0.045 * p.x * p.x || p.y < 0.35;
        float light = 0.45 + 0.25 * normal.y - 0.2 * normal.x + 3.0 * max(dot(normal, toSun), 0.0);
        surface = light * (tarred ? vec3(0.02) : vec3(0.8, 0.025, 0.01));
    }

    // Then the fog in front of it.
    vec4 fog = marchFog(camera, ray, depth);
    return 1.0 - exp(-1.4 * (fog.rgb + fog.a * surface));
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 drag = iMouse.xy == vec2(0.0) ? vec2(0.0) : iMouse.xy / iResolution.xy - 0.5;
    float yaw = -0.42 + 0.12 * sin(0.2 * iTime) + 3.0 * drag.x;
    vec3 camera = vec3(-5.6 * sin(yaw), 1.7 - 2.0 * drag.y, -5.6 * cos(yaw));
    vec3 forward = normalize(vec3(0.9, 1.6, 0.0) - camera);

    vec3 color = vec3(0.0);
    for (int i = 0; i < samples; i++) {
        vec2 offset = 0.37 * sin(6.283 * float(i) / float(samples) + vec2(0.3, 1.87));
        color += render(camera, cameraRay(fragCoord + offset, forward));
    }
    fragColor = vec4(pow(color / float(samples), vec3(1.0 / 2.2)), 1.0);
}
