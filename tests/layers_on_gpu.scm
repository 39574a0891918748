; Filters a photograph on the GPU, and exports it and each new layer for check-layer.

(define folder (getenv "TESSERA_LAYERS"))
(define (load-photograph)
  (car (gimp-file-load RUN-NONINTERACTIVE (string-append folder "/photograph.png"))))
(define (export image name)
  (gimp-image-flatten image)
  (gimp-file-save RUN-NONINTERACTIVE image (string-append folder "/" name ".ppm"))
  (gimp-image-delete image))

(export (load-photograph) "source")

; The kernels and graphs that no filter's defaults reach.
(for-each
 (lambda (recipe)
   (let ((image (load-photograph)))
     (tessera-recipe #:image image #:drawables (car (gimp-image-get-layers image))
                     #:recipe (string-append recipe " backend=cuda"))
     (export image (string-append "layer-" recipe))))
 '("median radius=1 threshold=0.05" "high-pass background=dark size=9"
   "high-pass background=light size=60 mode=divide" "ridges sigma=4 scales=4"
   "guided amount=0.7 texture=2" "sharpen channels=luma" "normal-map sigma=9 invert=true"
   "laplacian gain=-8"))

(for-each
 (lambda (name)
   (let* ((image (load-photograph))
          (filter (eval (string->symbol (string-append "tessera-" name)))))
     (filter #:image image #:drawables (car (gimp-image-get-layers image)) #:backend "cuda")
     (export image (string-append "layer-" name))))
 '("gaussian" "binomial" "box" "median" "bilateral" "guided" "gradient" "laplacian" "canny"
   "normal-map" "convolve" "sharpen" "lens" "motion" "clarity"
   "denoise" "deblur" "high-pass" "ridges"))
