#ifndef GUARDED_H
#define GUARDED_H
#include "guarded.h"
guarded
#endif
