// Enumerates the overloads of a built-in table entry, so that tests can call each one.
#pragma once

#include <string>
#include <vector>

#include "builtins/builtin.h"

namespace shadercook::test {

struct Overload {
    builtins::Signature signature;  // Its parameter count is that of one call.
    bool resultIsKnown = true;
};

class OverloadEnumerator {
public:
    explicit OverloadEnumerator(Language language);

    Language getLanguage() const { return options_.language; }
    std::string_view getName(const builtins::Builtin& row) const { return isGlsl() ? row.glsl : row.hlsl; }
    bool isGlsl() const { return getLanguage() == Language::Glsl; }
    // Empty if the built-in does not exist in this language, or has a parameter of type `createAny`.
    std::vector<Overload> listOverloads(const builtins::Builtin& row);
    std::string spellType(Type type) const;

    // The source prefix and the options that enable every type and extension.
    std::string getPreamble() const;
    Options makeOptions(Stage stage) const;

private:
    std::vector<Type> listFirstArgumentTypes() const;
    void addFromSignatureBuilder(const builtins::Builtin& row, std::vector<Overload>& overloads);
    void addFromPrototype(const builtins::Builtin& row, Type generic, std::vector<Overload>& overloads) const;

    Options options_;
    NameTable names_;
    Context context_{names_};
    FeatureSet features_;
};

}  // namespace shadercook::test
