#version 450
// options: -Ilib
#include "lib/once.h"
#include "./lib//once.h"
#include "lib\inner\nested.h"
#include "other/once.h"
#define HEADER <guarded.h>
#include HEADER
#include <guarded.h>
#undef GUARDED_H
#include "guarded.h"
end  // preprocessed: once
// preprocessed: nested
// preprocessed: other
// preprocessed: guarded
// preprocessed: guarded
// preprocessed: end
