/* check-layer 'FILTER KEY=VALUE...' SOURCE.ppm LAYER.ppm: holds a layer that GIMP made from an
 * 8-bit RGB picture to the reference. For machines whose GIMP has no Python. */
#include <stdio.h>
#include <stdlib.h>

#include "tests/support/accuracy.h"
#include "tests/support/settings.h"

static int read_number(FILE *file)
{
    char word[16] = "";
    while (fscanf(file, " %15s", word) == 1 && word[0] == '#' && fscanf(file, "%*[^\n]") != EOF)
        continue;
    return (int)strtol(word, NULL, 10);
}

static Image read_ppm(const char *path)
{
    FILE *file = fopen(path, "rb");
    bool good = file && fgetc(file) == 'P' && fgetc(file) == '6';
    int width = good ? read_number(file) : 0, height = good ? read_number(file) : 0;
    good = width > 0 && height > 0 && read_number(file) == 255 && fgetc(file) != EOF;
    Image image = {0};
    if (good)
        image = image_new((TsRect){0, 0, width, height}, (TsFormat){TS_U8, 3, TS_CURVE_SRGB}, 0);
    for (int y = 0; good && y < height; y++)
        good = fread(ts_view_at(&image.view, 0, y), 3, (size_t)width, file) == (size_t)width;
    if (!good) {
        fprintf(stderr, "%s is not an 8-bit PPM\n", path);
        exit(2);
    }
    fclose(file);
    return image;
}

int main(int argc, char **argv)
{
    if (argc != 4) {
        fprintf(stderr, "usage: check-layer 'FILTER KEY=VALUE...' SOURCE.ppm LAYER.ppm\n");
        return 2;
    }
    Image source = read_ppm(argv[2]), layer = read_ppm(argv[3]);
    TsRect rect = source.view.rect;
    Case test =
        case_with(settings_read(argv[1]), (TsLayer){rect.width, rect.height, source.view.format});
    Expectation expectation = expectation_new(&test, &source.view);
    TsError error = {"its size differs"};
    bool right = ts_rect_contains(rect, layer.view.rect) &&
                 ts_rect_contains(layer.view.rect, rect) &&
                 expectation_is_met(&expectation, &layer.view, &error);
    printf("%s: %s\n", argv[1], right ? "the layer matches the reference" : error.message);
    expectation_free(&expectation);
    image_free(&source);
    image_free(&layer);
    return !right;
}
