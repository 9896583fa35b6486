// A test fixture with a temporary directory.
#pragma once

#include <gtest/gtest.h>

#include <filesystem>

#include "cook/platform/atomic_write.h"
#include "cook/platform/files.h"
#include "cook/platform/process.h"
#include "support/paths.h"
#include "support/text.h"

namespace shadercook::test {

class TemporaryDirectoryTest : public testing::Test {
protected:
    TemporaryDirectoryTest() { platform::createDirectories(root_); }
    ~TemporaryDirectoryTest() override { removePath(""); }

    std::string getPath(std::string_view name) const { return joinPath(root_, name); }
    void removePath(std::string_view name) const { std::filesystem::remove_all(getPath(name)); }

    void writeFile(std::string_view name, std::string_view bytes) const {
        platform::createDirectories(std::string(getParentPath(getPath(name))));
        ASSERT_FALSE(platform::writeFile(getPath(name), bytes));
    }

    // Returns "" if the file does not exist.
    std::string readFile(std::string_view name) const {
        std::string bytes;
        platform::readFile(getPath(name), bytes);
        return bytes;
    }

private:
    std::string root_ =
        formatText("{}/shadercook-test-{}", platform::resolvePath(testing::TempDir()), platform::getProcessId());
};

}  // namespace shadercook::test
