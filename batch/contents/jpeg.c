/* GIMP fills in a JPEG that is cut short, and overlooks whatever follows the picture. */
#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

#include <jerror.h>

#include "batch/contents/jpeg_extras.h"
#include "batch/contents/probe.h"

typedef struct {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr handler;
    jmp_buf escape;
    GError **error;
} Reading;

static void give_up(j_common_ptr jpeg)
{
    Reading *reading = jpeg->client_data;
    char reason[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, reason);
    if (jpeg->err->msg_code == JWRN_JPEG_EOF)
        ts_refuse(reading->error, TS_CUT_SHORT);
    else
        ts_refuse(reading->error, "it is damaged, or of a kind that GIMP cannot read: %s", reason);
    longjmp(reading->escape, 1);
}

/* The other warnings are of oddities that leave the pixels whole. */
static void give_up_if_damaged(j_common_ptr jpeg, G_GNUC_UNUSED int level)
{
    int code = jpeg->err->msg_code;
    if (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE ||
        code == JWRN_MUST_RESYNC || (code == JWRN_EXTRANEOUS_DATA && jpeg->err->msg_parm.i[0] > 64))
        give_up(jpeg);
}

static bool is_as_fine(const struct jpeg_compress_struct *trial, j_decompress_ptr jpeg)
{
    for (int component = 0; component < jpeg->num_components; component++) {
        const JQUANT_TBL *offered = trial->quant_tbl_ptrs[component > 0];
        const JQUANT_TBL *table =
            jpeg->quant_tbl_ptrs[jpeg->comp_info[component].quant_tbl_no % NUM_QUANT_TBLS];
        for (int step = 0; table && step < DCTSIZE2; step++)
            if (offered->quantval[step] > table->quantval[step])
                return false;
    }
    return true;
}

static int quality_of(j_decompress_ptr jpeg)
{
    struct jpeg_compress_struct trial = {.err = jpeg->err, .client_data = jpeg->client_data};
    jpeg_create_compress(&trial);
    int quality = 0;
    do
        jpeg_set_quality(&trial, ++quality, TRUE);
    while (quality < 100 && !is_as_fine(&trial, jpeg));
    jpeg_destroy_compress(&trial);
    return quality;
}

static void note_comment(jpeg_saved_marker_ptr segment, TsContents *contents)
{
    g_autofree char *bytes = g_strndup((const char *)segment->data, segment->data_length);
    g_autofree char *words = g_utf8_make_valid(bytes, -1);
    if (!g_str_equal(words, bytes))
        ts_lose(contents->losses, "what is not UTF-8 in the comment");
    g_autofree char *earlier = contents->comment;
    contents->comment = earlier ? g_strjoin("\n", earlier, words, NULL) : g_strdup(words);
}

static bool has_unfit_profile(j_decompress_ptr jpeg)
{
    enum { SPACE = 16, HEADER = 128 };
    g_autofree JOCTET *profile = NULL;
    unsigned int size;
    const char *space = jpeg->num_components == 1 ? "GRAY" : "RGB ";
    return jpeg_read_icc_profile(jpeg, &profile, &size) &&
           (size < HEADER || memcmp(profile + SPACE, space, strlen(space)) != 0);
}

static void note_header(j_decompress_ptr jpeg, TsContents *contents)
{
    contents->is_lossy = true;
    contents->jpeg_quality = quality_of(jpeg);
    contents->is_progressive = jpeg->progressive_mode;
    contents->has_resolution = jpeg->saw_JFIF_marker && jpeg->density_unit;
    if (jpeg->out_color_space == JCS_CMYK)
        ts_note_cmyk(contents);
    else if (has_unfit_profile(jpeg))
        ts_lose(contents->losses, "the colour profile (it is not one for such pixels)");
    for (jpeg_saved_marker_ptr segment = jpeg->marker_list; segment; segment = segment->next)
        if (segment->marker == JPEG_COM)
            note_comment(segment, contents);
}

/* At an eighth of the size, which still takes every code. */
static void decode(j_decompress_ptr jpeg)
{
    jpeg->scale_denom = 8 * jpeg->scale_num;
    jpeg_start_decompress(jpeg);
    JSAMPARRAY row = jpeg->mem->alloc_sarray((j_common_ptr)jpeg, JPOOL_IMAGE,
                                             jpeg->output_width * jpeg->output_components, 1);
    while (jpeg->output_scanline < jpeg->output_height)
        jpeg_read_scanlines(jpeg, row, 1);
    jpeg_finish_decompress(jpeg);
}

static bool read_jpeg(Reading *reading, const TsProbed *file, TsContents *contents)
{
    enum { WHOLE = 0xffff };
    j_decompress_ptr jpeg = &reading->jpeg;
    if (setjmp(reading->escape))
        return false;
    jpeg_create_decompress(jpeg);
    jpeg_mem_src(jpeg, file->data, file->size);
    jpeg_save_markers(jpeg, JPEG_COM, WHOLE);
    for (int application = 1; application <= 11; application++)
        jpeg_save_markers(jpeg, JPEG_APP0 + application, WHOLE);
    jpeg_read_header(jpeg, TRUE);
    note_header(jpeg, contents);
    /* Compressed pixels never have the end's mark in them. */
    const uint8_t *end = file->data + file->size;
    const uint8_t *rest = ts_find_bytes(jpeg->src->next_input_byte, end, "\xff\xd9");
    if (!rest)
        return ts_refuse(reading->error, TS_CUT_SHORT);
    ts_jpeg_lose_extras(jpeg->marker_list, rest, end, contents->losses);
    if (file->is_strict)
        decode(jpeg);
    return true;
}

bool ts_probe_jpeg(const TsProbed *file, TsContents *contents, GError **error)
{
    Reading reading = {.jpeg.client_data = &reading, .error = error};
    reading.jpeg.err = jpeg_std_error(&reading.handler);
    reading.handler.error_exit = give_up;
    reading.handler.emit_message = give_up_if_damaged;
    bool is_sound = read_jpeg(&reading, file, contents);
    jpeg_destroy_decompress(&reading.jpeg);
    return is_sound;
}
