#include "os/processes.h"

#include <windows.h>

#include "os/windows/text.h"

int ts_process_id(void)
{
    return (int)GetCurrentProcessId();
}

/* A process that has ended can be opened for as long as anybody has a handle to it. */
bool ts_process_has_ended(int id)
{
    HANDLE process = OpenProcess(SYNCHRONIZE, FALSE, (DWORD)id);
    if (!process)
        return GetLastError() == ERROR_INVALID_PARAMETER;
    bool has_ended = WaitForSingleObject(process, 0) == WAIT_OBJECT_0;
    CloseHandle(process);
    return has_ended;
}

size_t ts_process_memory_limit(void)
{
    return 0;
}

char *ts_file_of_function(void (*function)(void))
{
    HMODULE module;
    wchar_t file[TS_LONGEST_PATH];
    bool is_found = GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS |
                                           GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                                       (const wchar_t *)function, &module) &&
                    GetModuleFileNameW(module, file, TS_LONGEST_PATH);
    return is_found ? ts_narrowed(file) : NULL;
}
