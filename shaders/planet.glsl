// What the shaders know of one planet. `PlanetBlock` in src/planet/block.rs fills it in.
// Everything is in the planet's own axes, where it is a unit sphere at the origin.

layout(std140) uniform Planet {
    mat4 model_to_clip;
    mat4 tint;             // turns the palette's hues
    vec3 eye;
    float relief;          // a point's distance from the centre is 1 + relief x height
    vec3 sun;              // the direction towards it
    float sea;             // the surface is flat below this height
    vec3 air;              // how much of each colour it scatters, straight down
    float shore;           // the height that gets the colour of the coast
    vec3 heights_layout;   // the scale of v in the height map, then the offsets of u and v
    float heights_level;   // the mipmap whose texels are about a pixel wide
    float heights_step;    // the angle of one such texel
    float colours_level;   // the same mipmap of a world map
    float deepest;         // the height that gets the colour of the deepest sea
    float fraying;         // how far the heights of the far side move the belts of climate
    float polish;          // 0 for the broad glint of waves, 1 for glass
    float glow;            // how much the shiny parts glow by themselves
    int detail_level;
    float markings_level;  // the mipmap of the clouds and the climate
    float cloud_cover;
    float air_floor;       // the radius that the air rests on
    float air_height;      // over this height it thins to 1/e
    float limb_darkening;
    vec3 zenith;           // the world's +Y
    float steepening;      // slopes are lit as if they were this many times as steep
    vec3 water_colour;     // of its rivers and lakes, in sRGB
    float chill;           // the °C that the air loses up to height 1
    vec4 ring;             // its inner and outer radius, and its seed
    vec4 eclipser;         // the centre and the radius of a ball that may hide the sun
};

// Only shaders for patches read this. It is 0 where they take over from the sphere, and soon 1.
uniform float closeness;
