/* Runners without a `run`, for the peers that the build did not find. */
#include "bench/cpu.h"

#ifndef HAS_OPENCV
const Runner opencv_runner = {"OpenCV"};
#endif

#ifndef HAS_VIPS
const Runner vips_runner = {"libvips"};
#endif
