; Without memory the operation fails and passes its input through. That must reach the caller as an
; error, never as an unfiltered layer.
(load "check.scm")

(with-image 300 RGB
  (lambda (image layer)
    (check-refused image "memory"
                   (lambda () (tessera-median #:image image #:drawables (vector layer) #:radius 400)))
    (tessera-binomial #:image image #:drawables (vector layer))
    (check "the layers after the next run" 2 (length (layers-of image)))))
