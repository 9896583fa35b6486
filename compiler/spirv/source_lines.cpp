#include "spirv/source_lines.h"

#include "support/paths.h"

namespace shadercook::spirv {

std::string_view takeTextChunk(std::string_view& text) {
    constexpr size_t kChunkBytes = 4 * (kMaxInstructionWords - 8);
    size_t size = std::min(text.size(), kChunkBytes);
    while (size < text.size() && size > kChunkBytes - 4 && (text[size] & 0xC0) == 0x80) --size;
    // A null character would terminate the string, so it is dropped.
    const size_t null = text.substr(0, size).find('\0');
    const std::string_view chunk = text.substr(0, std::min(size, null));
    text.remove_prefix(null < size ? null + 1 : size);
    return chunk;
}

void SourceLines::reset(const ir::Module& module, const SourceMap& sources) {
    options_ = module.context->options;
    sources_ = &sources;
    unit_ = module.program->units[0];
    recordsLines_ = options_->debugInfo >= DebugInfo::Lines;
    fileIds_.clear();
    startBlock();
    if (recordsLines_) {
        getFileId(0);
    } else if (options_->debugInfo == DebugInfo::Names) {
        declarations_[SectionKind::Sources].add(spv::OpSource,
                                                {Declarations::toWord(unit_->sourceLanguage), unit_->version});
    }
}

Id SourceLines::getFileId(uint32_t number) {
    if (number >= fileIds_.size()) fileIds_.resize(number + 1);
    if (fileIds_[number] != 0) return fileIds_[number];
    Id& id = fileIds_[number];
    id = declarations_.addString(getRecordedPath(sources_->getFilePath(number), options_->baseDir));

    Section& section = declarations_[SectionKind::Sources];
    const uint32_t language = Declarations::toWord(unit_->sourceLanguage);
    if (options_->debugInfo == DebugInfo::Sources) {
        std::string_view text = sources_->getFileText(number);
        section.addText(spv::OpSource, {language, unit_->version, id}, takeTextChunk(text));
        while (!text.empty()) section.addText(spv::OpSourceContinued, {}, takeTextChunk(text));
    } else if (number == 0 && options_->debugInfo == DebugInfo::Full) {
        // With a file operand, RenderDoc would list an empty file before the DebugSource.
        section.add(spv::OpSource, {language, unit_->version});
    } else if (number == 0) {
        section.add(spv::OpSource, {language, unit_->version, id});
    }
    return id;
}

void SourceLines::writeLine(SourceLoc loc) {
    loc_ = loc;
    if (loc == SourceLoc::None) return;
    const PresumedLoc line = sources_->getPresumedLoc(loc);
    if (line.line == 0 || (line.line == line_.line && line.file == line_.file)) return;
    line_ = line;
    declarations_[SectionKind::Code].add(spv::OpLine, {getFileId(line.file), line.line, line.column});
}

}  // namespace shadercook::spirv
