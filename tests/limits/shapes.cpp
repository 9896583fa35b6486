#include "limits/shapes.h"

#include "random/program.h"
#include "support/text.h"

namespace shadercook::test {

namespace {

uint32_t returnOne(uint32_t) { return 1; }
uint32_t returnSize(uint32_t n) { return n; }
uint32_t returnSizePlusOne(uint32_t n) { return n + 1; }
uint32_t returnPowerOfTwo(uint32_t n) { return 1U << n; }

using enum Growth;
constexpr Language kHlsl = Language::Hlsl;

// clang-format off
constexpr Shape kShapes[] = {
    {"sum", Linear, "", "y = y` + x`;", returnSize},
    {"constant_sum", Linear, "", "y = 0u` + 1u`;", returnSize},
    {"float_sum", Linear, "", "float f = float(x); precise float s = 0.0f` + f * f`; y = uint(s);", returnSize},
    {"and_chain", Linear, "", "y = uint(x > 0u` && inputs[1] != @u`);", returnOne},
    {"or_chain", Linear, "", "y = uint(`inputs[1] == @u || `x > 0u);", returnOne},
    {"comma_chain", Linear, "", "`y += x, `y;", returnSize},
    {"conditional_chain", Nested, "", "x *= @u; y = `x == @u ? @u : `0u;", returnSize},
    {"statements", Linear, "", "`y += x;\n`", returnSize},
    {"locals", Linear, "", "uint v0 = y;\n`uint v@ = v$ + x;\n`y = v@;", returnSize},
    {"declarators", Linear, "", "uint v0 = y`, v@ = v$ + x`; y = v@;", returnSize},
    {"scopes", Linear, "", "`{ uint v = x; y += v; }\n`", returnSize},
    {"branches", Linear, "", "`if (inputs[1] < @u) y += x; else outputs[1] = y;\n`", returnSize},
    {"locals_and_branches", Linear, "", "`uint v$ = y; if (inputs[1] < @u) { v$ = x; outputs[1] = $u; }\n``y += v$;\n`", returnSize},
    {"else_if_chain", Linear, "", "x *= @u;\n`if (x == @u) y = @u; else\n`y = 0u;", returnSize},
    {"else_if_returns", Linear, "uint f(uint x) {\n`if (x == @u) return @u; else\n`return 0u; }", "y = f(x * @u);", returnSize},
    {"early_returns", Linear, "uint f(uint x) {\n`if (x == @u) return @u;\n`return 0u; }", "y = f(x * @u);", returnSize},
    {"breaks", Linear, "", "for (;;) {\n`y += x; if (inputs[1] == @u) break;\n`break; }", returnSize},
    {"loops", Linear, "", "`for (uint i$ = 0u; i$ < x; ++i$) y += x;\n`", returnSize},
    {"cases", Linear, "", "switch (x * @u) {\n`case @u: y = @u; break;\n`}", returnSize},
    {"falling_cases", Linear, "", "switch (x) {\n`case @u: y += x;\n`default: break; }", returnSize},
    {"constant_table", Linear, "GLOBAL const uint table[@ + 1] = {0u`, @u`};", "y = table[x * @u];", returnSize},
    {"table_lookups", Linear, "GLOBAL const uint table[@ + 1] = {0u`, 1u`};", "`y += table[@] * table[x];\n`", returnSize},
    {"local_table", Linear, "", "uint table[@ + 1] = {y`, x * @u`}; y = table[x * @u];", returnSize},
    {"array_stores", Linear, "", "uint a[@ + 1]; a[0] = y;\n`a[@] = a[$] + x;\n`y = a[@];", returnSize},
    {"buffer_stores", Linear, "", "`outputs[1 + $ % 1000] = y; y += inputs[0];\n`", returnSize},
    {"members", Linear, "struct S {\n`uint m$;\n`};", "S s;\n`s.m$ = x; y += s.m$;\n`", returnSize},
    {"structs", Linear, "`struct S$ { uint m; };\n`", "`S$ s$ = {x}; y += s$.m;\n`", returnSize},
    {"struct_instances", Linear, "template <uint K> struct F { static const uint v = K / K; };",
     "`uint v$ = F<@>::v; y += v$;\n`", returnSize, kHlsl},
    {"explicit_specializations", Linear,
     "template <uint K> struct F;\n`template <> struct F<@> { static const uint v = 1u; };\n`", "`y += F<@>::v;\n`", returnSize, kHlsl},
    {"function_instances", Linear, "template <uint K> uint f(uint x) { return x * K / K; }", "`y += f<@>(x);\n`", returnSize, kHlsl},
    {"globals", Linear, "`GLOBAL uint g$ = 1u;\n`", "`y += g$;\n`", returnSize},
    {"constants", Linear, "GLOBAL const uint c0 = 0u;\n`GLOBAL const uint c@ = c$ + 1u;\n`", "y = c@;", returnSize},
    {"functions", Linear, "`uint f$(uint x) { return x + 1u; }\n`", "`y = f$(y);\n`", returnSize},
    {"call_chain", Linear, "uint f0(uint x) { return x; }\n`uint f@(uint x) { return f$(x) + 1u; }\n`", "y = f@(y);", returnSize},
    {"macros", Linear, "`#define M$(a) ((a) + x)\n`", "`y = M$(y);\n`", returnSize},
    {"macro_chain", Linear, "#define M0 x\n`#define M@ M$\n`", "y = M@;", returnOne},
    {"conditionals", Linear, "#if 0\n`#elif $ < 0\n`#else\n#define Y x\n#endif\n", "y = Y;", returnOne},
    {"condition_sum", Linear, "#if 0` + 1` == @\n#define Y x\n#endif\n", "y = Y;", returnOne},
    {"long_name", Linear, "", "uint v`a` = x; y = v`a`;", returnOne},

    {"parentheses", Nested, "", "y = `(`x`)`;", returnOne},
    {"right_sum", Nested, "", "y = `x + (`x`)`;", returnSizePlusOne},
    {"prefixes", Nested, "", "y = `~~`x;", returnOne},
    {"casts", Nested, "", "y = `(uint)`x;", returnOne, kHlsl},
    {"assignments", Nested, "", "`y = `x;", returnOne},
    {"swizzles", Nested, "", "y = uint2(x, x)`.yx`.x;", returnOne},
    {"subscripts", Nested, "", "y = `inputs[x - `x`]`;", returnOne},
    {"calls", Nested, "", "y = `max(x, `y`)`;", returnOne},
    {"blocks", Nested, "", "`{`y = x;`}`", returnOne},
    {"nested_branches", Nested, "", "`if (inputs[1] < @u) `y = x;", returnOne},
    {"nested_loops", Nested, "", "`do `y = x;` while (y == 0u);`", returnOne},
    {"nested_switches", Nested, "", "`switch (x) { case 1u: `y = x;` }`", returnOne},
    {"dimensions", Nested, "", "uint a`[1]` = `{`x`}`; y = a`[0]`;", returnOne},
    {"nested_structs", Nested, "struct S0 { uint m; };\n`struct S@ { S$ m; };\n`", "S@ a; a`.m`.m = x; S@ b = a; y = b`.m`.m;", returnOne},
    {"array_typedefs", Nested, "typedef uint T0;\n`typedef T$ T@[1];\n`", "T@ a = (T@)x; T@ b = a; y = b`[0]`;", returnOne, kHlsl},
    {"nested_definitions", Nested, "`struct S$ { `uint m;` } m;`", "y = x;", returnOne, kHlsl},
    {"namespaces", Nested, "`namespace n { `static uint v = 1;` }`", "y = `n::`v;", returnOne, kHlsl},
    {"bases", Nested, "struct S0 { uint m; };\n`struct S@ : S$ {};\n`", "S@ s; s.m = x; y = s.m;", returnOne, kHlsl},
    {"template_arguments", Nested, "template <typename T> struct W { T m; };", "`W<`uint` >` w; w`.m` = x; y = w`.m`;", returnOne, kHlsl},
    {"template_recursion", Nested,
     "template <uint N> struct C { static const uint v = C<N - 1>::v + 1; };\n"
     "template <> struct C<0> { static const uint v = 0; };", "y = C<@>::v;", returnSize, kHlsl},
    {"macro_arguments", Nested, "#define M(a) a\n", "y = `M(`x`)`;", returnOne},
    {"nested_conditionals", Nested, "`#if 1\n`#define Y x\n`#endif\n`", "y = Y;", returnOne},
    {"condition_parentheses", Nested, "#if `(`1`)`\n#define Y x\n#endif\n", "y = Y;", returnOne},

    {"macro_doubling", Exponential, "#define M0 + x\n`#define M@ M$ M$\n`", "y = y M@;", returnPowerOfTwo},
    {"argument_doubling", Exponential, "#define M(a) a + a\n", "y = `M(`x`)`;", returnPowerOfTwo},
    {"paste_doubling", Exponential, "#define P(a) a##a\n#define M(a) P(a)\n", "uint `M(`v`)` = x; y = `M(`v`)`;", returnOne},
    {"call_doubling", Exponential, "uint f0(uint x) { return x + 1u; }\n`uint f@(uint x) { return f$(f$(x)); }\n`", "y = f@(y);", returnPowerOfTwo},
    {"resource_call_doubling", Exponential,
     "uint f0(StructuredBuffer<uint> b) { return b[0]; }\n`uint f@(StructuredBuffer<uint> b) { return f$(b) + f$(b); }\n`",
     "y = f@(inputs);", returnPowerOfTwo, kHlsl},
    {"unrolling", Exponential, "", "`UNROLL for (int i$ = 0; i$ < 2; ++i$) `y += x;", returnPowerOfTwo},
    {"struct_doubling", Exponential, "struct S0 { uint a; };\n`struct S@ { S$ a, b; };\n`", "S@ s; s`.a`.a = x; S@ t = s; y = t`.a`.a;", returnOne},
    {"pointer_doubling", Exponential, "struct S0 { uint a; vk::BufferPointer<uint> p; };\n`struct S@ { S$ a, b; };\n`",
     "S@ s; s`.a`.a = x; y = s`.a`.a;", returnOne, kHlsl},
    {"empty_struct_doubling", Exponential, "struct S0 {};\n`struct S@ { S$ a, b; };\n`", "S@ s; S@ t = s; y = x;", returnOne, kHlsl},
    {"struct_instance_doubling", Exponential,
     "template <int N, uint64_t K> struct F { static const uint v = F<N - 1, K * 2>::v + F<N - 1, K * 2 + 1>::v; };\n"
     "template <uint64_t K> struct F<0, K> { static const uint v = 1u; };", "y = F<@, 1>::v;", returnPowerOfTwo, kHlsl},
    {"function_instance_doubling", Exponential,
     "template <int N, uint64_t K> struct F { static uint f(uint x) { return F<N - 1, K * 2>::f(x) + F<N - 1, K * 2 + 1>::f(x); } };\n"
     "template <uint64_t K> struct F<0, K> { static uint f(uint x) { return x; } };", "y = F<@, 1>::f(x);", returnPowerOfTwo, kHlsl},
    {"alias_doubling", Exponential,
     "template <class T, class U> struct P {}; template <class T> using A0 = T;\n`template <class T> using A@ = P<A$<T>, A$<T> >;\n`"
     "template <class T> uint f(A@<T> a, uint x) { return x; }", "A@<int> a; y = f(a, x);", returnOne, kHlsl},
    {"empty_array_doubling", Exponential, "struct E {};", "E a`[2]`; E b`[2]` = a; y = x;", returnOne, kHlsl},
    {"struct_comparison", Exponential, "struct S0 { uint a; };\n`struct S@ { S$ a, b; };\n`S@ s;", "y = uint(s == s);", returnOne, Language::Glsl},
    {"struct_cast", Exponential, "struct S0 { uint a; };\n`struct S@ { S$ a, b; };\n`", "S@ s = (S@)x; y = s`.b`.a;", returnOne, kHlsl},
    {"constant_doubling", Exponential,
     "struct S0 { uint a; }; GLOBAL const S0 c0 = {1u};\n`struct S@ { S$ a, b; }; GLOBAL const S@ c@ = {c$, c$};\n`",
     "S@ s = c@; y = s`.b`.a;", returnOne},
    {"array_doubling", Exponential, "", "uint a`[2]`; a`[x]` = x; uint b`[2]` = a; y = b`[1]`;", returnOne},
};
// clang-format on

void appendNumbered(std::string& text, std::string_view part, uint32_t number) {
    for (const char character : part) {
        if (character == '$' || character == '@') {
            appendText(text, "{}", character == '$' ? number - 1 : number);
        } else {
            text += character;
        }
    }
}

std::string expandPattern(std::string_view pattern, uint32_t size) {
    std::string text;
    for (bool repeated = false;; repeated = !repeated) {
        const size_t end = pattern.find('`');
        for (uint32_t number = repeated ? 1 : size; number <= size; ++number)
            appendNumbered(text, pattern.substr(0, end), number);
        if (end == std::string_view::npos) return text;
        pattern.remove_prefix(end + 1);
    }
}

}  // namespace

std::string Shape::buildSource(Language language, uint32_t size) const {
    constexpr std::string_view kBody =
        "{}\nENTRY void main() {{\nuint x = inputs[0], y = inputs[1];\n{}\noutputs[0] = y;\n}}\n";
    return programs::buildSource(language,
                                 formatText(kBody, expandPattern(declarations, size), expandPattern(statements, size)));
}

std::string Shape::getFileName(Language language) const {
    return formatText("{}.comp{}", name, language == kHlsl ? ".hlsl" : "");
}

std::span<const Shape> getShapes() { return kShapes; }

}  // namespace shadercook::test
