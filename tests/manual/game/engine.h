// What the manual's C++ examples take for granted.
#pragma once

#include <vulkan/vulkan.h>

#include <cstdio>
#include <glm/mat4x4.hpp>

extern const char* path;
extern VkDevice device;
extern glm::mat4 projection, view;
