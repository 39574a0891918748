; Times rows.scm for bench/gimp/run, whose environment variables say what to do.
(load (string-append (getenv "BENCH_FOLDER") "/rows.scm"))
(load (string-append (getenv "BENCH_FOLDER") "/picture.scm"))

(define width (string->number (getenv "BENCH_WIDTH")))
(define height (string->number (getenv "BENCH_HEIGHT")))

(define picture (make-picture width height))

(define (variant kind shrink)
  (let ((image (car (gimp-image-duplicate picture))))
    (gimp-image-undo-disable image)
    (if (> shrink 1) (gimp-image-crop image (quotient width shrink) (quotient height shrink) 0 0))
    (become kind image (only-layer image))
    image))

(define (repeat count call)
  (if (> count 0) (begin (call) (repeat (- count 1) call))))

; `make-layer` returns the new layer, which is then removed.
(define (race image name column shrink make-layer)
  (let ((label (string-append name "|" column "|" (number->string (* shrink shrink)))))
    (gimp-image-remove-layer image (timed label make-layer))))

; While a row with a map runs: the layer of its depth, which rises towards the bottom.
(define depth #f)

(define (make-depth)
  (let* ((image (car (gimp-image-new width height GRAY)))
         (layer (car (gimp-layer-new image "depth" width height GRAY-IMAGE 100 LAYER-MODE-NORMAL))))
    (gimp-image-undo-disable image)
    (gimp-image-insert-layer image layer 0 0)
    (gimp-drawable-edit-gradient-fill layer GRADIENT-LINEAR 0 FALSE 1 0 FALSE 0 0 0 height)
    layer))

(define (race-tessera image name column call backend)
  (let ((form `(,@call ,@(if depth (list '#:map depth) '())
                       #:image ,image #:drawables ,(vector (only-layer image)) #:backend ,backend)))
    (race image name column 1 (lambda () (car (eval form))))))

(define (duplicate-layer image)
  (let ((copy (car (gimp-layer-copy (only-layer image)))))
    (gimp-image-insert-layer image copy 0 0)
    copy))

(define (merge-with-depth layer peer)
  (let ((filter (car (gimp-drawable-filter-new layer (car peer) ""))))
    (gimp-drawable-filter-set-aux-input filter "aux" depth)
    (apply gimp-drawable-filter-configure filter LAYER-MODE-REPLACE 1 (cdr peer))
    (gimp-drawable-merge-filter layer filter)))

(define (race-peer image name peer shrink)
  (race image name "peer" shrink
        (lambda ()
          (let ((layer (duplicate-layer image)))
            (if depth
                (merge-with-depth layer peer)
                (apply gimp-drawable-merge-new-filter
                       layer (car peer) "" LAYER-MODE-REPLACE 1 (cdr peer)))
            layer))))

; As an effect that is then merged, which is GIMP's fastest way to run an operation.
(define (race-copy image name)
  (race image name "copy" 1
        (lambda ()
          (let ((layer (duplicate-layer image)))
            (gimp-drawable-append-new-filter layer "bench:copy" "" LAYER-MODE-REPLACE 1)
            (gimp-drawable-merge-filters layer)
            layer))))

(define backends (if (string=? (getenv "BENCH_GPU") "yes") '("cuda" "cpu" "auto") '("auto")))

(define (race-row name kind call peer shrink)
  (let* ((image (variant kind 1)) (small (if (> shrink 1) (variant kind shrink) image)))
    (set! depth (and (eq? (car call) 'tessera-depth-of-field) (make-depth)))
    (repeat 3 (lambda ()
                (for-each (lambda (backend) (race-tessera image name backend call backend)) backends)
                (race-copy image name)))
    (race-peer small name peer shrink)
    (if depth (gimp-image-delete (car (gimp-item-get-image depth))))
    (gimp-image-delete image)
    (if (> shrink 1) (gimp-image-delete small))))

(define (wanted? name)
  (let ((part (getenv "BENCH_ROWS")))
    (let loop ((start 0))
      (let ((end (+ start (string-length part))))
        (and (<= end (string-length name))
             (or (string=? (substring name start end) part) (loop (+ start 1))))))))

; A GIMP has only one first call, so each back end's takes a GIMP of its own.
(race-tessera picture "first call: gaussian 4" (getenv "BENCH_FIRST") (caddr (car rows))
              (getenv "BENCH_FIRST"))
(if (string=? (getenv "BENCH_FIRST") "auto")
    (for-each (lambda (row) (if (wanted? (car row)) (apply race-row row))) rows))
(gimp-image-delete picture)
