; 1,000 runs in one GIMP, reporting every 200, so that gpu-check can watch the memory.

(define image (car (gimp-image-new 1000 700 RGB)))
(define layer (car (gimp-layer-new image "Soak" 1000 700 RGB-IMAGE 100 LAYER-MODE-NORMAL)))
(gimp-image-insert-layer image layer 0 0)
(gimp-image-undo-disable image)
(gimp-drawable-fill layer FILL-WHITE)

(define (run-round)
  (for-each
   (lambda (filter)
     (gimp-image-remove-layer
      image (car (filter #:image image #:drawables (vector layer) #:backend "cuda"))))
   (list tessera-gaussian tessera-median tessera-guided tessera-canny tessera-bilateral)))

(for-each
 (lambda (runs)
   (timed runs (lambda () (do ((round 0 (+ round 1))) ((= round 40)) (run-round)))))
 '("200" "400" "600" "800" "1000"))
(timed "end" run-round)
(gimp-image-delete image)
