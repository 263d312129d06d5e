#version 330 core
// A glass marble. The line of sight bends as it enters (Snell's law, lesson 27), passes swirls of colour
// on shells within, and bends again as it leaves. The surface mirrors the room.

#define NO_BELTS

#include "planet.glsl"
#include "heights.glsl"
#include "palette.glsl"
#include "light.glsl"

in Vertex {
    vec3 direction;
    vec3 colour;
    vec2 uv;
} vertex;

out vec4 pixel;

const float INDEX = 1.5;
const int SHELLS = 3;
// A quick picture leaves out their far sides.
#ifdef FINE
const int FIRST_HIT = 0;
#else
const int FIRST_HIT = SHELLS;
#endif
const float SWING = 1.1, WAVINESS = 0.11, RIBBON_WIDTH = 0.3;
// The bend makes the inside look 1.5 times as large, so a shell of two thirds would fill the marble.
const float OUTERMOST = 0.58, SHELL_GAP = 0.15;

// A dim room with a pale table, and a window of four panes where the sun is.
vec3 room(vec3 ray, float blur) {
    const vec3 TABLE = vec3(0.5, 0.45, 0.38), WALL = vec3(0.012, 0.016, 0.024), CEILING = vec3(0.05, 0.06, 0.085);
    float rise = dot(ray, zenith);
    vec3 light = mix(TABLE * (0.12 + 0.88 * rise * rise), mix(WALL, CEILING, rise * rise), smoothstep(-0.03 - blur, 0.03 + blur, rise));

    vec3 across = normalize(cross(zenith, sun) + 1e-6);
    vec2 pane = abs(vec2(dot(ray, across), dot(ray, cross(sun, across)))) / max(dot(ray, sun), 0.01);
    vec2 inside = smoothstep(0.02 - blur, 0.02 + blur, pane) * smoothstep(-blur, blur, vec2(0.34, 0.42) - pane);
    return light + to_linear(backdrop) + 14.0 * SUNLIGHT * inside.x * inside.y + 0.9 * smoothstep(0.5, 1.0, dot(ray, sun));
}

// Schlick's fit to Fresnel's equations (lesson 42).
float mirrored_share(float facing) {
    return 0.04 + 0.96 * pow(1.0 - facing, 5.0);
}

// The colour of a ribbon on a shell, and how much it hides. Each shell has the pattern turned another way.
vec4 ribbon(vec3 point, int shell, vec3 ray) {
    vec3 up = normalize(point), turned = shell == 0 ? up : shell == 1 ? up.yzx : up.zxy;
    vec2 uv = map_coordinates(turned);
    // It runs round the shell like the seam of a tennis ball, and the heights make it wave.
    float across = turned.y + SWING * turned.x * turned.z + WAVINESS * height_at(uv), soft = min(fwidth(across), 0.1) + 0.01;
    vec3 albedo = to_linear(ground_colour(uv, across + 0.15, vec3(0.5), 1.0).rgb);
    float cover = smoothstep(-soft, soft, RIBBON_WIDTH + 0.06 * float(shell) - abs(across));
    // Milky glass lets the light through, so even its far side glows.
    return vec4(albedo * SUNLIGHT * (0.5 + 0.38 * dot(up * -sign(dot(up, ray)), sun)), 0.94 * cover);
}

void main() {
    vec3 normal = normalize(vertex.direction), sight = normalize(normal - eye);
    float facing = clamp(-dot(normal, sight), 0.0, 1.0), blur = min(2.0 * length(fwidth(normal)), 0.2) + 0.006;
    vec3 ray = refract(sight, normal, 1.0 / INDEX);
    float half_chord = -dot(normal, ray), miss = 1.0 - half_chord * half_chord;
    vec3 middle = normal + ray * half_chord, exit = middle + ray * half_chord;

    // Beer's law: the glass takes its share of each colour for every step through it.
    vec3 stain = to_linear(ground_colour(vec2(0.5), -0.1, vec3(0.5), 1.0).rgb);
    vec3 clear = pow(0.1 + 0.9 * stain, vec3(0.7 * half_chord));
    // The far side gathers the window into a bright spot, like a lens.
    float caustic = 1.6 * pow(max(dot(normal, normalize(-sun - 1.3 * sight)), 0.0), 26.0);
    vec3 light = clear * (min(room(refract(ray, -exit, INDEX), 3.0 * blur), 2.0) + 0.006 + caustic);

    // From the back to the front: in through each shell's far side, and out through its near side.
    for (int hit = FIRST_HIT; hit < 2 * SHELLS; hit++) {
        int shell = hit < SHELLS ? hit : 2 * SHELLS - 1 - hit;
        float radius = OUTERMOST - SHELL_GAP * float(shell), depth = sqrt(max(radius * radius - miss, 0.0));
        vec4 colour = ribbon(middle + ray * (hit < SHELLS ? depth : -depth), shell, ray);
        vec3 dimmed = colour.rgb * (hit < SHELLS ? 0.55 * clear : sqrt(sqrt(clear)));
        light = mix(light, dimmed, colour.a * smoothstep(0.0, 0.12, depth));
    }
    pixel = for_target(mix(light, 1.6 * room(reflect(sight, normal), blur), mirrored_share(facing)), 1.0);
}
