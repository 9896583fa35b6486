#version 450
#define LEVEL 2
#define IS_SET(x) (x != 0)
#if LEVEL == 1
wrong
#elif IS_SET(LEVEL) && defined LEVEL && !defined(MISSING)
first  // preprocessed: first
#  if 0
#    nonsense ' "
#  elif MISSING
wrong
#  else
second  // preprocessed: second
#  endif
#elif 1 / 0
wrong
#else
wrong
#endif
#if 1 + 2 * 3 == 7 && -7 / 2 == -3 && -7 % 4 == -3 && (1 << 4 | 1) == 0x11 && -8 >> 1 == -4 && (6 & 3 ^ 1) == 3 && 010 == 8
third  // preprocessed: third
#endif
#if -1 < 0 && -1 > 0u && ~0 == -1 && +1 >= 1 && 1 <= 1 && 7u / 2u == 3 && 5 / -1 == -5 && (0 ? 1 / 0 : 2) == 2 && (1 || 1 % 0)
fourth  // preprocessed: fourth
#endif
#undef LEVEL
#ifndef LEVEL
fifth  // preprocessed: fifth
#endif
#
// preprocessed-not: wrong
