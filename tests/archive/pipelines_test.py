"""Tests the assignment of automatic bindings and locations, and the checks between pipeline stages."""

import json
import re
import struct
import unittest

from project import ProjectTest

PIPELINE = "[pipeline.p]\nstages = ['fs', 'vs']\n"
OP_NAME, OP_DECORATE = 5, 71
LOCATION, BINDING, DESCRIPTOR_SET = 30, 33, 34


def make_glsl(declarations: str, body: str = "") -> str:
    return f"#version 450\n{declarations}\nvoid main() {{\n{body}\n}}\n"


def make_sampling_glsl(declarations: str, *textures: str) -> str:
    """Returns a vertex or fragment shader that samples `textures`."""
    total = " + ".join(f"texture({name}, vec2(0))" for name in textures)
    return make_glsl(declarations + "\nout vec4 o;", f"o = {total};")


def make_pipelines(*stage_lists: list[str]) -> str:
    return "".join(f"[pipeline.p{index}]\nstages = {stages}\n" for index, stages in enumerate(stage_lists))


def read_decorations(module: bytes, decoration: int) -> dict[str, int]:
    """Returns the operand of each such decoration, keyed by the OpName of its target."""
    words = struct.unpack(f"<{len(module) // 4}I", module)
    names, found, offset = {}, {}, 5
    while offset < len(words):
        opcode, count = words[offset] & 0xFFFF, words[offset] >> 16
        if opcode == OP_NAME:
            names[words[offset + 1]] = module[4 * offset + 8:].split(b"\0")[0].decode()
        elif opcode == OP_DECORATE and words[offset + 2] == decoration:
            found[words[offset + 1]] = words[offset + 3]
        offset += count
    return {names[target].split(".")[-1]: value for target, value in found.items()}


class SlotsTest(ProjectTest):
    def write_project(self, sources: dict[str, str], extra: str = "", options: dict[str, str] | None = None) -> None:
        """Writes a manifest in which each source file is a shader named after its stem."""
        manifest = ""
        for path, text in sources.items():
            self.write(f"shaders/{path}", text)
            name = path.split(".")[0]
            manifest += f"[shader.{name}]\nsources = '{path}'\n{(options or {}).get(name, '')}\n"
        self.write("shaders/game.toml", manifest + extra)

    def get_slots(self, variant: str, decoration: int) -> dict[str, int]:
        """Cooks, reads the decorations from the module, and asserts that the reflection agrees."""
        self.cook("--config", "debug", "--validate")
        self.tool("extract", "out/game.spvpack", "-o", "modules")
        found = read_decorations(self.read(f"modules/{variant}.spv"), decoration)
        key = {LOCATION: "location", BINDING: "binding", DESCRIPTOR_SET: "set"}[decoration]
        for listed in json.loads(self.tool("list", "out/game.spvpack", "--json", "--reflection")):
            if ".".join([listed["shader"]] + [f"{k}={json.dumps(v)}" for k, v in listed["options"].items()]) != variant:
                continue
            for kind in ("descriptors", "inputs", "outputs"):
                for variable in listed["reflection"][kind]:
                    if key in variable and variable["name"] in found:
                        self.assertEqual(variable[key], found[variable["name"]], variable)
        return found

    def merge_shards(self, status: int = 0) -> str:
        for shard in ("1", "2"):
            self.cook("--shard", f"{shard}/2", output=f"shard{shard}")
        return self.tool("merge", "shard1/game.spvpack", "shard2/game.spvpack", "-o", "merged", status=status)

    def assert_rejected(self, *parts: str) -> None:
        output = self.cook(status=1)
        for part in parts:
            self.assertIn(part, output)
        self.assertFalse((self.root / "out/game.spvpack").exists())


class BindingsTest(SlotsTest):
    def test_follow_the_order_of_declaration_over_all_variants(self) -> None:
        declarations = "#ifdef A\nuniform sampler2D a;\n#endif\n#ifdef B\nuniform sampler2D b;\n#endif\n"
        declarations += "uniform sampler2D unused; uniform sampler2D c; layout(binding = 1) uniform sampler2D bound;"
        self.write_project({"fs.frag": make_glsl(declarations + "out vec4 o;", "o = texture(c, vec2(0));")},
                           options={"fs": "options.B = [false, true]\noptions.A = [false, true]"})
        self.assertEqual(self.get_slots("fs.B=true.A=true", BINDING), {"a": 0, "bound": 1, "b": 2, "unused": 3, "c": 4})
        self.assertEqual(self.get_slots("fs.B=false.A=false", BINDING), {"bound": 1, "unused": 3, "c": 4})
        debug_header = self.read("out/game.hpp")
        self.cook()
        self.assertEqual(self.read("out/game.hpp"), debug_header)

    def test_are_shared_by_name_across_stages_and_languages(self) -> None:
        self.write_project({
            "vs.vert": make_glsl("uniform Model { mat4 m; } model; uniform Camera { vec4 eye; } camera;",
                                 "gl_Position = model.m * camera.eye;"),
            "fs.frag.hlsl": "Texture2D albedo; struct C { float4 eye; }; ConstantBuffer<C> camera;\n"
                            "float4 main() : SV_Target { return albedo[uint2(0, 0)] + camera.eye; }"}, PIPELINE)
        vertex, fragment = self.get_slots("vs", BINDING), self.get_slots("fs", BINDING)
        self.assertEqual(vertex["camera"], fragment["camera"])
        self.assertEqual(sorted({*vertex.values(), *fragment.values()}), [0, 1, 2])

    def test_an_explicit_set_and_binding_propagate_to_other_stages(self) -> None:
        self.write_project({
            "vs.vert": make_glsl("layout(set = 2, binding = 7) uniform Camera { vec4 eye; } a;",
                                 "gl_Position = a.eye;"),
            "fs.frag": make_glsl("uniform Camera { vec4 eye; } b; out vec4 o;", "o = b.eye;")}, PIPELINE)
        self.assertEqual((self.get_slots("fs", DESCRIPTOR_SET), self.get_slots("fs", BINDING)), ({"b": 2}, {"b": 7}))

    def test_different_default_uniform_blocks_get_different_bindings(self) -> None:
        self.write_project({"vs.vert.hlsl": "float4 origin; float4 main() : SV_Position { return origin; }",
                            "fs.frag.hlsl": "float4 tint; float4 main() : SV_Target { return tint; }"}, PIPELINE)
        listed = json.loads(self.cook() and self.tool("list", "out/game.spvpack", "--json", "--reflection"))
        self.assertEqual([variant["reflection"]["descriptors"][0]["binding"] for variant in listed], [0, 1])

    CONFLICT = "Texture2D t : register(t0);\ncbuffer B : register(b0) { float4 v; };\n"

    def test_a_conflict_within_a_shader_shows_both_declarations(self) -> None:
        self.write_project({"fs.frag.hlsl":
                            self.CONFLICT + "float4 main() : SV_Target { return t[uint2(0, 0)] + v; }"})
        self.assert_rejected("fs.frag.hlsl:2:9: error: shader 'fs' uses both the uniform buffer 'B' and the sampled "
                             "image 't' at set 0, binding 0", "fs.frag.hlsl:1:11: note:", "Texture2D t : register(t0);")

    def test_aliases_that_vulkan_allows_are_accepted(self) -> None:
        self.write_project({
            "unused.frag.hlsl": self.CONFLICT + "float4 main() : SV_Target { return v; }",
            "mutable.frag.hlsl": self.CONFLICT + "float4 main() : SV_Target { return t[uint2(0, 0)] + v; }",
            "paired.frag.hlsl": "Texture2D t : register(t0); SamplerState s : register(s0);\n"
                                "float4 main() : SV_Target { return t.Sample(s, 0); }",
            "aliases.comp": make_glsl("layout(binding = 0) buffer A { uint a; }; "
                                      "layout(binding = 0) buffer B { float b; };",
                                      "b = float(a);"),
            "heap.comp.hlsl": "[numthreads(1, 1, 1)] void main() { Texture2D<float> t = ResourceDescriptorHeap[0];\n"
                              "RWStructuredBuffer<float> b = ResourceDescriptorHeap[1]; b[0] = t[uint2(0, 0)]; }",
        }, options={"mutable": "mutable_descriptors = true"})
        self.assertIn("5 variants", self.cook())

    def test_a_conflict_between_stages(self) -> None:
        self.write_project({
            "vs.vert": make_glsl("layout(binding = 3) uniform Camera { vec4 eye; };", "gl_Position = eye;"),
            "fs.frag": make_glsl("layout(binding = 3) uniform sampler2D t; out vec4 o;", "o = texture(t, vec2(0));")},
                           PIPELINE)
        self.assert_rejected("fs.frag:2:", "pipeline 'p' uses both", "vs.vert:2:", "'Camera' is declared here, in 'vs'")

    def test_a_block_that_differs_between_stages(self) -> None:
        self.write_project({
            "vs.vert": make_glsl("uniform Camera { mat4 view; vec4 eye; };", "gl_Position = view * eye;"),
            "fs.frag": make_glsl("uniform Camera { vec4 eye; }; out vec4 o;", "o = eye;")}, PIPELINE)
        self.assert_rejected("member 'eye' of block 'Camera' is 'float4' at offset 0 in 'fs', "
                             "but 'float4' at offset 64 in 'vs'", "vs.vert:2:")

    def test_a_name_is_not_shared_through_a_shader_that_does_not_declare_it(self) -> None:
        self.write_project({
            "vs.vert": make_glsl(""),
            "blit.frag": make_sampling_glsl("layout(binding = 0) uniform sampler2D source;", "source"),
            "fs.frag": make_sampling_glsl("layout(binding = 0) uniform sampler2D depth; uniform sampler2D source;",
                                          "depth", "source")}, PIPELINE + make_pipelines(["vs", "blit"]))
        self.assertEqual(self.get_slots("fs", BINDING), {"depth": 0, "source": 1})

    def test_pipelines_that_share_a_vertex_shader_reuse_bindings(self) -> None:
        sources = {f"f{i}.frag": make_sampling_glsl(f"uniform sampler2D t{i};", f"t{i}") for i in range(20)}
        self.write_project({"vs.vert": make_sampling_glsl("uniform sampler2D height;", "height"), **sources},
                           make_pipelines(*(["vs", f"f{i}"] for i in range(20))))
        self.assertEqual(self.get_slots("f19", BINDING), {"t19": 1})

    def test_an_automatic_binding_that_would_alias_is_an_error(self) -> None:
        self.write_project({
            "vs.vert": make_sampling_glsl("layout(binding = 0) uniform sampler2D source;", "source"),
            "fs.frag": make_sampling_glsl("layout(binding = 0) uniform sampler2D depth;\nuniform sampler2D source;",
                                          "depth", "source")}, PIPELINE)
        self.assert_rejected("fs.frag:3:19: error: in shader 'fs', 'source' must have set 0, binding 0",
                             "there it aliases 'depth'", "fs.frag:2:39: note:")

    def test_an_automatic_binding_may_follow_a_deliberate_alias(self) -> None:
        self.write_project({
            "vs.vert": make_sampling_glsl("layout(binding = 2) uniform sampler2D a; "
                                          "layout(binding = 2) uniform sampler2D b;",
                                          "a", "b"),
            "fs.frag": make_sampling_glsl("uniform sampler2D a;", "a")}, PIPELINE)
        self.assertEqual(self.get_slots("fs", BINDING), {"a": 2})

    def test_one_name_with_two_image_types_is_an_error(self) -> None:
        self.write_project({"vs.vert": make_sampling_glsl("uniform sampler2D map;", "map"),
                            "fs.frag": make_glsl("uniform samplerCube map; out vec4 o;",
                                                 "o = texture(map, vec3(1));")}, PIPELINE)
        self.assert_rejected("'map' has different image types in 'fs' and in 'vs'")

    def test_a_uniform_block_and_a_buffer_block_may_have_one_name(self) -> None:
        self.write_project({
            "vs.vert": make_glsl("readonly buffer Data { vec4 b; } storage;", "gl_Position = storage.b;"),
            "fs.frag": make_glsl("layout(binding = 0) uniform Data { vec4 a; } constants;\n"
                                 "readonly buffer Data { vec4 b; } storage; out vec4 o;",
                                 "o = constants.a + storage.b;")},
                           PIPELINE)
        self.assertEqual(self.get_slots("fs", BINDING), {"constants": 0, "storage": 1})
        self.assertEqual(self.get_slots("vs", BINDING), {"storage": 1})

    def list_bindings(self) -> list[list[int]]:
        self.cook()
        listed = json.loads(self.tool("list", "out/game.spvpack", "--json", "--reflection"))
        return [[each["binding"] for each in variant["reflection"]["descriptors"]] for variant in listed]

    def test_default_uniform_blocks_share_a_binding_only_if_compatible(self) -> None:
        for members, binding in (("float4 scale; float4 offset;", 0), ("float4 scale;", 0),
                                 ("float4 scale; float4 tint;", 1)):
            self.write_project({
                "vs.vert.hlsl": "float4 scale; float4 offset; float4 main() : SV_Position { return scale + offset; }",
                "fs.frag.hlsl": members + "float4 main() : SV_Target { return scale; }"}, PIPELINE)
            self.assertEqual(self.list_bindings(), [[0], [binding]], members)

    def test_the_views_of_a_descriptor_heap_share_its_binding(self) -> None:
        self.write_project({"heap.comp.hlsl":
                            "Texture2D<float> a; [numthreads(1, 1, 1)] void main() {\n"
                            "Texture2D<float> t = ResourceDescriptorHeap[0];"
                            "Texture3D<float> v = ResourceDescriptorHeap[1];"
                            "RWStructuredBuffer<float> b = ResourceDescriptorHeap[2];\n"
                            "b[0] = t[uint2(0, 0)] + v[uint3(0, 0, 0)] + a[uint2(0, 0)]; }"})
        self.assertEqual(self.list_bindings()[0][:4], [0, 1, 1, 1])

    def test_a_set_beyond_the_guaranteed_count_is_a_warning(self) -> None:
        sources = {"vs.vert": make_sampling_glsl("layout(set = 4, binding = 0) uniform sampler2D a;", "a"),
                   "fs.frag": make_sampling_glsl("uniform sampler2D a;", "a")}
        self.write_project(sources, PIPELINE)
        self.assertIn("descriptor set 4, but Vulkan guarantees only 4 sets [-Wdevice-limit]", self.cook())
        self.write_project(sources, PIPELINE, {"fs": "target = 'vulkan1.4'"})
        self.assertNotIn("warning", self.cook())


class BlockLayoutsTest(SlotsTest):
    def write_blocks(self, vertex: str, fragment: str, options: str = "") -> None:
        """Each argument declares a block with the member `common_`."""
        self.write_project({"vs.vert": make_glsl(vertex, "gl_Position = common_;"),
                            "fs.frag": make_glsl(fragment + "\nout vec4 o;", "o = common_;")},
                           PIPELINE, {"vs": options, "fs": options})

    def test_nested_structs_are_compared(self) -> None:
        scene = "uniform Scene { vec4 common_; Light lights[2]; };"
        self.write_blocks("struct Light { vec4 position; vec4 color; };" + scene,
                          "struct Light { vec4 color; vec4 position; };" + scene)
        self.assert_rejected("member 'color' of 'Light' in block 'Scene' is 'float4' at offset 0 in 'fs'")

    def test_different_members_must_not_overlap(self) -> None:
        self.write_blocks("uniform Scene { vec4 common_; vec4 tint; };",
                          "uniform Scene { vec4 common_; layout(offset = 24) float depth; };")
        self.assert_rejected("member 'depth' of block 'Scene' ('float' at offset 24 in 'fs') overlaps member 'tint'")

    def test_a_stage_may_omit_members_and_use_padding(self) -> None:
        self.write_blocks("uniform Scene { vec4 common_; vec3 tint; layout(offset = 32) vec4 tail[4]; };",
                          "uniform Scene { vec4 common_; layout(offset = 28) float depth; vec4 tail[2]; };")
        self.assertNotIn("warning", self.cook())

    def test_only_paired_variants_are_compared(self) -> None:
        block = "uniform Scene {\n#ifdef FOG\nvec4 fog;\n#endif\nvec4 common_; };"
        self.write_blocks(block.replace("FOG", "MIST"), block, "options.FOG = [false, true]")
        self.assert_rejected("'fs' with FOG=true")
        self.write_blocks(block, block, "options.FOG = [false, true]")
        self.assertIn("4 variants", self.cook())

    def test_push_constant_blocks_with_different_names_give_a_warning(self) -> None:
        self.write_blocks("layout(push_constant) uniform A { vec4 common_; vec4 scale; };",
                          "layout(push_constant) uniform B { vec4 common_; uint index; };")
        self.assertRegex(self.cook(), "warning: .*'index' of block 'B'.* overlaps .*-Wpush-constant-overlap")

    def test_a_glsl_block_is_compared_with_the_hlsl_buffer_of_its_instance_name(self) -> None:
        self.write_project({
            "vs.vert": make_glsl("uniform Camera { vec4 eye; } camera;", "gl_Position = camera.eye;"),
            "fs.frag.hlsl": "struct C { int4 eye; }; ConstantBuffer<C> camera;\n"
                            "float4 main() : SV_Target { return camera.eye; }"}, PIPELINE)
        self.assert_rejected("member 'eye' of block 'camera' is 'int4'")


class RayPipelinesTest(SlotsTest):
    HEADER = "#version 460\n#extension GL_EXT_ray_tracing : require\n"
    GENERATOR = HEADER + """struct Payload { vec3 color;
#ifdef WIDE
vec3 normal;
#endif
float t; };
layout(location = 0) rayPayloadEXT Payload payload;
layout(location = 1) callableDataEXT uint data;
uniform accelerationStructureEXT scene;
void main() { traceRayEXT(scene, 0, 255, 0, 0, 0, vec3(0), 0, vec3(1), 1, 0); executeCallableEXT(0, 1); }
"""

    def write_miss_shader(self, members: str, options: dict[str, str] | None = None) -> None:
        miss = f"struct Payload {{ {members} }};\nrayPayloadInEXT Payload p;\nvoid main() {{ p.t = 0; }}"
        self.write_project({"gen.rgen": self.GENERATOR, "miss.rmiss": self.HEADER + miss},
                           make_pipelines(["gen", "miss"]),
                           options)

    def test_an_incoming_payload_must_match_an_outgoing_one(self) -> None:
        self.write_miss_shader("vec4 color; float t;")
        expected = ("miss.rmiss:4:25: error: in pipeline 'p0', incoming ray payload 'p' of 'miss' has type "
                    "'Payload {f32x4, f32}'", "gen.rgen:8:44: note: 'gen' passes type 'Payload {f32x3, f32}'")
        self.assert_rejected(*expected)
        self.assertIn(expected[0], self.merge_shards(status=1))
        self.write_miss_shader("vec3 renamed; float t;")
        self.assertIn("2 variants", self.cook())

    def test_each_paired_variant_must_agree_on_the_payload(self) -> None:
        option = "options.WIDE = [false, true]"
        self.write_miss_shader("vec3 color; float t;", {"gen": option})
        self.assert_rejected("'gen' with WIDE=true passes type 'Payload {f32x3, f32x3, f32}'")
        self.write_miss_shader("vec3 color;\n#ifdef WIDE\nvec3 n;\n#endif\nfloat t;", {"gen": option, "miss": option})
        self.assertIn("4 variants", self.cook())

    def test_hlsl_payloads_and_callable_data_are_checked(self) -> None:
        source = ('struct P { float3 c; float t; }; struct D { TYPE d; };\n'
                  '[shader("miss")] void miss(inout P p) { p.t = 0; }\n'
                  '[shader("callable")] void call(inout D d) { d.d = 0; }')
        for type_name, status in (("float", 1), ("uint", 0)):
            self.write_project({"gen.rgen": self.GENERATOR, "lib.hlsl": source.replace("TYPE", type_name)},
                               make_pipelines(["gen", "lib"]), {"lib": "stage = 'library'"})
            self.assertEqual(self.cook(status=status).count("error: in pipeline 'p0', incoming callable data"), status)

    def test_blocks_are_compared_between_any_two_of_many_stages(self) -> None:
        def write_stages(odd_type: str) -> None:
            template = self.HEADER + "rayPayloadInEXT vec4 p; uniform Scene { %s a; }; void main() { p = vec4(a); }"
            self.write_project({f"s{i}.rmiss": template % (odd_type if i == 5 else "vec4") for i in range(9)},
                               make_pipelines([f"s{i}" for i in range(9)]))

        write_stages("ivec4")
        self.assert_rejected("'int4' at offset 0 in 's5'")
        write_stages("vec4")
        self.assertIn("9 variants", self.cook())


class LocationsTest(SlotsTest):
    PRODUCER = make_glsl("out mat3 basis;\nout vec2 uv;\nout vec4 tint;",
                         "basis = mat3(1); uv = vec2(0); tint = vec4(1);")

    def write_consumer(self, declarations: str, value: str) -> None:
        self.write_project({"vs.vert": self.PRODUCER,
                            "fs.frag": make_glsl(declarations + "\nout vec4 o;", f"o = {value};")},
                           PIPELINE)

    def test_match_by_name(self) -> None:
        self.write_consumer("in vec4 tint; in vec2 uv;", "tint + uv.x")
        self.assertEqual(self.get_slots("fs", LOCATION), {"uv": 3, "tint": 4, "o": 0})

    def test_explicit_locations_propagate_to_other_stages(self) -> None:
        self.write_consumer("layout(location = 1) in vec4 tint; in vec2 uv;", "tint + uv.x")
        self.assertEqual(self.get_slots("vs", LOCATION), {"tint": 1, "basis": 2, "uv": 5})

    def test_match_by_semantic(self) -> None:
        self.write_project({
            "vs.vert.hlsl": "void main(out float2 a : TEXCOORD0, out float3 b : Normal) { a = 0; b = 1; }",
            "fs.frag.hlsl": "float4 main(float3 n : NORMAL0, float2 t : TEXCOORD) : SV_Target { return n.x + t.x; }"},
                           PIPELINE)
        found = self.get_slots("fs", LOCATION)
        self.assertEqual((found["t"], found["n"]), (0, 1))

    def test_match_across_languages_by_name_semantic_or_position(self) -> None:
        self.write_project({
            "vs.vert": make_glsl("out float depth; out vec2 uv; out vec3 normal;",
                                 "depth = 0; uv = vec2(0); normal = uv.xxx;"),
            "fs.frag.hlsl": "float4 main(float z : Z, float3 n : NORMAL, float2 uv : TEXCOORD) : SV_Target\n"
                            "{ return z + n.x + uv.x; }"}, PIPELINE)
        vertex, fragment = self.get_slots("vs", LOCATION), self.get_slots("fs", LOCATION)
        self.assertEqual([fragment[name] for name in ("z", "uv", "n")],
                         [vertex[name] for name in ("depth", "uv", "normal")])

    def test_match_blocks_through_a_geometry_stage(self) -> None:
        self.write_project({
            "vs.vert": make_glsl("out float first; out Data { vec2 uv; vec4 tint; } v;", "first = 1; v.uv = vec2(0);"),
            "gs.geom": make_glsl("layout(points) in; layout(points, max_vertices = 1) out;\n"
                                 "in Data { vec2 uv; vec4 tint; } g[]; out float spare; out vec2 uv;", "uv = g[0].uv;"),
            "fs.frag": make_glsl("in vec2 uv; out vec4 o;", "o = uv.xyxy;")}, PIPELINE.replace("'vs'", "'vs', 'gs'"))
        self.assertEqual(self.get_slots("gs", LOCATION), {"g": 1, "spare": 0, "uv": 1})
        self.assertEqual(self.get_slots("fs", LOCATION)["uv"], 1)

    def test_an_input_that_nothing_writes(self) -> None:
        self.write_consumer("in vec4 tnit;", "tnit")
        self.assert_rejected("fs.frag:2:9: error: in pipeline 'p', 'fs' reads input 'tnit', which 'vs' does not write",
                             "vs.vert:4:10: note: the most similar output is 'tint'")

    def test_an_output_that_is_declared_and_never_written(self) -> None:
        self.write_project({"vs.vert": make_glsl("out vec4 tint;"),
                            "fs.frag": make_glsl("in vec4 tint; out vec4 o;", "o = tint;")},
                           PIPELINE)
        self.assert_rejected("'vs' declares but never writes")

    def test_an_input_that_is_not_read_is_only_a_warning(self) -> None:
        self.write_consumer("layout(location = 9) in vec4 extra;", "vec4(1)")
        self.assertIn("warning: in pipeline 'p', 'fs' declares input 'extra' at location 9", self.cook())

    def test_a_type_that_differs(self) -> None:
        for declaration, name in (("in vec3 tint;", "float3"), ("flat in ivec4 tint;", "int4")):
            self.write_consumer(declaration, "vec4(tint.x)")
            self.assert_rejected(f"input 'tint' of type '{name}'", "from the type 'float4'", "vs.vert:4:10: note:")

    def test_only_variants_whose_shared_options_agree_are_checked_together(self) -> None:
        sources = {"vs.vert": make_glsl("#ifdef FOG\nout float fog;\n#endif", "#ifdef FOG\nfog = 1;\n#endif"),
                   "fs.frag": make_glsl("out vec4 o;\n#ifdef FOG\nin float fog;\n#endif",
                                        "#ifdef FOG\no.x = fog;\n#endif")}
        self.write_project(sources, PIPELINE, {"fs": "options.FOG = [false, true]"})
        self.assert_rejected("'fs' with FOG=true reads input 'fog'")
        self.write_project(sources, PIPELINE,
                           {"fs": "options.FOG = [false, true]", "vs": "options.FOG = [true, false]"})
        self.assertIn("4 variants", self.cook())

    def test_an_output_cannot_follow_two_stages_that_disagree(self) -> None:
        consumers = {f"{name}.frag": make_glsl(f"layout(location = {location}) in vec4 tint; out vec4 o;", "o = tint;")
                     for name, location in (("fs", 0), ("other", 1))}
        self.write_project({"vs.vert": self.PRODUCER, **consumers},
                           PIPELINE + "[pipeline.q]\nstages = ['vs', 'other']\n")
        self.assert_rejected("cannot match both location 1 in 'other' and location 0 in 'fs'")

    def test_warning_settings_apply_to_cooks_and_merges(self) -> None:
        sources = {"vs.vert": make_glsl(""), "fs.frag": make_glsl("in vec4 extra;")}
        for setting, severities in (("silence = true", []), ("disable = ['unwritten-input']", []),
                                    ("disable = ['device-limit']", ["warning"]), ("as_errors = true", ["error"]),
                                    ("errors = ['unwritten-input']", ["error"])):
            self.write_project(sources, PIPELINE, {"fs": f"warnings.{setting}"})
            status = 1 if severities == ["error"] else 0
            for output in (self.cook(status=status), self.merge_shards(status)):
                self.assertEqual(re.findall(r"(\w+): in pipeline .*\[-Wunwritten-input]", output), severities, setting)

    def test_pipelines_that_share_a_fragment_shader_reuse_locations(self) -> None:
        sources = {f"v{i}.vert": make_glsl(f"out vec2 uv; out vec4 data{i};", "uv = vec2(0);") for i in range(20)}
        self.write_project({**sources, "fs.frag": make_glsl("in vec2 uv;")},
                           make_pipelines(*([f"v{i}", "fs"] for i in range(20))))
        self.assertEqual(self.get_slots("v19", LOCATION), {"uv": 0, "data19": 1})

    def test_outputs_of_different_variants_share_a_location_unless_an_input_meets_both(self) -> None:
        sources = {"vs.vert": make_glsl("#ifdef A\nout vec4 a;\n#else\nout float b;\n#endif"), "fs.frag": make_glsl("")}
        self.write_project(sources, PIPELINE, {"vs": "options.A = [true, false]"})
        self.assertEqual(self.get_slots("vs.A=false", LOCATION), {"b": 0})
        self.write_project(sources | {"fs.frag": make_glsl("in vec4 a;")}, PIPELINE,
                           {"vs": "options.A = [true, false]"})
        self.assertEqual(self.get_slots("vs.A=false", LOCATION), {"b": 1})

    def test_an_automatic_input_cannot_follow_outputs_that_swap_locations(self) -> None:
        self.write_project({
            "vs.vert": make_glsl("layout(location = N) out vec4 a; layout(location = 1 - N) out vec4 b;",
                                 "a = vec4(0);"),
            "fs.frag": make_glsl("in vec4 a; out vec4 o;", "o = a;")}, PIPELINE, {"vs": "options.N = [0, 1]"})
        self.assert_rejected("has input 'a' at location 0, but 'vs' with N=1 writes it at location 1")

    def test_a_location_beyond_the_guaranteed_count_is_a_warning(self) -> None:
        self.write_project({"vs.vert": make_glsl("out vec4 a[15]; out vec4 b; layout(location = 20) out vec4 c;")})
        self.assertNotIn("warning", self.cook())
        self.write_project({"vs.vert": make_glsl("out vec4 a[16]; out vec4 b;")})
        self.assertIn("vs.vert:2:26: warning: output 'b' of 'vs' automatically occupies location 16, but Vulkan "
                      "guarantees only 16 locations for the outputs of a vertex shader [-Wdevice-limit]", self.cook())

    def test_invalid_stage_combinations_are_rejected(self) -> None:
        self.write_project({"vs.vert": make_glsl(""), "fs.vert": make_glsl("")}, PIPELINE)
        self.assert_rejected("'p'", "vertex")
        self.write_project({"vs.vert": make_glsl(""), "fs.frag": make_glsl("")}, PIPELINE,
                           {"vs": "options.N = [1]", "fs": "options.N = [2]"})
        self.assert_rejected("no variants whose shared options agree")


if __name__ == "__main__":
    unittest.main()
