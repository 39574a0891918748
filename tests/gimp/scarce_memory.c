/* Preloaded into GIMP, this refuses the large allocations of the kind that only the engine makes.
 */
#include <stdlib.h>

enum { LARGEST = 1 << 20 };

__attribute__((visibility("default"))) void *aligned_alloc(size_t alignment, size_t size)
{
    void *memory = NULL;
    return size <= LARGEST && posix_memalign(&memory, alignment, size) == 0 ? memory : NULL;
}
