; (NAME PRECISION (TESSERA'S CALL) (GIMP'S OWN FILTER) SHRINK)
; GIMP's filter runs on a picture with sides SHRINK times shorter, and its time is scaled up.

(define (basic-rows depth precision)
  (define (gaussian sigma)
    `(,(string-append "gaussian " (number->string sigma) ", " depth) ,precision
      (tessera-gaussian #:sigma-x ,sigma #:sigma-y ,sigma)
      ("gegl:gaussian-blur" "std-dev-x" ,sigma "std-dev-y" ,sigma) 1))
  (list (gaussian 4)
        (gaussian 50)
        `(,(string-append "gradient, " depth) ,precision (tessera-gradient) ("gegl:edge-sobel") 1)))

; Not separable, so that Tessera too does all 25 products.
(define kernel-text "1 2 3 2 1; 2 5 6 5 2; 3 6 9 6 3; 2 5 6 5 2; 1 2 3 2 1")
(define kernel-cells
  '("a1" 1 "b1" 2 "c1" 3 "d1" 2 "e1" 1 "a2" 2 "b2" 5 "c2" 6 "d2" 5 "e2" 2
    "a3" 3 "b3" 6 "c3" 9 "d3" 6 "e3" 3 "a4" 2 "b4" 5 "c4" 6 "d4" 5 "e4" 2
    "a5" 1 "b5" 2 "c5" 3 "d5" 2 "e5" 1))

(define 8-bit PRECISION-U8-NON-LINEAR)

(define rows
  (append
   (basic-rows "8-bit" 8-bit)
   `(("gaussian 200, 8-bit" ,8-bit (tessera-gaussian #:sigma-x 200 #:sigma-y 200)
      ("gegl:gaussian-blur" "std-dev-x" 200 "std-dev-y" 200) 1)
     ("box 15, 8-bit" ,8-bit (tessera-box #:radius-x 15 #:radius-y 15)
      ("gegl:box-blur" "radius" 15) 1)
     ("median 2, 8-bit" ,8-bit (tessera-median #:radius 2)
      ("gegl:median-blur" "radius" 2 "neighborhood" "square") 1)
     ("median 15, 8-bit" ,8-bit (tessera-median #:radius 15)
      ("gegl:median-blur" "radius" 15 "neighborhood" "square") 1)
     ("bilateral 10, 8-bit" ,8-bit (tessera-bilateral #:sigma-space 3.33)
      ("gegl:bilateral-filter" "blur-radius" 10) 4)
     ("sharpen, 8-bit" ,8-bit (tessera-sharpen #:sigma 2 #:amount 0.5)
      ("gegl:unsharp-mask" "std-dev" 2 "scale" 0.5) 1)
     ("convolve 5x5, 8-bit" ,8-bit (tessera-convolve #:kernel ,kernel-text)
      ("gegl:convolution-matrix" ,@kernel-cells) 1))
   (basic-rows "16-bit" PRECISION-U16-NON-LINEAR)
   (basic-rows "float" PRECISION-FLOAT-LINEAR)))
