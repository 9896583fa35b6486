#include "preprocess/header_search.h"

#include "support/ascii.h"
#include "support/hash.h"
#include "support/paths.h"

namespace shadercook::preprocess {

namespace {

bool isMissing(const SourceFile& file) { return file.readError == std::errc::no_such_file_or_directory; }

// Visits each path component, with the slash that follows it, if any.
void forEachComponent(std::string_view path, FunctionRef<void(std::string_view part, std::string_view slash)> visit) {
    while (!path.empty()) {
        const size_t length = std::min(path.find('/'), path.size());
        visit(path.substr(0, length), path.substr(length, 1));
        path.remove_prefix(std::min(length + 1, path.size()));
    }
}

std::string getDirectoryOrCurrent(std::string_view directory) {
    return directory.empty() ? "." : std::string(directory);
}

}  // namespace

std::optional<HeaderName> parseHeaderName(TokenRange& tokens, const PreprocessorState& state) {
    if (tokens.empty()) return std::nullopt;
    const Token first = tokens.consume();
    const auto withSlashes = [](std::string text) {
        std::ranges::replace(text, '\\', '/');
        return text;
    };
    if (first.kind == TokenKind::String) {
        const std::string_view literal = state.getSpelling(first);
        return HeaderName{withSlashes(std::string(literal.substr(1, literal.size() - 2))), false, first.loc};
    }
    const Token* close = std::ranges::find(tokens.next, tokens.end, TokenKind::Greater, &Token::kind);
    if (first.kind != TokenKind::Less || close == tokens.end) return std::nullopt;
    std::string text = state.getSpelling(TokenRange{std::exchange(tokens.next, close), close});
    return HeaderName{withSlashes(std::move(text)), true, {first.loc, tokens.consume().loc}};
}

void HeaderSearch::startJob(Inputs& inputs) {
    inputs_ = &inputs;
    inputs.filesRead.clear();
    inputs.failedProbes.clear();
    ++jobNumber_;
}

void HeaderSearch::startUnit() {
    openFiles.clear();
    markedOnceByText_.clear();
    ++unitNumber_;
}

const SourceFile& HeaderSearch::readFile(const std::string& path) {
    const SourceFile& file = probe(state_.names.intern(path));
    if (!file.readError) return file;
    state_.diags.error({}, "cannot read '{}': {}", path, file.readError.message());
    if (const std::string similar = findSimilarPath(path); isMissing(file) && !similar.empty()) {
        state_.diags.note({}, "did you mean '{}'?", similar);
    }
    throw FatalError{};
}

const SourceFile& HeaderSearch::probe(Name path) {
    PathInfo& info = paths_[path];
    if (info.file == nullptr) info.file = &state_.sources.load(path);
    if (std::exchange(info.probedInJob, jobNumber_) != jobNumber_) {
        (info.file->readError ? inputs_->failedProbes : inputs_->filesRead).push_back(state_.names[path]);
    }
    return *info.file;
}

uint32_t HeaderSearch::getFileNumber(Name path, const SourceFile* source) {
    PathInfo& info = paths_[path];
    if (std::exchange(info.numberedInJob, jobNumber_) != jobNumber_)
        info.number = state_.sourceMap.addFile(path, source);
    return info.number;
}

void HeaderSearch::forEachCandidate(const HeaderName& header, FunctionRef<bool(std::string_view path)> visit) {
    const auto tryDirectory = [&](std::string_view directory) {
        candidate_ = directory;
        if (!directory.empty() && !directory.ends_with('/')) candidate_ += '/';
        candidate_ += header.text;
        return visit(candidate_);
    };
    const auto tryDirectoryOf = [&](const SourceFile* file) {
        return tryDirectory(getParentPath(state_.names[file->path]));
    };
    const auto tryIncluders = [&] {
        return !header.isAngled && std::any_of(openFiles.rbegin() + 1, openFiles.rend(), tryDirectoryOf);
    };

    if (isAbsolutePath(header.text)) {
        tryDirectory({});
        return;
    }
    if (!header.isAngled && tryDirectoryOf(openFiles.back())) return;
    // DXC and glslang search the outer includers' directories before the include path. glslc does not search them.
    const Dialect& dialect = state_.dialect;
    const bool includersFirst = !dialect.isGlsl() || dialect.options->glsl.includeNeedsExtension;
    if (includersFirst && tryIncluders()) return;
    if (std::ranges::any_of(dialect.options->includeDirs, tryDirectory)) return;
    if (!includersFirst) tryIncluders();
}

// Removes "./", and "directory/../" unless that is a symbolic link, so that a file has one name and is lexed once.
Name HeaderSearch::simplifyPath(std::string_view path) {
    Name& existing = simplifiedPaths_[state_.names.intern(path)];
    if (existing != Name::None) return existing;

    const auto getRealDirectory = [&](std::string_view filePath) {
        return state_.sources.reader.getRealPath(getDirectoryOrCurrent(getParentPath(filePath)));
    };
    const std::string normal = normalizePath(path);
    const bool isSame = normal == path || path.find("..") == std::string_view::npos ||
                        getRealDirectory(path) == getRealDirectory(normal);
    return existing = state_.names.intern(isSame ? normal : path);
}

const SourceFile* HeaderSearch::findHeader(const HeaderName& header) {
    const SourceFile* found = nullptr;
    forEachCandidate(header, [&](std::string_view path) {
        const SourceFile& file = probe(simplifyPath(path));
        if (!isMissing(file)) found = &file;
        return found != nullptr;
    });
    if (found != nullptr && found->readError) {
        state_.diags.error(header.range, "cannot read '{}': {}", state_.names[found->path], found->readError.message());
        throw FatalError{};
    }
    return found;
}

// Returns an existing path that differs only in case, or by a typo in its last component; otherwise an empty string.
std::string HeaderSearch::findSimilarPath(std::string_view path) const {
    std::string similar;
    bool exists = true;
    forEachComponent(path, [&](std::string_view part, std::string_view slash) {
        std::string match(part);
        if (exists && !part.empty() && part != "." && part != ".." && !part.ends_with(':')) {
            std::vector<std::string> entries = state_.sources.reader.listDirectory(getDirectoryOrCurrent(similar));
            std::ranges::sort(entries);
            TypoCorrector corrector(part);
            for (const std::string& entry : entries) corrector.addCandidate(entry);
            auto found = std::ranges::find(entries, part);
            if (found == entries.end()) {
                found = std::ranges::find_if(entries,
                                             [&](const std::string& entry) { return equalsIgnoreCase(entry, part); });
            }
            match = found != entries.end() ? *found : std::string(slash.empty() ? corrector.getBestMatch() : "");
            exists = !match.empty();
        }
        similar.append(match).append(slash);
    });
    return exists && similar != path ? similar : std::string();
}

void HeaderSearch::reportHeaderNotFound(const HeaderName& header) {
    std::string similar;
    bool differsInCase = false;
    forEachCandidate(header, [&](std::string_view path) {
        std::string found = findSimilarPath(path);
        differsInCase = !found.empty() && equalsIgnoreCase(found, path);
        if (differsInCase || similar.empty()) similar = std::move(found);
        return differsInCase;
    });
    std::string suggestion;
    if (differsInCase) {
        suggestion = formatText("; '{}' differs only in letter case", similar);
    } else if (!similar.empty()) {
        suggestion = formatText("; did you mean '{}'?", similar);
    }
    state_.diags.error(header.range, "cannot find the included file '{}'{}", header.text, suggestion);
    throw FatalError{};
}

uint64_t HeaderSearch::getTextHash(Name path) {
    PathInfo& info = paths_[path];
    if (!info.textHash) info.textHash = hash64(info.file->text.data(), info.file->text.size());
    return *info.textHash;
}

Name HeaderSearch::getRealPath(Name path) {
    std::optional<Name>& realPath = paths_[path].realPath;
    if (!realPath) realPath = state_.names.intern(state_.sources.reader.getRealPath(std::string(state_.names[path])));
    return *realPath;
}

Name HeaderSearch::findMarkedCopy(Name path) {
    const uint64_t hash = getTextHash(path);
    const auto hasSameText = [&](uint32_t marked) { return getTextHash(static_cast<Name>(marked)) == hash; };
    const uint32_t marked = markedOnceByText_.find(static_cast<uint32_t>(hash), hasSameText);
    return marked != IndexSet::kNotFound ? static_cast<Name>(marked) : Name::None;
}

// Resolving a path takes system calls, so it is done only for files whose text is equal to another's.
void HeaderSearch::markOnce(const SourceFile& file) {
    if (std::exchange(paths_[file.path].markedOnceInUnit, unitNumber_) == unitNumber_) return;
    if (findMarkedCopy(file.path) == Name::None) {
        markedOnceByText_.insert(static_cast<uint32_t>(getTextHash(file.path)), static_cast<uint32_t>(file.path));
    } else {
        realPathMarkedInUnit_[getRealPath(file.path)] = unitNumber_;
    }
}

bool HeaderSearch::isMarkedOnce(const SourceFile& file) {
    if (paths_[file.path].markedOnceInUnit == unitNumber_) return true;
    const Name copy = markedOnceByText_.empty() ? Name::None : findMarkedCopy(file.path);
    if (copy == Name::None) return false;
    const Name realPath = getRealPath(file.path);
    return realPath != Name::None && (realPath == getRealPath(copy) || realPathMarkedInUnit_[realPath] == unitNumber_);
}

}  // namespace shadercook::preprocess
