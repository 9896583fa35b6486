// Encodes and decodes floating-point formats narrower than 32 bits.
#pragma once

#include "types/type.h"

namespace shadercook {

double decodeSmallFloat(Scalar scalar, uint64_t bits);
// Rounds to nearest even. Overflow produces the first that the format has of infinity, NaN and its largest value.
uint64_t encodeSmallFloat(Scalar scalar, double value);

}  // namespace shadercook
