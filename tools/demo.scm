; The main job, for tools/demo.

(define (output-path name) (string-append (getenv "TESSERA_DEMO_OUT") "/" name))

(define image (car (gimp-file-load RUN-NONINTERACTIVE (getenv "TESSERA_DEMO_IMAGE"))))
(if (= (car (gimp-image-get-base-type image)) INDEXED)
    (gimp-image-convert-rgb image))
(define source (vector (vector-ref (car (gimp-image-get-layers image)) 0)))

(define (export-alone layer name)
  (let ((copy (car (gimp-image-duplicate image)))
        (position (car (gimp-image-get-item-position image layer))))
    (let ((layers (car (gimp-image-get-layers copy))))
      (for-each (lambda (other)
                  (if (not (= other (vector-ref layers position)))
                      (gimp-image-remove-layer copy other)))
                (vector->list layers)))
    ; GIMP's default compression takes far longer than the filter.
    (file-png-export #:run-mode RUN-NONINTERACTIVE #:image copy #:options -1 #:compression 1
                     #:file (output-path (string-append name ".png")))
    (gimp-image-delete copy)))

(define (show name call) (export-alone (car (timed name call)) name))

(show "gaussian"
      (lambda () (tessera-gaussian #:image image #:drawables source #:sigma-x 4 #:sigma-y 4)))
(show "binomial" (lambda () (tessera-binomial #:image image #:drawables source)))
(show "median" (lambda () (tessera-median #:image image #:drawables source #:radius 5)))
(show "gradient" (lambda () (tessera-gradient #:image image #:drawables source #:gain 2)))
(show "canny" (lambda () (tessera-canny #:image image #:drawables source)))

(gimp-file-save RUN-NONINTERACTIVE image (output-path "demo.xcf"))
(gimp-image-delete image)
