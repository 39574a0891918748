#include "gpu/card.h"

#include <math.h>

/* The stages' costs were measured on an H100, whose attributes give these rates. */
static const double reference_operations = 132 * 128 * 1.98e9, reference_bytes = 3.35e12;

/* What pinned copies reach over 16 lanes. The driver does not tell the link, so a card is taken to
 * have that of its generation. */
#define PCIE_3 11e9
#define PCIE_4 22e9
#define PCIE_5 40e9

const TsSpeed ts_modest_speed = {0.06, PCIE_3};

typedef struct {
    int major, minor, multiprocessors, shared_bytes, kilohertz, memory_kilohertz, bus_bits;
} Attributes;

static TsSpeed speed_of(Attributes card)
{
    bool narrow = card.major == 7 || (card.minor == 0 && (card.major == 6 || card.major == 8));
    double operations = 1e3 * card.kilohertz * card.multiprocessors * (narrow ? 64 : 128);
    double bytes = 2e3 * card.memory_kilohertz * card.bus_bits / 8;
    double share = fmin(operations / reference_operations, bytes / reference_bytes);
    return (TsSpeed){share > 0 ? share : ts_modest_speed.computing, card.major < 8    ? PCIE_3
                                                                    : card.major == 8 ? PCIE_4
                                                                                      : PCIE_5};
}

CUresult ts_card_read(TsCard *card)
{
    Attributes read = {0};
    const struct {
        CUdevice_attribute name;
        int *value;
    } wanted[] = {
        {CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, &read.major},
        {CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, &read.minor},
        {CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, &read.multiprocessors},
        {CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN, &read.shared_bytes},
        {CU_DEVICE_ATTRIBUTE_CLOCK_RATE, &read.kilohertz},
        {CU_DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE, &read.memory_kilohertz},
        {CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH, &read.bus_bits},
    };
    CUresult result = ts_driver.cuDeviceGet(&card->handle, 0);
    if (!result)
        result = ts_driver.cuDeviceGetName(card->name, sizeof card->name, card->handle);
    for (size_t index = 0; !result && index < sizeof wanted / sizeof *wanted; index++)
        result =
            ts_driver.cuDeviceGetAttribute(wanted[index].value, wanted[index].name, card->handle);
    card->multiprocessors = read.multiprocessors;
    card->shared_bytes = (size_t)ts_max(read.shared_bytes, TS_PLAIN_SHARED_BYTES);
    /* The data-centre chips, from the A100 to the B200, if they get code that knows of them. */
    card->strong_tensor_cores =
        read.major >= 8 && read.major <= 10 && read.minor == 0 && TS_NEWEST_ARCH >= 80;
    card->speed = speed_of(read);
    return result;
}
