// With the sky in a cubemap, any ray that escapes finds its colour in one lookup: straight from the
// camera, or after it has bounced off the sea or the metal.

const float waves = 0.5; // @range(0, 2) How rough the sea is
const float wobble = 0.08; // @range(0, 0.2) How far the ball is from round
const vec3 metal = vec3(0.95, 0.9, 0.85); // @color What its reflections are multiplied by
const int samples = 3; // @range(1, 8) Rays for each pixel

const float far = 9.0;

vec3 sky(vec3 direction) {
    return textureLod(iChannel0, direction, 0.0).rgb;
}

float sceneDistance(vec3 p) {
    vec3 swell = sin(3.0 * p + iTime * vec3(0.9, 1.2, 0.7) + 1.0);
    return length(p - vec3(0.0, 1.35, 0.0)) - 1.0 + wobble * swell.x * swell.y * swell.z;
}

// The sea is flat. Only its normal has waves, which calm with distance so as not to flicker.
vec3 seaNormal(vec2 p, float range) {
    vec2 slope = vec2(0.0), wave = vec2(0.5, 1.9);
    for (int i = 0; i < 6; i++) {
        slope += normalize(wave) * cos(dot(p, wave) + sqrt(length(wave)) * iTime + slope.x);
        wave *= mat2(-1.15, 0.8, -0.8, -1.15);
    }
    return normalize(vec3(waves * slope / (18.0 + 0.8 * range), 1.0).xzy);
}

// ---- From earlier lessons ----

float march(vec3 origin, vec3 ray) {
    float t = 0.0;
    for (int i = 0; i < 48 && t < far; i++) {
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

vec3 render(vec3 origin, vec3 ray) {
    vec3 tint = vec3(1.0);
    for (int bounce = 0; bounce < 3; bounce++) {
        float toBall = march(origin, ray), toSea = ray.y < 0.0 ? -origin.y / ray.y : 1e9;
        if (toBall < min(toSea, far)) {
            vec3 normal = surfaceNormal(origin + toBall * ray);
            origin += toBall * ray + 0.02 * normal;
            ray = reflect(ray, normal);
            tint *= metal;
        } else if (ray.y < 0.0) {
            origin += toSea * ray;
            ray = reflect(ray, seaNormal(origin.xz, toSea));
            ray.y = abs(ray.y);
            tint *= mix(vec3(0.14, 0.27, 0.36), vec3(0.85), pow(max(1.0 - ray.y, 0.0), 5.0));
        } else {
            break;
        }
    }
    return 1.0 - exp(-1.3 * tint * sky(ray));
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 drag = iMouse.xy == vec2(0.0) ? vec2(0.0) : iMouse.xy / iResolution.xy - 0.5;
    float yaw = -0.04 * iTime + 6.3 * drag.x;
    vec3 camera = vec3(-5.5 * sin(yaw), 0.9 - 1.6 * drag.y, -5.5 * cos(yaw));
    vec3 forward = normalize(vec3(-0.7 * cos(yaw), 1.2, 0.7 * sin(yaw)) - camera);

    vec3 color = vec3(0.0);
    for (int i = 0; i < samples; i++) {
        vec2 offset = 0.37 * sin(6.283 * float(i) / float(samples) + vec2(0.3, 1.87));
        color += render(camera, cameraRay(fragCoord + offset, forward));
    }
    fragColor = vec4(pow(color / float(samples), vec3(1.0 / 2.2)), 1.0);
}
