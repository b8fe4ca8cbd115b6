// OpenGL 3.3. On Linux its library exports every function, so no loader is needed.
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
