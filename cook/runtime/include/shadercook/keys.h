// Support for generated keys: variant ids, key comparison and hashing, and the lookup of per-variant values.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <typeindex>  // The smallest header that declares std::hash
#include <utility>

namespace shadercook {

struct VariantId {
    static constexpr uint32_t kInvalid = UINT32_MAX;

    uint64_t shader = 0;
    uint32_t index = 0;  // Among the shader's variants

    // Appends the index of `value` in `values` to `index`, as its least significant mixed-radix digit.
    template <class Value> constexpr VariantId with(Value value, std::initializer_list<Value> values) const {
        uint32_t valueIndex = 0;
        while (valueIndex < values.size() && values.begin()[valueIndex] != value) ++valueIndex;
        const bool isValid = index != kInvalid && valueIndex < values.size();
        return {shader, isValid ? index * static_cast<uint32_t>(values.size()) + valueIndex : kInvalid};
    }
};

namespace host {

// The key of a shader without options.
template <uint64_t ShaderId> struct PlainKey {
    constexpr VariantId variant() const { return {ShaderId, 0}; }
    constexpr std::array<int, 0> getOptionValues() const { return {}; }
};

namespace detail {
template <class Key> using BoolIfKey = decltype(std::declval<const Key&>().getOptionValues(), bool());
}  // namespace detail

// Keys of one type compare lexicographically by their options. A generated header declares these in each key's
// namespace, for argument-dependent lookup.
template <class Key> constexpr detail::BoolIfKey<Key> operator<(const Key& a, const Key& b) {
    const auto left = a.getOptionValues();
    const auto right = b.getOptionValues();
    for (size_t i = 0; i != left.size(); ++i) {
        if (left[i] != right[i]) return left[i] < right[i];
    }
    return false;
}
template <class Key> constexpr detail::BoolIfKey<Key> operator>(const Key& a, const Key& b) { return b < a; }
template <class Key> constexpr detail::BoolIfKey<Key> operator<=(const Key& a, const Key& b) { return !(b < a); }
template <class Key> constexpr detail::BoolIfKey<Key> operator>=(const Key& a, const Key& b) { return !(a < b); }
template <class Key> constexpr detail::BoolIfKey<Key> operator!=(const Key& a, const Key& b) { return a < b || b < a; }
template <class Key> constexpr detail::BoolIfKey<Key> operator==(const Key& a, const Key& b) { return !(a != b); }

// The base of each key's std::hash specialization.
template <class Key> struct KeyHash {
    constexpr size_t operator()(const Key& key) const noexcept {
        const auto values = key.getOptionValues();
        uint64_t hash = 0;
        for (const int value : values) {
            hash = (hash + static_cast<uint32_t>(value) + 1) * 0x9E3779B97F4A7C15U;
            hash ^= hash >> 32;
        }
        return static_cast<size_t>(hash & SIZE_MAX);
    }
};

// Maps a variant index to the 1-based number of a value, or to 0 if the variant has none.
//
// Table[0] is the root edge. An edge of 0 or less is a leaf: the result, negated. Any other is the offset of a node,
// which holds a divisor and a radix that extract one option's digit from the index, then an edge for each digit.
template <int32_t... Table> struct DecisionDiagram {
    template <class Index> static constexpr uint32_t evaluate(Index variant) {
        const auto index = static_cast<uint32_t>(variant);
        int32_t edge = index == VariantId::kInvalid ? 0 : kTable[0];
        while (edge > 0) {
            const int32_t* node = kTable + edge;
            edge = node[2 + index / static_cast<uint32_t>(node[0]) % static_cast<uint32_t>(node[1])];
        }
        return static_cast<uint32_t>(-edge);
    }

private:
    static constexpr int32_t kTable[sizeof...(Table)] = {Table...};
};

// A constant that only some variants declare, with the same value in each.
template <class T, class Index, class Diagram> struct OptionalPerVariant : T {
    constexpr bool declaredIn(Index key) const { return Diagram::evaluate(key) != 0; }
    constexpr T operator[](Index key) const { return declaredIn(key) ? static_cast<const T&>(*this) : T{}; }
};

// A constant whose value depends on the variant. It is value-initialized for a variant that does not declare it.
template <class T, class Index, class Diagram, size_t Count> struct PerVariant {
    T values[Count];

    constexpr bool declaredIn(Index key) const { return Diagram::evaluate(key) != 0; }
    constexpr T operator[](Index key) const { return declaredIn(key) ? values[Diagram::evaluate(key) - 1] : T{}; }
};

// An incomplete type, so that instantiating a block that the key's variant lacks is a compile error.
struct NotInThisVariant;

namespace detail {
template <size_t Index, class T> struct IndexedType {
    using Type = T;
};
template <class Indices, class... Types> struct IndexedTypeList;
template <size_t... Indices, class... Types>
struct IndexedTypeList<std::index_sequence<Indices...>, Types...> : IndexedType<Indices, Types>... {};
template <size_t Index, class T> IndexedType<Index, T> selectBase(const IndexedType<Index, T>&);
}  // namespace detail

// The type with the 1-based index `Number`, as a DecisionDiagram returns it.
template <size_t Number, class... Layouts>
using Select = typename decltype(detail::selectBase<Number>(
    detail::IndexedTypeList<std::make_index_sequence<sizeof...(Layouts) + 1>, NotInThisVariant, Layouts...>{}))::Type;

}  // namespace host

}  // namespace shadercook

template <uint64_t ShaderId>
struct std::hash<shadercook::host::PlainKey<ShaderId>>
    : shadercook::host::KeyHash<shadercook::host::PlainKey<ShaderId>> {};
