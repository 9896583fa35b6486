// Writes OpString, OpSource and OpLine.
#pragma once

#include "source/source_map.h"
#include "spirv/declarations.h"

namespace shadercook::spirv {

class SourceLines {
public:
    explicit SourceLines(Declarations& declarations) : declarations_(declarations) {}
    void reset(const ir::Module& module, const SourceMap& sources);

    // The OpString of its path.
    Id getFileId(uint32_t number);
    // Writes an OpLine, unless the block is at that line already.
    void setLocation(SourceLoc loc) {
        if (loc != loc_ && recordsLines_) writeLine(loc);
    }
    void startBlock() {
        loc_ = SourceLoc::None;
        line_ = {};
    }

private:
    void writeLine(SourceLoc loc);

    Declarations& declarations_;
    const Options* options_ = nullptr;
    const SourceMap* sources_ = nullptr;
    const TranslationUnit* unit_ = nullptr;
    bool recordsLines_ = false;
    std::vector<Id> fileIds_;
    SourceLoc loc_ = SourceLoc::None;
    PresumedLoc line_;
};

// Removes and returns the longest prefix that fits one instruction and ends at a UTF-8 boundary.
std::string_view takeTextChunk(std::string_view& text);

}  // namespace shadercook::spirv
