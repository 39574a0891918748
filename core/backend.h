/* What the engine asks of a back end: to run stages on one tile, in its own memory. */
#pragma once

#include "core/arena.h"
#include "core/error.h"
#include "core/plan.h"

typedef struct TsBackend TsBackend;

/* The quicker ways that give the same pixels, and so can only be seen in a job's report. */
typedef enum {
    TS_SHORTCUT_OPAQUE = 1 << 0,    /* alpha was left out where it is 1 */
    TS_SHORTCUT_STREAMED = 1 << 1,  /* the result was written past the caches */
    TS_SHORTCUT_NETWORK = 1 << 2,   /* a median by selection network */
    TS_SHORTCUT_REGISTERS = 1 << 3, /* a stencil without shared memory */
    TS_SHORTCUT_TENSOR_CORES = 1 << 4,
    TS_SHORTCUT_RESIDENT = 1 << 5,   /* a grid stayed on the device */
    TS_SHORTCUT_KEPT = 1 << 6,       /* a whole grid came from an earlier job */
    TS_SHORTCUT_PIVOTS = 1 << 7,     /* a wide median without histograms */
    TS_SHORTCUT_LEVELS = 1 << 8,     /* a bilateral filter as a sum of blurs */
    TS_SHORTCUT_MIRRORED = 1 << 9,   /* pixels went to the device and back once, without halos */
    TS_SHORTCUT_BISECTION = 1 << 10, /* a median found bit by bit */
    TS_SHORTCUT_TRACKING = 1 << 11,  /* a median found from the one above */
} TsShortcut;

/* One thread's share of a job. */
typedef struct TsWorker {
    const TsBackend *backend;
    bool takes_much; /* of a device's memory: whole images, or tiles nearly as large */
    TsArena *arena;
    TsArena *staging;   /* on a device: for the one buffer through which its pixels travel */
    void *state;        /* the back end's own */
    TsError error;      /* why it returned TS_FAILED */
    unsigned shortcuts; /* that it took */
    /* A stage that takes long calls this, several times a second, with the share of its tile that
     * is done, and returns TS_CANCELLED if the answer is false. Never NULL. */
    bool (*keep_going)(struct TsWorker *worker, double fraction);
} TsWorker;

typedef TsStatus TsStageFunction(TsWorker *worker, const TsStage *stage, const TsTile *tile);

/* Pinning a megabyte takes as long as sending thirty, so one size serves every filter. */
enum { TS_STAGING_BYTES = 3 << 20 };

typedef enum {
    TS_DEVICE_COLD, /* not tried yet, or lost and worth another try */
    TS_DEVICE_WARM,
    TS_DEVICE_ABSENT, /* starting fails at once */
} TsReadiness;

typedef enum { TS_TO_DEVICE, TS_TO_HOST, TS_WITHIN_DEVICE } TsDirection;

/* What a pass takes, roughly: the engine corrects it as it goes. */
typedef struct {
    double seconds;    /* of computing, for one worker, at speed 1 */
    double link_bytes; /* to and from a device */
} TsCost;

typedef struct {
    double computing; /* 1 on the hardware that the costs were measured on */
    double link_bytes_per_second;
} TsSpeed;

/* What a back end has if it computes on a device, in memory that the host cannot touch. There its
 * stages and copies are only queued. */
typedef struct {
    TsReadiness (*readiness)(const TsBackend *backend);
    bool (*start)(const TsBackend *backend, TsError *error);
    void (*start_in_background)(const TsBackend *backend);
    TsSpeed (*speed)(const TsBackend *backend); /* by its own figures; until it starts, a guess */
    /* Whether tiles small enough to overlap their trips waste little on halos. */
    bool (*streams_well)(const TsPass *pass);

    /* The device's memory that is free, or would be freed if a worker asked for it. */
    size_t (*spare_bytes)(TsWorker *worker);
    TsStatus (*copy)(TsWorker *worker, const TsView *to, const TsView *from, TsRect rect,
                     TsDirection direction);
    /* Fills a view from a grid on the device, which is part of a layer of this size. */
    TsStatus (*extend)(TsWorker *worker, const TsView *to, const TsView *grid, TsSize size,
                       TsBorder border);
    TsStatus (*wait)(TsWorker *worker);
} TsDeviceCalls;

/* All functions are thread-safe, given a worker each. A back end lasts as long as the process. */
struct TsBackend {
    const char *name;                  /* "cpu" or "cuda" */
    const char *device;                /* "AVX2", "NVIDIA H100 80GB HBM3" */
    const TsDeviceCalls *device_calls; /* NULL if it computes in the host's memory */
    const TsAllocator *memory;         /* in which it computes */
    const TsAllocator *staging;        /* a device's: host memory that it can copy by itself */
    int most_workers;
    int enough_workers; /* if not 0: short of memory, go down to this many before tiles shrink */
    void *state;

    /* If NULL, it can run every stage. */
    bool (*can_run)(const TsStage *stage);
    /* The tile that runs best if memory allows. */
    TsSize (*tile_size)(const TsPass *pass);
    /* If not NULL: about how much memory such a tile takes, so that the first try fits. */
    size_t (*tile_bytes)(const TsPass *pass, TsSize tile);
    TsCost (*cost)(const TsPass *pass, TsRect tile);

    /* Gives the worker its arena and state. `leave` follows if this succeeded. */
    TsStatus (*join)(TsWorker *worker);
    TsStageFunction *run;
    void (*leave)(TsWorker *worker);
};

/* Takes memory for `view->rect` in `view->format`, with TS_ROW_SLACK around its rows. Pixel
 * column `aligned_x` starts on a 64-byte boundary in every row. */
bool ts_view_allocate(TsView *view, TsArena *arena, const TsAllocator *allocator, int aligned_x);

bool ts_backend_can_run(const TsBackend *backend, const TsPass *pass);

/* Runs a pass's stages in turn. What it reads and writes has memory in `views` already. Each other
 * plane is taken from the arena, and given back after its last reader. */
TsStatus ts_pass_run(TsWorker *worker, const TsPass *pass, TsViews *views,
                     bool output_outgrows_caches);
