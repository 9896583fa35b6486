#include "cycle.h"  // error: more than 200 levels of #include
