// Computes a cook's depfile: the files and directories whose modification times reveal any change to its inputs.
//
// The cook resolves symbolic links in the directories of its command line, so that its outputs do not depend on their
// spelling. The depfile restores that spelling, because Ninja identifies a generated file by the text of its path.
#pragma once

#include "cook/batch/input_tracker.h"
#include "cook/batch/request.h"

namespace shadercook::batch {

// `spelled` is `request` before its paths were resolved. With `alwaysRerun`, the rule is never up to date.
// Also updates the request's input stamp.
void writeDepfile(const Request& request, const Request& spelled, const ConcurrentTable<Input>& inputs,
                  bool alwaysRerun);

}  // namespace shadercook::batch
