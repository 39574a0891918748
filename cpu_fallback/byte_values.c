#include "cpu_fallback/byte_values.h"

#include <math.h>

static float tables[TS_TRANSFER_TO_SRGB + 1][UINT8_MAX + 1];

void ts_byte_values_prepare(void)
{
    for (int code = 0; code <= UINT8_MAX; code++) {
        double value = code / (double)UINT8_MAX;
        tables[TS_TRANSFER_NONE][code] = (float)value;
        tables[TS_TRANSFER_TO_LINEAR][code] =
            (float)(value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4));
        tables[TS_TRANSFER_TO_SRGB][code] =
            (float)(value <= 0.0031308 ? value * 12.92 : 1.055 * pow(value, 1 / 2.4) - 0.055);
    }
}

const float *ts_byte_values(TsTransfer transfer)
{
    return tables[transfer];
}
