// Method calls and subscripts on HLSL's textures, typed buffers and subpass inputs, and method calls on RayQuery.
//
// `image` has an image type, whose ImageUse is Texture, Storage (RW and rasterizer-ordered types) or Combined
// (sampler2D and vk::SampledTexture2D). Each function checks and converts its arguments, and reports its own errors.
#pragma once

#include "sema/parser.h"

namespace shadercook::hlsl {

// Sample*, Load, Gather*, GetDimensions, GetSamplePosition, CalculateLevelOfDetail*, SubpassLoad.
Expr* callTextureMethod(sema::Parser& parser, Expr* image, const sema::UnresolvedCall& call);

// image[position], image.mips[level][position] or image.sample[level][position]; `level` may be null.
// The texel of a storage image is an lvalue, which may be the destination of an Interlocked function.
Expr* readTexel(sema::Parser& parser, Expr* image, Expr* position, Expr* level, SourceRange range);

// These implement Sema's hooks for texel lvalues: a result of readTexel(), or a component or swizzle of one.
bool isTexelLValue(const Expr* lvalue);
Expr* stabilizeTexelLValue(sema::Parser& parser, Expr* lvalue, List<Expr*>& steps);
Expr* storeTexel(sema::Parser& parser, Expr* lvalue, Expr* value);

// `query` is a RayQuery lvalue, and `flags` its template argument.
Expr* callRayQueryMethod(sema::Parser& parser, Expr* query, uint32_t flags, const sema::UnresolvedCall& call);

}  // namespace shadercook::hlsl
