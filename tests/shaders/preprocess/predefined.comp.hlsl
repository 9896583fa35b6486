// options: hlsl.shader_model=6.4 hlsl.version=2018
a __HLSL_VERSION __SHADER_TARGET_MAJOR __SHADER_TARGET_MINOR __spirv__;  // preprocessed: a 2018 6 4 1;
#if __SHADER_TARGET_STAGE == __SHADER_STAGE_COMPUTE && true && 'a' == 97 && !__has_feature(anything)
b __COUNTER__ __COUNTER__ VULKAN;  // preprocessed: b 0 1 VULKAN;
#endif
#if __has_include("lib/once.h") && !__has_include(<lib/absent.h>)
c;  // preprocessed: c;
#endif
#define PRAGMA(x) _Pragma(#x)
PRAGMA(pack_matrix(row_major))  // preprocessed: #pragma pack_matrix(row_major)
# 70 "dir\\made.hlsl" 2
d __LINE__ __FILE__;  // preprocessed: d 70 "dir\\made.hlsl";
