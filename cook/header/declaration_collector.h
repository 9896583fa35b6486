// Collects the declarations of one shader's namespace (structs, bindings, inputs and so on) over all its variants.
//
// Each declaration has a name, and the list of distinct values that it takes in the variants' interfaces.
#pragma once

#include "cook/header/struct_writer.h"
#include "shadercook/descriptions.h"

namespace shadercook::header {

// In output order.
enum class DeclarationKind : uint8_t {
    Struct,
    Property,
    EntryPoint,
    Binding,
    VertexInput,
    FragmentOutput,
    Constant,
    Uniform
};

struct HeaderDeclaration {
    DeclarationKind kind;
    std::string_view name;
    std::string_view type;        // The C++ type of the constant, or of a specialization constant's value
    uint32_t duplicateIndex = 0;  // Distinguishes equal names in one interface, such as a struct in two layouts.
    uint32_t interfaceCount = 0;  // The number of interfaces that declare it
    uint32_t lastInterface = 0;
    uint32_t firstValue = 0;
    uint32_t lastValue = 0;
    uint32_t valueCount = 0;
    uint32_t lastRun = reflection::kNone;
    uint32_t duplicateCount = 0;  // If duplicateIndex is 0: the number of duplicates in `lastInterface`
};

class DeclarationCollector {
public:
    explicit DeclarationCollector(StructWriter& structWriter) : structWriter_(structWriter) {}

    void clear();
    // Numbers the interfaces from 0, and writes the definitions of structs that are new.
    void addInterface(const reflection::Interface& declared);

    const std::vector<HeaderDeclaration>& getDeclarations() const { return declarations_; }
    bool isSameInAllVariants(const HeaderDeclaration& declaration) const {
        return declaration.valueCount == 1 && declaration.interfaceCount == interfaceCount_;
    }
    // Appends the comma-separated values: type names for a struct, otherwise initializer arguments.
    void appendValues(std::string& out, const HeaderDeclaration& declaration, std::string_view before,
                      std::string_view after) const;
    // Returns, for each interface, the 1-based number of its value, or 0 if it lacks the declaration.
    std::vector<int32_t> getValueNumbers(const HeaderDeclaration& declaration) const;

private:
    struct DistinctValue {
        uint32_t declarationIndex, number;
        size_t textOffset, textSize;
        uint32_t next = 0;
    };
    // Consecutive interfaces in which a declaration has the same value.
    struct InterfaceRun {
        uint32_t first, count, valueNumber;
        uint32_t previous;  // Index of the same declaration's previous run
    };

    void addEntryPoints(const reflection::Interface& declared);
    void addVariable(const reflection::Interface& declared, const reflection::Variable& variable,
                     const host::Binding& binding);
    void addBlock(const reflection::Interface& declared, const reflection::Variable& variable);
    void addStruct(std::string_view name, const StructLayout& layout);
    template <class... Fragments>
    void addDeclaration(DeclarationKind kind, std::string_view name, std::string_view type, const Fragments&... value);
    uint32_t findOrAddDeclaration(HeaderDeclaration key);
    uint32_t internDeclaration(const HeaderDeclaration& key);
    void addValue(uint32_t declaration, size_t textOffset);
    std::string_view getText(const DistinctValue& value) const {
        return std::string_view(text_).substr(value.textOffset, value.textSize);
    }

    StructWriter& structWriter_;
    uint32_t interfaceCount_ = 0;
    std::vector<HeaderDeclaration> declarations_;
    std::vector<DistinctValue> values_;
    std::vector<InterfaceRun> runs_;
    std::string text_;
    IndexSet declarationIndex_, valueIndex_;
    std::vector<std::pair<std::string_view, const StructLayout*>> structs_;  // Of the current interface
    IndexSet structIndex_;
};

}  // namespace shadercook::header
