#include "../once.h"
nested
