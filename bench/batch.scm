; Writes the JPEG for bench/batch: the photograph with sensor noise, repeated over 6000x4000 pixels.
(define image
  (car (gimp-file-load RUN-NONINTERACTIVE
                       (string-append (getenv "TESSERA_BUILD_DIR") "/bench/photograph.ppm"))))
(define tile (vector-ref (car (gimp-image-get-layers image)) 0))
(define side (car (gimp-drawable-get-width tile)))

(gimp-image-undo-disable image)
(gimp-drawable-merge-new-filter tile "gegl:noise-rgb" "" LAYER-MODE-REPLACE 1
                                "red" 0.03 "green" 0.03 "blue" 0.03 "gaussian" FALSE "linear" FALSE)
(gimp-image-resize image 6000 4000 0 0)
(do ((y 0 (+ y side))) ((>= y 4000))
  (do ((x 0 (+ x side))) ((>= x 6000))
    (let ((copy (car (gimp-layer-copy tile))))
      (gimp-image-insert-layer image copy 0 0)
      (gimp-layer-set-offsets copy x y))))
(gimp-image-flatten image)
(file-jpeg-export #:run-mode RUN-NONINTERACTIVE #:image image #:file (getenv "BENCH_JPEG")
                  #:quality 0.9 #:sub-sampling "sub-sampling-1x1" #:progressive FALSE #:optimize FALSE
                  #:include-thumbnail FALSE #:include-color-profile FALSE)
