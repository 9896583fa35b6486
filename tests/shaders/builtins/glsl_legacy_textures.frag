#version 120
// options: target=opengl
uniform sampler2D colors;
uniform sampler2DShadow depths;
uniform sampler1D ramp;
uniform sampler3D volume;
uniform samplerCube sky;
varying vec3 p;
void main() {
    gl_FragColor = texture2D(colors, p.xy) * shadow2D(depths, p);
    gl_FragColor += texture1D(ramp, p.x) + texture3D(volume, p, 1.0) + textureCube(sky, p);
}
// spirv: OpImageSampleImplicitLod
// spirv: OpImageSampleDrefImplicitLod
