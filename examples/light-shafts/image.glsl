// Single scattering. The nebula made its own light; dust has to be lit. At each step a shadow ray
// asks whether the sun gets there, and a phase function says how much of it turns to the camera.

const float dust = 0.07; // @range(0, 0.25) How much light a unit of air scatters
const float anisotropy = 0.45; // @range(-0.9, 0.9) Above 0, dust scatters mostly onward
const float sunHeight = 0.85; // @range(0.2, 1.5) The slope of the shafts
const int steps = 40; // @range(4, 128) Shadow rays along each ray from the camera

const float far = 30.0;
const vec3 sunColor = vec3(30.0, 17.0, 6.5);

// The wall at x = -3, less a row of arched windows, each parted by a cross.
float windowWall(vec3 p) {
    vec2 q = vec2(mod(p.z, 3.4) - 1.7, p.y - 4.4);
    float arch = max(length(vec2(q.x, max(q.y, 0.0))) - 0.72, -q.y - 2.0);
    float bars = min(abs(q.x), abs(abs(q.y + 0.5) - 0.5)) - 0.05;
    return max(abs(p.x + 3.0) - 0.06, -max(arch, -bars));
}

// 1 if the sun can be seen from p. The ray goes straight to the wall: nothing else is in the way.
float sunlit(vec3 p, vec3 toSun) {
    float t = max((-2.94 - p.x) / toSun.x, 0.0);
    for (int i = 0; i < 6; i++) {
        float d = windowWall(p + t * toSun);
        if (d < 0.002) return 0.0;
        t += max(d, 0.025);
    }
    return 1.0;
}

// Henyey and Greenstein's phase function: the share of scattered light that turns by this angle.
float phase(float cosAngle) {
    float g = anisotropy;
    return (1.0 - g * g) / (12.566 * pow(1.0 + g * g - 2.0 * g * cosAngle, 1.5));
}

// The light scattered along the ray (rgb), and its transmittance (a).
vec4 scatter(vec3 camera, vec3 ray, float depth, vec3 toSun, float jitter) {
    float stepSize = depth / float(steps), alpha = 1.0 - exp(-dust * stepSize);
    float light = 0.0, transmittance = 1.0;
    for (int i = 0; i < steps; i++) {
        vec3 p = camera + (float(i) + jitter) * stepSize * ray;
        light += transmittance * alpha * sunlit(p, toSun);
        transmittance *= 1.0 - alpha;
    }
    return vec4(light * phase(dot(ray, toSun)) * sunColor, transmittance);
}

// ---- From earlier lessons ----

// A hall: the floor, the windows with a pier between each and the next, the far wall and the roof.
float sceneDistance(vec3 p) {
    float pier = length(vec2(p.x + 3.0, mod(p.z + 1.7, 3.4) - 1.7)) - 0.3;
    return min(min(min(p.y, 9.0 - p.y), 9.0 - p.x), min(windowWall(p), pier));
}

float march(vec3 origin, vec3 ray) {
    float t = 0.0;
    for (int i = 0; i < 90 && t < far; i++) {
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
    return normalize(uv.x * right + uv.y * cross(forward, right) + 1.1 * forward);
}

vec3 render(vec3 camera, vec3 ray, float jitter) {
    vec3 toSun = normalize(vec3(-1.0, sunHeight, 0.12));
    float depth = min(march(camera, ray), far);
    vec3 p = camera + depth * ray, normal = surfaceNormal(p);

    vec3 glow = vec3(0.006, 0.016, 0.04) * (1.0 - 0.8 * normal.z);
    glow += vec3(0.09, 0.04, 0.012) * exp(-0.5 * p.y - 0.05 * p.x * p.x); // From the sunlit floor.
    float sun = max(dot(normal, toSun), 0.0) * sunlit(p + 0.02 * normal, toSun);
    bool darkTile = p.y < 0.05 && sin(2.2 * (p.x + p.z)) * sin(2.2 * (p.x - p.z)) < 0.0;
    vec3 surface = (darkTile ? 0.5 : 1.0) * (glow + 0.16 * sun * sunColor);
    surface *= 1.0 - smoothstep(10.0, far, depth);

    // A ray that leaves by a window sees the sky, and no more dust.
    float toWall = ray.x < 0.0 ? (-3.08 - camera.x) / ray.x : far;
    if (toWall < depth) surface = vec3(4.0, 3.4, 2.4);

    vec4 air = scatter(camera, ray, min(min(depth, toWall), 20.0), toSun, jitter);
    return 1.0 - exp(-air.rgb - air.a * surface - (1.0 - air.a) * vec3(0.008, 0.016, 0.035));
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 drag = iMouse.xy == vec2(0.0) ? vec2(0.0) : iMouse.xy / iResolution.xy - 0.5;
    float yaw = -1.0 + 2.4 * drag.x;
    vec3 forward = normalize(vec3(sin(yaw), 0.3 * drag.y - 0.06, cos(yaw)));
    vec3 camera = vec3(0.55, 1.55, 3.85 + 0.3 * iTime) - 7.8 * forward;

    // Neighbouring pixels get very different jitters, so the eye averages them well.
    float jitter = fract(dot(fragCoord, vec2(0.7548777, 0.5698403)));
    vec3 color = render(camera, cameraRay(fragCoord - vec2(0.3, 0.2), forward), jitter);
    color += render(camera, cameraRay(fragCoord + vec2(0.3, 0.2), forward), fract(jitter + 0.5));
    fragColor = vec4(pow(0.5 * color, vec3(1.0 / 2.2)), 1.0);
}
