#include "cook/batch/dependencies.h"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_set>

#include "cook/batch/build_options.h"
#include "cook/batch/output_writer.h"
#include "cook/platform/atomic_write.h"
#include "depfile/depfile.h"
#include "support/paths.h"

namespace shadercook::batch {

namespace {

// Maps the paths that the cook opened to the spelling that the build uses.
class PathSpeller {
public:
    void addDirectory(std::string spelled, std::string resolved) {
        // The alias also holds for each common parent, which a manifest reaches with "..".
        while (directories_.try_emplace(resolved, spelled).second && spelled != resolved) {
            hasAliases_ = true;
            if (getFileName(spelled) != getFileName(resolved)) break;
            spelled.resize(getParentPath(spelled).size());
            resolved.resize(getParentPath(resolved).size());
            if (platform::resolvePath(spelled) != resolved) break;
        }
    }

    std::string respell(const std::string& path) const {
        for (std::string_view prefix = path; hasAliases_ && prefix != getParentPath(prefix);
             prefix = getParentPath(prefix)) {
            const auto alias = directories_.find(prefix);
            if (alias != directories_.end()) return alias->second + path.substr(prefix.size());
        }
        return path;
    }

    // Ninja folds "a/.." as text, which is wrong if "a" is a link. Only then is the prefix resolved.
    std::string foldParents(const std::string& path) {
        const size_t dots = path.rfind("/..");
        if (dots == std::string::npos) return path;
        const size_t end = std::min(path.find('/', dots + 1), path.size());
        const auto [entry, isNew] = foldedPrefixes_.try_emplace(path.substr(0, end));
        if (isNew) {
            const std::string folded = normalizePath(entry->first);
            const std::string resolved = resolveDirectory(entry->first);
            entry->second = resolveDirectory(folded) == resolved ? folded : respell(resolved);
        }
        return normalizePath(joinPath(entry->second, '.' + path.substr(end)));
    }

private:
    std::map<std::string, std::string, std::less<>> directories_;  // Resolved to spelled
    std::map<std::string, std::string> foldedPrefixes_;
    bool hasAliases_ = false;
};

class DependencyCollector {
public:
    DependencyCollector(const Request& request, const Request& spelled) : request_(request) {
        const std::string workingDirectory = platform::getWorkingDirectory();
        const auto makeAbsolute = [&](const std::string& path) {
            return joinPath(workingDirectory, platform::fromNativePath(path));
        };
        // Retargeting a link above the outputs moves the stamp too, so those links need no tracking.
        const std::string outputDir = makeAbsolute(spelled.outputDir);
        for (std::string_view path = outputDir; visited_.emplace(path).second;) path = getParentPath(path);

        for (size_t i = 0; i < spelled.buildOptions.manifests.size(); ++i) {
            addRoot(std::string(getParentPath(makeAbsolute(spelled.buildOptions.manifests[i]))),
                    std::string(getParentPath(request.buildOptions.manifests[i])));
        }
        for (size_t i = 0; i < spelled.buildOptions.includeDirs.size(); ++i)
            addRoot(makeAbsolute(spelled.buildOptions.includeDirs[i]), request.buildOptions.includeDirs[i]);
        addRoot(outputDir, request.outputDir);
    }

    void addInput(const Input& input) {
        const std::string path = speller_.respell(input.path);
        addLinks(path);
        if (input.kind == Input::Kind::File) {
            addPath(path, input.status);
        } else if (input.kind == Input::Kind::Directory && input.status.kind == platform::FileKind::Directory) {
            directories_.insert(path);
        } else if (probedDirectories_.emplace(getParentPath(path)).second) {
            directories_.insert(findNearestDirectory(path));
        }
    }

    void write(bool alwaysRerun) {
        addDirectories();
        std::ranges::sort(paths_);
        paths_.erase(std::ranges::unique(paths_).begin(), paths_.end());

        const std::string target =
            request_.stamp.empty() ? speller_.respell(getOutputPath(request_, ".spvpack")) : request_.stamp;
        if (alwaysRerun) paths_.push_back(depfile::getAlwaysDirtyPath(target));
        throwOnError(platform::writeFile(request_.depfile, depfile::formatDepfile(target, paths_)), request_.depfile);
        if (request_.inputStamp.empty()) return;
        throwOnError(platform::writeFile(request_.inputStamp, ""), request_.inputStamp);
        throwOnError(platform::setModifiedTime(request_.inputStamp, newestTime_), request_.inputStamp);
    }

private:
    void addRoot(const std::string& spelled, const std::string& resolved) {
        addLinks(spelled);
        const std::string normal = normalizePath(spelled);
        const bool isEquivalent = normal == resolved || resolveDirectory(normal) == resolved;
        speller_.addDirectory(isEquivalent ? normal : resolved, resolved);
    }

    // A build tool follows links, so it misses one that is retargeted to an older file. The modification time of the
    // link's directory shows that. This adds the directory of every link that resolving `path` passes through.
    void addLinks(std::string path) {
        for (; visited_.insert(path).second; path.resize(getParentPath(path).size())) {
            const std::string target = platform::readLink(path);
            if (target.empty()) continue;
            const std::string directory(getParentPath(path));
            directories_.insert(directory);
            // With the directory resolved, a cycle of links leads back to a visited path.
            const std::string next = resolveParentDirectory(joinPath(directory, target));
            addLinks(std::string(getParentPath(joinPath(resolveDirectory(directory), target))));
            addLinks(next);
            if (platform::getFileStatus(next).kind == platform::FileKind::Missing)
                directories_.insert(findNearestDirectory(next));
        }
    }

    void addDirectories() {
        // The cook writes to its output directory, so that one would always be newer than the stamp.
        std::map<std::string, uint64_t> untracked;
        untracked[request_.outputDir] = platform::getFileStatus(request_.outputDir).inode;
        for (const std::string& path : request_.untrackedDirectories)
            untracked[path] = platform::getFileStatus(path).inode;
        for (const std::string& directory : directories_) {
            const platform::FileStatus status = platform::getFileStatus(directory);
            const bool isUntracked = std::ranges::any_of(untracked, [&](const auto& entry) {
                return entry.second == status.inode && entry.first == resolveDirectory(directory);
            });
            if (!isUntracked) addPath(normalizePath(speller_.foldParents(directory)), status);
        }
    }

    void addPath(const std::string& path, const platform::FileStatus& status) {
        paths_.push_back(speller_.foldParents(path));
        newestTime_ = std::max(newestTime_, status.modifiedAt);
    }

    const Request& request_;
    PathSpeller speller_;
    std::unordered_set<std::string> visited_;  // By addLinks()
    std::unordered_set<std::string> probedDirectories_;
    std::set<std::string> directories_;
    std::vector<std::string> paths_;
    int64_t newestTime_ = 0;
};

}  // namespace

void writeDepfile(const Request& request, const Request& spelled, const ConcurrentTable<Input>& inputs,
                  bool alwaysRerun) {
    DependencyCollector collector(request, spelled);
    for (uint32_t id = 0; id < inputs.size(); ++id) collector.addInput(inputs[id]);
    collector.write(alwaysRerun);
}

}  // namespace shadercook::batch
