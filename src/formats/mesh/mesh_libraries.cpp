// The code of the two libraries, which come as headers. So the programs and the Python wheel need
// no more shared libraries, and TinyGLTF needs no decoders of images. It parses with
// nlohmann/json, since new compilers refuse the trees of RapidJSON 1.1.
#define TINYGLTF_IMPLEMENTATION
#define TINYGLTF_NO_EXTERNAL_IMAGE
#define TINYOBJLOADER_IMPLEMENTATION

#include <tiny_gltf.h>
#include <tiny_obj_loader.h>
