; Without memory a procedure ends in an error, never in an unfiltered layer. An operation can only
; pass its input through, and say so.
(load "check.scm")

(with-image 300 RGB
  (lambda (image layer)
    (check-refused image "memory"
                   (lambda () (tessera-median #:image image #:drawables (vector layer) #:radius 400)))
    (gimp-drawable-merge-new-filter layer "tessera:median" "" LAYER-MODE-REPLACE 1 "radius" 400)
    (tessera-binomial #:image image #:drawables (vector layer))
    (check "the layers after the next run" 2 (length (layers-of image)))))
