/* The kernel parser, and what `convolve` plans from its result. An argument names a locale. */
#include "filters/kernel_text.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/planning.h"
#include "filters/convolve.h"
#include "tests/fuzz_kernel_text.h"
#include "tests/support/random.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

static const double sobel[] = {-1, 0, 1, -2, 0, 2, -1, 0, 1}, quarters[] = {0.25, 0.5, 0.25};

static const struct {
    const char *text;
    int width, height;
    const double *cells;
} readable[] = {
    {"-1 0 1\n-2 0 2\n-1 0 1", 3, 3, sobel},
    {"-1,0,1;-2,0,2;-1,0,1", 3, 3, sobel},
    {"\ufeff\r\n-1\t0\t1\r\n\r\n-2\t0\t2\r\n-1\t0\t1\r\n", 3, 3, sobel},
    {"\u22121 0 +1\r\u22122\u00a00 +2\r\u20131 0 +1", 3, 3, sobel},
    {"-1,0,1,,\n,,,,\n-2,0,2,,\n-1,0,1,,", 3, 3, sobel},
    {"[[-1.  0.  1.]\n [-2.  0.\n   2.]\n [-1.  0.  1.]]", 3, 3, sobel},
    {"array([[-1, 0, 1],\n [-2, 0, 2],\n [-1, 0, 1]], dtype=float32)", 3, 3, sobel},
    {"k = np.array([(-1,0,1),(-2,0,2),(-1,0,1)], dtype=np.int8)", 3, 3, sobel},
    {"h = [-1 0 1;\n -2 0 2;\n -1 0 1];", 3, 3, sobel},
    {"static const int k[3][3] = {\n{-1, 0, 1},\n{-2, 0, 2},\n{-1, 0, 1},\n};", 3, 3, sobel},
    {"{{-1, 0, 1,\n-2, 0, 2,\n-1, 0, 1}}", 3, 3, sobel},
    {"array([0.25,\n 0.5,\n 0.25])", 3, 1, quarters},
    {"1/4 1/2 1/4", 3, 1, quarters},
    {"{1.0f / 4, .5f, 0.25F}", 3, 1, quarters},
    {"2.5e-1 5E\u22121 0.025e+1", 3, 1, quarters},
    {"0,25 0,5 0,250", 3, 1, quarters},
    {"0,25\t1/2\t2,5E-01", 3, 1, quarters},
    {"0.25;0.5;0.25", 1, 3, quarters},
    {"0,1,0", 3, 1, (const double[]){0, 1, 0}},
    {"1, 4,16", 3, 1, (const double[]){1, 4, 16}},
    {"1,125 0,5 1", 3, 1, (const double[]){1.125, 0.5, 1}},
    {"0.00000000000000000000000000000000000000000000000025e48", 1, 1, quarters},
    {"25000000000000000000000000000000000000000000000000e-50", 1, 1, quarters},
    /* n groups of n cells, and stated sizes */
    {"-1,0,1, -2,0,2, -1,0,1", 3, 3, sobel},
    {"-1,0,1 -2,0,2 -1,0,1", 3, 3, sobel},
    {"{-1, 0, 1,  -2, 0, 2,  -1, 0, 1}", 3, 3, sobel},
    {"np.array([-1, 0, 1,\n -2, 0, 2,\n -1, 0, 1])", 3, 3, sobel},
    {"[-1, 0, 1, -2, 0, 2, -1, 0, 1]", 9, 1, sobel},
    {"[-1  0  1 -2  0  2 -1  0  1]", 9, 1, sobel},
    {"3x3: -1,0,1 -2,0,2 -1,0,1", 3, 3, sobel},
    {"'3: -1,0,1,-2,0,2,-1,0,1'", 3, 3, sobel},
    {"1x3: 0.25, 0.5, 0.25", 1, 3, quarters},
    {"2x2: 1,0 0,1", 2, 2, (const double[]){1, 0, 0, 1}},
    {"(Mat_<char>(3,3) << -1,0,1,-2,0,2,-1,0,1)", 3, 3, sobel},
    {"cv::Mat k = (cv::Mat_<unsigned char>(3, 1) << 1,\n2, 1) / 4;", 1, 3, quarters},
    {"np.array([-1,0,1,-2,0,2,-1,0,1]).reshape(3, 3)", 3, 3, sobel},
    /* types and factors */
    {"np.array([[-1,0,1],[-2,0,2],[-1,0,1]], np.float32)", 3, 3, sobel},
    {"np.float32([[-1,0,1],[-2,0,2],[-1,0,1]]).astype('f4')", 3, 3, sobel},
    {"double[,] k = new double[,] {{-1,0,1},{-2,0,2},{-1,0,1}};", 3, 3, sobel},
    {"[np.float64(0.25), np.float64(0.5), np.float64(0.25)]", 3, 1, quarters},
    {"[-8 0 8; -16 0 16; -8 0 8]/8", 3, 3, sobel},
    {"1/8 * [-8 0 8; -16 0 16; -8 0 8]", 3, 3, sobel},
    {"(1/8) * [-8 0 8\n -16 0 16\n -8 0 8]", 3, 3, sobel},
    {"k = (1.0 / 4) * np.array([1, 2, 1], dtype = np.float32)", 3, 1, quarters},
    {"1/4 [1 2 1]", 3, 1, quarters},
    {"[1 2 1] .* (1/4);", 3, 1, quarters},
    {"1 2 1\n/ 4", 3, 1, quarters},
    {"ans =\n\n  2.5e-01 *\n\n  1  2  1\n", 3, 1, quarters},
    {"np.ones((1, 2), np.float32) / 4", 2, 1, (const double[]){0.25, 0.25}},
    /* comments, documents and sheets */
    {"# Sobel, 3 by 3\n-1 0 1 # top\n-2 0 2 // 2 of them\n-1 0 1 % last", 3, 3, sobel},
    {"Sobel x:\n{-1, 0, 1, /* 7 */\n-2, 0, 2,\n-1, 0, 1}", 3, 3, sobel},
    {"\\begin{bmatrix} -1 & 0 & 1 \\\\\n -2 & 0 & 2 \\\\\n -1 & 0 & 1 \\end{bmatrix}", 3, 3, sobel},
    {"$$K = \\frac{1}{4}\\begin{pmatrix}1&2&1\\end{pmatrix}$$", 3, 1, quarters},
    {"\\left[\\begin{array}{cc}-\\frac{1}{4} & 1\\end{array}\\right]", 2, 1,
     (const double[]){-0.25, 1}},
    {"```python\n[0.25, 0.5, 0.25]\n```", 3, 1, quarters},
    {"| -1 | 0 | 1 |\n|---|---|---|\n| -2 | 0 | 2 |\n| -1 | 0 | 1 |", 3, 3, sobel},
    {"\"-1\",\"0\",\"1\"\n\"-2\",\"0\",\"2\"\n\"-1\",\"0\",\"1\"", 3, 3, sobel},
    {"\"0,25\",\"0,5\",0.25", 3, 1, quarters},
    {"['1/4', '1/2', '1/4']", 3, 1, quarters},
    {"-1;0;1\r\n-2;0;2\r\n-1;0;1\r\n", 3, 3, sobel},
    {"sep=;\n-1,0;0;1;;\n-2,0;0;2;;\n-1,0;0;1;;", 3, 3, sobel},
    /* even sides */
    {"[[1,0],[0,-1]]", 2, 2, (const double[]){1, 0, 0, -1}},
    {"1,0\n0,1", 2, 2, (const double[]){1, 0, 0, 1}},
    {"-1,1", 2, 1, (const double[]){-1, 1}},
    {"0,25 0,5", 2, 1, quarters},
    {"-1 0 1; -2 0 2", 3, 2, sobel},
};

static const struct {
    const char *text, *reason;
} refused[] = {
    {" \n[]", "is empty"},
    {"1 2 1\n\n2 4\n1 2 1", "row 2 has 2 cells, but row 1 has 3"},
    {"1\nnan\n1", "row 2: “nan” is not a finite number"},
    {"1 1/0 1", "row 1: “1/0” is not a finite number"},
    {"1e999", "“1e999” is not a finite number"},
    {"1e31", "“1e31” is too large"},
    {"1-2-1", "“1-2-1” is not"},
    {"1 - 2", "“-” is not"},
    {"1 2 1/", "“1/” is not"},
    {"0x10", "“0x10” is not"},
    {"np.eye(3)", "“np.eye” is not"},
    {"[1 2 1] / x", "after the kernel's rows, “/” needs a number"},
    {"[1 2 1] / 0", "factor is too large"},
    {"[1 2 1] / 4 1", "after the kernel's rows, “1” is a cell too many"},
    {"[1 2 1; 2 4 2; 1 2 1].T", "after the kernel's rows, “.T” is neither"},
    {"[1 2 1; 2 4 2; 1 2 1]]", "after the kernel's rows, “]” closes no bracket"},
    {"a = [1 2 1]\nb = [1 2 1]", "after the kernel's rows, “b =” is neither"},
    {"[1 2*3 1]", "row 1: “*” is not"},
    {"[[1] * 3] * 3", "Python repeats a list"},
    {"3x3: 1 2 1", "size is 3×3, but its cells number 3"},
    {"3x3: 1 2 1 2 x", "row 2: “x” is not"},
    {"64x1: 1", "sides must be from 1 to 63"},
    {"1: 1\n1: 1", "is a second size"},
    {"1,2,#N/A\n1,2,#N/A", "row 1: “#N"},
    {"25 % 50 % 25 %", "row 1: “%” is not"},
    {"[1 2 ... 2 1]", "“...” is not"},
    {"1,,2,1", "row 1 has an empty cell"},
    {"1,000 2 1", "row 1: “1,000” is ambiguous"},
    {"0,5 1 0,5\n1 0.5 1\n1 1 1", "row 2: “0.5” is ambiguous"},
    {"1,2,3 4,5", "row 1 is ambiguous"},
    {"0,0625, 1, 0,0625", "row 1 is ambiguous"},
    {"0,25;0,5;0,25", "row 1 is ambiguous"},
    {"0,25, 0,5, 0,25", "row 1 is ambiguous"},
    {"0,5\n0,5", "row 1 is ambiguous"},
    {"1,000;2\n1;2", "row 1: “1,000” is ambiguous"},
    {"\"1,000\",2,1", "is ambiguous"},
    {"1;;1\n1;2;1", "row 1 has an empty cell"},
    {"1 (2) 1", "row 1 has a bracket among its cells"},
    {"(1) 2", "row 2 is not bracketed like row 1"},
    {"[[1 2 1]", "ends with a bracket still open"},
    {"1 2 1]", "row 1 closes a bracket"},
    {"a\xff\xc3\x1b\xed\xa0\x80", "“a??????” is not"},
    {"aééééééééééééééééééééé", "“aéééééééééééé…” is not"},
};

static TsKernel kernel;
static char text[TS_MAX_KERNEL_BYTES + 2], *text_end;
static int failures;

static void expect(bool holds, const char *what, const char *subject)
{
    if (!holds)
        printf("%.200s\n  fails: %s\n", subject, what);
    failures += !holds;
}

static void expect_cells(const char *subject, int width, int height, const double *cells)
{
    TsError error = {"other cells"};
    bool same = ts_kernel_parse(subject, &kernel, &error) && kernel.width == width &&
                kernel.height == height;
    for (int cell = 0; same && cell < width * height; cell++)
        same = kernel.cells[cell] == cells[cell];
    expect(same, error.message, subject);
}

static void expect_refusal(const char *subject, const char *reason)
{
    TsError error = {"accepted"};
    bool accepted = ts_kernel_parse(subject, &kernel, &error);
    expect(!accepted && strstr(error.message, reason), error.message, subject);
}

static void append(const char *part)
{
    text_end += sprintf(text_end, "%s", part);
}

static const char *repeated(const char *part, int times)
{
    for (text_end = text; times > 0; times--)
        append(part);
    return text;
}

static void test_limits(void)
{
    expect_refusal(repeated("1 ", 65), "row 1 is too long");
    expect_refusal(repeated("1\n", 65), "row 64 is one too many");
    expect_refusal(repeated(" ", TS_MAX_KERNEL_BYTES), "is empty");
    expect_refusal(repeated(" ", TS_MAX_KERNEL_BYTES + 1), "longer than 1 MB");
}

typedef struct {
    const char *open, *between_cells, *between_rows, *close, *decimal_mark;
} Notation;

static const Notation notations[] = {
    {"", " ", "\n", "", "."},
    {"\ufeff", ",", "\r\n", "\r\n", "."},
    {"", "\t", "\r\n", "\r\n", ","},
    {"[", "  ", "; ", "]", "."},
    {"[[", " ", "]\n [", "]]", "."},
    {"array([[", ",\n ", "],\n[", "]])", "."},
    {"{{", "f, ", "f}, {", "f}};", "."},
    {"\n", " ", " \n\n", "\n", ","},
    {"\\begin{bmatrix}\n", " & ", " \\\\\n", "\n\\end{bmatrix}", "."},
    {"# weights\n\"", "\",\"", "\" // a row\n\"", "\"", "."},
    {"1 * np.array([[", ", ", "], [", "]], np.float32) / 1", "."},
};

/* Without printf's %f, which follows the locale. */
static double write_cell(Random *random, const char *decimal_mark)
{
    const char *sign = (const char *[]){"", "+", "-", "\u2212"}[random_int(random, 0, 3)];
    int form = random_int(random, 0, 2), hundredths = random_int(random, 0, 99999);
    if (form == 0)
        text_end += sprintf(text_end, "%s%d/100", sign, hundredths);
    else if (form == 1)
        text_end += sprintf(text_end, "%s%de-2", sign, hundredths);
    else
        text_end +=
            sprintf(text_end, "%s%d%s%02d", sign, hundredths / 100, decimal_mark, hundredths % 100);
    return (*sign && *sign != '+' ? -hundredths : hundredths) / 100.0;
}

static void test_round_trip(Random random)
{
    static double cells[TS_MAX_DENSE_SIDE * TS_MAX_DENSE_SIDE];
    Notation notation = notations[random_int(&random, 0, COUNT(notations) - 1)];
    int most = random_chance(&random, 0.1) ? TS_MAX_DENSE_SIDE : 7;
    int width = random_int(&random, *notation.decimal_mark == ',' ? 2 : 1, most);
    int height = random_int(&random, 1, most);
    text_end = text;
    for (int cell = 0; cell < width * height; cell++) {
        const char *between = cell % width ? notation.between_cells : notation.between_rows;
        append(cell ? between : notation.open);
        cells[cell] = write_cell(&random, notation.decimal_mark);
    }
    append(notation.close);
    expect_cells(text, width, height, cells);
}

static void test_mutation(Random random)
{
    static const char likely[] = "0123456789,,..;;  \t\n-+e/[]()=*#\\\":x\xe2\x88\x92";
    const char *seed = readable[random_int(&random, 0, COUNT(readable) - 1)].text;
    int length = sprintf(text, "%s", seed);
    for (int edits = random_int(&random, 1, 4); edits > 0; edits--)
        text[random_int(&random, 0, length - 1)] =
            (char)(random_chance(&random, 0.8) ? likely[random_int(&random, 0, COUNT(likely) - 1)]
                                               : random_int(&random, 1, 255));
    LLVMFuzzerTestOneInput((const uint8_t *)text, (size_t)length);
}

static void expect_stage(const char *subject, TsStageKind kind, float weight_sum)
{
    static TsPlan plan;
    TsSettings settings = ts_settings_initial(&ts_convolve_filter);
    ts_set_text(&settings, "kernel", subject);
    bool planned = ts_plan_filter(&settings, (TsLayer){1, 1, {.channels = 2}}, &plan, NULL);
    expect(planned, "a plan", subject);
    if (!planned)
        return;
    const TsStage *stage = &plan.graph.outputs[0]->stage;
    expect(stage->kind == kind, "the kind of stage", subject);
    expect(stage->store.steps->op == TS_OP_OVER &&
               fabsf(stage->store.steps->p - weight_sum) < 1e-6f,
           "the divisor", subject);
}

static void expect_divisor(const char *subject, double divisor)
{
    expect(ts_kernel_parse(subject, &kernel, NULL) &&
               fabs(ts_kernel_own_divisor(&kernel) - divisor) < 1e-9,
           "the divisor", subject);
}

static void test_rounded_sums(void)
{
    expect_divisor("0.1667 0.6667 0.1667; 0.6667 -3.3333 0.6667; 0.1667 0.6667 0.1667", 1);
    expect_divisor("[3.333e-1 3.333e-1 3.333e-1 -1] / 4", 1);
    expect_divisor("-1000 2002 -1000", 2);
    expect_divisor("-1/3 2001/3000 -1/3", 1.0 / 3000);
    expect_divisor("-0.5001 1.0006 -0.5001", 0.0004); /* more than rounding explains */
    expect_divisor("-0.5 1.1 -0.5", 0.1);             /* more than a thousandth */
}

static void expect_doubt(const char *subject, const char *words)
{
    TsSettings settings = ts_settings_initial(&ts_convolve_filter);
    ts_set_text(&settings, "kernel", subject);
    TsError doubt = {"no doubt"};
    bool has_doubt = ts_convolve_has_doubt(&settings, &doubt);
    expect(words ? has_doubt && strstr(doubt.message, words) : !has_doubt, doubt.message, subject);
}

static void test_doubts(void)
{
    expect_doubt("[1, 2, 1, 2, 4, 2, 1, 2, 1]", "9×1; for 3×3");
    expect_doubt("9x1: [1, 2, 1, 2, 4, 2, 1, 2, 1]", NULL);
    expect_doubt("3x3: [1, 2, 1, 2, 4, 2, 1, 2, 1]", NULL);
    expect_doubt("1 4 6 4 1", NULL);
    expect_doubt("1", NULL);
}

/* With a decimal point in any locale. */
static const char *printed_gaussian(int radius, double sigma, int decimals)
{
    double total = 0;
    for (int x = -radius; x <= radius; x++)
        total += exp(-x * x / (2 * sigma * sigma));
    double peak = pow(10, decimals) / (total * total);
    text_end = text;
    for (int y = -radius; y <= radius; y++)
        for (int x = -radius; x <= radius; x++)
            text_end += sprintf(text_end, "0.%0*ld%c", decimals,
                                lround(peak * exp(-(x * x + y * y) / (2 * sigma * sigma))),
                                x < radius ? ' ' : '\n');
    return text;
}

static void test_separation(void)
{
    expect_stage("1 2 1; 2 4 2; 1 2 1", TS_STAGE_SEPARABLE, 1);
    expect_stage("-1 0 1; -2 0 2; -1 0 1", TS_STAGE_SEPARABLE, 0);
    expect_stage("0.1 0.2 -0.3", TS_STAGE_SEPARABLE, 0);
    expect_stage("0 0 0; 0 0 0; 0 0 0", TS_STAGE_SEPARABLE, 0);
    expect_stage("1 2 1; 2 4.001 2; 1 2 1", TS_STAGE_DENSE, 1);
    expect_stage("0 -1 0; -1 5 -1; 0 -1 0", TS_STAGE_DENSE, 1);

    expect_stage(printed_gaussian(7, 3, 8), TS_STAGE_SEPARABLE, 1);
    expect_stage(printed_gaussian(31, 10, 8), TS_STAGE_SEPARABLE, 1);
    expect_stage(printed_gaussian(31, 30, 8), TS_STAGE_SEPARABLE, 1);
    expect_stage(printed_gaussian(31, 10, 7), TS_STAGE_DENSE, 1);
}

int main(int argc, char **argv)
{
    if (argc > 1)
        expect(setlocale(LC_NUMERIC, argv[1]) && *localeconv()->decimal_point == ',',
               "a locale with decimal commas", argv[1]);
    for (int i = 0; i < COUNT(readable); i++)
        expect_cells(readable[i].text, readable[i].width, readable[i].height, readable[i].cells);
    for (int i = 0; i < COUNT(refused); i++)
        expect_refusal(refused[i].text, refused[i].reason);
    test_limits();
    test_rounded_sums();
    test_doubts();
    test_separation();
    for (int number = 0; number < 1000; number++)
        test_round_trip(random_for(1, "round trip", number));
    for (int number = 0; number < 30000; number++)
        test_mutation(random_for(1, "mutation", number));
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
