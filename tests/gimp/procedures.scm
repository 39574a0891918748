; The procedures as a script calls them: arguments, names, placement and errors.
(load "check.scm")

; Every filter runs with its defaults, and leaves one layer and no scratch image.
(for-each
 (lambda (procedure)
   (with-image 40 RGB
     (lambda (image layer)
       (let ((new (car (eval `(,(string->symbol procedure) #:image ,image #:drawables ,(vector layer))))))
         (check procedure (list new layer) (layers-of image))
         (check "the selected layers" (vector new) (car (gimp-image-get-selected-layers image)))
         (check "the number of images" 1 (image-count))))))
 (map (lambda (name) (string-append "tessera-" name))
      '("binomial" "gaussian" "box" "median" "bilateral" "guided" "gradient" "laplacian" "canny"
        "normal-map" "convolve" "sharpen" "split" "denoise" "deblur" "lens" "motion"
        "high-pass" "ridges" "clarity")))

; Names.
(with-image 40 RGB
  (lambda (image layer)
    (define (check-name name result) (check "the name" name (name-of (car result))))
    (define layers (vector layer))
    (check-name "Portrait (Gaussian 4)"
                (tessera-gaussian #:image image #:drawables layers #:sigma-x 4 #:sigma-y 4))
    (check-name "Portrait (Gaussian 1.5×0)"
                (tessera-gaussian #:image image #:drawables layers #:sigma-x 1.5 #:sigma-y 0))
    (check-name "Portrait (Gradient Scharr Direction)"
                (tessera-gradient #:image image #:drawables layers
                                  #:operator "scharr" #:component "direction"))
    (gimp-item-set-name layer "100%s \"<b>\"")
    (check-name "100%s \"<b>\" (Binomial 1)" (tessera-binomial #:image image #:drawables layers))))

; Several drawables give a layer each, directly above its source and in its group.
(with-image 40 RGB
  (lambda (image bottom)
    (let ((inner (add-layer image "Inner"))
          (cover (add-layer image "Cover"))
          (group (car (gimp-group-layer-new image "Group"))))
      (gimp-image-insert-layer image group 0 0)
      (gimp-image-reorder-item image inner group 0)
      (gimp-image-reorder-item image cover group 0)
      (gimp-layer-set-offsets inner -7 90)
      (let* ((first (car (tessera-binomial #:image image #:drawables (vector inner bottom))))
             (second (cadr (layers-of image)))
             (selected (vector->list (car (gimp-image-get-selected-layers image)))))
        (check "the group" (vector cover first inner) (car (gimp-item-get-children group)))
        (check "the stack" (list group second bottom) (layers-of image))
        (check "the offsets" '(-7 90) (gimp-drawable-get-offsets first))
        (check "both being selected" #t
               (and (memv first selected) (memv second selected) (= (length selected) 2)))))))

; A normal map of a grey image opens in a new RGB one.
(with-image 40 GRAY
  (lambda (image layer)
    (let* ((new (car (tessera-normal-map #:image image #:drawables (vector layer))))
           (home (car (gimp-item-get-image new))))
      (check "the grey image's layers" (list layer) (layers-of image))
      (check "the new image's type" RGB (car (gimp-image-get-base-type home)))
      (check "the new image's layers" (list new) (layers-of home))
      (check "undo in the new image" TRUE (car (gimp-image-undo-is-enabled home)))
      (gimp-image-delete home))))

; Refusals say why, and change nothing.
(with-image 40 RGB
  (lambda (image layer)
    (define (gaussian-of drawables)
      (lambda () (tessera-gaussian #:image image #:drawables drawables)))
    (check-refused image "no drawable" (lambda () (tessera-gaussian #:image image)))
    (check-refused image "out of range"
                   (lambda () (tessera-gaussian #:image image #:drawables (vector layer)
                                                #:sigma-x 1501)))
    (check-refused image "ow 2"
                   (lambda () (tessera-convolve #:image image #:drawables (vector layer)
                                                #:kernel "1 2 1; 2 4; 1 2 1")))
    (with-image 8 RGB
      (lambda (other stranger)
        (check-refused image "another image" (gaussian-of (vector layer stranger)))))
    (let ((loose (car (gimp-layer-copy layer))))
      (check-refused image "not been added" (gaussian-of (vector loose)))
      (gimp-item-delete loose))
    (let ((aside (add-layer image "Aside")))
      (gimp-layer-set-offsets aside 30 30)
      (gimp-image-select-rectangle image CHANNEL-OP-REPLACE 0 0 10 10)
      (check-refused image "selection misses" (gaussian-of (vector layer aside))))
    (gimp-selection-none image)
    (gimp-image-convert-indexed image CONVERT-DITHER-NONE CONVERT-PALETTE-MONO 2 FALSE FALSE "")
    (check-refused image "indexed" (gaussian-of (vector layer)))))

; Without a GPU, `cuda` still gives a layer. `run` checks that the reason is given once.
(with-image 40 RGB
  (lambda (image layer)
    (tessera-gaussian #:image image #:drawables (vector layer) #:backend "cuda")
    (tessera-gaussian #:image image #:drawables (vector layer) #:backend "cuda")
    (check "the number of layers" 3 (length (layers-of image)))))
