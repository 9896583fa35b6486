#version 450
#include "lib/gaurded.h"  // error: did you mean
