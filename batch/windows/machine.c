#include "batch/machine.h"

#include <math.h>
#include <windows.h>

#include "platform/platform.h"

TsMachine ts_machine_read(void)
{
    MEMORYSTATUSEX memory = {sizeof memory};
    bool told = GlobalMemoryStatusEx(&memory);
    return (TsMachine){ts_usable_cores(), told ? (double)memory.ullAvailPhys : INFINITY};
}
