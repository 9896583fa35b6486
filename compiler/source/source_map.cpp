#include "source/source_map.h"

#include <algorithm>

#include "source/source_file.h"

namespace shadercook {

namespace {

// Returns the last region that starts at or before `loc`. `hint` caches the previous result, which is usually close.
template <class Region> const Region& findRegion(const std::vector<Region>& regions, SourceLoc loc, size_t& hint) {
    for (size_t position = hint; position < std::min(hint + 3, regions.size()) && regions[position].first <= loc;
         ++position) {
        if (position + 1 == regions.size() || loc < regions[position + 1].first) return regions[hint = position];
    }
    hint = static_cast<size_t>(std::ranges::upper_bound(regions, loc, {}, &Region::first) - regions.begin() - 1);
    return regions[hint];
}

}  // namespace

void SourceMap::reset() {
    files_.clear();
    inclusions_.clear();
    expansions_.clear();
    nextFileLoc_ = SourceLoc::None + 1;
    nextMacroLoc_ = kFirstMacroLoc;
}

uint32_t SourceMap::addFile(Name path, const SourceFile* source) {
    files_.push_back({path, source});
    return getFileCount() - 1;
}

SourceLoc SourceMap::addInclusion(const SourceFile& source, uint32_t file, SourceLoc includedAt) {
    inclusions_.push_back({nextFileLoc_, includedAt, file, &source, {}});
    nextFileLoc_ = nextFileLoc_ + static_cast<uint32_t>(source.tokens.size());
    return inclusions_.back().first;
}

void SourceMap::addLineDirective(SourceLoc loc, uint32_t lineOffset, uint32_t file) {
    findInclusion(loc);
    inclusions_[lastInclusion_].lineDirectives.push_back({loc, lineOffset, file});
}

const SourceMap::Inclusion& SourceMap::findInclusion(SourceLoc loc) const {
    return findRegion(inclusions_, loc, lastInclusion_);
}

const SourceMap::Expansion& SourceMap::findExpansion(SourceLoc loc) const {
    return findRegion(expansions_, loc, lastExpansion_);
}

PresumedLoc SourceMap::getPresumedLoc(SourceLoc loc, bool appliesLineDirectives) const {
    if (loc == SourceLoc::None) return {};
    if (isFromMacro(loc)) loc = findExpansion(loc).outermostInvocation;
    const Inclusion& inclusion = findInclusion(loc);
    if (inclusion.file == kNoFile) return {};

    const TextPosition position = inclusion.source->positions[inclusion.getTokenIndex(loc)];
    if (!appliesLineDirectives || inclusion.lineDirectives.empty() || loc < inclusion.lineDirectives[0].first)
        return {inclusion.file, position.line, position.column};
    const auto after = std::ranges::upper_bound(inclusion.lineDirectives, loc, {}, &LineDirective::first);
    return {after[-1].file, position.line + after[-1].lineOffset, position.column};
}

std::string_view SourceMap::getFileText(uint32_t file) const {
    const SourceFile* source = files_[file].source;
    return source != nullptr ? std::string_view(source->text) : std::string_view();
}

}  // namespace shadercook
