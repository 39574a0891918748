#include "batch/gpu_memory.h"

#include <math.h>
#include <string.h>

#include "os/child.h"

double ts_free_gpu_bytes(void)
{
    const char *visible = g_getenv("CUDA_VISIBLE_DEVICES"), *cards = visible ? visible : "0";
    g_autofree char *card = g_strdup_printf("--id=%.*s", (int)strcspn(cards, ","), cards);
    g_autofree char *megabytes = ts_output_of((const char *[]){
        "nvidia-smi", card, "--query-gpu=memory.free", "--format=csv,noheader,nounits", NULL});
    bool told = megabytes && g_ascii_isdigit(*megabytes);
    return told ? g_ascii_strtod(megabytes, NULL) * (1 << 20) : INFINITY;
}
