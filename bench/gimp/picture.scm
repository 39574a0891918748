(define (only-layer image) (vector-ref (car (gimp-image-get-layers image)) 0))

; The photograph, enlarged, with sensor noise.
(define (make-picture width height)
  (let* ((path (string-append (getenv "TESSERA_BUILD_DIR") "/bench/photograph.ppm"))
         (image (car (gimp-file-load RUN-NONINTERACTIVE path))))
    (gimp-image-undo-disable image)
    (gimp-context-set-interpolation INTERPOLATION-NONE)
    (gimp-image-scale image width height)
    (gimp-drawable-merge-new-filter (only-layer image) "gegl:noise-rgb" "" LAYER-MODE-REPLACE 1
                                    "red" 0.03 "green" 0.03 "blue" 0.03 "gaussian" FALSE "linear" FALSE)
    image))
