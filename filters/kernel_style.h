/* What commas, semicolons and line ends mean in a kernel's text, which only the whole can tell. */
#pragma once

#include <stdbool.h>

typedef struct {
    bool decimal_commas; /* commas stand between digits, and something else parts the cells */
    bool only_thousands; /* each such comma could also be that of 1,000 */
    bool maybe_decimals; /* nothing else parts the cells, yet they look like 0,25 and 0,5 */
    bool bracketed_rows; /* so a row may run over several lines, as NumPy prints it */
    bool is_sheet;       /* several lines of the form 1;2;1 */
    bool is_array;       /* of NumPy's or the like, and no plain list */
    bool has_size;       /* which says where the rows end */
    int width, height;
} TsKernelStyle;

TsKernelStyle ts_kernel_style(const char *text);
