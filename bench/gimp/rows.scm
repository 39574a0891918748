; (NAME KIND (TESSERA'S CALL) (GIMP'S OWN FILTER) SHRINK)
; GIMP's filter runs on a picture with sides SHRINK times shorter, and its time is scaled up.

; Turns an 8-bit RGB image into the kind of a row.
(define (become kind image layer)
  (case kind
    ((grey8) (gimp-image-convert-grayscale image))
    ((rgba8) (gimp-layer-add-alpha layer))
    ((translucent8) (gimp-layer-add-mask layer (car (gimp-layer-create-mask layer ADD-MASK-COPY)))
                    (gimp-layer-remove-mask layer MASK-APPLY))
    ((selected) (gimp-image-select-ellipse image CHANNEL-OP-REPLACE (/ width 10) (/ height 10)
                                           (* width 0.8) (* height 0.8))
                (gimp-selection-feather image 40))
    ((rgb16) (gimp-image-convert-precision image PRECISION-U16-NON-LINEAR))
    ((float) (gimp-image-convert-precision image PRECISION-FLOAT-LINEAR))))

(define (gaussian-row sigma label kind)
  `(,(string-append "gaussian " (number->string sigma) ", " label) ,kind
    (tessera-gaussian #:sigma-x ,sigma #:sigma-y ,sigma)
    ("gegl:gaussian-blur" "std-dev-x" ,sigma "std-dev-y" ,sigma) 1))

(define (basic-rows label kind)
  (list (gaussian-row 4 label kind)
        (gaussian-row 50 label kind)
        `(,(string-append "gradient, " label) ,kind (tessera-gradient) ("gegl:edge-sobel") 1)))

; GIMP's lens is always round.
(define (lens-row radius blades shrink)
  `(,(string-append "lens " (number->string radius) (if (> blades 0) ", triangle" "") ", 8-bit") rgb8
    (tessera-lens #:radius ,radius #:blades ,blades #:angle 10)
    ("gegl:lens-blur" "radius" ,radius) ,shrink))

(define (motion-row length shrink)
  `(,(string-append "motion " (number->string length) ", 8-bit") rgb8
    (tessera-motion #:length ,length #:angle 30)
    ("gegl:motion-blur-linear" "length" ,length "angle" 30) ,shrink))

; A feathered ellipse over half the layer is selected.
(define (outside-rows outside)
  `((,(string-append "gaussian 30, outside " outside) selected
     (tessera-gaussian #:sigma-x 30 #:sigma-y 30 #:outside ,outside)
     ("gegl:gaussian-blur" "std-dev-x" 30 "std-dev-y" 30) 1)
    (,(string-append "lens 40, outside " outside) selected
     (tessera-lens #:radius 40 #:outside ,outside) ("gegl:lens-blur" "radius" 40) 1)))

; Not separable, so that Tessera too does all 25 products.
(define kernel-text "1 2 3 2 1; 2 5 6 5 2; 3 6 9 6 3; 2 5 6 5 2; 1 2 3 2 1")
(define kernel-cells
  '("a1" 1 "b1" 2 "c1" 3 "d1" 2 "e1" 1 "a2" 2 "b2" 5 "c2" 6 "d2" 5 "e2" 2
    "a3" 3 "b3" 6 "c3" 9 "d3" 6 "e3" 3 "a4" 2 "b4" 5 "c4" 6 "d4" 5 "e4" 2
    "a5" 1 "b5" 2 "c5" 3 "d5" 2 "e5" 1))

(define rows
  (append
   (basic-rows "8-bit" 'rgb8)
   `(,(gaussian-row 200 "8-bit" 'rgb8)
     ("box 15, 8-bit" rgb8 (tessera-box #:radius-x 15 #:radius-y 15)
      ("gegl:box-blur" "radius" 15) 1)
     ("median 2, 8-bit" rgb8 (tessera-median #:radius 2)
      ("gegl:median-blur" "radius" 2 "neighborhood" "square") 1)
     ("median 15, 8-bit" rgb8 (tessera-median #:radius 15)
      ("gegl:median-blur" "radius" 15 "neighborhood" "square") 1)
     ("bilateral 10, 8-bit" rgb8 (tessera-bilateral #:sigma-space 3.33)
      ("gegl:bilateral-filter" "blur-radius" 10) 4)
     ("denoise best, 8-bit" rgb8 (tessera-denoise) ("gegl:denoise-dct" "sigma" 5.0) 4)
     ("denoise fast, 8-bit" rgb8 (tessera-denoise #:quality "fast")
      ("gegl:denoise-dct" "sigma" 5.0) 4)
     ,(lens-row 20 0 1)
     ,(lens-row 100 0 1)
     ,(lens-row 300 0 4)
     ,(lens-row 300 3 4)
     ,(motion-row 100 4)
     ,(motion-row 1000 16)
     ("depth of field 40, 8-bit" rgb8 (tessera-depth-of-field #:radius 40)
      ("gegl:lens-blur" "radius" 40 "linear-mask" 1) 1)
     ("sharpen, 8-bit" rgb8 (tessera-sharpen #:sigma 2 #:amount 0.5)
      ("gegl:unsharp-mask" "std-dev" 2 "scale" 0.5) 1)
     ("clarity, 8-bit" rgb8 (tessera-clarity) ("gegl:unsharp-mask" "std-dev" 2 "scale" 0.5) 1)
     ("high pass 20, 8-bit" rgb8 (tessera-high-pass #:size 20) ("gegl:high-pass" "std-dev" 20) 1)
     ("ridges, 4 scales, 8-bit" rgb8 (tessera-ridges #:scales 4)
      ("gegl:difference-of-gaussians" "radius1" 2 "radius2" 5.66) 1)
     ("convolve 5x5, 8-bit" rgb8 (tessera-convolve #:kernel ,kernel-text)
      ("gegl:convolution-matrix" ,@kernel-cells) 1))
   (list (gaussian-row 4 "grey8" 'grey8)
         (gaussian-row 4 "RGBA8" 'rgba8)
         (gaussian-row 4 "RGBA8 translucent" 'translucent8))
   (outside-rows "use")
   (outside-rows "ignore")
   (basic-rows "16-bit" 'rgb16)
   (basic-rows "float" 'float)))
