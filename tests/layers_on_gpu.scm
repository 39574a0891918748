; Filters a photograph on the GPU, and exports it and each new layer for check-layer.

(define folder (getenv "TESSERA_LAYERS"))
(define (load-photograph)
  (car (gimp-file-load RUN-NONINTERACTIVE (string-append folder "/photograph.png"))))
(define (export image name)
  (gimp-image-flatten image)
  (gimp-file-save RUN-NONINTERACTIVE image (string-append folder "/" name ".ppm"))
  (gimp-image-delete image))

(export (load-photograph) "source")
(for-each
 (lambda (name)
   (let* ((image (load-photograph))
          (filter (eval (string->symbol (string-append "tessera-" name)))))
     (filter #:image image #:drawables (car (gimp-image-get-layers image)) #:backend "cuda")
     (export image (string-append "layer-" name))))
 '("gaussian" "binomial" "box" "median" "bilateral" "guided" "gradient" "laplacian" "canny"
   "normal-map" "convolve" "sharpen" "lens" "motion"
   "denoise" "deblur" "high-pass" "ridges"))
