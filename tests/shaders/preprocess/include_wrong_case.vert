#version 450
#include "LIB/Once.h"  // error@10: lib/once.h' differs only in letter case
